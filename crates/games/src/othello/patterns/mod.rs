//! The trained evaluation: a sum of table look-ups over lines and corners, by stage of the game.
//!
//! Weights are signed bytes, in eighths of a disc. They are used in place, straight from the
//! binary, so a job pays only for the pages that it reads. `docs/training.md` has the format.

pub(super) mod layout;
#[cfg(feature = "training")]
pub mod training;

use std::fmt;

use layout::{Layout, RowTable, SHAPES_6, SHAPES_8};

use super::{Othello, Position};

pub(super) const LAYOUT_8: Layout<48> = Layout::new(8, SHAPES_8);
const LAYOUT_6: Layout<32> = Layout::new(6, SHAPES_6);
pub(super) static ROWS_8: RowTable<48> = LAYOUT_8.row_table();
static ROWS_6: RowTable<32> = LAYOUT_6.row_table();

const EIGHTHS: f32 = 8.0;
/// Beyond this many moves, more make no difference.
const MOST_MOBILITY: usize = 15;
/// A stage ends with a weight for each mobility, for even and for odd empties.
const MOBILITY_WEIGHTS: usize = 2 * (MOST_MOBILITY + 1);
/// The file is padded so that any 16-bit index is in bounds, which spares the checks.
const PADDING: usize = 1 << 16;

/// Stages are two empties wide where the solver uses them, and four wide in the opening.
#[inline(always)]
const fn stage_of(empties: u32) -> usize {
    let empties = empties as usize;
    if empties < 32 {
        empties / 2
    } else if empties < 60 {
        8 + empties / 4
    } else {
        22
    }
}

/// Weights for one size of board.
#[derive(Clone, Copy)]
pub(super) struct Model<'a> {
    side: usize,
    weights: &'a [u8],
}

impl fmt::Debug for Model<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model").field("side", &self.side).finish_non_exhaustive()
    }
}

#[inline(always)]
const fn stage_bytes(side: usize) -> usize {
    MOBILITY_WEIGHTS + if side == 8 { LAYOUT_8.weights } else { LAYOUT_6.weights }
}

#[inline(always)]
const fn stages(side: usize) -> usize {
    stage_of((side * side - 5) as u32) + 1
}

#[inline(always)]
const fn mobility_index(side: usize, empties: u32, mobility: u32) -> usize {
    let mobility =
        if (mobility as usize) < MOST_MOBILITY { mobility as usize } else { MOST_MOBILITY };
    stage_bytes(side) - MOBILITY_WEIGHTS + 2 * mobility + empties as usize % 2
}

impl Model<'static> {
    /// `None` for other sizes, and while the weights do not fit the patterns, as when these have
    /// changed and are yet to be trained.
    pub(super) fn built_in(side: usize) -> Option<Self> {
        static WEIGHTS_8: &[u8] = include_bytes!("weights-8x8.bin");
        static WEIGHTS_6: &[u8] = include_bytes!("weights-6x6.bin");
        let weights = match side {
            8 => WEIGHTS_8,
            6 => WEIGHTS_6,
            _ => return None,
        };
        (weights.len() == stages(side) * stage_bytes(side) + PADDING)
            .then_some(Self { side, weights })
    }
}

impl Model<'_> {
    /// The likely score in eighths of a disc, for a mover with `mobility` moves.
    #[inline(always)]
    pub(super) fn evaluate(self, mover: u64, other: u64, empties: u32, mobility: u32) -> i32 {
        if self.side == 8 {
            self.sum(&LAYOUT_8, &ROWS_8, (mover, other), empties, mobility)
        } else {
            self.sum(&LAYOUT_6, &ROWS_6, (mover, other), empties, mobility)
        }
    }

    /// The likely score in discs.
    #[inline(always)]
    pub(super) fn estimate(self, game: &Othello, position: &Position) -> f32 {
        let Position { mut mover, mut other, .. } = *position;
        let (mut moves, mut sign) = (game.placements(mover, other), 1);
        if moves == 0 {
            (mover, other, moves, sign) = (other, mover, game.placements(other, mover), -1);
        }
        (sign * self.evaluate(mover, other, game.empties(position), moves.count_ones())) as f32
            / EIGHTHS
    }

    #[inline(always)]
    fn sum<const N: usize>(
        self,
        layout: &Layout<N>,
        rows: &RowTable<N>,
        (mover, other): (u64, u64),
        empties: u32,
        mobility: u32,
    ) -> i32 {
        let side = layout.side;
        let start = stage_of(empties).min(stages(side) - 1) * stage_bytes(side);
        let weights = &self.weights[start..][..stage_bytes(side) + PADDING];
        let indices = layout.indices(rows, mover, other);
        // Loading the indices from memory is quicker than picking them out of vector registers.
        let indices = &std::hint::black_box(&indices).0;
        let weight = |index: usize| i32::from(weights[index] as i8);
        let mut sum = weight(mobility_index(side, empties, mobility));
        // Unrolled by hand, so that each offset is a constant and its bounds check falls away.
        macro_rules! add_lanes {
            ($($eight:literal)*) => { $(add_lanes!($eight: 0 1 2 3 4 5 6 7);)* };
            ($eight:literal: $($one:literal)*) => {$(
                let lane = 8 * $eight + $one;
                if lane < layout.places {
                    sum += weight(layout.offsets[lane] + usize::from(indices[lane]));
                }
            )*};
        }
        const { assert!(N <= 48) };
        add_lanes!(0 1 2 3 4 5);
        sum
    }
}
