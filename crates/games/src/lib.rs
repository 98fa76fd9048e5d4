//! The games that bestmove solves. Each is a cargo feature.

#[cfg(feature = "morris")]
pub mod morris;
#[cfg(feature = "nim")]
pub mod nim;
#[cfg(feature = "othello")]
pub mod othello;
#[cfg(feature = "takeaway")]
pub mod takeaway;
#[cfg(all(test, feature = "morris", feature = "nim", feature = "othello", feature = "tictactoe"))]
mod tests;
#[cfg(feature = "tictactoe")]
pub mod tictactoe;

pub use bestmove_records as records;
pub use bestmove_records::text;
