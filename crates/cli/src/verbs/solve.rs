//! What a game's command does with no verb: it solves the position, or each one in a file.

use bestmove_analysis::report::Report;
use bestmove_analysis::{Analyst, Listing, Replay, Request};
use bestmove_solver_core::query::Control;
use clap::Args;

use super::{Call, Verb, batch};
use crate::args::options::{LimitArgs, ResourceArgs};
use crate::args::position::Extent;
use crate::args::values;
use crate::system::interrupt::Interrupt;
use crate::system::status::Status;
use crate::system::{output, progress};
use crate::text::entry::show_notes;
use crate::text::report::{score_so_far, text};
use bestmove_analysis::files::Input;

pub(crate) const VERB: Verb =
    Verb { examples: Some(&["", "--all --json"]), ..Verb::new::<SolveArgs>("", "", run) };

#[derive(Debug, Args)]
#[command(next_help_heading = "Answer")]
struct SolveArgs {
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    /// Give the value of every legal move
    #[arg(long)]
    all: bool,
    /// Prove only win, loss or draw, which is quicker
    #[arg(long)]
    wld: bool,
    /// Choose among equally good moves at random, repeatably
    #[arg(long, value_name = "N", value_parser = values::whole(0..=u64::MAX))]
    seed: Option<u64>,
    #[command(flatten)]
    limits: LimitArgs,
    #[command(flatten)]
    resources: ResourceArgs,
}

fn run(call: &Call<'_>) -> anyhow::Result<Status> {
    let (args, listing) = (call.args::<SolveArgs>()?, call.listing);
    let (mut request, resources) = (Request::default(), args.resources.get());
    (request.all_moves, request.outcome_only) = (args.all, args.wld);
    (request.seed, request.limits) = (args.seed, args.limits.get());
    let entry = match call.input(Extent::ToPosition)? {
        Input::One(entry) => entry,
        Input::Many(file) => return batch::solve(listing, file, request, resources, args.json),
    };
    show_notes(&entry);
    let (interrupt, replay) = (Interrupt::catch(), &*entry.replay);
    let mut analyst = replay.analyst(resources);
    let report = watch(listing, &mut *analyst, replay, &request, interrupt.control())?;
    show_note(&report);
    if args.json { output::json(&report) } else { output::print(text(&report, listing, replay)) }?;
    Ok(interrupt.status())
}

/// Answers `request`, and shows progress if that takes long.
pub(super) fn watch(
    listing: &Listing,
    analyst: &mut dyn Analyst,
    replay: &dyn Replay,
    request: &Request,
    control: &Control,
) -> anyhow::Result<Report> {
    let describe = || {
        let progress = control.progress();
        let score = listing.unit().map(|_| score_so_far(progress.estimate, progress.bounds));
        progress::effort(control) + &score.unwrap_or_default()
    };
    Ok(progress::show(describe, || analyst.report(replay, request, control))?)
}

/// Says what a proof would take, but once only, however many estimates follow.
pub(super) fn show_note(report: &Report) {
    static SHOWN: std::sync::Once = std::sync::Once::new();
    if let Some(note) = &report.note {
        SHOWN.call_once(|| output::note(format_args!("note: {}", output::printable(note))));
    }
}
