//! Threads, and the data that they share.

use std::cell::RefCell;
use std::num::NonZero;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The threads that this machine can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// As many of the threads that were `asked` for as are worth starting. Beyond two for each core,
/// they only take memory and keep each other waiting.
pub fn useful_threads(asked: usize) -> usize {
    /// So many do no harm on any machine.
    const FEW: usize = 8;
    if asked <= FEW { asked.max(1) } else { asked.min(FEW.max(2 * cores())) }
}

/// Locks data that every holder leaves whole at each step, so a panic cannot have spoilt it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs `work` on so many threads, this one among them, and gives the results as they came. If the
/// system refuses some threads, the others do their share.
pub fn on_threads<T: Send>(threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
    let results = Mutex::new(Vec::new());
    let work = || {
        let result = work();
        lock(&results).push(result);
    };
    with_helpers(threads.saturating_sub(1), &work, &mut |recruit| {
        recruit();
        work();
    });
    std::mem::take(&mut lock(&results))
}

/// Runs `lead`, which may call its argument to start up to so many threads that each run `help`.
/// It is not generic, so the code that starts a thread is compiled once.
pub(crate) fn with_helpers(
    count: usize,
    help: &(dyn Fn() + Sync),
    lead: &mut dyn FnMut(&dyn Fn()),
) {
    std::thread::scope(|scope| {
        let helpers = RefCell::new(Vec::new());
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, help).ok();
        lead(&|| helpers.borrow_mut().extend((0..count).map_while(spawn)));
        for helper in helpers.into_inner() {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}
