use std::fmt;

use super::{MAX_SCORE, Score};

/// Why a search gave no value.
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// [`Control::cancel`](crate::query::Control::cancel) was called.
    #[error("the search was cancelled")]
    Cancelled,
    /// The query's time ran out.
    #[error("the time ran out before the search was done")]
    Deadline,
    /// The solver wants to try another way. Only [`Leaf::check`](crate::hints::Leaf::check) gives
    /// this, and no solve ends with it.
    #[error("the search gave way to another")]
    TurnOver,
    /// No proof lies within the query's depth.
    #[error("there is no proof within the depth limit")]
    Depth,
    /// The tables need more than the memory budget, or than the machine will give.
    /// [`Solver::shortage`](crate::Solver::shortage) has the figures.
    #[error(
        "the search needs more memory than it may use; allow it more with `Solver::memory`, or ask \
         for less, as in `Solver::new(game).solve_with(&start, &Query::new().outcome_only(true))`"
    )]
    Memory,
    /// The job needs every position, and there are more than any amount of memory would let it keep.
    #[error(
        "out of reach: over 2 billion positions can follow; start later, or take a smaller game"
    )]
    OutOfReach,
    /// A depth-first search came back to a position on its own path.
    #[error("play can repeat a position, so this game needs retrograde analysis")]
    Loop,
    /// Sprague-Grundy values were asked of a game that has none.
    #[error("Grundy values need alternating turns, and a score of -1 for the player with no move")]
    NotImpartial,
    /// The game gave a final score beyond [`MAX_SCORE`].
    #[error("the game gave the final score {0}, but scores must lie within ±{MAX_SCORE}")]
    ScoreRange(Score),
    /// The solver's database lacks more than can be solved on the spot.
    #[error("a proof needs a database that is not built yet")]
    Unsolved,
    /// A win takes more plies than a database can hold, or than the tables for a game with very
    /// many final scores.
    #[error("a win takes more than 32,000 plies, which the tables for this game cannot hold")]
    Distance,
    /// A database's file cannot be used.
    #[cfg(feature = "database")]
    #[error(transparent)]
    File(super::FileError),
    /// A hint failed, or contradicted the rules.
    #[error("a hint failed: {0}")]
    Hint(Box<dyn std::error::Error + Send + Sync>),
}

/// The message, since this is what `unwrap` and a failing `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

pub(crate) fn contradiction() -> Error {
    Error::Hint("the hints contradict the rules or each other".into())
}
