//! The `review` verb: where a game was lost.

mod plot;
mod season;
mod text;

use std::ops::ControlFlow;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use bestmove_analysis::export::annotate;
use bestmove_analysis::files::{Entry, Input, Origin, Recorded};
use bestmove_analysis::review::{Review, ReviewRequest};
use bestmove_analysis::season::Season;
use bestmove_analysis::words::count;
use bestmove_analysis::{Error, Limits, Listing, saving};
use clap::{Args, Command};
use serde::Serialize;
use text::Telling;

use super::choice::Choice;
use super::desk::Desk;
use super::export::{GameFile, wrote};
use super::{Call, Verb, side_by_side};
use crate::args::options::ResourceArgs;
use crate::args::position::{EMPTIES, Extent};
use crate::args::values;
use crate::system::interrupt::Interrupt;
use crate::system::status::{Status, complain};
use crate::system::{output, progress};
use crate::text::entry::{place, show_notes};

pub(super) const VERB: Verb = Verb {
    name: "review",
    about: "Show what each move of a game gave away, and which one decided it",
    examples: Some(&[
        "--moves MOVES",
        "--file games.txt --game 3 --plot score.svg",
        "games.txt --out annotated.pgn",
        "spring.pgn fall.pgn --player Ann",
    ]),
    arguments,
    run,
};

const NO_MOVES: &str = "there are no moves to review; give a game with --moves, or a file of games";

const HELP: &str = "\
The scores are proved from the end of the game backwards, as far as a few seconds allow. Earlier
ones are estimates, marked with ~. With --player, the reviews end with that player's totals.";

#[derive(Debug, Args)]
#[command(after_help = HELP, next_help_heading = "Review")]
struct ReviewArgs {
    /// Draw the score through the game
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<saving::Output>,
    /// Write the games to this .pgn or .sgf file, with their values and the better moves
    #[arg(long, value_name = "FILE")]
    out: Option<saving::Output>,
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
    choice: Choice,
    #[command(flatten)]
    resources: ResourceArgs,
}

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
    #[serde(flatten)]
    origin: &'a Origin,
    #[serde(skip_serializing_if = "Option::is_none")]
    recorded: Option<Recorded>,
}

fn run(call: &Call<'_>) -> anyhow::Result<Status> {
    let (args, listing, mut request) =
        (call.args::<ReviewArgs>()?, call.listing, ReviewRequest::default());
    request.limits = if args.exact { Limits::EXACT } else { Limits::new(args.time, args.depth) };
    (request.empties, request.from) = (call.empties(), args.choice.from);
    args.plot.as_deref().map(|path| saving::check_path("--plot", path, "svg")).transpose()?;
    let input = match call.input(Extent::Whole)? {
        Input::Many(mut entries) if args.plot.is_some() => Input::One(entries.only("--plot")?),
        input => input,
    };
    let (games, player) = args.choice.games(input)?;
    let (mut season, mut status) = (player.as_deref().map(Season::new), Status::Answered);

    let (interrupt, moves_done) = (Interrupt::catch(), AtomicU64::new(0));
    let (control, mut file) =
        (interrupt.control(), args.out.as_ref().map(GameFile::new).transpose()?);
    let work = |desk: &mut Desk, entry: &Entry| {
        require_moves(entry, request.from)?;
        // Estimates of a score would depend on the games before, were their tables kept.
        if listing.unit().is_some() {
            desk.clear();
        }
        let (replay, mut count_move) = (&*entry.replay, || _ = moves_done.fetch_add(1, Relaxed));
        let mut request = request;
        request.from = entry.first_judged(request.from);
        desk.analyst(replay).review(replay, &request, control, &mut count_move)
    };
    let take = |reviewed: Result<(Entry, Review), Error>| {
        match reviewed {
            Ok((entry, mut review)) => {
                for (player, name) in
                    review.players.iter_mut().zip(entry.heading.players.iter().flatten())
                {
                    player.name = Some(name.clone()).filter(|name| !name.is_empty());
                }
                progress::aside(|| args.show(listing, &entry, &review))?;
                season.iter_mut().for_each(|season| season.add(&entry, &review));
                if !review.complete {
                    return Ok(ControlFlow::Break(()));
                } else if let Some(file) = &mut file {
                    let mut sheet = entry.sheet();
                    annotate(&mut sheet, &review);
                    file.add(&entry, &sheet)?;
                }
            }
            Err(error @ Error::BadInput { .. }) => {
                status = progress::aside(|| complain(&error.into()))
            }
            Err(error) => return Err(error.into()),
        }
        Ok(ControlFlow::Continue(()))
    };
    progress::show(
        || format!("{} reviewed", count(moves_done.load(Relaxed), "ply")),
        || side_by_side::run(games, args.resources.get(), control, work, take),
    )?;
    match season {
        Some(season) if args.json => output::json(&season)?,
        Some(season) => output::print(season::text(&season, listing))?,
        None => {}
    }
    let so_far = if control.is_cancelled() { Status::Interrupted } else { status };
    if let Some((file, path)) = file.zip(args.out.as_ref())
        && let Some(games) = file.finish(so_far)?
    {
        output::note(wrote(games, path));
    }
    Ok(status.max(interrupt.status()))
}

fn require_moves(entry: &Entry, from: Option<usize>) -> Result<(), Error> {
    let moves = entry.replay.view(0).numbers.iter().flatten().count();
    let cause = match from {
        _ if entry.replay.plies() == 0 => NO_MOVES.to_owned(),
        Some(from) if from > moves => format!(
            "the game has {}, so none is left from move {from} on",
            count(moves as u64, "move")
        ),
        _ => return Ok(()),
    };
    Err(Error::bad_input(place(&entry.origin).as_deref().unwrap_or("review"), cause))
}

impl ReviewArgs {
    fn show(&self, listing: &Listing, entry: &Entry, review: &Review) -> anyhow::Result<()> {
        show_notes(entry);
        let telling = Telling { review, unit: listing.unit() };
        // The plot comes first, since a terminal that has hung up takes no text.
        let plotted = self.plot.iter().try_for_each(|path| plot::save(&telling, path));
        if self.json {
            output::json(&Row { review, origin: &entry.origin, recorded: entry.recorded() })?;
        } else {
            let recorded = entry.recorded().map(|Recorded { outcome, cause }| {
                format!(
                    "\nRecorded: a {outcome} for {}, by {cause}",
                    text::label(&review.players[0])
                )
            });
            output::print(telling.text(place(&entry.origin)) + &recorded.unwrap_or_default())?;
        }
        plotted
    }
}
