//! The verbs that only morris has.

use anyhow::anyhow;
use bestmove_games::morris::Morris;
use bestmove_solver_core::{Control, Error, Game, Query};
use clap::Subcommand;

use super::{MorrisArgs, build, referee, stats};
use crate::game::CliGame;
use crate::status::{Status, bad_input};
use crate::system::memory::Budget;
use crate::system::{output, progress};
use crate::verbs::{CommonVerb, Verb};
use crate::words::count;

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
    Stats(stats::StatsArgs),
    /// Solve a game with captures, and store it
    #[command(after_help = build::BUILD_HELP)]
    Build(build::DatabaseArgs),
    /// Check every stored value against those of its moves
    #[command(after_help = build::VERIFY_HELP)]
    Verify(build::DatabaseArgs),
    /// Print the rules file of a preset, to edit
    #[command(after_help = RULES_HELP)]
    Rules {
        /// nodiag, centerdiag, alldiag, pendus, achi, six or nine
        #[arg(default_value = "nodiag")]
        preset: String,
    },
}

impl Verb for MorrisVerb {
    fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Common(verb) => verb.run(),
            Self::Referee(args) => referee::run(&args),
            Self::Stats(args) => stats::run(&args),
            Self::Build(args) => build::build(&args),
            Self::Verify(args) => build::verify(&args),
            Self::Rules { preset } => {
                let text = Morris::preset_text(&preset).map_err(|why| bad_input("preset", why))?;
                output::to_stdout(text).map(|()| Status::Answered)
            }
        }
    }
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
            output::note(format_args!("Interrupted after {}.", describe()));
            Ok(None)
        }
        Err(Error::Memory) => Err(budget.exceeded().context(game.too_large())),
        Err(Error::Unsolved) => Err(anyhow!(game.why_unsolved(&game.start()))),
        Err(error) => Err(error.into()),
    }
}
