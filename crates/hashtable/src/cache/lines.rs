//! The cache's memory, and all of its `unsafe`.
//!
//! An anonymous mapping is zeroed lazily and can ask for huge pages, which a `Vec` cannot.
#![allow(unsafe_code)]

use std::sync::atomic::AtomicU64;
// From here, so that `loom_lines.rs` can swap it with the atomics.
pub(super) use std::sync::atomic::fence;

use memmap2::{MmapMut, MmapRaw};

use crate::AllocError;

pub(super) const BODY_WORDS: usize = 7;

/// One cache line.
#[repr(C, align(64))]
pub(super) struct Line {
    pub(super) header: AtomicU64,
    pub(super) body: [AtomicU64; BODY_WORDS],
}

const _: () = assert!(size_of::<Line>() == 64);

impl Line {
    #[inline]
    pub(super) fn prefetch(&self) {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 CPU has SSE, and a prefetch reads and writes nothing.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(self).cast());
        }
    }
}

#[derive(Debug)]
pub(super) struct Lines(MmapRaw);

impl Lines {
    /// As many zeroed lines as fit in `bytes`, and at least one.
    pub(super) fn zeroed(bytes: usize) -> Result<Self, AllocError> {
        let count = (bytes / size_of::<Line>()).max(1);
        let map = MmapMut::map_anon(count * size_of::<Line>()).map_err(|_| AllocError)?;
        // Only advice: without huge pages the cache is slower and just as right.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map.into()))
    }

    #[inline]
    pub(super) fn as_slice(&self) -> &[Line] {
        let count = self.0.len() / size_of::<Line>();
        // SAFETY: the mapping is page-aligned, writable, `count` lines long and lives as long as
        // `self`. Any bytes are a valid `Line`, and they are only ever reached through its atomics.
        unsafe { std::slice::from_raw_parts(self.0.as_mut_ptr().cast(), count) }
    }
}
