//! The verbs of `bestmove othello`.

mod contest;
mod engine;
mod wire;

use clap::Args;
use engine::{EngineArgs, gtp, nboard};

use crate::plugin::Verb;

const GTP_HELP: &str =
    "A move gets its share of the GUI's clock, or 1 second if there is no limit.";
const NBOARD_HELP: &str =
    "The GUI sets the depth and the clock. These options can only lower them.";

pub(super) const VERBS: [Verb; 3] = [
    contest::VERB,
    Verb::new::<EngineArgs>(
        "gtp",
        "Be the engine of a GUI that speaks GTP, such as Quarry",
        |call| gtp::run(&call.args()?),
    )
    .arguments(|command, _| EngineArgs::augment_args(command).after_help(GTP_HELP)),
    Verb::new::<EngineArgs>("nboard", "Be the engine of the NBoard GUI", |call| {
        nboard::run(&call.args()?)
    })
    .arguments(|command, _| EngineArgs::augment_args(command).after_help(NBOARD_HELP)),
];
