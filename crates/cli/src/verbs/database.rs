//! The verbs `build` and `stats`, which solve a whole game.

use std::path::Path;

use bestmove_analysis::database::{Built, Stats, Step};
use bestmove_analysis::files::Input;
use bestmove_analysis::words::{count, digits};
use bestmove_analysis::{Error, Replay, Resources};
use clap::Args;

use super::{Call, Verb};
use crate::args::options::ResourceArgs;
use crate::args::position::{self, Extent};
use crate::system::interrupt::Interrupt;
use crate::system::output::{self, printable};
use crate::system::progress;
use crate::system::status::{Status, bad_input};
use crate::text::table::shares;

pub(super) const BUILD: Verb = Verb {
    examples: Some(&["--db solved"]),
    ..Verb::new::<BuildArgs>(
        "build",
        "Solve every position that can follow, and store them",
        run_build,
    )
};

pub(super) const STATS: Verb = Verb {
    examples: Some(&["", "--json"]),
    ..Verb::new::<StatsArgs>("stats", "Count the positions that are won, lost and drawn", run_stats)
};

const BUILD_HELP: &str = "\
With the same --db, the other verbs then answer from there. After any interruption, the same
command goes on from where it was.";

const STATS_HELP: &str = "\
Every position that can follow counts once, finished ones included. Mirror images count apart.";

#[derive(Debug, Args)]
#[command(next_help_heading = "Output", after_help = BUILD_HELP)]
struct BuildArgs {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: ResourceArgs,
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Output", after_help = STATS_HELP)]
struct StatsArgs {
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: ResourceArgs,
}

fn run_build(call: &Call<'_>) -> anyhow::Result<Status> {
    let args = call.args::<BuildArgs>()?;
    let entry = match call.input_to_build(Extent::ToPosition)? {
        Input::One(entry) => entry,
        Input::Many(mut entries) => entries.only("this verb")?,
    };
    let folder = position::database(call.matches);
    build(
        &*entry.replay,
        folder.as_deref().or(entry.replay.database()),
        args.resources.get(),
        args.json,
    )
}

pub(crate) fn build(
    replay: &dyn Replay,
    folder: Option<&Path>,
    resources: Resources,
    json: bool,
) -> anyhow::Result<Status> {
    let folder = folder.ok_or_else(|| bad_input("--db", "give the folder to store the game in"))?;
    let (interrupt, place) = (Interrupt::catch(), printable(&folder.to_string_lossy()));
    let tell = &mut |step| {
        let note = match step {
            Step::Waiting => format!("Another build has {place}. Waiting for it to end."),
            Step::Resumed => format!("Going on from what is in {place}."),
            Step::Found => format!("{place} holds the whole game, and its checksums are right."),
            _ => return,
        };
        progress::aside(|| output::note(note));
    };
    let job = || replay.build(folder, resources, interrupt.control(), tell);
    let built = match progress::show(|| progress::effort(interrupt.control()), job) {
        Err(Error::Solver(bestmove_solver_core::Error::Cancelled)) => {
            output::note("Interrupted. The same command goes on from where it was.");
            return Ok(Status::Interrupted);
        }
        built => built.map_err(|error| error.blaming(|name| format!("--{name}")))?,
    };
    if json { output::json(&built) } else { output::print(built_text(&built, &place)) }?;
    Ok(interrupt.status())
}

fn built_text(Built { outcome, plies, stored, seconds, .. }: &Built, place: &str) -> String {
    let distance = plies.map(|plies| format!(" in {}", count(plies, "ply"))).unwrap_or_default();
    let value =
        outcome.as_ref().map(|it| format!("\nFor the player to move it is a {it}{distance}."));
    format!(
        "{place} holds {}, {seconds:.3} s.{}",
        count(*stored, "value"),
        value.unwrap_or_default()
    )
}

fn run_stats(call: &Call<'_>) -> anyhow::Result<Status> {
    let args = call.args::<StatsArgs>()?;
    stats(&*call.entry()?.replay, args.resources.get(), args.json)
}

pub(crate) fn stats(
    replay: &dyn Replay,
    resources: Resources,
    json: bool,
) -> anyhow::Result<Status> {
    let interrupt = Interrupt::catch();
    let job = || replay.stats(resources, interrupt.control());
    let stats = progress::show(|| progress::effort(interrupt.control()), job)?;
    if json { output::json(&stats) } else { output::print(stats_text(&stats)) }?;
    Ok(interrupt.status())
}

fn stats_text(stats: &Stats) -> String {
    let Stats { subject, positions, win, loss, draw, longest_win, distances, .. } = stats;
    let mut text = format!(
        "{} ({}) has {}. For the player to move:\n{}",
        printable(&subject.game),
        printable(&subject.rules),
        count(*positions, "position"),
        shares(&[("won", *win), ("lost", *loss), ("drawn", *draw)])
    );
    if *win > 0 {
        text += &format!("\nThe longest win takes {}.", count(*longest_win, "ply"));
    }
    let width = digits(*positions).len().max("lost".len());
    let row =
        |[plies, win, loss]: [String; 3]| format!("\n  {plies:>5}  {win:>width$}  {loss:>width$}");
    if !distances.is_empty() {
        text += "\n";
        text += &row(["plies", "won", "lost"].map(Into::into));
    }
    text.extend(distances.iter().map(|it| row([it.plies, it.win, it.loss].map(digits))));
    text
}
