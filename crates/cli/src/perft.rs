//! The `perft` verb, which counts move sequences to test a move generator.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use anyhow::Context;
use bestmove_solver_core::{Error, Game, Query, perft_within};
use clap::Args;
use serde::Serialize;

use crate::args::options::Resources;
use crate::args::values;
use crate::game::{CliGame, Setup};
use crate::report::{self, Subject};
use crate::status::Status;
use crate::system::interrupt::Interrupt;
use crate::system::{output, progress, threads};
use crate::words::count;

/// A shallower count is over before threads would pay. With a deeper one, or with more moves, each
/// thread's waiting positions could take much memory.
const SHARED_DEPTHS: RangeInclusive<u32> = 3..=64;
const MOST_SHARED_MOVES: usize = 1000;

#[derive(Debug, Args)]
#[command(next_help_heading = "Count")]
pub(crate) struct PerftOptions {
    /// The length of the sequences; a pass is a ply
    #[arg(long, value_name = "PLIES", value_parser = values::whole(0..=u32::MAX))]
    depth: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Serialize)]
struct Count {
    #[serde(flatten)]
    subject: Subject,
    depth: u32,
    nodes: u64,
    seconds: f64,
}

pub(crate) fn run<G: CliGame>(setup: &Setup<G>, options: &PerftOptions) -> anyhow::Result<Status> {
    let (Setup { game, state }, depth) = (setup, options.depth);
    let interrupt = Interrupt::catch();
    let query = Query::new().control(interrupt.control());
    let started = Instant::now();
    let (threads, budget) = (options.resources.threads(), options.resources.budget());
    let job = || count_on_threads(game, state, depth, &query, threads, budget.bytes());
    let nodes = match progress::show(|| "counting".to_owned(), job) {
        Err(Error::Cancelled) => {
            output::note("Interrupted before the count was done.");
            return Ok(Status::Interrupted);
        }
        Err(Error::Memory) => return Err(budget.exceeded()),
        counted => counted.with_context(|| format!("cannot count to --depth {depth}"))?,
    };
    let seconds = report::seconds(started.elapsed());
    if options.json {
        output::json(&Count { subject: Subject::new(game, state), depth, nodes, seconds })?;
    } else {
        let plies = count(depth.into(), "ply");
        output::print(format_args!("{} of {plies}, {seconds:.3} s", count(nodes, "sequence")))?;
    }
    Ok(interrupt.status())
}

/// Each thread takes the next first move that no other has taken, and an equal share of `memory`.
fn count_on_threads<G: Game>(
    game: &G,
    state: &G::State,
    depth: u32,
    query: &Query,
    threads: usize,
    memory: usize,
) -> Result<u64, Error> {
    if !SHARED_DEPTHS.contains(&depth) || game.moves(state).nth(MOST_SHARED_MOVES).is_some() {
        return perft_within(game, state, depth, query, memory);
    }
    let moves: Vec<_> = game.moves(state).collect();
    let threads = threads.min(moves.len());
    let count = |state: &G::State| perft_within(game, state, depth - 1, query, memory / threads);
    let taken = AtomicUsize::new(0);
    let share = || {
        std::iter::from_fn(|| moves.get(taken.fetch_add(1, Relaxed)))
            .map(|&mv| count(game.play(state, mv).state()))
            .sum::<Result<u64, Error>>()
    };
    threads::run(threads, share).into_iter().sum()
}
