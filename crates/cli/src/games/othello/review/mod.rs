//! The `review` verb: where a game was lost.

mod plot;
mod report;
mod text;

use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use bestmove_games::othello::review::Reviewer;
use bestmove_solver_core::{Control, Error};
use clap::Args;
use report::GameReport;

use super::args::{Input, OthelloArgs};
use super::input::Entry;
use crate::args::options::Resources;
use crate::args::values;
use crate::status::{Status, bad_input, complain};
use crate::system::interrupt::Interrupt;
use crate::system::{output, progress};
use crate::words::count;

const NO_MOVES: &str = "there are no moves to review; give a game, such as f5d6c3";

const HELP: &str = "\
Give a transcript, GGF, or a file of games. The endgame is proved; scores before it are estimates,
marked with ~.

Examples:
  bestmove othello review f5d6c3d3c4f4c5b3c2
  bestmove othello review games.wtb --game 3 --plot score.svg
  bestmove othello review club.ggf --empties 26 --json";

#[derive(Debug, Args)]
#[command(after_help = HELP)]
#[command(mut_arg("empties", |it| it.help("Prove the scores from so many empty squares on [default: 22]")))]
pub(crate) struct ReviewArgs {
    #[command(flatten)]
    games: OthelloArgs,
    /// Draw the score through the game
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    /// How far the estimates look ahead [default: 16]
    #[arg(long, value_name = "PLIES", value_parser = values::whole(1..=u32::MAX))]
    depth: Option<u32>,
    /// Stop each search by then, with an estimate if there is no proof yet
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,
    /// Prove every score, however long it takes
    #[arg(long, conflicts_with_all = ["time", "depth", "empties"])]
    exact: bool,
    #[command(flatten)]
    resources: Resources,
}

pub(super) fn run(args: &ReviewArgs) -> anyhow::Result<Status> {
    if args.games.is_blank() {
        return Err(bad_input("review", NO_MOVES));
    }
    let mut entries = match args.games.input(None)? {
        Input::One(entry) => return args.review(&entry, None),
        Input::Many(entries) => entries,
    };
    let file = entries.name.clone();
    if args.plot.is_some() {
        return args.review(&entries.only("--plot")?, Some(&file));
    }
    let mut status = Status::Answered;
    while status != Status::Interrupted
        && let Some(entry) = entries.next()
    {
        status =
            status.max(match entry.and_then(|it| require_moves(&it, Some(&file)).map(|()| it)) {
                Ok(entry) => args.review(&entry, Some(&file))?,
                Err(error) => complain(&error),
            });
    }
    Ok(status)
}

impl ReviewArgs {
    fn reviewer(&self, control: &Control) -> Reviewer {
        let exact_from = self.games.empties.or(self.exact.then_some(u32::MAX));
        let reviewer = exact_from.into_iter().fold(Reviewer::new(), Reviewer::exact_from);
        let reviewer = self.depth.into_iter().fold(reviewer, Reviewer::depth);
        self.time.into_iter().fold(reviewer, Reviewer::time).control(control)
    }

    fn review(&self, entry: &Entry, file: Option<&str>) -> anyhow::Result<Status> {
        require_moves(entry, file)?;
        self.plot.as_deref().map(plot::check_path).transpose()?;
        entry.show_notes(file);
        let (interrupt, started, record) = (Interrupt::catch(), Instant::now(), &entry.record);
        let budget = self.resources.budget();
        let solver = record.game.solver().threads(self.resources.threads());
        let mut solver = solver.memory(budget.bytes());

        let (done, all) = (AtomicUsize::new(0), count(record.moves.len() as u64, "move"));
        let count_move = |_: &_| _ = done.fetch_add(1, Relaxed);
        let reviewer = self.reviewer(interrupt.control());
        let review = progress::show(
            || format!("{} of {all}", done.load(Relaxed)),
            || reviewer.review(&mut solver, &record.start, &record.moves, count_move),
        );
        let review = review.map_err(|error| match error {
            Error::Memory => budget.exceeded(),
            error => error.into(),
        })?;

        let report = GameReport::new(entry, file, &review, started.elapsed());
        if self.json { output::json(&report) } else { output::print(report.text()) }?;
        self.plot.as_deref().map(|path| plot::save(&report, path)).transpose()?;
        Ok(interrupt.status())
    }
}

fn require_moves(entry: &Entry, file: Option<&str>) -> anyhow::Result<()> {
    if !entry.record.moves.is_empty() {
        return Ok(());
    }
    let place = file.map_or("review".to_owned(), |file| entry.place_in(file));
    Err(bad_input(place, NO_MOVES))
}
