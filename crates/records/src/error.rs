//! What is wrong with a file, and where.

use std::{fmt, io};

use bestmove_solver_core::NotationError;

use crate::text::LineError;

/// Where something stands in a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Place {
    /// A line of text, counted from 1.
    Line(usize),
    /// The start of a binary file.
    Header,
    /// A game of a binary file, counted from 1.
    Game(usize),
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Line(number) => write!(f, "line {number}"),
            Self::Header => f.write_str("header"),
            Self::Game(number) => write!(f, "game {number}"),
        }
    }
}

impl Place {
    /// The error of the record that starts here.
    pub fn error(self, cause: impl fmt::Display) -> ReadError {
        ReadError::Record { place: self, cause: NotationError::new(cause) }
    }
}

/// Why a file gave no record.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// One record is at fault. Reading goes on after it, unless the cause says otherwise.
    #[error("{place}: {cause}")]
    #[non_exhaustive]
    Record {
        /// Where it starts.
        place: Place,
        /// What is wrong with it.
        cause: NotationError,
    },
    /// The source failed. No record follows.
    #[error(transparent)]
    Io(#[from] io::Error),
}

pub(super) fn explain(error: LineError) -> ReadError {
    error.into_parts().map_or_else(Into::into, |(line, cause)| Place::Line(line).error(cause))
}

/// As much of `text` as a message should quote.
pub fn excerpt(text: &str) -> String {
    const MOST_CHARS: usize = 24;
    match text.char_indices().nth(MOST_CHARS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}
