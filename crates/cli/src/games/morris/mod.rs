//! The verbs of `bestmove morris`.

mod build;
mod commentary;
mod referee;
mod stats;
mod whole;

use bestmove_games::morris::Morris;
use build::DatabaseArgs;
use clap::Args;

use crate::plugin::Verb;
use crate::system::output;
use crate::system::status::{Status, bad_input};

pub(super) const VERBS: [Verb; 5] = [
    Verb::new::<referee::RefereeArgs>(
        "referee",
        "Play the perfect player against another, and keep the score",
        |call| referee::run(&call.args()?),
    ),
    Verb::new::<stats::StatsArgs>(
        "stats",
        "Count the positions that are won, lost and drawn",
        |call| stats::run(&call.args()?, call.listing),
    ),
    Verb::new::<DatabaseArgs>("build", "Solve the game, and store it", |call| {
        build::build(&call.args()?, call.listing)
    })
    .arguments(|it, _| DatabaseArgs::augment_args(it).after_help(build::BUILD_HELP)),
    Verb::new::<DatabaseArgs>(
        "verify",
        "Check every stored value against those of its moves",
        |call| build::verify(&call.args()?),
    )
    .arguments(|it, _| DatabaseArgs::augment_args(it).after_help(build::VERIFY_HELP)),
    Verb::new::<RulesArgs>("rules", "Print the rules file of a preset, to edit", |call| {
        let text = Morris::preset_text(&call.args::<RulesArgs>()?.preset);
        output::to_stdout(text.map_err(|why| bad_input("preset", why))?)?;
        Ok(Status::Answered)
    }),
];

const RULES_HELP: &str = "\
Examples:
  bestmove morris rules achi > mine.toml
  bestmove morris --rules mine.toml";

#[derive(Debug, Args)]
#[command(after_help = RULES_HELP)]
struct RulesArgs {
    /// nodiag, centerdiag, alldiag, pendus, achi, six, nine or twelve
    #[arg(default_value = "nodiag")]
    preset: String,
}
