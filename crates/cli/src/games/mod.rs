//! The built-in games' own verbs. They use only what this crate offers to any game.

#[cfg(feature = "morris")]
mod morris;
#[cfg(feature = "othello")]
mod othello;
#[cfg(feature = "tictactoe")]
mod tictactoe;

use crate::plugin::Registry;

impl Registry {
    /// Takeaway, nim, tic-tac-toe, Othello and morris, as far as their cargo features are on.
    pub fn built_in() -> Self {
        let registry =
            Self::from(bestmove_games::registry()).with_links(["takeaway", "nim", "othello"]);
        #[cfg(feature = "tictactoe")]
        let registry = tictactoe::plug_into(registry);
        #[cfg(feature = "othello")]
        let registry = registry.with_verbs("othello", othello::VERBS);
        #[cfg(feature = "morris")]
        let registry = registry.with_verbs("morris", morris::VERBS);
        registry
    }
}
