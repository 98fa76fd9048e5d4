//! What a search is asked for, and what it may spend: time, memory and threads.

mod budget;
mod control;
mod crew;
mod query;

use std::num::NonZero;

pub(crate) use budget::{Budget, DEFAULT_MEMORY};
pub use control::{Control, Progress};
pub(crate) use control::{Meter, Watch, lock};
pub(crate) use crew::Crew;
pub use query::{Query, Ties};

/// The threads that this machine can run at once.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, NonZero::get)
}
