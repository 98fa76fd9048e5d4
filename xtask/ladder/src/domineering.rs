//! One player lays dominoes upright and the other flat. Whoever finds no room loses.

use bestmove_solver_core::Outcome::Win;
use bestmove_solver_core::{Game, Next, Score, Solver};

use crate::bits::cells;
use crate::rung::{Rung, outcome};

pub(crate) const RUNGS: &[Rung] =
    &[Rung::new("domineering-6x6", || outcome(Solver::new(Domineering { side: 6 }), Win))];

struct Domineering {
    side: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Board {
    /// A row is a byte.
    empty: u64,
    /// From one cell of the mover's domino to the other: 8 or 1.
    step: u32,
}

/// The first cells of the dominoes that fit into `cells`.
fn places(cells: u64, step: u32) -> u64 {
    cells & cells >> step & if step == 1 { 0x7F7F_7F7F_7F7F_7F7F } else { u64::MAX }
}

impl Game for Domineering {
    type State = Board;
    type Move = u32;

    fn start(&self) -> Board {
        let empty = (0..self.side).map(|row| ((1 << self.side) - 1) << (8 * row)).sum();
        Board { empty, step: 8 }
    }

    fn moves(&self, board: &Board) -> impl Iterator<Item = u32> {
        cells(places(board.empty, board.step))
    }

    fn play(&self, &Board { empty, step }: &Board, cell: u32) -> Next<Board> {
        Next::Opponent(Board { empty: empty & !((1 | 1 << step) << cell), step: 9 - step })
    }

    fn final_score(&self, _: &Board) -> Score {
        -1
    }
}
