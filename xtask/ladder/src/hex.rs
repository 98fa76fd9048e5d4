//! The first player joins top and bottom with a chain of stones, and the second left and right.

use bestmove_solver_core::Outcome::Win;
use bestmove_solver_core::{Game, Next, Score, Solver};

use crate::bits::cells;
use crate::rung::{Rung, outcome};

pub(crate) const RUNGS: &[Rung] =
    &[Rung::new("hex-4x4", || outcome(Solver::new(Hex::new(4)), Win))];

/// A row of the board is a byte.
struct Hex {
    cells: u64,
    /// The two edges of the first player, and of the second.
    edges: [[u64; 2]; 2],
}

impl Hex {
    fn new(side: u32) -> Self {
        let (row, column) = ((1 << side) - 1, (0..side).map(|row| 1 << (8 * row)).sum::<u64>());
        let edges = [[row, row << (8 * side - 8)], [column, column << (side - 1)]];
        Self { cells: row * column, edges }
    }

    fn edges_of_last_mover(&self, (own, other): (u64, u64)) -> [u64; 2] {
        self.edges[usize::from(own.count_ones() == other.count_ones())]
    }
}

fn around(cells: u64) -> u64 {
    cells << 1 | cells >> 1 | cells << 7 | cells >> 7 | cells << 8 | cells >> 8
}

/// The `stones` that are joined to `seeds`.
fn chain(stones: u64, seeds: u64) -> u64 {
    let grown = seeds | around(seeds) & stones;
    if grown == seeds { seeds } else { chain(stones, grown) }
}

impl Game for Hex {
    /// The mover's stones, and the other player's.
    type State = (u64, u64);
    type Move = u32;

    fn start(&self) -> (u64, u64) {
        (0, 0)
    }

    fn moves(&self, &(own, other): &(u64, u64)) -> impl Iterator<Item = u32> {
        let [near, far] = self.edges_of_last_mover((own, other));
        let is_lost = other & far != 0 && chain(other, other & near) & far != 0;
        cells(if is_lost { 0 } else { self.cells & !(own | other) })
    }

    fn play(&self, &(own, other): &(u64, u64), cell: u32) -> Next<(u64, u64)> {
        Next::Opponent((other, own | 1 << cell))
    }

    fn final_score(&self, _: &(u64, u64)) -> Score {
        -1
    }
}
