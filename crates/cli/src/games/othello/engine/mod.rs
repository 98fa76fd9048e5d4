//! The `gtp` and `nboard` verbs: an engine for GUIs, on standard input and output.

mod clock;
mod commands;
pub(super) mod gtp;
pub(super) mod nboard;

use std::time::Duration;

use bestmove_analysis::{Engine, Limits};
use bestmove_games::othello::{Evaluation, Move, Othello, Position};
use bestmove_solver_core::query::Ties;
use bestmove_solver_core::{Game, Query};
use clap::Args;

use crate::args::options::ResourceArgs;
use crate::args::values;

#[derive(Debug, Args)]
pub(crate) struct EngineArgs {
    /// The most time for a move; a GUI's clock may leave less
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,
    /// Look no further ahead, for a weaker opponent
    #[arg(long, value_name = "PLIES", value_parser = values::whole(1..=u32::MAX))]
    depth: Option<u32>,
    /// Choose among equally good moves at random, repeatably
    #[arg(long, value_name = "N", value_parser = values::whole(0..=u64::MAX))]
    seed: Option<u64>,
    #[command(flatten)]
    resources: ResourceArgs,
}

impl EngineArgs {
    /// The tighter of the user's limits and the GUI's.
    fn query(&self, time: Option<Duration>, depth: Option<u32>) -> Query {
        let time = time.into_iter().chain(self.time).min();
        let depth = depth.into_iter().chain(self.depth).min();
        let query = Query::new().line_limit(0).ties(self.seed.map_or(Ties::Any, Ties::Random));
        Limits::new(time, depth).apply(query)
    }
}

/// The game that a GUI has on its board, and a solver for it.
struct GuiGame<'a> {
    args: &'a EngineArgs,
    game: Othello,
    solver: Engine<Othello>,
    start: Position,
    moves: Vec<Move>,
}

impl<'a> GuiGame<'a> {
    fn new(args: &'a EngineArgs, game: Othello) -> Self {
        let solver = game.engine_with(Evaluation::default()).within(args.resources.get());
        Self { args, game, solver, start: game.start(), moves: Vec::new() }
    }

    /// The solver keeps its tables while the board keeps its size.
    fn set(&mut self, game: Othello, start: Position, moves: Vec<Move>) {
        if (game.rows(), game.columns()) != (self.game.rows(), self.game.columns()) {
            *self = Self::new(self.args, game);
        }
        (self.start, self.moves) = (start, moves);
    }

    fn position(&self) -> Position {
        let game = self.game;
        self.moves.iter().fold(self.start, |position, &mv| game.play(&position, mv).into_state())
    }
}
