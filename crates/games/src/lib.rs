//! The games that bestmove solves. Each is a cargo feature.

#[cfg(feature = "morris")]
pub mod morris;
#[cfg(feature = "nim")]
pub mod nim;
#[cfg(feature = "othello")]
pub mod othello;
#[cfg(feature = "takeaway")]
pub mod takeaway;
#[cfg(any(feature = "morris", feature = "othello", feature = "tictactoe"))]
mod text_file;
#[cfg(feature = "tictactoe")]
pub mod tictactoe;
