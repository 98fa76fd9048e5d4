//! `bestmove tictactoe`.

mod learn;

use bestmove_games::tictactoe::{Board, Mark, Square, TicTacToe};
use bestmove_solver_core::{Evaluator, Hints, Solver};
use clap::{Args, Subcommand};
pub(crate) use learn::{Course, Standing};

use super::decorate;
use crate::args::options::Start;
use crate::game::{CliGame, GameArgs, Setup};
use crate::status::Status;
use crate::verbs::{CommonVerb, Verb};

#[derive(Debug, Args)]
pub(crate) struct TicTacToeArgs {
    #[command(flatten)]
    start: Start,
}

impl GameArgs for TicTacToeArgs {
    type Game = TicTacToe;

    const HELP: &str = "\
The position is the nine squares row by row, as X, O and a dot or hyphen; slashes are optional.
X starts. A move is a square, from a1 (top left) to c3.

Examples:
  bestmove tictactoe X.O/.X./...
  bestmove tictactoe --moves b2,a1 --all";
    const SAMPLE: &str = "";

    fn setup(&self) -> anyhow::Result<Setup<TicTacToe>> {
        let game = TicTacToe::new();
        Ok(Setup { state: self.start.state(&game)?, game })
    }
}

#[derive(Debug, Subcommand)]
pub(crate) enum TicTacToeVerb {
    #[command(flatten)]
    Common(CommonVerb<TicTacToeArgs>),
    /// Learn the game from experience, against a random player
    Learn(learn::LearnArgs),
}

impl Verb for TicTacToeVerb {
    fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Common(verb) => verb.run(),
            Self::Learn(args) => learn::run(&args),
        }
    }
}

impl CliGame for TicTacToe {
    const NAME: &str = "tictactoe";
    const MOVE_HELP: &str = "Type an empty square, such as b2.";

    fn best_solver(self) -> Solver<Self, impl Hints<Self>, impl Evaluator<Self>> {
        self.solver()
    }

    fn rules_name(&self) -> String {
        "standard".to_owned()
    }

    fn side_to_move(&self, board: &Board) -> Option<&'static str> {
        Some(match board.to_move() {
            Mark::X => "X",
            Mark::O => "O",
        })
    }

    fn draw(&self, board: &Board, _: &[Square]) -> String {
        decorate(&board.draw(), ['X', 'O'])
    }
}
