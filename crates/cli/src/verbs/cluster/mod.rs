//! The `cluster` verb: one solve over the ranks of `mpiexec`.
//!
//! Every rank has a `worker` thread. Rank 0 is also the `leader`, and the others are `follower`s.

mod follower;
mod launch;
mod leader;
mod message;
#[cfg_attr(feature = "mpi", path = "ranks_mpi.rs")]
#[cfg_attr(not(feature = "mpi"), path = "ranks_alone.rs")]
mod ranks;
mod worker;

use std::time::Duration;

use bestmove_analysis::saving;
use clap::Args;
use ranks::Ranks;

use super::{Call, Verb};
use crate::args::options::ResourceArgs;
use crate::args::values;
use crate::system::interrupt::Interrupt;
use crate::system::status::Status;

pub(super) const VERB: Verb = Verb {
    examples: Some(&["--journal solve.journal", "--wld --json"]),
    ..Verb::new::<ClusterArgs>(
        "cluster",
        "Solve one hard position on many machines, and go on after an interruption",
        run,
    )
};

const HELP: &str = "\
Every rank of mpiexec solves jobs, and the first also hands them out. Ranks on one machine share its
cores and memory, unless --threads and --memory set them for each rank. A build without the cargo
feature mpi runs the same search in one process. A game that loops is refused.

To use 64 ranks, put `mpiexec -n 64` before the command. Open MPI may bind a rank to one core, so
give it `--bind-to none`.";

#[derive(Debug, Args)]
#[command(after_help = HELP, next_help_heading = "Cluster")]
struct ClusterArgs {
    /// Append each finished job to this file, and go on from those that it holds
    #[arg(long, value_name = "FILE")]
    journal: Option<saving::Output>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Prove only win, loss or draw, which is quicker
    #[arg(long)]
    wld: bool,
    /// Stop by then, with an estimate if there is no proof yet
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,
    /// Prove the answer, however long it takes, as it does by default
    #[arg(long, conflicts_with = "time")]
    exact: bool,
    #[command(flatten)]
    resources: ResourceArgs,
}

fn run(call: &Call<'_>) -> anyhow::Result<Status> {
    let (args, ranks) = (call.args::<ClusterArgs>()?, Ranks::join()?);
    // mpiexec passes Ctrl-C to all ranks. The leader acts on it, and then dismisses the others.
    let interrupt = Interrupt::catch();
    let resources = args.resources.shared_by(ranks.on_this_machine(), ranks.on_these_cores());
    let is_leader = ranks.is_leader();
    let ended = if is_leader {
        let led = leader::run(call, &args, &ranks, resources, interrupt.control());
        leader::dismiss(&ranks).and(led)
    } else {
        follower::run(call.registry, &ranks, resources)
    };
    // Ctrl-C may reach a rank late. If that ended it before MPI has ended, mpiexec would see a crash.
    ranks.leave();
    ended.map(|()| if is_leader { interrupt.status() } else { Status::Answered })
}
