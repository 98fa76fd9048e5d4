//! The first player joins top and bottom with a chain of stones, and the second left and right.

use bestmove_solver_core::Outcome::Win;
use bestmove_solver_core::hints::HintSet;
use bestmove_solver_core::{Bounds, Game, Next, Score, Solver};

use crate::bits::cells;
use crate::rung::{Rung, outcome};

pub(crate) const RUNGS: &[Rung] = &[
    Rung::new("hex-4x4", || outcome(Solver::new(Hex::new(4)), Win)),
    Rung::new("hex-5x5-hints", || outcome(Solver::new(Hex::new(5)).trusted_hints(hints()), Win)),
];

/// A row of the board is a byte.
struct Hex {
    side: i32,
    cells: u64,
    /// The two edges of the first player, and of the second.
    edges: [[u64; 2]; 2],
}

impl Hex {
    fn new(side: u32) -> Self {
        let (row, column) = ((1 << side) - 1, (0..side).map(|row| 1 << (8 * row)).sum::<u64>());
        let edges = [[row, row << (8 * side - 8)], [column, column << (side - 1)]];
        Self { side: side as i32, cells: row * column, edges }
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

/// Whether the stones join the edges over bridges: two empty cells that both touch both ends.
fn is_bridged(stones: u64, mut empty: u64, [near, far]: [u64; 2]) -> bool {
    let mut joined = chain(stones, stones & near);
    loop {
        let links = (around(joined) | near) & empty;
        let mut groups = cells(stones & !joined & around(links)).map(|at| chain(stones, 1 << at));
        let Some(group) = groups.find(|&it| (around(it) & links).count_ones() >= 2) else {
            return joined & far != 0 || (links & far).count_ones() >= 2;
        };
        empty -= cells(around(group) & links).take(2).map(|at| 1 << at).sum::<u64>();
        joined |= group;
    }
}

fn hints() -> HintSet<Hex> {
    let is_lost = |game: &Hex, (own, other): (u64, u64), more: u64| {
        let edges = game.edges_of_last_mover((own, other));
        is_bridged(other | more, game.cells & !(own | other | more), edges)
    };
    let turn = |game: &Hex, stones: u64| stones.reverse_bits() >> game.cells.leading_zeros();
    HintSet::<Hex>::new()
        .images(move |game, &(own, other)| [(turn(game, own), turn(game, other))])
        .bounds(move |game, &it| Bounds::new(-1, if is_lost(game, it, 0) { -1 } else { 1 }))
        .priority(move |game, it| {
            // First the cells where the other player would win, and then the central ones.
            let [row, column] = [it.mv / 8, it.mv % 8].map(|at| at as i32 - game.side / 2);
            let off_centre = row.abs().max(column.abs()).max((row + column).abs());
            4 * i32::from(is_lost(game, *it.state, 1 << it.mv)) - off_centre
        })
}

#[test]
fn the_hints_conform() {
    crate::rung::assert_conforms(&Hex::new(4), &hints());
}
