//! Each thread's latest estimates. A search asks about most positions more than once: to rank a
//! move, to prune it, and again in its next pass.

use std::cell::{Cell, OnceCell};

const SLOTS: usize = 1 << 14;
/// An entry is a position's hash, with the estimate in these bits.
const ESTIMATE: u64 = 0xFFFF;

thread_local! {
    static ENTRIES: OnceCell<Box<[Cell<u64>]>> = const { OnceCell::new() };
}

/// What `estimate` gave for these discs, or gives now. One position in 2^48 is taken for another,
/// which can cost a proof some time and nothing more.
#[inline(always)]
pub(super) fn recall_or(mover: u64, other: u64, estimate: impl FnOnce() -> i16) -> i16 {
    let fold = |a: u64, b: u64| {
        let product = u128::from(a) * u128::from(b);
        (product >> 64) as u64 ^ product as u64
    };
    let hash = fold(fold(mover, 0x9E37_79B9_7F4A_7C15) ^ other, 0xD6E8_FEB8_6659_FD93);
    let slot = hash as usize % SLOTS;
    let entry = ENTRIES
        .with(|entries| entries.get_or_init(|| vec![Cell::new(0); SLOTS].into())[slot].get());
    if (entry ^ hash) & !ESTIMATE == 0 {
        return entry as i16;
    }
    let estimate = estimate();
    ENTRIES.with(|entries| {
        if let Some(entries) = entries.get() {
            entries[slot].set(hash & !ESTIMATE | u64::from(estimate as u16));
        }
    });
    estimate
}
