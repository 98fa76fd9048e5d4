//! Huge pages for large tables, and all of the map's `unsafe`.
//!
//! Probes land anywhere, so on small pages nearly each one in a large table misses the TLB.
#![allow(unsafe_code)]

use std::mem::MaybeUninit;

/// A multiple of every page size, as `madvise` needs.
const HUGE_PAGE: usize = 2 << 20;

/// Asks for huge pages behind memory that is about to be written. Small tables are left alone.
pub(super) fn advise<T>(memory: &mut [MaybeUninit<T>]) {
    let start = memory.as_mut_ptr().cast::<u8>();
    let skipped = start.align_offset(HUGE_PAGE);
    let length = size_of_val(memory).saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
    if length > 0 {
        // SAFETY: the range lies within `memory`, which is ours alone, and this advice changes
        // neither its contents nor the right to use it. If it is refused, the map is only slower.
        unsafe { libc::madvise(start.add(skipped).cast(), length, libc::MADV_HUGEPAGE) };
    }
}
