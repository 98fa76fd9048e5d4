//! A thread's own small table, which stays in its cache and needs no locks.

use bestmove_solver_core::Score;

use super::Discs;
use crate::othello::kernel::Kernel;

/// A zeroed entry is true as it stands: the board with no discs scores 0.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(32))]
struct Entry {
    discs: Discs,
    lower: i8,
    upper: i8,
}

#[derive(Debug)]
pub(super) struct Table {
    entries: Vec<Entry>,
    shift: u32,
}

impl Table {
    pub(super) fn new(cells: Score) -> Self {
        let bits = if cells <= 16 { 8 } else { 15 };
        Self { entries: vec![Entry::default(); 1 << bits], shift: u64::BITS - bits }
    }

    #[inline(always)]
    pub(super) fn slot(&self, discs: Discs) -> usize {
        let mover = discs.mover.wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let hash = (mover.rotate_left(32) ^ discs.other).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        (hash >> self.shift) as usize
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, kernel: impl Kernel, slot: usize) {
        kernel.prefetch(&self.entries[slot]);
    }

    #[inline(always)]
    pub(super) fn settles(&self, slot: usize, discs: Discs, target: Score) -> Option<Score> {
        let entry = Some(&self.entries[slot]).filter(|entry| entry.discs == discs)?;
        let (lower, upper) = (Score::from(entry.lower), Score::from(entry.upper));
        if lower >= target { Some(lower) } else { (upper < target).then_some(upper) }
    }

    #[inline(always)]
    pub(super) fn store(&mut self, slot: usize, discs: Discs, target: Score, score: Score) {
        let (lower, upper) =
            if score >= target { (score as i8, i8::MAX) } else { (i8::MIN, score as i8) };
        self.entries[slot] = Entry { discs, lower, upper };
    }
}
