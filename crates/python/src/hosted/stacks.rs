//! Keeps Python's code on its thread's own stack, however deep a search goes.
//!
//! Alpha-beta extends its stack from the heap. CPython 3.14.0 takes a call from there for an
//! overflow, and aborts. So a search runs on another stack from the start, and steps back for Python.

use std::cell::Cell;

use corosensei::stack::DefaultStack;
use corosensei::{ScopedCoroutine, Yielder};
use pyo3::prelude::*;

use super::game::unwinding;

/// Only enough to get from there to the search's stack.
const LANDING_BYTES: usize = 64 << 10;
const SEARCH_BYTES: usize = 8 << 20;

scoped_tls::scoped_thread_local!(static WAY_BACK: Yielder<(), ()>);
thread_local!(static IS_AWAY: Cell<bool> = const { Cell::new(false) });

/// Restores [`IS_AWAY`], also when an exception unwinds the search.
struct Visit(bool);

impl Drop for Visit {
    fn drop(&mut self) {
        IS_AWAY.set(self.0);
    }
}

/// Runs a `search`, which must reach Python only through [`at_home`].
pub(super) fn away<T>(search: impl FnOnce() -> T) -> PyResult<T> {
    let body = |way_back: &Yielder<(), ()>, ()| {
        let _visit = Visit(IS_AWAY.replace(true));
        // `stacker` can only extend a stack whose end it knows.
        WAY_BACK.set(way_back, || stacker::grow(SEARCH_BYTES, search))
    };
    let coroutine = ScopedCoroutine::with_stack(DefaultStack::new(LANDING_BYTES)?, body);
    Ok(coroutine.scope(|mut it| it.resume(())).as_return().expect("a search never yields"))
}

/// Runs a `search` with the GIL and [`away`], on whichever thread it is asked for.
pub(super) fn enter(search: &mut dyn FnMut()) {
    if IS_AWAY.get() { search() } else { unwinding(Python::attach(|_| away(search))) }
}

/// Runs `job` on the thread's own stack.
#[inline]
pub(super) fn at_home<T>(job: impl FnOnce() -> T + Send) -> T {
    let visit = Visit(IS_AWAY.replace(false));
    if visit.0 { WAY_BACK.with(|way_back| way_back.on_parent_stack(job)) } else { job() }
}
