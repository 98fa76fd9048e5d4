//! `bestmove morris`.

mod build;
mod commentary;
mod referee;
mod stats;
mod storage;
mod verbs;

use std::path::{Path, PathBuf};

use bestmove_games::morris::{self, Morris, Move, Position, Side};
use bestmove_solver_core::{Error, Evaluator, Hints, Solver};
use clap::Args;
pub(crate) use verbs::MorrisVerb;

use super::decorate;
use crate::args::BARE;
use crate::args::options::Start;
use crate::game::{CliGame, GameArgs, Setup};
use crate::status::bad_input;

#[derive(Debug, Args)]
pub(crate) struct MorrisArgs {
    #[command(flatten)]
    start: Start,
    #[command(flatten)]
    pieces: Pieces,
    /// nodiag, centerdiag, alldiag, pendus, achi, six, nine, or a rules file
    #[arg(long, default_value = "nodiag")]
    rules: PathBuf,
    /// Bar the centre on the game's first move
    #[arg(long)]
    bar_center: bool,
    #[command(flatten)]
    folder: storage::Folder,
}

/// The game of a preset or a rules file, which the user gave as `argument`.
fn load(argument: &str, rules: &Path, bar_center: bool) -> anyhow::Result<Morris> {
    let game = Morris::load(rules).map_err(|cause| bad_input(argument, cause))?;
    if !bar_center {
        return Ok(game);
    }
    game.bar_center().map_err(|cause| bad_input("--bar-center", cause))
}

/// A position, piece by piece.
#[derive(Debug, Args)]
#[group(conflicts_with_all = [BARE, "position"])]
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

impl GameArgs for MorrisArgs {
    type Game = Morris;

    const HELP: &str = "\
The players place their pieces, White first, and then slide them. A full line wins, or in six and
nine men's morris captures a piece. Endless play is a draw. a1 is bottom left. Moves are b2, a1-a2,
d6xa1, d6-d5xd7 and pass.

Examples:
  bestmove morris
  bestmove morris --rules achi --moves \"b2 a1\" --all
  bestmove morris --white a1,b2 --black c3 --turn black
  bestmove morris --rules nine --white a1,d1,g4,b4 --black a7,d6,e3";
    const SAMPLE: &str = "--rules alldiag";

    fn setup(&self) -> anyhow::Result<Setup<Morris>> {
        let game = self.folder.apply(load("--rules", &self.rules, self.bar_center)?)?;
        let state = match self.pieces.position(&game) {
            Some(position) => self.start.play_moves(&game, position?)?,
            None => self.start.state(&game)?,
        };
        Ok(Setup { game, state })
    }
}

impl CliGame for Morris {
    const NAME: &str = "morris";
    const MOVE_HELP: &str = "\
Type a point such as b2 to place a piece, a1-a2 to move one, or pass.
Where lines capture, add the piece that you take: d6xa1, d6-d5xd7.";

    fn best_solver(self) -> Solver<Self, impl Hints<Self>, impl Evaluator<Self>> {
        storage::with_default_folder(self).solver()
    }

    fn rules_name(&self) -> String {
        self.source().unwrap_or_default().to_owned()
    }

    fn side_to_move(&self, position: &Position) -> Option<&'static str> {
        Some(match position.to_move() {
            Side::White => "white",
            Side::Black => "black",
        })
    }

    fn draw(&self, position: &Position, _: &[Move]) -> String {
        decorate(&Morris::draw(self, position), ['W', 'B'])
    }

    fn why_too_large(&self) -> Option<String> {
        Some(self.too_large().to_string())
    }

    fn why_unsolved(&self, position: &Position) -> String {
        let database = storage::with_default_folder(self.clone()).database();
        format!(
            "{}: {}",
            Error::Unsolved,
            storage::advice(&database, &database.needed_for(position))
        )
    }
}
