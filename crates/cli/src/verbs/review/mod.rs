//! The `review` verb: where a game was lost.

mod plot;
mod text;

use std::path::PathBuf;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use bestmove_analysis::files::Entry;
use bestmove_analysis::review::{Review, ReviewRequest};
use bestmove_analysis::words::count;
use bestmove_analysis::{Limits, Listing};
use clap::{Args, Command};
use serde::Serialize;
use text::Telling;

use super::{Call, Verb};
use crate::args::options::ResourceArgs;
use crate::args::position::{Extent, Input};
use crate::args::values;
use crate::system::interrupt::Interrupt;
use crate::system::status::{Status, bad_input, complain};
use crate::system::{output, progress};
use crate::text::entry::{place_in, show_notes};

pub(super) const VERB: Verb = Verb {
    name: "review",
    about: "Show what each move of a game gave away, and which one decided it",
    examples: Some(&["--moves MOVES", "--file games.txt --game 3 --plot score.svg"]),
    arguments,
    run,
};

const NO_MOVES: &str = "there are no moves to review; give a game with --moves, or a file of games";

const HELP: &str = "\
The scores are proved from the end of the game backwards, as far as a few seconds allow. Those before
that are estimates, marked with ~.";

#[derive(Debug, Args)]
#[command(after_help = HELP, next_help_heading = "Review")]
struct ReviewArgs {
    /// Draw the score through the game
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// Print one JSON object for each game
    #[arg(long)]
    json: bool,
    /// How far the estimates look ahead
    #[arg(long, value_name = "PLIES", value_parser = values::whole(1..=u32::MAX))]
    depth: Option<u32>,
    /// Stop each search by then, with an estimate if there is no proof yet
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,
    /// Prove every score, however long it takes
    #[arg(long, conflicts_with_all = ["time", "depth"])]
    exact: bool,
    #[command(flatten)]
    resources: ResourceArgs,
}

/// In a game that has it, this option says where the proofs begin, and cuts no game short.
const EMPTIES: &str = "empties";

fn arguments(command: Command, _: &Listing) -> Command {
    ReviewArgs::augment_args(command).mut_args(|it| match it.get_id() == EMPTIES {
        true => it.help("Prove the scores from so many empty squares on").conflicts_with("exact"),
        false => it,
    })
}

/// A review, with what ties it to its file.
#[derive(Serialize)]
struct Row<'a> {
    #[serde(flatten)]
    review: &'a Review,
    record: usize,
    file_line: Option<usize>,
}

fn run(call: &Call<'_>) -> anyhow::Result<Status> {
    let (args, mut request) = (call.args::<ReviewArgs>()?, ReviewRequest::default());
    request.limits = if args.exact { Limits::EXACT } else { Limits::new(args.time, args.depth) };
    request.empties = call.matches.try_get_one(EMPTIES).ok().flatten().copied();
    let review = |entry: &Entry, file| args.review(call.listing, &request, entry, file);
    let mut entries = match call.input(Extent::Whole)? {
        Input::One(entry) => return review(&with_moves(entry, None)?, None),
        Input::Many(entries) => entries,
    };
    let name = entries.name.clone();
    let file = Some(name.as_str());
    if args.plot.is_some() {
        return review(&with_moves(entries.only("--plot")?, file)?, file);
    }
    let mut status = Status::Answered;
    while status != Status::Interrupted
        && let Some(entry) = entries.next()
    {
        status = status.max(match entry.map_err(Into::into).and_then(|it| with_moves(it, file)) {
            Ok(entry) => review(&entry, file)?,
            Err(error) => complain(&error),
        });
    }
    Ok(status)
}

fn with_moves(entry: Entry, file: Option<&str>) -> anyhow::Result<Entry> {
    if entry.replay.plies() > 0 {
        return Ok(entry);
    }
    Err(bad_input(file.map_or("review".to_owned(), |file| place_in(&entry, file)), NO_MOVES))
}

impl ReviewArgs {
    fn review(
        &self,
        listing: &Listing,
        request: &ReviewRequest,
        entry: &Entry,
        file: Option<&str>,
    ) -> anyhow::Result<Status> {
        self.plot.as_deref().map(plot::check_path).transpose()?;
        show_notes(entry, file);
        let (interrupt, replay) = (Interrupt::catch(), &*entry.replay);
        let mut analyst = replay.analyst(self.resources.get());
        let (done, all) = (AtomicUsize::new(0), count(replay.plies() as u64, "move"));
        let mut count_move = || _ = done.fetch_add(1, Relaxed);
        let mut review = progress::show(
            || format!("{} of {all}", done.load(Relaxed)),
            || analyst.review(replay, request, interrupt.control(), &mut count_move),
        )?;
        for (player, name) in review.players.iter_mut().zip(entry.players.iter().flatten()) {
            player.name = Some(name.clone()).filter(|name| !name.is_empty());
        }

        let telling = Telling { review: &review, unit: listing.score_unit };
        if self.json {
            let file_line = file.and(entry.line());
            output::json(&Row { review: &review, record: entry.number, file_line })?;
        } else {
            output::print(telling.text(file.map(|file| place_in(entry, file))))?;
        }
        self.plot.as_deref().map(|path| plot::save(&telling, path)).transpose()?;
        Ok(interrupt.status())
    }
}
