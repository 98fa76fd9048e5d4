use super::{Estimate, Game};

/// Guesses the value of unfinished positions.
///
/// Guesses order the moves of a proof, and give an answer where no proof is in reach. However
/// wrong they are, they cannot change a proved value.
///
/// ```
/// use bestmove_solver_core::hints::{Estimate, Evaluator};
/// use bestmove_solver_core::{Query, Solver};
#[doc = include_str!("../matches.txt")]
///
/// struct Hunch;
///
/// impl Evaluator<Matches> for Hunch {
///     fn estimate(&self, _: &Matches, left: &u32) -> Estimate {
///         Estimate::new(if left % 3 == 0 { -0.9 } else { 0.9 })
///     }
/// }
///
/// let answer = Solver::new(Matches).evaluator(Hunch).analyse(&1001, &Query::new().depth(4))?;
/// assert_eq!(answer.best_move(), Some(2));
/// # Ok::<(), bestmove_solver_core::Error>(())
/// ```
#[doc(alias("evaluation function", "heuristic"))]
pub trait Evaluator<G: Game>: Sync {
    /// The likely final score, for the player to move.
    fn estimate(&self, game: &G, state: &G::State) -> Estimate;

    /// How many plies to look beyond each move to rank it, ahead of a search of `depth` plies.
    /// With `Some(0)` each move gets one estimate, and with `None` not even that.
    fn ordering_depth(&self, _game: &G, _state: &G::State, _depth: u32) -> Option<u32> {
        Some(0)
    }

    /// A shallow search that foretells one of `depth` plies. With it, searches that only guess
    /// skip the lines that are very unlikely to matter.
    fn forecast(&self, _game: &G, _state: &G::State, _depth: u32) -> Option<Forecast> {
        None
    }
}

/// The parameters of ProbCut: a shallow search, and how well it foretells a deep one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias("ProbCut", "Multi-ProbCut", "selective search"))]
pub struct Forecast {
    pub(crate) depth: u32,
    pub(crate) error: Estimate,
}

impl Forecast {
    /// A search of `depth` plies, whose error has this standard deviation.
    pub fn new(depth: u32, error: Estimate) -> Self {
        Self { depth, error }
    }

    /// The plies of the shallow search.
    pub fn depth(self) -> u32 {
        self.depth
    }
}

/// The evaluator's type in a solver that has none.
#[derive(Clone, Copy, Debug)]
pub enum NoEvaluator {}

impl<G: Game> Evaluator<G> for NoEvaluator {
    fn estimate(&self, _: &G, _: &G::State) -> Estimate {
        match *self {}
    }
}
