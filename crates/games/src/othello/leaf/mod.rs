//! The leaf solver, which owns the last few empty squares and most of the time.
//!
//! Every function answers whether the score reaches `target`, with a lower bound at or above it
//! or an upper bound below it.

mod batch;
mod free;
mod last;
mod ordered;
mod squares;
mod table;

use bestmove_solver_core::Score;
use table::Table;

use super::geometry::Geometry;
use super::kernel::{Cpu, Kernel, with_kernel};
use super::{Othello, Position, Rules};

/// The leaf solver takes every position with so many empty squares or fewer.
#[inline(always)]
pub(super) fn reach(rules: Rules) -> u32 {
    match rules {
        Rules::Free => 4,
        Rules::Standard => 12,
    }
}

/// One thread's memory. It is built on first use, since it depends on the board's size.
#[derive(Debug, Default)]
pub(super) struct Scratch(Option<Box<Memory>>);

#[derive(Debug)]
struct Memory {
    table: Table,
    batches: ordered::Batches,
}

/// The two sides' discs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Discs {
    mover: u64,
    other: u64,
}

impl Discs {
    #[inline(always)]
    fn after(self, square: usize, flips: u64) -> Self {
        Self { mover: self.other ^ flips, other: self.mover | flips | 1 << (square % 64) }
    }

    #[inline(always)]
    fn passed(self) -> Self {
        Self { mover: self.other, other: self.mover }
    }
}

/// Below every score.
const NO_MOVE: Score = -65;

struct Endgame<'a, K> {
    kernel: K,
    geometry: Geometry,
    memory: &'a mut Memory,
    nodes: u64,
}

/// Answers for a position of fewer than 32 empty squares, and counts the positions visited.
#[inline(always)]
pub(super) fn solve(
    game: &Othello,
    position: &Position,
    target: Score,
    scratch: &mut Scratch,
) -> (Score, u64) {
    let Othello { geometry, .. } = *game;
    let new_memory =
        || Box::new(Memory { table: Table::new(geometry.cells), batches: Default::default() });
    let memory = scratch.0.get_or_insert_with(new_memory);
    let discs = Discs { mover: position.mover, other: position.other };
    let target = target.clamp(-geometry.cells, geometry.cells + 1);
    with_kernel!(game.cpu, |kernel| {
        let mut endgame = Endgame { kernel, geometry, memory, nodes: 0 };
        let score = match game.rules {
            Rules::Free => endgame.free(discs, target),
            Rules::Standard => endgame.standard(discs, target),
        };
        (score, endgame.nodes)
    })
}

impl<K: Kernel> Endgame<'_, K> {
    fn standard(&mut self, discs: Discs, target: Score) -> Score {
        self.kernel.run(
            #[inline(always)]
            move || self.ordered(discs, self.moves(discs), target),
        )
    }

    #[inline(always)]
    fn empties(&self, discs: Discs) -> u64 {
        self.geometry.board & !(discs.mover | discs.other)
    }

    #[inline(always)]
    fn moves(&self, discs: Discs) -> u64 {
        self.geometry.board & self.kernel.moves(discs.mover, discs.other)
    }

    #[inline(always)]
    fn flips(&self, discs: Discs, square: usize) -> u64 {
        self.kernel.flips(discs.mover, discs.other, square)
    }

    #[inline(always)]
    fn ceiling_below(&self, discs: Discs, empties: u64, target: Score) -> Option<Score> {
        self.geometry.ceiling_below(self.kernel, target, discs.other, empties)
    }

    #[inline(always)]
    fn final_score(&self, discs: Discs) -> Score {
        self.geometry.final_score(discs.mover, discs.other)
    }
}
