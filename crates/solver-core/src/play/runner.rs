use std::fmt;

use bestmove_hashtable::Map;

use super::{Decision, Player, PlayerError, Round, Seat};
use crate::model::{Game, Outcome, Score};

/// A position that stands for this many times draws the game.
const REPETITIONS: u8 = 3;

/// Runs games between two [`Player`]s.
///
/// ```
/// use bestmove_solver_core::play::{Expert, Match, MatchError, RandomPlayer, Seat, Tally};
/// use bestmove_solver_core::{Game, Solver};
#[doc = include_str!("../matches.txt")]
/// let mut expert = Expert::new(Solver::new(Matches), 1);
/// let mut novice = RandomPlayer::new(2);
/// let mut runner = Match::new(&Matches);
/// let mut tally = Tally::default();
/// for _ in 0..20 {
///     let finish = runner.play(&Matches.start(), &mut expert, &mut novice)?;
///     tally.extend(finish.outcome(Seat::First));
/// }
/// assert_eq!(tally.wins, 20);
/// # Ok::<(), MatchError>(())
/// ```
pub struct Match<'g, G: Game> {
    round: Round<'g, G>,
    ply_limit: usize,
    /// How often each position has stood, if a repetition draws.
    visits: Option<Map<(G::State, Seat), u8>>,
}

/// Why a game stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ending {
    /// No move was left.
    Over,
    /// A position stood for the third time, which is a draw.
    Repetition,
    /// The limit in plies was reached, which is a draw.
    PlyLimit,
    /// This player left, so there is no result.
    Quit(Seat),
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Finish {
    ending: Ending,
    first_score: Option<Score>,
}

impl Finish {
    /// Why the game stopped.
    pub fn ending(&self) -> Ending {
        self.ending
    }

    /// The final score for `seat`; `None` if a player quit.
    #[inline]
    pub fn score(&self, seat: Seat) -> Option<Score> {
        self.first_score.map(|score| for_seat(score, seat))
    }

    /// The result for `seat`; `None` if a player quit.
    #[inline]
    pub fn outcome(&self, seat: Seat) -> Option<Outcome> {
        self.score(seat).map(Outcome::of)
    }
}

/// Turns the first player's score into that of `seat`, or back.
#[inline]
fn for_seat(score: Score, seat: Seat) -> Score {
    if seat == Seat::First { score } else { score.saturating_neg() }
}

/// Why a game could not be played to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum MatchError {
    /// The player in this seat failed. The message is the player's own.
    #[error("{1}")]
    Player(Seat, PlayerError),
    /// The player in this seat chose a move that is not legal.
    #[error("the {0} player made an illegal move")]
    IllegalMove(Seat),
}

/// Calls a method of both players, each of which may be of its own type.
macro_rules! tell_both {
    ($first:ident, $second:ident, |$player:ident, $seat:ident| $call:expr) => {{
        let ($player, $seat) = (&mut *$first, Seat::First);
        $call.map_err(|error| MatchError::Player($seat, error))?;
        let ($player, $seat) = (&mut *$second, Seat::Second);
        $call.map_err(|error| MatchError::Player($seat, error))?;
    }};
}

impl<'g, G: Game> Match<'g, G> {
    /// A runner whose games go on until no move is left.
    pub fn new(game: &'g G) -> Self {
        Self { round: Round::new(game), ply_limit: usize::MAX, visits: None }
    }

    /// Draws a game that is not over after so many plies.
    pub fn ply_limit(mut self, plies: usize) -> Self {
        self.ply_limit = plies;
        self
    }

    /// Sets whether a game is drawn when a position stands for the third time, with the same
    /// player to move.
    pub fn draw_on_repetition(mut self, draws: bool) -> Self {
        self.visits = draws.then(Map::new);
        self
    }

    /// The latest game, as far as it came.
    pub fn round(&self) -> &Round<'g, G> {
        &self.round
    }

    /// Plays one game from `start`, where `first` is to move. To swap colours, call it again with
    /// the players the other way round.
    pub fn play(
        &mut self,
        start: &G::State,
        first: &mut (impl Player<G> + ?Sized),
        second: &mut (impl Player<G> + ?Sized),
    ) -> Result<Finish, MatchError> {
        self.round.restart(start);
        self.visits.iter_mut().for_each(Map::clear);
        tell_both!(first, second, |player, seat| player.started(&self.round, seat));
        let mut finish = self.arrive();
        let finish = loop {
            if let Some(finish) = finish {
                break finish;
            }
            let mover = self.round.to_move();
            let decision = match mover {
                Seat::First => first.decide(&self.round),
                Seat::Second => second.decide(&self.round),
            };
            match decision.map_err(|error| MatchError::Player(mover, error))? {
                Decision::Play(mv) => {
                    if !self.round.game().is_legal(self.round.state(), mv) {
                        return Err(MatchError::IllegalMove(mover));
                    }
                    self.round.push(mv);
                    tell_both!(first, second, |player, seat| player.moved(&self.round, seat));
                    finish = self.arrive();
                }
                Decision::Quit => break Finish { ending: Ending::Quit(mover), first_score: None },
            }
        };
        tell_both!(first, second, |player, seat| player.ended(&self.round, seat, &finish));
        Ok(finish)
    }

    /// Counts a visit to the present position, and sees whether the game ends there.
    #[inline]
    fn arrive(&mut self) -> Option<Finish> {
        let finish = |ending, score| Some(Finish { ending, first_score: Some(score) });
        let (game, state) = (self.round.game(), self.round.state());
        if game.is_over(state) {
            return finish(Ending::Over, for_seat(game.final_score(state), self.round.to_move()));
        }
        if let Some(visits) = &mut self.visits {
            let visits = visits.entry((state.clone(), self.round.to_move())).or_default();
            *visits += 1;
            if *visits == REPETITIONS {
                return finish(Ending::Repetition, 0);
            }
            self.round.nears_repetition |= *visits == REPETITIONS - 1;
        }
        if self.round.plies().len() >= self.ply_limit { finish(Ending::PlyLimit, 0) } else { None }
    }
}

impl<G: Game> fmt::Debug for Match<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Match").field("round", &self.round).finish_non_exhaustive()
    }
}
