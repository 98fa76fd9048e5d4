//! What a game says of itself, beyond its rules and its notation.

mod board;
mod capabilities;
mod engine;
mod facts;
mod figure;
mod interpreted;
mod options;
mod picture;
mod record;
mod rules_file;

use std::time::Duration;

use bestmove_solver_core::{Notation, Solver};
pub use board::{Board, Point};
use capabilities::Usual;
pub use capabilities::{Commentary, Effort, Given, Parser, Reach, Storage};
pub(crate) use engine::AnySolver;
pub use engine::Engine;
pub use facts::Facts;
pub use figure::Figure;
pub use options::{OptionKind, Options, RuleOption};
pub use picture::counters;
pub use record::Record;
pub(crate) use record::paste;
pub use rules_file::RulesFile;

use crate::error::Error;
use crate::limits::Level;

/// A game that people can solve, play and review, on the command line and on the page.
///
/// A [`NAME`](Self::NAME) and [`with_options`](Self::with_options) are enough. A
/// [`board`](Self::board) gives it a picture, and an [`engine`](Self::engine) its hints. A game that
/// is made at run time needs neither name nor options here, but gives its [`Facts`] and a factory to
/// [`Listing::new`](crate::Listing::new).
///
/// A `side` here is an index: 0 for the player who starts a game, and 1 for the other.
pub trait Playable: Notation + Clone + Send + 'static {
    /// The subcommand, and the JSON field `game`: one word in small letters.
    const NAME: &'static str = panic!("give this game a NAME, or list it with `Listing::new`");
    /// Its name on the page.
    const TITLE: &'static str = Self::NAME;
    /// What the players do, in one line.
    const ABOUT: &'static str = "";
    /// The rules and the notation, in a few sentences.
    const HELP: &'static str = "";
    /// How to write a move, for a player who asks for help.
    const MOVE_HELP: &'static str = facts::MOVE_HELP;
    /// The names of the two sides.
    const SIDES: Option<[&'static str; 2]> = None;
    /// What a score counts, such as `seed`, in a game with more results than win, loss and draw.
    const SCORE_UNIT: Option<&'static str> = None;
    /// The computer's strengths, from the weakest. The last is the default.
    const LEVELS: &'static [Level] = Level::USUAL;
    /// In a game with no usual start: what the user must give, and an example of it.
    const REQUIRED_POSITION: Option<(&'static str, &'static str)> = None;

    /// The choices that the rules leave. Each becomes a flag, a keyword and a field on the page.
    fn rule_options() -> Vec<RuleOption> {
        Vec::new()
    }

    /// All that is said of the game before it is played. By default that is what stands above.
    fn facts() -> Facts {
        Facts::of::<Self>()
    }

    /// The game under the rules that the user chose.
    fn with_options(_options: &Options) -> Result<Self, Error> {
        const { panic!("give this game `with_options`, or list it with `Listing::new`") }
    }

    /// Options that rebuild these rules on any machine, if those that the user gave may not.
    fn options(&self) -> Option<Options> {
        None
    }

    /// A solver with all that is known of the game: `Solver::new(self).hints(..).into()`.
    fn engine(self) -> Engine<Self> {
        Solver::new(self).into()
    }

    /// The side to move, if positions hold it. If not, side 0 moves first from any position.
    fn side_to_move(&self, _state: &Self::State) -> Option<usize> {
        None
    }

    /// The position as data to draw, with `side` to move. Without it, people see the position's
    /// text, and the page has a button for each move.
    fn board(&self, _state: &Self::State, _side: usize) -> Board {
        Board::default()
    }

    /// The places of the board that `side` clicks to make `mv`, in their order. By default that is
    /// the point with the move's name. A move whose first click names no such place gets a button,
    /// and so does a later click, such as the `O` of `["b2", "O"]`.
    fn clicks(&self, _state: &Self::State, _side: usize, mv: Self::Move) -> Vec<String> {
        if self.is_pass(mv) { Vec::new() } else { vec![self.format_move(mv)] }
    }

    /// The position in plain text, with the `marked` moves starred. By default it shows the board.
    fn picture(&self, state: &Self::State, side: usize, marked: &[Self::Move]) -> String {
        let board = self.board(state, side);
        let targets = marked.iter().filter_map(|&mv| board.target(self.clicks(state, side, mv)));
        let picture = board.picture(&targets.collect::<Vec<_>>());
        picture.unwrap_or_else(|| self.format_position(state))
    }

    /// A move in words, such as `take 2 pennies`.
    fn describe_move(&self, mv: Self::Move) -> String {
        self.format_move(mv)
    }

    /// Whether `mv` is a pass, which has no number in a list of moves.
    fn is_pass(&self, mv: Self::Move) -> bool {
        self.format_move(mv) == "pass"
    }

    /// The time to allow where a proof is out of reach and the user set no limit.
    fn default_time(&self, _state: &Self::State) -> Option<Duration> {
        None
    }

    /// What it can say of its rules and positions. A game that implements the trait returns `self`.
    fn commentary(&self) -> &dyn Commentary<Self> {
        &Usual
    }

    /// What it knows of the cost of its searches. A game that implements the trait returns `self`.
    fn effort(&self) -> &dyn Effort<Self> {
        &Usual
    }

    /// What its database holds, if its engine has one.
    fn storage(&self) -> Option<Box<dyn Storage<Self>>> {
        None
    }

    /// Its own ways to give a position, and its own dialect of files.
    fn parser() -> &'static dyn Parser<Self> {
        &Usual
    }
}

/// Why `state` has no proof, and how to build the database that would give one.
pub(crate) fn why_unsolved<G: Playable>(game: &G, state: &G::State) -> String {
    let advice = game.storage().map(|storage| format!(": {}", storage.advice(state)));
    format!("{}{}", bestmove_solver_core::Error::Unsolved, advice.unwrap_or_default())
}
