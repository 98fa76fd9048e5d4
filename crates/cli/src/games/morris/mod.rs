//! `bestmove morris`.

mod build;
mod commentary;
mod referee;
mod stats;
mod whole;

use std::path::{Path, PathBuf};

use bestmove_analysis::Replay;
use bestmove_games::morris::{self, Morris, Position, Side};
use bestmove_solver_core::Game;
use build::DatabaseArgs;
use clap::{Args, FromArgMatches};

use super::Extras;
use crate::args::options::EncodingArg;
use crate::args::position::{BARE, Input, PositionArgs, Start, with_file_or_position};
use crate::system::output;
use crate::system::status::{Status, bad_input};
use crate::verbs::Verb;

pub(super) const EXTRAS: Extras = Extras {
    position: PositionArgs {
        arguments: |command, _| with_file_or_position(MorrisArgs::augment_args(command)),
        input: |matches, _, _| MorrisArgs::from_arg_matches(matches)?.input(),
    },
    own_verbs: &[
        Verb::own::<referee::RefereeArgs>(
            "referee",
            "Play the perfect player against another, and keep the score",
            |call| referee::run(&call.args()?),
        ),
        Verb::own::<stats::StatsArgs>(
            "stats",
            "Count the positions that are won, lost and drawn",
            |call| stats::run(&call.args()?),
        ),
        Verb {
            name: "build",
            about: "Solve a game with captures, and store it",
            examples: None,
            arguments: |it, _| DatabaseArgs::augment_args(it).after_help(build::BUILD_HELP),
            run: |call| build::build(&call.args()?),
        },
        Verb {
            name: "verify",
            about: "Check every stored value against those of its moves",
            examples: None,
            arguments: |it, _| DatabaseArgs::augment_args(it).after_help(build::VERIFY_HELP),
            run: |call| build::verify(&call.args()?),
        },
        Verb::own::<RulesArgs>("rules", "Print the rules file of a preset, to edit", |call| {
            let text = Morris::preset_text(&call.args::<RulesArgs>()?.preset);
            output::to_stdout(text.map_err(|why| bad_input("preset", why))?)?;
            Ok(Status::Answered)
        }),
    ],
    examples: &[
        "",
        "--rules achi --moves \"b2 a1\" --all",
        "--white a1,b2 --black c3 --turn black",
        "--rules nine --white a1,d1,g4,b4 --black a7,d6,e3",
    ],
    sample: "--rules alldiag",
    ..Extras::NONE
};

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

#[derive(Debug, Args)]
struct MorrisArgs {
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    pieces: Pieces,
    /// nodiag, centerdiag, alldiag, pendus, achi, six, nine, twelve, or a rules file
    #[arg(long, default_value = "nodiag")]
    rules: PathBuf,
    /// Bar the centre on the game's first move
    #[arg(long)]
    bar_center: bool,
    #[command(flatten)]
    folder: whole::Folder,
}

/// The game of a preset or a rules file, which the user gave as `argument`.
fn load(
    argument: &str,
    rules: &Path,
    bar_center: bool,
    encoding: EncodingArg,
) -> anyhow::Result<Morris> {
    let game =
        Morris::load_encoded(rules, encoding.get()).map_err(|cause| bad_input(argument, cause))?;
    if !bar_center {
        return Ok(game);
    }
    game.bar_center().map_err(|cause| bad_input("--bar-center", cause))
}

/// A position, piece by piece.
#[derive(Debug, Args)]
#[group(conflicts_with_all = [BARE, "position", "file"])]
struct Pieces {
    /// The points of White's pieces, such as a1,b2
    #[arg(long, value_name = "POINTS")]
    white: Option<String>,
    /// The points of Black's pieces
    #[arg(long, value_name = "POINTS")]
    black: Option<String>,
    /// The pieces yet to place [default: all that are not on the board; none where lines capture]
    #[arg(long, value_name = "W,B")]
    hand: Option<String>,
    /// The side to move: white or black [default: white, unless it has placed more]
    #[arg(long, value_name = "SIDE")]
    turn: Option<Side>,
}

impl Pieces {
    /// The position, if any part of one is given.
    fn position(&self, game: &Morris) -> Option<anyhow::Result<Position>> {
        let flags = [
            self.white.as_ref().map(|points| format!("--white {points}")),
            self.black.as_ref().map(|points| format!("--black {points}")),
            self.hand.as_ref().map(|hand| format!("--hand {hand}")),
            self.turn.map(|side| format!("--turn {side}")),
        ];
        let culprit = flags.into_iter().flatten().reduce(|all, flag| format!("{all} {flag}"))?;
        let mut setup = morris::Setup::default();
        setup.white = self.white.as_deref().unwrap_or_default();
        setup.black = self.black.as_deref().unwrap_or_default();
        (setup.hand, setup.turn) = (self.hand.as_deref(), self.turn);
        Some(game.set_up(&setup).map_err(|cause| bad_input(culprit, cause)))
    }
}

impl MorrisArgs {
    fn input(&self) -> anyhow::Result<Input> {
        let game = load("--rules", &self.rules, self.bar_center, self.start.encoding)?;
        let game = self.folder.apply(game)?;
        let position = self.pieces.position(&game).transpose()?.unwrap_or(game.start());
        self.start.input(<dyn Replay>::new(game, position))
    }
}
