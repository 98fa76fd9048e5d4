//! One player lays dominoes upright and the other flat. Whoever finds no room loses.

use bestmove_solver_core::Outcome::Win;
use bestmove_solver_core::hints::HintSet;
use bestmove_solver_core::{Bounds, Game, Next, Score, Solver};

use crate::bits::cells;
use crate::rung::{Rung, outcome};

pub(crate) const RUNGS: &[Rung] = &[
    Rung::new("domineering-6x6", || outcome(Solver::new(Domineering { side: 6 }), Win)),
    Rung::new("domineering-7x7-hints", || {
        outcome(Solver::new(Domineering { side: 7 }).trusted_hints(hints()), Win)
    }),
    Rung::new("domineering-8x8-hints", || {
        outcome(Solver::new(Domineering { side: 8 }).trusted_hints(hints()), Win)
    }),
];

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

/// The cells under as many dominoes as fit into `cells` together.
fn packed(cells: u64, step: u32) -> u64 {
    let covered = (places(cells, step) & !(places(cells, step) << step)) * (1 | 1 << step);
    if covered == 0 { 0 } else { covered | packed(cells & !covered, step) }
}

/// Blocks of two by two at some of these `spots`, so far apart that no domino `cross` hits two.
fn blocks(spots: u64, cross: u32) -> u64 {
    let block = 0x303_u64.unbounded_shl(spots.trailing_zeros());
    let near = block | block << cross | block >> cross;
    let others = spots & !(near | near >> 1 | near >> 8 | near >> 9);
    if spots == 0 { 0 } else { block | blocks(others, cross) }
}

/// 1 if a player surely has the last move and else -1, and a guess at how well they stand.
/// `starts` is 1 for the mover. The counting is that of Bullock's solver Obsequi (2002).
fn prospects(empty: u64, step: u32, starts: i32) -> [i32; 2] {
    let (cross, pairs) = (9 - step, places(empty, 9 - step));
    let (open, count) = (pairs | pairs << cross, |cells: u64| cells.count_ones() as i32);
    let walled = places(pairs & !(pairs << cross), step) | places(pairs & !(pairs >> cross), step);
    let (safe, blocks) = (packed(empty & !open, step), blocks(walled, cross));
    let (weak, shelters) = (packed(empty & !safe & !blocks, step), count(blocks) / 4 + starts);
    // Of two blocks beside a wall the player gets one, which holds two moves. Of three weak places
    // they get one. The other player is left with the open cells that these moves do not take.
    let won = (count(weak) / 2 + shelters % 2 * 2) / 3;
    let moves = shelters / 2 * 2 + won;
    let left = (count(open) - 2 * moves + count(weak & !open).min(won)) / 2;
    let lead = count(safe) / 2 + moves - left.min(count(packed(empty, cross)) / 2);
    [if lead >= starts { 1 } else { -1 }, count(safe) + count(packed(empty, step))]
}

fn hints() -> HintSet<Domineering> {
    let both = |it: &Board| [prospects(it.empty, it.step, 1), prospects(it.empty, 9 - it.step, 0)];
    let bounds = |[own, other]: [[i32; 2]; 2]| Bounds::new(own[0], -other[0]);
    let gain = |[other, own]: [[i32; 2]; 2]| own[1] - other[1];
    HintSet::new()
        .bounds(move |_, it| bounds(both(it)))
        .priority(move |_, it| gain(both(it.next.state())))
}

#[test]
fn the_hints_conform() {
    for side in 4..=6 {
        crate::rung::assert_conforms(&Domineering { side }, &hints());
    }
}
