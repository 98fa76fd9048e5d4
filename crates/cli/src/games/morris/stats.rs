//! The `stats` verb.

use bestmove_analysis::Listing;
use bestmove_analysis::words::count;
use bestmove_games::morris::{Morris, storage};
use bestmove_solver_core::tablebase::{BuildOptions, Database, Indexed};
use bestmove_solver_core::{Error, Game};
use clap::Args;
use indicatif::HumanCount;
use serde::Serialize;

use super::whole::{WholeGame, solve_whole};
use crate::args::options::ResourceArgs;
use crate::system::interrupt::Interrupt;
use crate::system::status::Status;
use crate::system::{output, progress};
use crate::verbs::database;

const HELP: &str = "\
Where lines win, every position that can arise from the start counts once, finished ones included.
Mirror images and swapped colours count apart.

Where lines capture, there is a row for each stored subspace of the moving phase. Every arrangement
counts, whether it can arise or not, but once for all its mirror images.

Examples:
  bestmove morris stats
  bestmove morris stats --rules achi --json
  bestmove morris stats --rules nine --db endings";

#[derive(Debug, Args)]
#[command(after_help = HELP)]
pub(crate) struct StatsArgs {
    #[command(flatten)]
    rules: WholeGame,
    /// Print one JSON object, or one for each subspace
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: ResourceArgs,
}

pub(super) fn run(args: &StatsArgs, listing: &Listing) -> anyhow::Result<Status> {
    let game = args.rules.game()?;
    if game.has_captures() {
        return of_subspaces(&game, args);
    }
    database::stats(&*args.rules.replay(listing)?, args.resources.get(), args.json)
}

fn of_subspaces(game: &Morris, args: &StatsArgs) -> anyhow::Result<Status> {
    let (mut database, all) = (game.database(), storage::up_to(game, None));
    let missing = database.plan(&all)?.groups.concat();
    if args.rules.variant.db.is_none()
        && !missing.is_empty()
        && database.can_prove(&game.start())?
    {
        database = Database::in_memory(game.clone());
        let (interrupt, budget) = (Interrupt::catch(), args.resources.budget());
        let job = BuildOptions::new()
            .threads(args.resources.threads())
            .memory(budget.bytes())
            .control(interrupt.control());
        if solve_whole(game, budget, interrupt.control(), |_| {
            storage::build(&database, &all, &job, &mut drop)
        })?
        .is_none()
        {
            return Ok(Status::Interrupted);
        }
    } else if !missing.is_empty() {
        let (missing, of) = (missing.len(), count(game.subspaces().len() as u64, "subspace"));
        output::note(format_args!(
            "Not stored yet: {missing} of {of}. {}.",
            storage::advice(&database, &all)
        ));
    }
    let mut rows = Rows::new(args.json);
    all.into_iter().for_each(|subspace| rows.add(&database, subspace));
    rows.finish().map(|()| Status::Answered)
}

#[derive(Serialize)]
struct Row {
    mover: usize,
    opponent: usize,
    win: u64,
    loss: u64,
    draw: u64,
    longest_win: u32,
    longest_loss: u32,
}

/// Prints the census of one subspace after another. A failure to print does not stop the job.
pub(super) struct Rows {
    json: bool,
    has_heading: bool,
    printed: anyhow::Result<()>,
}

impl Rows {
    pub(super) fn new(json: bool) -> Self {
        Self { json, has_heading: false, printed: Ok(()) }
    }

    pub(super) fn add(&mut self, database: &Database<Morris>, subspace: usize) {
        if self.printed.is_ok() {
            self.printed = match Row::of(database, subspace) {
                Ok(Some(row)) => progress::aside(|| self.print(&row)),
                absent => absent.map(drop).map_err(Into::into),
            };
        }
    }

    pub(super) fn finish(self) -> anyhow::Result<()> {
        self.printed
    }

    fn print(&mut self, row: &Row) -> anyhow::Result<()> {
        if self.json {
            return output::json(row);
        }
        let line = |[mover, opponent, rest @ ..]: [String; 7]| {
            output::print(format_args!(
                "{mover:>5}{opponent:>10}{}",
                rest.map(|cell| format!("{cell:>13}")).concat()
            ))
        };
        if !std::mem::replace(&mut self.has_heading, true) {
            line(
                ["mover", "opponent", "won", "lost", "drawn", "longest win", "longest loss"]
                    .map(Into::into),
            )?;
        }
        let Row { mover, opponent, win, loss, draw, longest_win, longest_loss } = *row;
        let numbers = [
            mover as u64,
            opponent as u64,
            win,
            loss,
            draw,
            longest_win.into(),
            longest_loss.into(),
        ];
        line(numbers.map(|number| HumanCount(number).to_string()))
    }
}

impl Row {
    fn of(database: &Database<Morris>, subspace: usize) -> Result<Option<Self>, Error> {
        let (mover, opponent) = database.game().subspace_pieces()[subspace];
        Ok(database.census(subspace)?.map(|census| Self {
            mover,
            opponent,
            win: census.tally.wins,
            loss: census.tally.losses,
            draw: census.tally.draws,
            longest_win: census.longest_win,
            longest_loss: census.longest_loss,
        }))
    }
}
