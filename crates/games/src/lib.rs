//! The games that bestmove solves. Each is a folder and a cargo feature, and uses only what
//! `bestmove-analysis` offers to any game.

#[cfg(feature = "morris")]
pub mod morris;
#[cfg(feature = "nim")]
pub mod nim;
#[cfg(feature = "othello")]
pub mod othello;
#[cfg(feature = "rules")]
pub mod rules;
#[cfg(feature = "takeaway")]
pub mod takeaway;
#[cfg(all(test, feature = "morris", feature = "nim", feature = "othello", feature = "tictactoe"))]
mod tests;
#[cfg(feature = "tictactoe")]
pub mod tictactoe;

pub use bestmove_records as records;

use bestmove_analysis::Registry;

/// The games whose features are on.
// Not inlined, so that their solvers are compiled here and nowhere else.
#[inline(never)]
pub fn registry() -> Registry {
    let registry = Registry::default();
    #[cfg(feature = "takeaway")]
    let registry = registry.with::<takeaway::Takeaway>();
    #[cfg(feature = "nim")]
    let registry = registry.with::<nim::Nim>();
    #[cfg(feature = "tictactoe")]
    let registry = registry.with::<tictactoe::TicTacToe>();
    #[cfg(feature = "othello")]
    let registry = registry.with::<othello::Othello>();
    #[cfg(feature = "morris")]
    let registry = registry.with::<morris::Morris>();
    #[cfg(feature = "rules")]
    let registry =
        rules::shipped().fold(registry.with_loader(rules::LOADER), Registry::with_listing);
    registry
}
