//! One player lays dominoes upright and the other flat. Whoever finds no room loses.

use bestmove_solver_core::Outcome::Win;
use bestmove_solver_core::hints::HintSet;
use bestmove_solver_core::{Bounds, Game, Next, Score, Solver};

use crate::bits::cells;
use crate::rung::{Rung, outcome};

pub(crate) const RUNGS: &[Rung] = &[
    Rung::new("domineering-6x6", || outcome(Solver::new(Domineering { side: 6 }), Win)),
    Rung::new("domineering-7x7-hints", || {
        outcome(Solver::new(Domineering { side: 7 }).hints(hints()), Win)
    }),
    Rung {
        name: "domineering-8x8-hints",
        climb: || outcome(Solver::new(Domineering { side: 8 }).hints(hints()), Win),
        is_long: true,
    },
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
    let firsts = places(cells, step) & !(places(cells, step) << step);
    let covered = firsts | firsts << step;
    if firsts == 0 { 0 } else { covered | packed(cells & !covered, step) }
}

/// A player's moves: at most, those that the other cannot spoil, and further ones beside those.
fn prospects(empty: u64, step: u32) -> [i32; 3] {
    let across = places(empty, 9 - step);
    let safe = packed(empty & !(across | across << (9 - step)), step);
    [packed(empty, step), safe, packed(empty & !safe, step)].map(|it| it.count_ones() as i32 / 2)
}

fn hints() -> HintSet<Domineering> {
    let both = |it: &Board| [it.step, 9 - it.step].map(|step| prospects(it.empty, step));
    HintSet::<Domineering>::new()
        .images(|game, &Board { empty, step }| {
            let flip = |cells: u64| cells.swap_bytes() >> (64 - 8 * game.side);
            let turned = empty.reverse_bits() >> (72 - 9 * game.side);
            [flip(empty), turned, flip(turned)].map(|empty| Board { empty, step })
        })
        .bounds(move |_, board| {
            // Each move of the other player spoils at most two of the further moves.
            let [own, other] = both(board);
            let wins = own[1] + (own[2] + 2) / 3 > other[0];
            let loses = other[1] + other[2] / 3 >= own[0];
            Bounds::new(if wins { 1 } else { -1 }, if loses { -1 } else { 1 })
        })
        .priority(move |_, candidate| {
            let [other, own] = both(candidate.next.state());
            own[0] + own[1] - other[0] - other[1]
        })
}

#[test]
fn the_hints_conform() {
    crate::rung::assert_conforms(&Domineering { side: 6 }, &hints());
}
