//! `cargo xtask simulate`: a cluster of any size, played through on one core.
//!
//! The coordinator is the real one, and each worker is a real solver with caches of its own. Their
//! jobs run one after another, and each is charged the CPU time that it took. Only the clock and
//! the network are made up.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bestmove_games::othello::{Move, Othello, OthelloHints, Position};
use bestmove_solver_core::cluster::{Coordinator, Job, Order, Report};
use bestmove_solver_core::query::{Control, Ties};
use bestmove_solver_core::{Notation, Query, Score};
use cpu_time::ThreadTime;

use crate::positions;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The 8x8 position: its squares, and the side to move [default: seeded ones]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    board: Option<String>,
    /// The empty squares of the seeded positions
    #[arg(long, value_name = "N", default_value_t = 24, conflicts_with = "board")]
    empties: u32,
    /// How many seeded positions to solve. Their costs are added up
    #[arg(long, value_name = "N", default_value_t = 1, conflicts_with = "board")]
    positions: usize,
    /// The seed of the seeded positions
    #[arg(long, default_value_t = 1, conflicts_with = "board")]
    seed: u64,
    /// The numbers of one-thread workers, with commas between
    #[arg(long, value_name = "N", value_delimiter = ',', default_value = "16,64,256")]
    workers: Vec<usize>,
    /// The time from sending a message to its being noticed, in microseconds
    #[arg(long, value_name = "N", default_value_t = 100)]
    latency: u64,
}

/// The budget of the plain solver, and of each worker. A worker's caches grow only as needed.
const MEMORY: usize = 1 << 30;

#[derive(Clone, Copy, Debug, Default)]
struct Cost {
    /// From the start to the solution, on the simulated clock.
    elapsed: Duration,
    /// The part of that in which the coordinator was at work.
    planning: Duration,
    /// The time in jobs, of all workers together.
    working: Duration,
    nodes: u64,
    jobs: u64,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let game = Othello::standard();
    let positions = match &args.board {
        Some(text) => vec![game.parse_position(text).context("--board")?],
        None => positions::from_games(game, args.empties, args.positions, args.seed)?,
    };
    ensure!(!args.workers.contains(&0), "--workers: a cluster needs a worker");
    let query = Query::new().ties(Ties::Any);
    let (mut plain, mut scores) = (Cost::default(), Vec::new());
    for position in &positions {
        let started = ThreadTime::now();
        let solution = game.solver().memory(MEMORY).solve_with(position, &query)?;
        plain.elapsed += started.elapsed();
        plain.nodes += solution.nodes;
        scores.push(solution.score);
    }
    println!("one thread: {:.2} s, {} nodes", plain.elapsed.as_secs_f64(), plain.nodes);
    println!("workers  simulated s  speed-up  efficiency  nodes  busy  coordinator    jobs");
    for &workers in &args.workers {
        let mut cost = Cost::default();
        for (&position, &score) in positions.iter().zip(&scores) {
            let coordinator =
                Coordinator::new(game, OthelloHints::default(), position, &query, workers)?;
            let latency = Duration::from_micros(args.latency);
            let found = simulate(coordinator, workers, latency, &mut cost)?;
            ensure!(found == score, "{workers} workers found {found:?}, and one thread {score:?}");
        }
        let speed_up = plain.elapsed.div_duration_f64(cost.elapsed);
        println!(
            "{workers:7}  {:11.3}  {speed_up:8.1}  {:9.0}%  {:4.2}x  {:3.0}%  {:10.0}%  {:6}",
            cost.elapsed.as_secs_f64(),
            100.0 * speed_up / workers as f64,
            cost.nodes as f64 / plain.nodes as f64,
            100.0 * cost.working.div_duration_f64(cost.elapsed) / workers as f64,
            100.0 * cost.planning.div_duration_f64(cost.elapsed),
            cost.jobs,
        );
    }
    Ok(())
}

/// A report on its way, as the text that a real worker would send.
struct Pending {
    arrival: Duration,
    text: String,
}

/// Plays one solve through, and adds to `cost`.
///
/// A cancelled job is charged in full, since it has run by the time that the order comes.
fn simulate(
    mut coordinator: Coordinator<Othello>,
    workers: usize,
    latency: Duration,
    cost: &mut Cost,
) -> Result<Option<Score>> {
    let game = Othello::standard();
    let mut solvers: Vec<_> = (0..workers).map(|_| game.solver().memory(MEMORY)).collect();
    let mut pending: Vec<Option<Pending>> = (0..workers).map(|_| None).collect();
    let mut now = Duration::ZERO;
    loop {
        let started = ThreadTime::now();
        for (worker, slot) in pending.iter_mut().enumerate() {
            if let Some(Pending { text, .. }) = slot.take_if(|it| it.arrival <= now) {
                coordinator.record(worker, &Report::<Position, Move>::decode(&game, &text)?)?;
            }
        }
        let solution = coordinator.solution();
        let jobs = coordinator.orders()?.into_iter().filter_map(|order| match order {
            Order::Start(worker, job) => Some((worker, job.encode(&game))),
            Order::Cancel(_) => None,
        });
        let jobs: Vec<_> = jobs.collect();
        let planning = started.elapsed();
        cost.planning += planning;
        now += planning;
        if let Some(solution) = solution {
            cost.elapsed += now;
            cost.nodes += solution.nodes;
            cost.jobs += coordinator.standing().jobs_done;
            return Ok(solution.score);
        }
        for (worker, text) in jobs {
            let started = ThreadTime::now();
            let report = solvers[worker].work(Job::decode(&game, &text)?, &Control::new())?;
            let (text, working) = (report.encode(&game), started.elapsed());
            cost.working += working;
            pending[worker] = Some(Pending { arrival: now + latency * 2 + working, text });
        }
        let next = pending.iter().flatten().map(|it| it.arrival).min();
        now = now.max(next.context("the coordinator has no job to hand out")?);
    }
}
