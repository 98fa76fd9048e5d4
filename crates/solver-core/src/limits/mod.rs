//! What a search is asked for, and what it may spend: time, memory and threads.

mod budget;
mod control;
mod crew;
mod query;
mod size;

use std::num::NonZero;

pub(crate) use budget::{Budget, DEFAULT_MEMORY};
pub(crate) use control::{Allowance, Meter, Watch, lock};
pub use control::{Control, Progress, poll_interval};
pub(crate) use crew::Crew;
pub use query::{Query, Ties};
pub use size::has_more_positions;
pub(crate) use size::outnumbers;

/// The threads that this machine can run at once.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}

/// As many of the threads that were `asked` for as are worth starting. Beyond two for each core,
/// they only take memory and keep each other waiting.
pub fn useful_threads(asked: usize) -> usize {
    /// So many do no harm on any machine.
    const FEW: usize = 8;
    if asked <= FEW { asked.max(1) } else { asked.min(FEW.max(2 * cores())) }
}
