//! The games that bestmove solves. Each is a cargo feature.

#[cfg(feature = "morris")]
pub mod morris;
#[cfg(feature = "nim")]
pub mod nim;
#[cfg(feature = "othello")]
pub mod othello;
pub mod records;
#[cfg(feature = "takeaway")]
pub mod takeaway;
pub mod text;
#[cfg(feature = "tictactoe")]
pub mod tictactoe;
