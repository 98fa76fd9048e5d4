//! Advice to the CPU and the kernel. It changes how fast memory is, never what it holds.
#![allow(unsafe_code)]

/// Starts loading the cache line at `address`, which need not be valid.
#[inline]
pub fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch reads and writes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

/// Asks for huge pages behind a new allocation, as on small ones nearly each probe of a large table
/// misses the TLB. Small tables are left alone.
pub fn use_huge_pages(start: *mut u8, bytes: usize) {
    #[cfg(target_os = "linux")]
    {
        /// A multiple of every page size, as `madvise` needs.
        const HUGE_PAGE: usize = 2 << 20;
        let skipped = start.align_offset(HUGE_PAGE);
        let length = bytes.saturating_sub(skipped) / HUGE_PAGE * HUGE_PAGE;
        if length > 0 {
            let first = start.wrapping_add(skipped).cast();
            // SAFETY: this advice changes neither the contents of memory nor the right to use it.
            // If it is refused, the table is only slower.
            unsafe { libc::madvise(first, length, libc::MADV_HUGEPAGE) };
        }
    }
    #[cfg(not(target_os = "linux"))]
    let _ = (start, bytes);
}
