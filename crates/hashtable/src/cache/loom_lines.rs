//! What `lines.rs` offers, on the atomics of loom.

use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::panic::Location;
use std::sync::atomic::Ordering;

use loom::sync::atomic::AtomicU64;

use crate::AllocError;

pub(super) const BODY_WORDS: usize = 7;

pub(super) type Place = &'static Location<'static>;

// Loom runs all threads of a model on the thread of its test.
thread_local! {
    /// Where the code has a fence, as far as it has run.
    pub(super) static FENCES: RefCell<BTreeSet<Place>> = RefCell::default();
    /// The fence to leave out.
    pub(super) static LEFT_OUT: Cell<Option<Place>> = Cell::default();
}

#[track_caller]
pub(super) fn fence(order: Ordering) {
    let place = Location::caller();
    FENCES.with_borrow_mut(|fences| fences.insert(place));
    if LEFT_OUT.get() != Some(place) {
        loom::sync::atomic::fence(order);
    }
}

#[derive(Debug, Default)]
pub(super) struct Line {
    pub(super) header: AtomicU64,
    pub(super) body: [AtomicU64; BODY_WORDS],
}

impl Line {
    pub(super) fn prefetch(&self) {}
}

/// One line, so that all keys meet.
#[derive(Debug)]
pub(super) struct Lines([Line; 1]);

impl Lines {
    pub(super) fn zeroed(_: usize) -> Result<Self, AllocError> {
        Ok(Self(Default::default()))
    }

    pub(super) fn as_slice(&self) -> &[Line] {
        &self.0
    }
}
