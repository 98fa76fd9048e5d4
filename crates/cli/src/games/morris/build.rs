//! The verbs `build` and `verify`.

use std::path::Path;
use std::time::{Duration, Instant};

use anyhow::{anyhow, bail, ensure};
use bestmove_analysis::words::count;
use bestmove_analysis::{Budget, Listing};
use bestmove_games::morris::{Morris, storage};
use bestmove_solver_core::Error;
use bestmove_solver_core::query::Control;
use bestmove_solver_core::tablebase::{BuildOptions, Database, Indexed, Step};
use clap::Args;
use indicatif::{HumanBytes, HumanDuration};

use super::stats::Rows;
use super::whole::WholeGame;
use crate::args::options::ResourceArgs;
use crate::args::values;
use crate::system::interrupt::Interrupt;
use crate::system::status::{Status, bad_input};
use crate::system::{output, progress};
use crate::verbs;

pub(super) const BUILD_HELP: &str = "\
Where lines capture, it solves the moving phase, and prints a row for each subspace that it stores.
After any interruption, the same command checks the stored files and goes on from there. Without
--memory it may use all that is free.

Where lines win, it stores every position that can arise in --db.

Examples:
  bestmove morris build --rules nine
  bestmove morris build --rules nine --db endings --up-to 10";

pub(super) const VERIFY_HELP: &str = "\
It prints a row for each subspace that passes. Checking takes far longer than building: hours, for
all of nine men's morris.

Examples:
  bestmove morris verify --rules nine --up-to 9
  bestmove morris verify --db endings";

#[derive(Debug, Args)]
pub(crate) struct DatabaseArgs {
    #[command(flatten)]
    rules: WholeGame,
    /// Only the subspaces with at most N pieces on the board [default: all]
    #[arg(long, value_name = "N", value_parser = values::whole(6..=usize::MAX))]
    up_to: Option<usize>,
    /// Print one JSON object for each subspace
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: ResourceArgs,
}

impl DatabaseArgs {
    fn database(&self) -> anyhow::Result<Database<Morris>> {
        let game = self.rules.game()?;
        if !game.has_captures() {
            let cause = format_args!(
                "lines win in {}, so it has no subspaces; give six, nine, twelve or a file with captures",
                game.source().unwrap_or_default()
            );
            return Err(bad_input("--rules", cause));
        } else if game.folder().is_none() {
            return Err(bad_input("--db", "this user has no cache folder, so name a folder"));
        }
        Ok(game.database())
    }

    fn job(&self, budget: Budget, control: &Control) -> BuildOptions {
        BuildOptions::new()
            .threads(self.resources.threads())
            .memory(budget.bytes())
            .control(control)
    }
}

fn folder(database: &Database<Morris>) -> &Path {
    database.folder().expect("a database without one was refused")
}

/// The error for a job over these `subspaces` that outgrows its memory. One alone has no part.
fn too_large(budget: Budget, subspaces: &[usize]) -> anyhow::Error {
    let advice = if subspaces.len() > 1 { ". --up-to does a part of the job" } else { "" };
    anyhow!("{}{advice}", budget.exceeded())
}

pub(super) fn build(args: &DatabaseArgs, listing: &Listing) -> anyhow::Result<Status> {
    let (game, folder_given) = (args.rules.game()?, args.rules.variant.db.as_deref());
    if !game.has_captures() && args.up_to.is_none() {
        let replay = args.rules.replay(listing)?;
        return verbs::database::build(
            &*replay,
            folder_given.or(replay.database()),
            args.resources.get(),
            args.json,
        );
    }
    let (database, budget) = (args.database()?, args.resources.budget_of_a_fixed_job());
    let (wanted, place) =
        (storage::up_to(database.game(), args.up_to), folder(&database).display());
    let plan = database.plan(&wanted)?;
    if plan.groups.is_empty() {
        let interrupt = Interrupt::catch();
        let job = args.job(budget, interrupt.control());
        progress::show(
            || "checking the files".into(),
            || storage::build(&database, &wanted, &job, &mut drop),
        )
        .map_err(bestmove_analysis::Error::from)?;
        output::note(format_args!("{place} holds all {}.", count(wanted.len() as u64, "subspace")));
        return Ok(Status::Answered);
    }
    let cost = storage::cost(database.game(), &plan, args.resources.threads());
    if plan.memory > budget.bytes() as u64 {
        return Err(too_large(budget, &wanted).context(cost));
    }
    if let Some(free) = free_disk(folder(&database)).filter(|&free| free < plan.disk) {
        bail!("{cost}; but the disk of {place} has only {} free", HumanBytes(free));
    }
    output::note(format_args!("Into {place}, {cost}."));

    let (interrupt, started, mut rows) = (Interrupt::catch(), Instant::now(), Rows::new(args.json));
    let tell = &mut |step| match step {
        Step::Stored(subspace) => rows.add(&database, subspace),
        _ => progress::aside(|| {
            output::note(format_args!("Another build has {place}. Waiting for it to end."))
        }),
    };
    let job = args.job(budget, interrupt.control());
    match watch(interrupt.control(), plan.slots, || storage::build(&database, &wanted, &job, tell))
    {
        Err(Error::Cancelled) => {
            output::note("Interrupted. The same command goes on from the finished subspaces.")
        }
        Err(Error::Memory) => return Err(too_large(budget, &wanted)),
        built => output::note(
            built.map(|()| format!("Built in {:.1} s.", started.elapsed().as_secs_f64()))?,
        ),
    }
    rows.finish().map(|()| interrupt.status())
}

pub(super) fn verify(args: &DatabaseArgs) -> anyhow::Result<Status> {
    let (database, budget) = (args.database()?, args.resources.budget_of_a_fixed_job());
    let (game, mut stored) = (database.game(), Vec::new());
    for subspace in storage::up_to(game, args.up_to) {
        stored.extend(database.census(subspace)?.map(|_| subspace));
    }
    ensure!(!stored.is_empty(), "{} holds no subspace to verify", folder(&database).display());
    let slots = stored.iter().map(|&subspace| game.subspaces()[subspace].size).sum();

    let (interrupt, mut rows) = (Interrupt::catch(), Rows::new(args.json));
    let job = args.job(budget, interrupt.control());
    let tell = &mut |subspace| rows.add(&database, subspace);
    match watch(interrupt.control(), slots, || storage::verify(&database, &stored, &job, tell)) {
        Err(Error::Cancelled) => {
            output::note("Interrupted. Only the subspaces shown are verified.")
        }
        Err(Error::Memory) => return Err(too_large(budget, &stored)),
        verified => output::note(verified.map(|()| {
            format!("All values of {} are right.", count(stored.len() as u64, "subspace"))
        })?),
    }
    rows.finish().map(|()| interrupt.status())
}

/// Runs a job over so many `slots`, and shows the time left.
fn watch<T>(control: &Control, slots: u64, job: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let describe = || {
        let done = control.progress().nodes as f64 / slots as f64;
        let left =
            Duration::try_from_secs_f64(started.elapsed().as_secs_f64() * (1.0 - done) / done);
        let left =
            left.map_or(String::new(), |left| format!(", about {} left", HumanDuration(left)));
        format!("{:.0}% done{left}", 100.0 * done)
    };
    progress::show(describe, job)
}

/// The room on the disk that `folder` is on, or will be on.
fn free_disk(folder: &Path) -> Option<u64> {
    std::path::absolute(folder).ok()?.ancestors().find_map(|path| fs4::available_space(path).ok())
}
