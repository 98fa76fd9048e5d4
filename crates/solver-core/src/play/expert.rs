use std::cmp::Reverse;
use std::fmt;
use std::sync::{Arc, Mutex};

use rand::RngExt;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use super::{Decision, Player, PlayerError, Purpose, Round, generator};
use crate::limits::{Query, Ties, TreeSearch, lock};
use crate::model::{
    Answer, Error, Evaluator, Game, Hints, MoveValue, Next, NoEvaluator, NoHints, Outcome,
    Shortfall, Solution, Tally,
};
use crate::repetition::Repetitions;
use crate::solver::Solver;

/// A player who asks a [`Solver`], and picks at random among equally good moves.
///
/// Where the solver gives distances, it wins by the shortest way and loses by the longest. Where a
/// limit stops the proof, it plays the best guess, from its evaluator or from Monte Carlo tree
/// search. It fails with [`Error::Cancelled`] once its query is cancelled. In a match that a
/// repetition draws, it reckons with the positions that have stood twice.
pub struct Expert<G: Game, H: Hints<G> = NoHints, E = NoEvaluator> {
    solver: Arc<Mutex<Solver<G, H, E>>>,
    query: Query,
    sets_traps: bool,
    generator: ChaCha8Rng,
    last_answer: Option<Answer<G::Move>>,
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Expert<G, H, E> {
    /// A player who proves every move, and whose choices follow from `seed`.
    pub fn new(solver: Solver<G, H, E>, seed: u64) -> Self {
        Self::sharing(Arc::new(Mutex::new(solver)), seed)
    }

    /// A new player on the same solver, so that an opponent or an adviser needs no second set of
    /// tables. It has none of this player's settings.
    pub fn colleague(&self, seed: u64) -> Self {
        Self::sharing(Arc::clone(&self.solver), seed)
    }

    fn sharing(solver: Arc<Mutex<Solver<G, H, E>>>, seed: u64) -> Self {
        let generator = generator(seed, Purpose::Ties);
        Self { solver, query: Query::new(), sets_traps: false, generator, last_answer: None }
    }

    /// Sets the limits of the search for each move. The query's ties and line limit do not apply.
    pub fn query(mut self, query: Query) -> Self {
        self.query = query;
        self
    }

    /// Sets whether, among drawing moves, it prefers the one that leaves the opponent the most
    /// losing replies. That costs a search for each such move.
    pub fn set_traps(mut self, sets_traps: bool) -> Self {
        self.sets_traps = sets_traps;
        self
    }

    /// Puts any question to its solver, as [`Solver::analyse`] does.
    pub fn analyse(&self, state: &G::State, query: &Query) -> Result<Answer<G::Move>, Error> {
        lock(&self.solver).analyse(state, query)
    }

    /// The proof or the guess behind its latest move. It holds no line.
    pub fn last_answer(&self) -> Option<&Answer<G::Move>> {
        self.last_answer.as_ref()
    }

    fn think(&mut self, round: &Round<'_, G>) -> Result<Answer<G::Move>, Error> {
        let state = round.state();
        if self.query.control.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let query = self.query.clone().line_limit(0).ties(Ties::Random(self.generator.random()));
        let mut answer = self.analyse_after(round, None, &query)?;
        // Where play has come round, only the distance shows the way to the win.
        if let Answer::Proved(Solution { is_progress_proved: false, .. }) = answer
            && round.plies().iter().filter(|ply| ply.next.state() == state).count()
                > usize::from(round.start() != state)
        {
            answer = self.analyse_after(round, None, &query.distance(true))?;
        }
        match &mut answer {
            Answer::Guessed(guess) if guess.shortfall == Shortfall::Cancelled => {
                return Err(Error::Cancelled);
            }
            Answer::Proved(draw) if self.sets_traps && draw.outcome == Outcome::Draw => {
                draw.best_move = self.best_trap(round)?.or(draw.best_move);
            }
            _ => {}
        }
        Ok(answer)
    }

    /// The answer for the position of `round`, or for the one after `mv`.
    fn analyse_after(
        &self,
        round: &Round<'_, G>,
        mv: Option<G::Move>,
        query: &Query,
    ) -> Result<Answer<G::Move>, Error> {
        let next = mv.map(|mv| round.game().play(round.state(), mv));
        let state = next.as_ref().map_or(round.state(), Next::state);
        if !round.nears_repetition {
            return self.analyse(state, query);
        }
        let moves: Vec<_> = round.plies().iter().map(|ply| ply.mv).chain(mv).collect();
        let past = Repetitions::new(round.game(), round.start(), &moves);
        let mut answer = past
            .analyse(moves.len(), state, query, &mut |state, query| self.analyse(state, query))?;
        if let Answer::Proved(solution) = &mut answer
            && past.is_drawn(moves.len())
        {
            // The game ends there, so no reply is left.
            solution.moves.clear();
        }
        Ok(answer)
    }

    /// The drawing move with the most losing replies, and of those the fewest safe ones.
    fn best_trap(&mut self, round: &Round<'_, G>) -> Result<Option<G::Move>, Error> {
        let mut moves = self.proved_moves(round, None)?;
        moves.retain(|value| value.outcome == Outcome::Draw);
        moves.shuffle(&mut self.generator);
        let mut rated = Vec::new();
        for MoveValue { mv, .. } in moves {
            let replies: Tally = match round.game().play(round.state(), mv) {
                Next::Opponent(_) => {
                    self.proved_moves(round, Some(mv))?.iter().map(|reply| reply.outcome).collect()
                }
                Next::Again(_) => Tally::default(),
            };
            // With no losing reply, a move that ends the game would have the fewest safe ones.
            let safe = if replies.losses > 0 { replies.draws } else { 0 };
            rated.push((mv, (replies.losses, Reverse(safe))));
        }
        Ok(rated.into_iter().max_by_key(|&(_, rating)| rating).map(|(mv, _)| mv))
    }

    /// The value of every move, now or after `mv`, or of none if a limit comes first.
    fn proved_moves(
        &self,
        round: &Round<'_, G>,
        mv: Option<G::Move>,
    ) -> Result<Vec<MoveValue<G::Move>>, Error> {
        let query = self.query.clone().line_limit(0).all_moves(true).outcome_only(true);
        let query = query.tree_search(TreeSearch::Never);
        Ok(match self.analyse_after(round, mv, &query)? {
            Answer::Proved(solution) => solution.moves,
            Answer::Guessed(_) => Vec::new(),
        })
    }
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Player<G> for Expert<G, H, E> {
    fn decide(&mut self, round: &Round<'_, G>) -> Result<Decision<G::Move>, PlayerError> {
        let answer = self.think(round)?;
        Ok(self.last_answer.insert(answer).best_move().map_or(Decision::Quit, Decision::Play))
    }
}

impl<G: Game, H: Hints<G>, E> fmt::Debug for Expert<G, H, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Expert")
            .field("query", &self.query)
            .field("sets_traps", &self.sets_traps)
            .finish_non_exhaustive()
    }
}
