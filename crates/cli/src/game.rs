//! What the generic commands need to know of a game.

use std::fmt::Debug;
use std::time::Duration;

use bestmove_solver_core::{Evaluator, Hints, Notation, Solver};

use crate::play::Level;
use crate::solve::{self, SolveOptions};
use crate::status::Status;

/// A game as the command line shows it.
pub(crate) trait CliGame: Notation + Clone + Debug + Send + 'static {
    /// The subcommand, and the JSON field `game`.
    const NAME: &'static str;
    /// What a score counts, in a game that has more results than win, loss and draw.
    const SCORE_UNIT: Option<&'static str> = None;
    /// How to write a move, for a player who asks for help.
    const MOVE_HELP: &'static str;
    /// The computer's strengths in `play`, from the weakest. The last is the default.
    const LEVELS: &'static [Level] = &[];

    /// A solver with all that is known of the game.
    fn best_solver(self) -> Solver<Self, impl Hints<Self> + Send, impl Evaluator<Self> + Send>;

    /// The JSON field `rules`.
    fn rules_name(&self) -> String;

    /// The side to move, in a game whose sides have names.
    fn side_to_move(&self, _state: &Self::State) -> Option<&'static str> {
        None
    }

    /// The position as a picture with coordinates, with the `marked` moves pointed out if the
    /// board has a place for them. It has no final newline.
    fn draw(&self, state: &Self::State, marked: &[Self::Move]) -> String;

    /// A move in words, such as `take 2 pennies`.
    fn describe_move(&self, mv: Self::Move) -> String {
        self.format_move(mv)
    }

    /// The time to allow where a proof is out of reach and the user set no limit.
    fn default_time(&self, _state: &Self::State) -> Option<Duration> {
        None
    }

    /// Whether a solve may name any of several equally good moves, which is quicker.
    fn may_name_any_best_move(&self) -> bool {
        false
    }

    /// What in the rules makes the game too large for the memory, if the user can change it.
    fn why_too_large(&self) -> Option<String> {
        None
    }

    /// How to get the database that a proof of `state` needs, in a game that has one.
    fn why_unsolved(&self, _state: &Self::State) -> String {
        bestmove_solver_core::Error::Unsolved.to_string()
    }
}

/// The arguments that choose a game's rules and a position in it.
pub(crate) trait GameArgs: clap::Args + Debug {
    type Game: CliGame;

    /// The end of the game's `--help`: its rules, its notation and examples.
    const HELP: &'static str;
    /// Arguments that name a position, for the examples of the verbs that all games share.
    const SAMPLE: &'static str;

    /// The game, and the position to start from.
    fn setup(&self) -> anyhow::Result<Setup<Self::Game>>;

    /// Answers for the position. Arguments that can name several answer for each.
    fn solve(&self, options: &SolveOptions) -> anyhow::Result<Status> {
        solve::run(self.setup()?, options)
    }
}

/// A game and a position in it.
pub(crate) struct Setup<G: CliGame> {
    pub(crate) game: G,
    pub(crate) state: G::State,
}
