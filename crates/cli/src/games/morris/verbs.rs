//! The verbs that only morris has.

use std::path::PathBuf;
use std::time::Instant;

use bestmove_games::morris::Morris;
use bestmove_solver_core::{Control, Error, Game, Query, Tally};
use clap::{Args, Subcommand};
use serde::Serialize;

use super::{MorrisArgs, RulesArgs, load, referee};
use crate::args::options::Resources;
use crate::game::CliGame;
use crate::report::seconds;
use crate::status::{Status, bad_input};
use crate::system::interrupt::Interrupt;
use crate::system::memory::Budget;
use crate::system::{output, progress};
use crate::verbs::{CommonVerb, Verb};
use crate::words::{count, shares};

const STATS_HELP: &str = "\
Every position that can arise from the start counts once, finished ones included. Mirror images and
swapped colours count apart.

Examples:
  bestmove morris stats
  bestmove morris stats --rules achi --json";

const RULES_HELP: &str = "\
Examples:
  bestmove morris rules achi > mine.toml
  bestmove morris --rules mine.toml";

#[derive(Debug, Subcommand)]
pub(crate) enum MorrisVerb {
    #[command(flatten)]
    Common(Box<CommonVerb<MorrisArgs>>),
    /// Play the perfect player against another, and keep the score
    Referee(referee::RefereeArgs),
    /// Count the positions that are won, lost and drawn
    #[command(after_help = STATS_HELP)]
    Stats(StatsArgs),
    /// Print the rules file of a preset, to edit
    #[command(after_help = RULES_HELP)]
    Rules {
        /// nodiag, centerdiag, alldiag, pendus or achi
        #[arg(default_value = "nodiag")]
        preset: String,
    },
}

impl Verb for MorrisVerb {
    fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Common(verb) => verb.run(),
            Self::Referee(args) => referee::run(&args),
            Self::Stats(args) => stats(&args),
            Self::Rules { preset } => {
                let text = Morris::preset_text(&preset).map_err(|why| bad_input("preset", why))?;
                output::to_stdout(text).map(|()| Status::Answered)
            }
        }
    }
}

#[derive(Debug, Args)]
pub(crate) struct StatsArgs {
    /// The same as --rules
    #[arg(value_name = "RULES", conflicts_with = "rules")]
    bare_rules: Option<PathBuf>,
    #[command(flatten)]
    rules: RulesArgs,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Serialize)]
struct Census {
    game: &'static str,
    rules: String,
    positions: u64,
    win: u64,
    loss: u64,
    draw: u64,
    seconds: f64,
}

fn stats(args: &StatsArgs) -> anyhow::Result<Status> {
    let game = match &args.bare_rules {
        Some(rules) => load("rules", rules, args.rules.bar_center)?,
        None => args.rules.game()?,
    };
    let (interrupt, budget, started) =
        (Interrupt::catch(), args.resources.budget(), Instant::now());
    let mut solver = game.clone().solver().memory(budget.bytes());
    let census = |query: &Query| solver.census(&game.start(), query);
    let Some(tally) = solve_whole(&game, budget, interrupt.control(), census)? else {
        return Ok(Status::Interrupted);
    };
    let (Tally { wins: win, losses: loss, draws: draw }, positions) = (tally, tally.total());
    let (rules, seconds) = (game.rules_name(), seconds(started.elapsed()));
    if args.json {
        output::json(&Census { game: Morris::NAME, rules, positions, win, loss, draw, seconds })?;
    } else {
        let table = shares(&[("won", win), ("lost", loss), ("drawn", draw)]);
        let positions = count(positions, "position");
        output::print(format_args!("{rules} has {positions}. For the player to move:\n{table}"))?;
    }
    Ok(Status::Answered)
}

/// Runs a job that solves all of `game`, and shows its progress. After Ctrl-C it says how far the
/// job came, and gives `None`.
pub(super) fn solve_whole<T>(
    game: &Morris,
    budget: Budget,
    control: &Control,
    job: impl FnOnce(&Query) -> Result<T, Error>,
) -> anyhow::Result<Option<T>> {
    let describe = || count(control.progress().nodes, "position");
    match progress::show(describe, || job(&Query::new().line_limit(0).control(control))) {
        Ok(result) => Ok(Some(result)),
        Err(Error::Cancelled) => {
            output::note(format_args!("Interrupted after {}, none of them solved.", describe()));
            Ok(None)
        }
        Err(Error::Memory) => Err(budget.exceeded().context(game.too_large())),
        Err(error) => Err(error.into()),
    }
}
