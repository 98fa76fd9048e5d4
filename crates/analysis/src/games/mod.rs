//! The built-in games, registered as a user's own would be. What is public here serves the verbs
//! that only one game has, and is not part of the stable API.

pub mod morris;
mod nim;
pub mod othello;
mod takeaway;
mod tictactoe;

use crate::registry::Registry;

impl Registry {
    /// Takeaway, nim, tic-tac-toe, Othello and morris.
    pub fn built_in() -> Self {
        Self::default()
            .with::<takeaway::Takeaway>()
            .with::<nim::Nim>()
            .with::<tictactoe::TicTacToe>()
            .with::<othello::Othello>()
            .with::<morris::Morris>()
    }
}
