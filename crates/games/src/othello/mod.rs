//! Othello on boards up to 8x8, under standard or free rules.
//!
//! ```
//! use bestmove_games::othello::{Othello, Rules};
//! use bestmove_solver_core::Game;
//!
//! let game = Othello::new(Rules::Standard, 4, 4)?;
//! let start = game.start();
//! assert_eq!(game.solver().solve(&start)?.score, Some(-10));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod evaluation;
mod forecast;
mod geometry;
mod hints;
mod input;
mod kernel;
mod leaf;
#[cfg_attr(not(feature = "training"), allow(unreachable_pub))]
mod network;
mod notation;
mod ordering;
mod patterns;
mod plugin;
mod position;
pub mod records;
mod stability;
#[cfg(test)]
mod tests;
mod transcript;

use std::fmt;

use bestmove_solver_core::{Game, Next, Score, Solver};
pub use evaluation::Evaluation;
use geometry::{Geometry, squares};
pub use hints::OthelloHints;
use kernel::Cpu;
use network::Network;
#[cfg(feature = "training")]
pub use network::training as network_training;
use network::tuning::{TUNING, Tuning};
use patterns::Model;
#[cfg(feature = "training")]
pub use patterns::training;
pub use position::{Move, Position, Side, Square};

/// Which moves are legal, and when the game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rules {
    /// The board starts empty. Any empty square is legal, and flips what it brackets. The game
    /// ends when the board is full.
    Free,
    /// Four discs start in the centre. A move must flip, a player with none passes, and the game
    /// ends when neither can move. Empty squares go to the winner.
    Standard,
}

impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Free => "free",
            Self::Standard => "standard",
        })
    }
}

/// A board size that the rules do not allow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{rules} rules need sides of {}, not {rows}x{columns}", match .rules {
    Rules::Free => "1 to 8",
    Rules::Standard => "4, 6 or 8",
})]
pub struct SizeError {
    rules: Rules,
    rows: usize,
    columns: usize,
}

/// The rules and the board's size. A score is the final disc difference.
#[derive(Clone, Copy, Debug)]
pub struct Othello {
    rules: Rules,
    geometry: Geometry,
    cpu: Cpu,
    model: Option<Model<'static>>,
    network: Option<Network<'static>>,
    tuning: &'static Tuning,
}

impl Othello {
    /// A game on a board of so many rows and columns.
    pub fn new(rules: Rules, rows: usize, columns: usize) -> Result<Self, SizeError> {
        let is_allowed = |side: usize| match rules {
            Rules::Free => (1..=8).contains(&side),
            Rules::Standard => [4, 6, 8].contains(&side),
        };
        if !is_allowed(rows) || !is_allowed(columns) {
            return Err(SizeError { rules, rows, columns });
        }
        let model = Model::built_in(rows).filter(|_| rules == Rules::Standard && rows == columns);
        let network = Network::built_in().filter(|_| model.is_some() && rows == 8);
        let geometry = Geometry::new(rows, columns);
        Ok(Self { rules, geometry, cpu: Cpu::chosen(), model, network, tuning: &TUNING })
    }

    /// The tournament game: standard rules on 8x8.
    pub fn standard() -> Self {
        Self::new(Rules::Standard, 8, 8).expect("8x8 is a standard size")
    }

    /// The rules.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The board's height.
    pub fn rows(&self) -> usize {
        self.geometry.rows
    }

    /// The board's width.
    pub fn columns(&self) -> usize {
        self.geometry.columns
    }

    /// The squares of the board, row by row.
    pub fn squares(&self) -> impl Iterator<Item = Square> + use<> {
        squares(self.geometry.board).map(Square::at)
    }

    /// The position with these discs, row by row. Squares beyond the last given are empty.
    /// It is `None` if there are more discs than squares.
    pub fn position(
        &self,
        discs: impl IntoIterator<Item = Option<Side>>,
        to_move: Side,
    ) -> Option<Position> {
        let mut position = Position { mover: 0, other: 0, to_move };
        let mut squares = self.squares();
        for disc in discs {
            let bit = squares.next()?.bit();
            match disc {
                Some(side) if side == to_move => position.mover |= bit,
                Some(_) => position.other |= bit,
                None => {}
            }
        }
        Some(position)
    }

    /// How many squares are empty.
    #[inline]
    pub fn empties(&self, position: &Position) -> u32 {
        self.empty_squares(position).count_ones()
    }

    /// The instructions that it computes with: `avx512`, `avx2` or `portable`. They are the
    /// CPU's fastest, unless the environment variable `BESTMOVE_KERNEL` names others that it has.
    pub fn kernel(&self) -> &'static str {
        self.cpu.name()
    }

    /// A solver with this game's hints and its best evaluation.
    pub fn solver(self) -> Solver<Self, OthelloHints, Evaluation> {
        Solver::new(self).trusted_hints(OthelloHints).evaluator(Evaluation::Best)
    }

    #[inline(always)]
    fn empty_squares(&self, position: &Position) -> u64 {
        self.geometry.board & !(position.mover | position.other)
    }

    /// The squares on which the owner of `mover` may place a disc.
    #[inline(always)]
    fn placements(&self, mover: u64, other: u64) -> u64 {
        self.geometry.board
            & match self.rules {
                Rules::Free => !(mover | other),
                Rules::Standard => self.cpu.moves(mover, other),
            }
    }
}

impl Game for Othello {
    type State = Position;
    type Move = Move;

    fn start(&self) -> Position {
        let (mover, other) = match self.rules {
            Rules::Free => (0, 0),
            Rules::Standard => {
                let top_left = 8 * (self.rows() / 2 - 1) + self.columns() / 2 - 1;
                (0x0102 << top_left, 0x0201 << top_left)
            }
        };
        Position { mover, other, to_move: Side::X }
    }

    #[inline(always)]
    fn moves(&self, position: &Position) -> impl Iterator<Item = Move> {
        let placements = self.placements(position.mover, position.other);
        let must_pass = placements == 0 && self.placements(position.other, position.mover) != 0;
        position::Moves { placements, must_pass }
    }

    #[inline(always)]
    fn play(&self, position: &Position, mv: Move) -> Next<Position> {
        let Position { mover, other, to_move } = *position;
        let (placed, flips) = match mv {
            Move::Place(square) => (square.bit(), self.cpu.flips(mover, other, square.index())),
            Move::Pass => (0, 0),
        };
        let to_move = to_move.opponent();
        Next::Opponent(Position { mover: other ^ flips, other: mover | flips | placed, to_move })
    }

    #[inline]
    fn final_score(&self, position: &Position) -> Score {
        self.geometry.final_score(position.mover, position.other)
    }

    #[inline(always)]
    fn is_over(&self, position: &Position) -> bool {
        self.moves(position).next().is_none()
    }
}
