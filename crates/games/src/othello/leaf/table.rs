//! A thread's own small table, which stays in its cache and needs no locks.

use bestmove_solver_core::Score;

use super::Discs;
use crate::othello::kernel::Kernel;

/// A larger table saves a few nodes, and loses more time to the cache.
const SLOT_BITS: u32 = 13;
/// The bits of an entry for its bound: a score above [`LEAST`], and whether it is an upper one.
const BOUND_BITS: u32 = 9;
/// Below every score, so a zeroed entry is true as it stands.
const LEAST: Score = -128;

/// Names a position exactly: for one mover's discs, no two sets of the other's have the same hash.
#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    mover: u64,
    hash: u64,
}

impl Key {
    #[inline(always)]
    pub(super) fn of(Discs { mover, other }: Discs) -> Self {
        let mixed = mover.wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(32);
        Self { mover, hash: (mixed ^ other).wrapping_mul(0xD6E8_FEB8_6659_FD93) }
    }
}

/// The slot stands for the top of the hash, which leaves room for the bound.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(16))]
struct Entry {
    mover: u64,
    hash_and_bound: u64,
}

#[derive(Debug)]
pub(super) struct Table {
    entries: Vec<Entry>,
    shift: u32,
}

impl Table {
    pub(super) fn new(cells: Score) -> Self {
        let bits = if cells <= 16 { BOUND_BITS } else { SLOT_BITS };
        Self { entries: vec![Entry::default(); 1 << bits], shift: u64::BITS - bits }
    }

    #[inline(always)]
    fn slot(&self, key: Key) -> usize {
        (key.hash >> self.shift) as usize
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, kernel: impl Kernel, key: Key) {
        kernel.prefetch(&self.entries[self.slot(key)]);
    }

    #[inline(always)]
    pub(super) fn settles(&self, key: Key, target: Score) -> Option<Score> {
        let entry = self.entries[self.slot(key)];
        let bound = entry.hash_and_bound ^ key.hash << BOUND_BITS;
        if entry.mover ^ key.mover | bound >> BOUND_BITS != 0 {
            return None;
        }
        let (score, is_upper) = (LEAST + (bound >> 1) as Score, bound & 1 != 0);
        ((score < target) == is_upper).then_some(score)
    }

    #[inline(always)]
    pub(super) fn store(&mut self, key: Key, target: Score, score: Score) {
        let (slot, bound) =
            (self.slot(key), ((score - LEAST) as u64) << 1 | u64::from(score < target));
        self.entries[slot] =
            Entry { mover: key.mover, hash_and_bound: key.hash << BOUND_BITS | bound };
    }
}
