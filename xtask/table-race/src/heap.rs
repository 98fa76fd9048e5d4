//! An allocator that asks for huge pages behind every large allocation, as `Map` does for itself.
//! So hashbrown gets them too.
#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use bestmove_hashtable::advice::use_huge_pages;

struct Heap;

#[global_allocator]
static HEAP: Heap = Heap;

static ADVISES: AtomicBool = AtomicBool::new(false);

/// Runs `allocate` with huge pages. All other memory gets the pages that it would in any program.
pub(crate) fn on_huge_pages<T>(allocate: impl FnOnce() -> T) -> T {
    let advised = ADVISES.swap(true, Relaxed);
    let allocated = allocate();
    ADVISES.store(advised, Relaxed);
    allocated
}

/// A figure of this process that Linux gives in kB, such as `VmHWM` in `status`.
pub(crate) fn bytes_in_proc(file: &str, field: &str) -> Option<usize> {
    let text = std::fs::read_to_string(format!("/proc/self/{file}")).ok()?;
    let figure = text.lines().find_map(|line| line.strip_prefix(field)?.strip_prefix(':'))?;
    Some(figure.trim().strip_suffix(" kB")?.parse::<usize>().ok()? << 10)
}

// SAFETY: every call is passed on to the system's allocator.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are those that `System` needs.
        let start = unsafe { System.alloc(layout) };
        if ADVISES.load(Relaxed) && !start.is_null() {
            use_huge_pages(start, layout.size());
        }
        start
    }

    unsafe fn realloc(&self, start: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        unsafe { System.realloc(start, layout, size) }
    }

    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(start, layout) }
    }
}
