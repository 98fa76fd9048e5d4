//! `bestmove othello`.

mod args;
mod contest;
mod engine;
mod origin;
mod wire;

use args::OthelloArgs;
use clap::{Args, FromArgMatches};
use contest::MatchArgs;
use engine::{EngineArgs, gtp, nboard};

use super::Extras;
use crate::args::position::{PositionArgs, with_file_or_position};
use crate::verbs::Verb;

const GTP_HELP: &str =
    "A move gets its share of the GUI's clock, or 1 second if there is no limit.";
const NBOARD_HELP: &str =
    "The GUI sets the depth and the clock. These options can only lower them.";

pub(super) const EXTRAS: Extras = Extras {
    position: PositionArgs {
        arguments: |command, _| with_file_or_position(OthelloArgs::augment_args(command)),
        input: |matches, listing, extent| {
            OthelloArgs::from_arg_matches(matches)?.input(listing, extent)
        },
    },
    own_verbs: &[
        Verb::own::<MatchArgs>("match", "Play two programs against each other", |call| {
            contest::run(&call.args()?)
        }),
        Verb {
            name: "gtp",
            about: "Be the engine of a GUI that speaks GTP, such as Quarry",
            examples: None,
            arguments: |command, _| EngineArgs::augment_args(command).after_help(GTP_HELP),
            run: |call| gtp::run(&call.args()?),
        },
        Verb {
            name: "nboard",
            about: "Be the engine of the NBoard GUI",
            examples: None,
            arguments: |command, _| EngineArgs::augment_args(command).after_help(NBOARD_HELP),
            run: |call| nboard::run(&call.args()?),
        },
    ],
    notes: "\
A bare position is numbers (1 is X, -1 is O, 0 is empty; free rules, 3x4), a transcript, a board or
a file. With more than 30 empties (20 under free rules) it gets --time 5, unless --exact is given.",
    examples: &[
        "1 -1 0 0 0 1",
        "--size 4x6",
        "f5d6c3 --time 1",
        "--board '-----OX--XO----- X' --all",
        "--file suite.obf --json",
        "games.wtb --empties 20",
    ],
    sample: "--size 6",
};
