//! Threads, and the data that they share.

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
    run_together(threads, &|| {
        let result = work();
        lock(&results).push(result);
    });
    std::mem::take(&mut lock(&results))
}

/// It is not generic, so the code that starts a thread is compiled once.
fn run_together(threads: usize, work: &(dyn Fn() + Sync)) {
    std::thread::scope(|scope| {
        let spawn = |_| std::thread::Builder::new().spawn_scoped(scope, work).ok();
        let others: Vec<_> = (1..threads).map_while(spawn).collect();
        work();
        for thread in others {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}
