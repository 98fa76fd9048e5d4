//! What a search is asked for, and what it may spend: time, memory and threads.

mod budget;
mod control;
mod crew;
mod phase;
mod query;
mod size;
mod threads;

pub(crate) use budget::{Budget, DEFAULT_MEMORY};
pub(crate) use control::{Allowance, Meter, Watch};
pub use control::{Control, Progress, poll_interval};
pub(crate) use crew::Crew;
pub use phase::{Measure, Phase};
pub use query::{Query, Ties, TreeSearch};
pub use size::has_more_positions;
pub(crate) use size::outnumbers;
pub(crate) use threads::with_helpers;
pub use threads::{cores, lock, on_threads, useful_threads};
