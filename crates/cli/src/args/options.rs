//! Limits and resources.

use std::time::Duration;

use bestmove_analysis::system::cores;
use bestmove_analysis::{Budget, Limits, Resources};
use bestmove_records::text::Encoding;
use clap::Args;

use super::values;

/// How much of the machine to use.
#[derive(Clone, Copy, Debug, Args)]
#[command(next_help_heading = "Resources")]
pub struct ResourceArgs {
    /// Threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = values::threads)]
    threads: Option<usize>,
    /// Budget for tables, such as 512M or 8G [default: half of what is free]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes)]
    memory: Option<u64>,
}

impl ResourceArgs {
    /// Both together.
    pub fn get(&self) -> Resources {
        Resources::new(self.threads(), self.budget())
    }

    /// The threads to use.
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(cores, bestmove_solver_core::query::useful_threads)
    }

    /// The memory to use.
    pub fn budget(&self) -> Budget {
        Budget::new(self.memory)
    }

    /// What this process gets where the user did not say, if so many processes share the machine's
    /// memory, and so many the cores that it may use.
    pub fn shared_by(&self, on_machine: usize, on_cores: usize) -> Resources {
        let sharers = if self.memory.is_some() { 1 } else { on_machine as u64 };
        let threads = self.threads.unwrap_or_else(|| cores() / on_cores);
        Resources::new(threads, self.budget().share(1, sharers))
    }

    /// For a job that takes what it needs and no more, so that by default it may have all there is.
    pub fn budget_of_a_fixed_job(&self) -> Budget {
        Budget::new(self.memory.or(Some(u64::MAX)))
    }
}

/// How far a search may go.
#[derive(Clone, Copy, Debug, Default, Args)]
#[command(next_help_heading = "Limits")]
pub struct LimitArgs {
    /// Answer each position by then, with an estimate if there is no proof yet
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,
    /// Look no further ahead, with an estimate if that proves nothing
    #[arg(long, value_name = "PLIES", value_parser = values::whole(1..=u32::MAX))]
    depth: Option<u32>,
    /// Prove the answer, however long it takes
    #[arg(long, conflicts_with_all = ["time", "depth"])]
    exact: bool,
}

impl LimitArgs {
    /// Those that the user set.
    pub fn get(&self) -> Limits {
        if self.exact { Limits::EXACT } else { Limits::new(self.time, self.depth) }
    }
}

/// How the bytes of a file become text.
#[derive(Clone, Copy, Debug, Default, Args)]
pub struct EncodingArg {
    /// The encoding of a file with no byte order mark, such as windows-1252 [default: UTF-8]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<Encoding>,
}

impl EncodingArg {
    /// The user's, or UTF-8.
    pub fn get(&self) -> Encoding {
        self.encoding.unwrap_or_default()
    }
}
