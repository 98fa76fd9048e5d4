//! Players take turns to mark any empty cell. Four in a row, column or diagonal win.

use bestmove_solver_core::Outcome::Draw;
use bestmove_solver_core::{Game, Next, Score, Solver};

use crate::bits::cells;
use crate::rung::{Rung, outcome};

pub(crate) const RUNGS: &[Rung] = &[
    Rung::new("four-4x4", || outcome(Solver::new(Four::new(4, 4)), Draw)),
    Rung::new("four-5x4", || outcome(Solver::new(Four::new(5, 4)), Draw)),
];

/// A row of the board is a byte.
struct Four {
    cells: u64,
}

impl Four {
    fn new(width: u32, height: u32) -> Self {
        Self { cells: (0..height).map(|row| ((1 << width) - 1) << (8 * row)).sum() }
    }
}

fn has_line(marks: u64) -> bool {
    [1, 7, 8, 9].into_iter().any(|step| {
        let pairs = marks & marks >> step;
        pairs & pairs >> (2 * step) != 0
    })
}

impl Game for Four {
    /// The mover's marks, and the other player's.
    type State = (u64, u64);
    type Move = u32;

    fn start(&self) -> (u64, u64) {
        (0, 0)
    }

    fn moves(&self, &(own, other): &(u64, u64)) -> impl Iterator<Item = u32> {
        cells(if has_line(other) { 0 } else { self.cells & !(own | other) })
    }

    fn play(&self, &(own, other): &(u64, u64), cell: u32) -> Next<(u64, u64)> {
        Next::Opponent((other, own | 1 << cell))
    }

    fn final_score(&self, &(_, other): &(u64, u64)) -> Score {
        -Score::from(has_line(other))
    }
}
