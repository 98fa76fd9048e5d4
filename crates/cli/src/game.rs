//! What the generic commands need to know of a game.

use std::time::Duration;

use bestmove_solver_core::{Evaluator, Hints, Notation, Solver};

/// A game as the command line shows it.
pub(crate) trait CliGame: Notation + Clone + 'static {
    /// The subcommand, and the JSON field `game`.
    const NAME: &'static str;
    /// What a score counts, in a game that has more results than win, loss and draw.
    const SCORE_UNIT: Option<&'static str> = None;

    /// A solver with all that is known of the game.
    fn best_solver(self) -> Solver<Self, impl Hints<Self>, impl Evaluator<Self>>;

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
}

/// The arguments that choose a game's rules and a position in it.
pub(crate) trait GameArgs: clap::Args + std::fmt::Debug {
    type Game: CliGame;

    /// The end of the game's `--help`: its rules, its notation and examples.
    const HELP: &'static str;
    /// Arguments that name a position, for the examples of the verbs that all games share.
    const SAMPLE: &'static str;

    /// The game, and the position to start from.
    fn setup(&self) -> anyhow::Result<Setup<Self::Game>>;
}

/// A game and a position in it.
pub(crate) struct Setup<G: CliGame> {
    pub(crate) game: G,
    pub(crate) state: G::State,
}
