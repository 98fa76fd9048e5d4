use std::fmt::Display;

/// Why a question got no answer. Its message is meant for the person who asked.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// What the user gave is at fault.
    #[error("{culprit}: {cause}")]
    #[non_exhaustive]
    BadInput {
        /// The argument, or the file and line.
        culprit: String,
        /// What is wrong with it, and what would be right.
        cause: String,
    },
    /// The question was sound, but something that it needs is lacking, such as a database.
    #[error("{0}")]
    Failed(String),
    /// The job does not fit its budget of memory.
    #[error("{0}")]
    OutOfMemory(String),
    /// The time ran out, in a job that has no estimate to give.
    #[error("{0}")]
    OutOfTime(String),
    /// The solver gave up.
    #[error(transparent)]
    Solver(#[from] bestmove_solver_core::Error),
}

impl Error {
    /// A fault in what the user gave.
    pub fn bad_input(culprit: impl Display, cause: impl Display) -> Self {
        Self::BadInput { culprit: culprit.to_string(), cause: cause.to_string() }
    }

    /// The same error, with the culprit of bad input under another name.
    pub fn blaming(self, rename: impl FnOnce(String) -> String) -> Self {
        match self {
            Self::BadInput { culprit, cause } => Self::BadInput { culprit: rename(culprit), cause },
            other => other,
        }
    }
}
