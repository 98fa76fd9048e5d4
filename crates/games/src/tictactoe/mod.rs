//! Tic-tac-toe. X starts, and `a1` is the top left square.
//!
//! ```
//! use bestmove_games::tictactoe::TicTacToe;
//! use bestmove_solver_core::{Notation, Outcome};
//!
//! let game = TicTacToe::new();
//! let board = game.parse_position(".O./.X./...")?;
//! let solution = game.solver().solve(&board)?;
//! assert_eq!((solution.outcome, solution.plies), (Outcome::Win, Some(5)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod experience;
mod experience_comments;
mod experience_file;
pub mod learner;
mod notation;
mod plugin;
mod symmetry;
#[cfg(test)]
mod tests;

use bestmove_solver_core::hints::Hints;
use bestmove_solver_core::query::Strategy;
use bestmove_solver_core::{Bounds, Game, Next, Score, Solver};
pub use board::{Board, Mark, Square};
pub use experience::Experience;
pub use experience_file::ExperienceError;
pub use symmetry::{Configuration, Symmetry};

/// The game of tic-tac-toe.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TicTacToe;

impl TicTacToe {
    /// The game on its 3x3 board.
    pub fn new() -> Self {
        Self
    }

    /// A solver that gives values and distances.
    pub fn solver(self) -> Solver<Self, TicTacToeHints> {
        Solver::new(self).trusted_hints(TicTacToeHints).strategy(Strategy::Memo)
    }
}

impl Game for TicTacToe {
    type State = Board;
    type Move = Square;

    #[inline]
    fn start(&self) -> Board {
        Board::default()
    }

    #[inline]
    fn moves(&self, board: &Board) -> impl Iterator<Item = Square> {
        board.playable()
    }

    #[inline]
    fn play(&self, board: &Board, square: Square) -> Next<Board> {
        Next::Opponent(board.with(square))
    }

    #[inline]
    fn final_score(&self, board: &Board) -> Score {
        -Score::from(board.is_lost())
    }

    #[inline]
    fn is_legal(&self, board: &Board, square: Square) -> bool {
        board.playable().contains(square)
    }
}

/// What the solver of [`TicTacToe::solver`] knows: the symmetries, and that the board fills up.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TicTacToeHints;

impl Hints<TicTacToe> for TicTacToeHints {
    type Key = u64;
    type Context = ();

    fn key(&self, _: &TicTacToe, board: &Board) -> Option<u64> {
        Some(Symmetry::Folded.configuration(board).number().into())
    }

    fn score_range(&self, _: &TicTacToe) -> Bounds {
        Bounds::OUTCOMES
    }

    fn plies_left(&self, _: &TicTacToe, board: &Board) -> Option<u32> {
        Some(9 - board.marks())
    }
}
