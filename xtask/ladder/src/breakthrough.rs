//! Pawns step forward, straight or aslant, and capture aslant. The first on the far row wins.

use bestmove_solver_core::Outcome::Loss;
use bestmove_solver_core::hints::HintSet;
use bestmove_solver_core::{Bounds, Game, Next, Score, Solver};

use crate::bits::cells;
use crate::rung::{Nodes, Rung, expect, outcome, value_alone};

pub(crate) const RUNGS: &[Rung] = &[
    Rung::new("breakthrough-5x4", || outcome(Solver::new(Breakthrough::new(5, 4)), Loss)),
    Rung::new("breakthrough-4x5", || outcome(Solver::new(Breakthrough::new(4, 5)), Loss)),
    Rung::new("breakthrough-5x5-hints", || {
        outcome(Solver::new(Breakthrough::new(5, 5)).trusted_hints(hints()), Loss)
    }),
    Rung::new("breakthrough-5x5-distance", distance),
];

fn distance() -> Nodes {
    let mut solver = Solver::new(Breakthrough::new(5, 5)).trusted_hints(hints());
    let solution = solver.solve_with(&solver.game().start(), &value_alone().distance(true))?;
    expect((solution.outcome, solution.plies), (Loss, Some(26)), solution.nodes)
}

/// A row of the board is a byte, and the mover's home row is the lowest.
struct Breakthrough {
    width: u32,
    height: u32,
    cells: u64,
}

impl Breakthrough {
    fn new(width: u32, height: u32) -> Self {
        Self { width, height, cells: (0..height).map(|row| ((1 << width) - 1) << (8 * row)).sum() }
    }

    fn turned(&self, pawns: u64) -> u64 {
        pawns.swap_bytes() >> (64 - 8 * self.height)
    }
}

impl Game for Breakthrough {
    /// The mover's pawns, and the other player's.
    type State = (u64, u64);
    /// From and to.
    type Move = (u8, u8);

    fn start(&self) -> (u64, u64) {
        (self.cells & 0xFFFF, self.turned(self.cells & 0xFFFF))
    }

    fn moves(&self, &(own, other): &(u64, u64)) -> impl Iterator<Item = (u8, u8)> {
        let open = if other & 0xFF != 0 { 0 } else { self.cells & !own };
        [(7, open), (8, open & !other), (9, open)].into_iter().flat_map(move |(step, open)| {
            cells(own << step & open).map(move |to| (to as u8 - step, to as u8))
        })
    }

    fn play(&self, &(own, other): &(u64, u64), (from, to): (u8, u8)) -> Next<(u64, u64)> {
        Next::Opponent((self.turned(other & !(1 << to)), self.turned(own ^ 1 << from | 1 << to)))
    }

    fn final_score(&self, _: &(u64, u64)) -> Score {
        -1
    }
}

fn hints() -> HintSet<Breakthrough> {
    HintSet::<Breakthrough>::new()
        .score_range(Bounds::OUTCOMES)
        .images(|game, &(own, other)| {
            let mirror = |pawns: u64| pawns.swap_bytes().reverse_bits() >> (8 - game.width);
            [(mirror(own), mirror(other))]
        })
        .bounds(|game, &(own, other)| {
            // A pawn next to the far row wins at once, unless it can be taken first.
            let (threats, guarded) = (other & 0xFF00, own << 7 | own << 9);
            if other & 0xFF == 0 && own >> (8 * game.height - 16) != 0 {
                Bounds::new(1, 1)
            } else if threats & !guarded != 0 || threats.count_ones() > 1 {
                Bounds::new(-1, -1)
            } else {
                Bounds::OUTCOMES
            }
        })
        .priority(|_, candidate| i32::from(candidate.state.1 >> candidate.mv.1 & 1 == 1))
}

#[test]
fn the_hints_conform() {
    crate::rung::assert_conforms(&Breakthrough::new(4, 5), &hints());
}
