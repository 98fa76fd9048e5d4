use crate::{MAX_SCORE, Score};

/// Why a search gave no value.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// [`Control::cancel`](crate::Control::cancel) was called.
    #[error("the search was cancelled")]
    Cancelled,
    /// The query's time ran out.
    #[error("the time ran out before the search was done")]
    Deadline,
    /// No proof lies within the query's depth.
    #[error("there is no proof within the depth limit")]
    Depth,
    /// The tables need more than the memory budget, or than the machine will give.
    #[error("the search needs more memory than it may use")]
    Memory,
    /// A depth-first search came back to a position on its own path.
    #[error("play can repeat a position, so this game needs retrograde analysis")]
    Loop,
    /// The game gave a final score beyond [`MAX_SCORE`].
    #[error("the game gave the final score {0}, but scores must lie within ±{MAX_SCORE}")]
    ScoreRange(Score),
    /// A hint failed, for instance in reading a database, or contradicted the rules.
    #[error("a hint failed: {0}")]
    Hint(Box<dyn std::error::Error + Send + Sync>),
}
