//! Holds every kind of job to its memory and its time.
//!
//! Memory is measured by a counting allocator. Time is not measured: a job gets a deadline that has
//! already passed, and its work is counted.

mod boards;
mod cases;
mod drawn;

use std::sync::{Mutex, MutexGuard};

use bestmove_analysis::system::lock;
use bestmove_analysis::{Budget, Resources};
use peak_alloc::PeakAlloc;

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

const MIB: usize = 1 << 20;
/// Tables of a fixed size are outside the budget: so much for a job, and for each of its threads.
const FIXED_BYTES: (usize, usize) = (4 * MIB, MIB);

/// The allocator counts for the whole process, so each test holds this from its first line.
struct Scales {
    _alone: MutexGuard<'static, ()>,
}

impl Scales {
    fn take() -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        Self { _alone: lock(&TURN) }
    }

    /// Runs `job`, and fails if it takes more than it was given.
    fn hold<T>(&self, name: &str, resources: Resources, job: impl FnOnce() -> T) -> T {
        let before = ALLOCATOR.current_usage();
        ALLOCATOR.reset_peak_usage();
        let result = job();
        let peak = ALLOCATOR.peak_usage().saturating_sub(before);
        let threads = bestmove_solver_core::query::useful_threads(resources.threads);
        let allowed = resources.budget.bytes() + FIXED_BYTES.0 + threads * FIXED_BYTES.1;
        println!("{name}: {peak} bytes, with {resources:?}");
        assert!(peak <= allowed, "{name} took {peak} bytes with {resources:?}");
        result
    }
}

fn resources(threads: usize, bytes: usize) -> Resources {
    Resources::new(threads, Budget::new(Some(bytes as u64)))
}
