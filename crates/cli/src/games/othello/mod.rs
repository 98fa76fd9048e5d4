//! `bestmove othello`.

mod args;
mod batch;
mod cluster;
mod contest;
mod engine;
mod input;
mod review;
mod source;
mod wire;

use std::time::Duration;

pub(crate) use args::{NUMBERS_SIZE, OthelloArgs, rules as parse_rules, size as parse_size};
use bestmove_games::othello::{Move, Othello, Position, Rules, Side, Square};
use bestmove_solver_core::{Evaluator, Hints, Solver};
use clap::Subcommand;
pub(crate) use source::{discs, looks_like_numbers};

use super::decorate;
use crate::game::CliGame;
use crate::play::Level;
use crate::status::Status;
use crate::verbs::{CommonVerb, Verb};

/// The time for a position that is too far from the end for a prompt proof.
const DEFAULT_TIME: Duration = Duration::from_secs(5);

#[derive(Debug, Subcommand)]
pub(crate) enum OthelloVerb {
    #[command(flatten)]
    Common(CommonVerb<OthelloArgs>),
    /// Play two programs against each other
    Match(contest::MatchArgs),
    /// Show what each move of a game gave away, and which one decided it
    Review(review::ReviewArgs),
    /// Be the engine of a GUI that speaks GTP, such as Quarry
    #[command(
        after_help = "A move gets its share of the GUI's clock, or 1 second if there is no limit."
    )]
    Gtp(engine::EngineArgs),
    /// Be the engine of the NBoard GUI
    #[command(
        after_help = "The GUI sets the depth and the clock. These options can only lower them."
    )]
    Nboard(engine::EngineArgs),
    /// Solve one hard position on many machines, and go on after an interruption
    Cluster(cluster::ClusterArgs),
}

impl Verb for OthelloVerb {
    fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Common(verb) => verb.run(),
            Self::Match(args) => contest::run(&args),
            Self::Review(args) => review::run(&args),
            Self::Gtp(args) => engine::gtp::run(&args),
            Self::Nboard(args) => engine::nboard::run(&args),
            Self::Cluster(args) => cluster::run(&args),
        }
    }
}

impl CliGame for Othello {
    const NAME: &str = "othello";
    const MOVE_HELP: &str = "Type a square that has a star, such as d3, or pass if there is none.";
    const SCORE_UNIT: Option<&str> = Some("disc");
    const LEVELS: &[Level] = &[
        Level::by_depth("beginner", 1),
        Level::by_depth("casual", 3),
        Level::by_depth("club", 6),
        Level::by_time("expert", 1),
        Level::by_time("master", DEFAULT_TIME.as_secs()),
    ];

    fn best_solver(self) -> Solver<Self, impl Hints<Self>, impl Evaluator<Self>> {
        self.solver()
    }

    fn rules_name(&self) -> String {
        self.rules().to_string()
    }

    fn side_to_move(&self, position: &Position) -> Option<&'static str> {
        Some(match position.to_move() {
            Side::X => "X",
            Side::O => "O",
        })
    }

    fn draw(&self, position: &Position, marked: &[Move]) -> String {
        let symbol = |square: Square| match position.disc(square) {
            Some(Side::X) => 'X',
            Some(Side::O) => 'O',
            None if marked.contains(&Move::Place(square)) => '*',
            None => '.',
        };
        let mut text = String::from(" ");
        text.extend(('a'..).take(self.columns()).flat_map(|letter| [' ', letter]));
        for square in self.squares() {
            if square.column() == 0 {
                text.extend(['\n', char::from(b'1' + square.row() as u8)]);
            }
            text.extend([' ', symbol(square)]);
        }
        let [x, o] = [Side::X, Side::O].map(|side| position.discs(side));
        text += &format!("\nX {x}, O {o}, {} empty", self.empties(position));
        decorate(&text, ['X', 'O'])
    }

    fn default_time(&self, position: &Position) -> Option<Duration> {
        let most_empties = if self.rules() == Rules::Free { 20 } else { 30 };
        (self.empties(position) > most_empties).then_some(DEFAULT_TIME)
    }

    fn may_name_any_best_move(&self) -> bool {
        self.rules() == Rules::Standard
    }
}
