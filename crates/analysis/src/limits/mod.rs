//! How far a search may go, and how much of the machine it may use.

mod control_group;
mod level;
mod memory;

use std::fmt;
use std::time::Duration;

use bestmove_solver_core::Query;
pub use level::Level;
pub use memory::Budget;

use crate::system::cores;
use crate::words::count;

/// How far a search may go. The default leaves that to the game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// Answer by then, with an estimate if there is no proof yet.
    pub time: Option<Duration>,
    /// Look no more plies ahead.
    pub depth: Option<u32>,
    /// Make no more playouts for an estimate by Monte Carlo tree search.
    pub playouts: Option<u64>,
    /// Prove the answer, also where the game would settle for an estimate.
    pub exact: bool,
}

impl Limits {
    /// A proof, however long it takes.
    pub const EXACT: Self = Self { time: None, depth: None, playouts: None, exact: true };

    /// Whichever of the two comes first.
    pub const fn new(time: Option<Duration>, depth: Option<u32>) -> Self {
        Self { time, depth, playouts: None, exact: false }
    }

    /// The same limits, with at most so many playouts.
    pub const fn with_playouts(self, playouts: u64) -> Self {
        Self { playouts: Some(playouts), ..self }
    }

    /// These limits, or `defaults` if the user chose nothing.
    pub fn or(self, defaults: Self) -> Self {
        if self.exact || self.allow_estimate() { self } else { defaults }
    }

    pub(crate) fn allow_estimate(&self) -> bool {
        self.time.is_some() || self.depth.is_some()
    }

    /// `query`, held within these limits.
    pub fn apply(&self, query: Query) -> Query {
        let query = self.time.into_iter().fold(query, Query::time);
        let query = self.playouts.into_iter().fold(query, Query::playouts);
        self.depth.into_iter().fold(query, Query::depth)
    }
}

impl fmt::Display for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let depth = self.depth.map(|plies| count(plies.into(), "ply"));
        let time = self.time.map(|time| format!("{} s", time.as_secs_f64()));
        f.write_str(&depth.into_iter().chain(time).collect::<Vec<_>>().join(" or "))
    }
}

/// How much of the machine to use. The default is all cores, and half of the free memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Resources {
    /// The threads that work on one position.
    pub threads: usize,
    /// The memory for their tables.
    pub budget: Budget,
}

impl Resources {
    /// So many threads, and at least one.
    pub fn new(threads: usize, budget: Budget) -> Self {
        Self { threads: threads.max(1), budget }
    }
}

impl Default for Resources {
    fn default() -> Self {
        Self::new(cores(), Budget::new(None))
    }
}
