//! Checks that a game and its optional parts keep their promises.

// `survey` gathers positions, `truth` values them by the rules alone, and each `Check` is then
// shown every position, the nearest first.

mod hints;
#[cfg(feature = "database")]
mod indexed;
mod length;
mod notation;
mod perft;
mod rules;
mod survey;
mod truth;
mod violation;

use std::fmt;

pub use perft::{perft, perft_within};
use survey::Survey;
use truth::Truth;
use violation::Breach;
pub use violation::{MoveIndex, Promise, Violation};

use crate::limits::Watch;
use crate::model::{Error, Game, Hints, Notation};

/// A test for your own game: it finds where the rules, the hints or the notation break a promise.
///
/// Half of its effort goes to all positions near the start. The rest goes to seeded games, and to
/// all that could have happened in their last plies, where the rules alone give the true values.
/// Of all the faults in those positions it reports the one with the shortest sequence of moves. A
/// game that fits in the first half is checked whole.
///
/// ```
/// use bestmove_solver_core::conformance::{Conformance, Promise};
/// use bestmove_solver_core::hints::Hints;
#[doc = include_str!("../matches.txt")]
///
/// /// Wrong: it takes 10 matches for the same game as 9.
/// struct Halves;
///
/// impl Hints<Matches> for Halves {
///     type Key = u64;
///     type Context = ();
///
///     fn key(&self, _: &Matches, left: &u32) -> Option<u64> {
///         Some(left.div_ceil(2).into())
///     }
/// }
///
/// assert!(Conformance::new(&Matches).check().is_ok_and(|coverage| coverage.is_whole));
///
/// let violation = Conformance::new(&Matches).hints(&Halves).check().unwrap_err();
/// assert_eq!((violation.promise, violation.moves), (Promise::Key, vec![1]));
/// ```
#[must_use = "nothing is checked until `check` is called"]
pub struct Conformance<'a, G: Game> {
    game: &'a G,
    start: G::State,
    sampling: Sampling,
    checks: Vec<Box<dyn Check<G> + 'a>>,
}

/// Which positions to gather.
#[derive(Clone, Copy, Debug)]
struct Sampling {
    seed: u64,
    games: usize,
    effort: usize,
    /// A limit on all moves, those of the games too.
    most_work: usize,
}

/// How much a [`Conformance`] check saw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Coverage {
    /// The positions checked.
    pub positions: usize,
    /// Those of them whose exact value was known, and so could be held against the hints.
    pub solved: usize,
    /// Whether they are all the positions of the game.
    pub is_whole: bool,
}

/// The promises of one part of a game.
trait Check<G: Game> {
    fn begin(&mut self, _game: &G, _survey: &Survey<G>, _sampling: Sampling, _watch: &Watch) {}

    fn inspect(&mut self, game: &G, spot: &Spot<'_, G>) -> Result<(), Breach>;

    /// Checks what belongs to no one position, once all are inspected.
    fn conclude(
        &mut self,
        _game: &G,
        _survey: &Survey<G>,
        _sampling: Sampling,
    ) -> Result<(), Breach> {
        Ok(())
    }
}

/// A position under inspection.
struct Spot<'a, G: Game> {
    /// Its number in the survey.
    id: usize,
    state: &'a G::State,
    /// The legal moves, or the first of very many.
    moves: &'a [G::Move],
    truth: Truth,
    /// Play from here can last at least so many unforced moves, or with `None` for ever.
    length: Option<u32>,
}

impl<'a, G: Game> Conformance<'a, G> {
    /// A check of the rules alone, from the game's start.
    pub fn new(game: &'a G) -> Self {
        let sampling = Sampling { seed: 0, games: 50, effort: 200_000, most_work: usize::MAX };
        Self { game, start: game.start(), sampling, checks: vec![Box::new(rules::RulesCheck)] }
    }

    /// Also checks that `hints` change no value. That fails if no unfinished position can be solved.
    pub fn hints<H: Hints<G>>(self, hints: &'a H) -> Self {
        self.with(hints::HintsCheck::new(hints))
    }

    /// Also checks that moves and positions are read back as they were written.
    pub fn notation(self) -> Self
    where
        G: Notation,
    {
        self.with(notation::NotationCheck)
    }

    /// Also checks that ranks round-trip and merge only equal positions, that un-moves mirror
    /// moves, and that rows give the right verdicts in the subspaces that the effort allows.
    #[cfg(feature = "database")]
    pub fn indexed(self) -> Self
    where
        G: crate::tablebase::Indexed,
    {
        self.with(indexed::IndexedCheck)
    }

    /// Begins every game at `state`.
    pub fn start(mut self, state: G::State) -> Self {
        self.start = state;
        self
    }

    /// Sets the seed from which the games follow. The default is 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.sampling.seed = seed;
        self
    }

    /// Sets how many games are played. The default is 50.
    pub fn games(mut self, games: usize) -> Self {
        self.sampling.games = games;
        self
    }

    /// Sets about how many moves are tried beside those of the games. The default is 200,000.
    pub fn effort(mut self, moves: usize) -> Self {
        self.sampling.effort = moves;
        self
    }

    fn with(mut self, check: impl Check<G> + 'a) -> Self {
        self.checks.push(Box::new(check));
        self
    }

    /// Runs the checks.
    pub fn check(mut self) -> Result<Coverage, Violation<G::Move>> {
        let watch = Watch::default();
        self.inspect(&Survey::take(self.game, self.start.clone(), self.sampling, &watch), &watch)
    }

    /// Shows each position to each check, as far as `watch` allows.
    fn inspect(
        &mut self,
        survey: &Survey<G>,
        watch: &Watch,
    ) -> Result<Coverage, Violation<G::Move>> {
        let truths = truth::of_each(self.game, survey);
        let lengths = length::of_each(self.game, survey);
        for check in &mut self.checks {
            check.begin(self.game, survey, self.sampling, watch);
        }
        let routes = survey.routes();
        for &id in routes.nearest_first().iter().take_while(|_| watch.check().is_ok()) {
            let state = survey.state(id);
            let moves = survey::listed_moves(self.game, state);
            let spot = Spot { id, state, moves: &moves, truth: truths[id], length: lengths[id] };
            for check in &mut self.checks {
                check.inspect(self.game, &spot).map_err(|breach| breach.at(id, &routes))?;
            }
        }
        for check in &mut self.checks {
            check
                .conclude(self.game, survey, self.sampling)
                .map_err(|breach| breach.at(0, &routes))?;
        }
        Ok(Coverage {
            positions: truths.len(),
            solved: truths.iter().filter(|truth| truth.bounds.score().is_some()).count(),
            is_whole: survey.is_whole(),
        })
    }
}

/// The moves for each game of a brief check: enough to solve its last few plies.
const MOVES_PER_GAME: usize = 128;

/// A solver's check of its hints, from `state`. It gives the work that it did, which is at most
/// twice the `effort`. That it could solve no position is no fault here.
pub(crate) fn check_briefly<G: Game, H: Hints<G>>(
    (game, hints): (&G, &H),
    state: &G::State,
    (seed, effort): (u64, usize),
    watch: &Watch,
) -> Result<usize, Error> {
    let games = (effort / MOVES_PER_GAME).clamp(1, 50);
    let sampling = Sampling { seed, games, effort, most_work: 2 * effort };
    let check = Conformance { game, start: state.clone(), sampling, checks: Vec::new() };
    let survey = Survey::take(game, state.clone(), sampling, watch);
    match check.hints(hints).inspect(&survey, watch) {
        Err(Violation { promise, cause, moves, twin }) if promise != Promise::Coverage => {
            let indices = |moves: Vec<G::Move>| {
                let index = |from: &mut G::State, mv| {
                    let index = game.moves(from).position(|legal| legal == mv)?;
                    *from = game.play(from, mv).into_state();
                    Some(MoveIndex(index))
                };
                moves.into_iter().scan(state.clone(), index).collect()
            };
            let (moves, twin) = (indices(moves), twin.map(indices));
            Err(Error::Hint(Box::new(Violation { promise, cause, moves, twin })))
        }
        _ => watch.check().map(|()| survey.work()),
    }
}

impl<G: Game> fmt::Debug for Conformance<'_, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Conformance").field("sampling", &self.sampling).finish_non_exhaustive()
    }
}
