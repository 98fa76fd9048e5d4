//! The `puzzles` verb: positions from real games in which exactly one move wins.

mod sheet;
mod text;

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::anyhow;
use bestmove_analysis::files::{Entry, Input, Origin};
use bestmove_analysis::puzzles::{Collection, Finds, Hunt, Puzzle};
use bestmove_analysis::report::Report;
use bestmove_analysis::season::side_of;
use bestmove_analysis::words::count;
use bestmove_analysis::{Budget, Limits, Listing, Request, Resources, saving};
use bestmove_solver_core::query::Control;
use clap::{Args, Command};
use serde::Serialize;
use sheet::Sheet;

use super::choice::Choice;
use super::desk::Desk;
use super::{Call, Verb, side_by_side};
use crate::args::options::ResourceArgs;
use crate::args::position::{EMPTIES, Extent};
use crate::args::values;
use crate::system::interrupt::Interrupt;
use crate::system::status::{Status, bad_input, complain};
use crate::system::{output, progress};
use crate::text::entry::show_notes;

pub(super) const VERB: Verb = Verb {
    name: "puzzles",
    about: "Find positions in your games in which exactly one move wins",
    examples: Some(&[
        "--file games.pgn --count 12 --sheet club.html",
        "--file games.pgn > drill.txt",
    ]),
    arguments,
    run,
};

const HELP: &str = "\
The wins that a player missed come first. The output is a file of positions, which `play` takes one
after the other.";

#[derive(Debug, Args)]
#[command(after_help = HELP, next_help_heading = "Puzzles")]
struct PuzzleArgs {
    /// Give at most so many [default: all]
    #[arg(long, value_name = "N", value_parser = values::whole(1..=usize::MAX))]
    count: Option<usize>,
    /// Write a page of diagrams to print, with the answers last
    #[arg(long, value_name = "FILE.html")]
    sheet: Option<saving::Output>,
    /// Print one JSON object for each puzzle
    #[arg(long)]
    json: bool,
    /// Pass over a position that is not proved by then, and those before it in its game
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,
    #[command(flatten)]
    choice: Choice,
    #[command(flatten)]
    resources: ResourceArgs,
}

fn arguments(command: Command, _: &Listing) -> Command {
    PuzzleArgs::augment_args(command).mut_args(|it| match it.get_id() == EMPTIES {
        true => it.help("Take positions with just so many empty squares [default: up to 14]"),
        false => it,
    })
}

/// The game that a puzzle is from.
#[derive(Serialize)]
struct Source {
    #[serde(flatten)]
    origin: Origin,
    players: Option<[String; 2]>,
}

/// A puzzle with its answer.
struct Solved {
    puzzle: Puzzle,
    source: Arc<Source>,
    report: Report,
}

#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    report: &'a Report,
    #[serde(flatten)]
    source: &'a Source,
    number: usize,
    played: Option<&'a str>,
    missed: bool,
}

fn run(call: &Call<'_>) -> anyhow::Result<Status> {
    let args = call.args::<PuzzleArgs>()?;
    args.sheet.as_deref().map(|path| saving::check_path("--sheet", path, "html")).transpose()?;
    let input = call.input(Extent::Whole)?;
    if matches!(&input, Input::One(entry) if entry.replay.plies() == 0) {
        return Err(bad_input("puzzles", "give a file of games, or a game with --moves"));
    }
    let (games, player) = args.choice.games(input)?;
    // A quarter of the memory holds the puzzles, and as much those on their way or the sheet.
    let Resources { threads, budget, .. } = args.resources.get();
    let (for_solver, room) = (Resources::new(threads, budget.share(1, 2)), budget.bytes() / 4);
    let hunt = Hunt {
        empties: call.empties(),
        from: args.choice.from,
        side: None,
        time: args.time,
        room: Some(room),
    };

    let (interrupt, searched) = (Interrupt::catch(), AtomicU64::new(0));
    let (mut status, mut collection, mut shortfall) =
        (Status::Answered, Collection::default(), None);
    let (control, most) = (interrupt.control(), args.count.unwrap_or(usize::MAX));
    let work = |desk: &mut Desk, entry: &Entry| {
        let side = player.as_deref().and_then(|name| side_of(name, entry));
        desk.analyst(&*entry.replay).puzzles(&*entry.replay, &Hunt { side, ..hunt }, control)
    };
    let take = |found: Result<(Entry, Finds), _>| {
        match found {
            Ok((entry, finds)) => {
                progress::aside(|| show_notes(&entry));
                searched.fetch_add(1, Relaxed);
                shortfall = shortfall.take().or(finds.shortfall);
                collection.add(
                    finds.puzzles,
                    Source { origin: entry.origin, players: entry.heading.players },
                );
                if !collection.shrink_to(room, most) {
                    return Err(too_many(budget));
                }
            }
            Err(_) if control.is_cancelled() => {}
            Err(error) => {
                status = status.max(progress::aside(|| complain(&anyhow::Error::from(error))))
            }
        }
        Ok(if collection.is_settled(most) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        })
    };
    let games_so_far = || count(searched.load(Relaxed), "game");
    progress::show(games_so_far, || side_by_side::run(games, for_solver, control, work, take))?;
    if let Some(cause) = shortfall.filter(|_| !control.is_cancelled()) {
        output::note(format_args!(
            "note: earlier positions were passed over: {}",
            output::printable(&cause)
        ));
    }
    let status = status.max(interrupt.status());

    let puzzles = collection.ranked().take(most);
    if puzzles.len() == 0 {
        output::note(format_args!(
            "No position in {} has exactly one winning move.",
            games_so_far()
        ));
        return Ok(status);
    }
    let publish = || args.publish(puzzles, call.listing, (for_solver, room));
    progress::show(|| "the answers".to_owned(), publish).map(|()| status)
}

fn too_many(budget: Budget) -> anyhow::Error {
    anyhow!("{}, or take fewer puzzles with --count", budget.exceeded())
}

impl PuzzleArgs {
    /// Prints each puzzle as it is solved, so that only the answers and the sheet are kept.
    fn publish(
        &self,
        puzzles: impl Iterator<Item = (Puzzle, Arc<Source>)>,
        listing: &Listing,
        (resources, room): (Resources, usize),
    ) -> anyhow::Result<()> {
        let (mut desk, mut sheet) = (Desk::new(resources), Sheet::default());
        let (mut answers, mut printed) = ("# Answers".to_owned(), Ok(()));
        for ((puzzle, source), number) in puzzles.zip(1..) {
            let solved = Solved { report: self.solve(&mut desk, &puzzle)?, puzzle, source };
            if !self.json {
                answers += &text::answer_line(&solved, number, listing);
            }
            printed =
                printed.and_then(|()| progress::aside(|| self.print(&solved, number, listing)));
            match &self.sheet {
                // The sheet is wanted even if nobody reads on.
                Some(_) => sheet.add(&solved, number, listing),
                None if printed.is_err() => break,
                None => {}
            }
            if sheet.bytes() > room {
                return Err(too_many(self.resources.budget()));
            }
        }
        self.sheet.iter().try_for_each(|file| file.write(&sheet.page(listing)))?;
        printed.and_then(|()| {
            if self.json { Ok(()) } else { progress::aside(|| output::print(answers)) }
        })
    }

    /// Finds the score and the line, which the hunt had no need of. If that takes longer than
    /// `--time`, the win that the hunt proved must do.
    fn solve(&self, desk: &mut Desk, puzzle: &Puzzle) -> anyhow::Result<Report> {
        let (replay, mut request) = (&*puzzle.replay, Request::default());
        request.limits = Limits::new(self.time, None).or(Limits::EXACT);
        if !self.json {
            request.line_limit = text::LINE_PLIES + 1;
        }
        let report = desk.analyst(replay).report(replay, &request, &Control::new())?;
        if report.exact {
            return Ok(report);
        }
        (request.limits, request.outcome_only) = (Limits::EXACT, true);
        Ok(desk.analyst(replay).report(replay, &request, &Control::new())?)
    }

    fn print(&self, solved: &Solved, number: usize, listing: &Listing) -> anyhow::Result<()> {
        if !self.json {
            return output::print(text::question(solved, number, listing));
        }
        let Solved { puzzle, source, report } = solved;
        let (number, played, missed) = (puzzle.number, puzzle.played.as_deref(), puzzle.is_missed);
        output::json(&Row { report, source, number, played, missed })
    }
}
