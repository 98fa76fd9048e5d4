//! The `perft` verb, which counts move sequences to test a move generator.

use std::time::Instant;

use bestmove_analysis::report::Subject;
use bestmove_analysis::words::{count, seconds};
use clap::Args;
use serde::Serialize;

use super::{Call, Verb};
use crate::args::options::ResourceArgs;
use crate::args::values;
use crate::system::interrupt::Interrupt;
use crate::system::status::Status;
use crate::system::{output, progress};

pub(super) const VERB: Verb = Verb {
    examples: Some(&["--depth 3", "--depth 4 --json"]),
    ..Verb::new::<PerftArgs>("perft", "Count the move sequences of exactly so many plies", run)
};

#[derive(Debug, Args)]
#[command(next_help_heading = "Count")]
struct PerftArgs {
    /// The length of the sequences; a pass is a ply
    #[arg(long, value_name = "PLIES", value_parser = values::whole(0..=u32::MAX))]
    depth: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: ResourceArgs,
}

#[derive(Serialize)]
struct Count {
    #[serde(flatten)]
    subject: Subject,
    depth: u32,
    nodes: u64,
    seconds: f64,
}

fn run(call: &Call<'_>) -> anyhow::Result<Status> {
    let (PerftArgs { depth, json, resources }, replay) = (call.args()?, call.entry()?.replay);
    let (interrupt, started) = (Interrupt::catch(), Instant::now());
    let job = || replay.perft(depth, resources.get(), interrupt.control());
    let nodes = progress::show(|| "counting".to_owned(), job)?;
    let seconds = seconds(started.elapsed());
    if json {
        output::json(&Count { subject: replay.subject(), depth, nodes, seconds })?;
    } else {
        let plies = count(depth.into(), "ply");
        output::print(format_args!("{} of {plies}, {seconds:.3} s", count(nodes, "sequence")))?;
    }
    Ok(interrupt.status())
}
