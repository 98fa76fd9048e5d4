//! The games that bestmove solves. Each is a cargo feature.

#[cfg(feature = "nim")]
pub mod nim;
#[cfg(feature = "takeaway")]
pub mod takeaway;

#[cfg(feature = "othello")]
pub mod othello;
