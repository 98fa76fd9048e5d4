//! The best evaluation of the 8x8 game: a small neural network over the patterns.
//!
//! Each pattern picks a row of weights, and adds it to the units of the corners that it lies near.
//! The four corners' units are squared and summed, and a head for the number of empty squares
//! turns them into a score. `docs/training.md` has the reasons and the format.

mod features;
pub(super) mod planner;
mod recent;
#[cfg(test)]
mod tests;
#[cfg(feature = "training")]
pub mod training;
pub(super) mod tuning;

use std::fmt;

use features::{INPUTS, ROWS, ROWS_PER_CORNER, WIRING};

use super::kernel::units::{HEAD_ROWS, Head, OUTPUT_BIAS, Row, Units, word};
use super::kernel::{Cpu, Kernel, with_kernel};

/// There is a head for each number of empty squares that a game can have.
const HEADS: usize = 61;
/// The file is padded so that any 16-bit index is in bounds, which spares the checks.
const FILE_ROWS: usize = ROWS - 3usize.pow(10) + (1 << 16);
const _: () = assert!(ROWS + HEADS * HEAD_ROWS <= FILE_ROWS);
/// The output for a lead of one disc.
const DISC: f32 = 65536.0;

/// The weights, used in place: a job pays only for the pages that it reads.
#[derive(Clone, Copy)]
pub(super) struct Network<'a>(&'a [Row; FILE_ROWS]);

impl fmt::Debug for Network<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Network").finish_non_exhaustive()
    }
}

impl Network<'static> {
    /// `None` while the weights do not fit the features, as when these are yet to be trained.
    pub(super) fn built_in() -> Option<Self> {
        /// Keeps each row within one line of the CPU's cache.
        #[repr(align(64))]
        struct Aligned<T: ?Sized>(T);
        static WEIGHTS: &Aligned<[u8]> = &Aligned(*include_bytes!("weights.bin"));
        Self::new(&WEIGHTS.0)
    }

    /// As [`estimate`](Self::estimate), to the precision of the search, and quicker on a repeat.
    #[inline(always)]
    pub(super) fn recall(self, cpu: Cpu, mover: u64, other: u64) -> f32 {
        const PARTS: f32 = 64.0;
        let parts = recent::recall_or(
            mover,
            other,
            #[inline(always)]
            || (self.estimate(cpu, mover, other) * PARTS) as i16,
        );
        f32::from(parts) / PARTS
    }
}

impl<'a> Network<'a> {
    fn new(bytes: &'a [u8]) -> Option<Self> {
        bytes.as_chunks().0.try_into().ok().map(Self)
    }

    /// The likely score in discs, of a game that is not over.
    #[inline(always)]
    pub(super) fn estimate(self, cpu: Cpu, mover: u64, other: u64) -> f32 {
        with_kernel!(cpu, |kernel| self.estimate_by(kernel, mover, other))
    }

    #[inline(always)]
    fn estimate_by(self, kernel: impl Kernel, mover: u64, other: u64) -> f32 {
        match kernel.moves(mover, other) {
            0 => -self.evaluate(kernel, other, mover, kernel.moves(other, mover)),
            moves => self.evaluate(kernel, mover, other, moves),
        }
    }

    #[inline]
    fn evaluate(self, kernel: impl Kernel, mover: u64, other: u64, moves: u64) -> f32 {
        kernel.run(
            #[inline(always)]
            move || {
                let indices = features::indices(kernel, mover, other, moves);
                // Loading the indices from memory is quicker than picking them out of registers.
                let indices = std::hint::black_box(&indices);
                let mut corners = [kernel.widen(&[0; _]); 4];
                // Unrolled by hand, so that the wiring is constant and the bounds checks fall away.
                macro_rules! add_rows {
                    ($($ten:literal)*) => { $(add_rows!($ten: 0 1 2 3 4 5 6 7 8 9);)* };
                    ($ten:literal: $($one:literal)*) => {$(
                        let input = const { WIRING[10 * $ten + $one] };
                        let index = usize::from(indices[10 * $ten + $one]);
                        let row = kernel.widen(&self.0[input.table + index]);
                        for (corner, units) in corners.iter_mut().enumerate() {
                            if input.corners >> corner & 1 != 0 {
                                *units = *units + row;
                            }
                        }
                    )*};
                }
                const { assert!(INPUTS == 60) };
                add_rows!(0 1 2 3 4 5);
                let ([a, b, c, d], rows) = (corners, ROWS_PER_CORNER);
                let units =
                    a.activate(rows) + b.activate(rows) + c.activate(rows) + d.activate(rows);
                let head = self.head((mover | other).count_zeros() as usize);
                units.through(head).wrapping_add(word(&head[OUTPUT_BIAS..], 0)) as f32 / DISC
            },
        )
    }

    #[inline(always)]
    fn head(self, empties: usize) -> &'a Head {
        &self.0[ROWS..].as_chunks().0[empties.min(HEADS - 1)]
    }
}
