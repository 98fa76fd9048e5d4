//! What a game says of itself, beyond its rules and its notation.

mod board;
mod diagram;
mod engine;
mod figure;
mod options;
mod picture;
mod record;

use std::sync::Arc;
use std::time::Duration;

use bestmove_records::{Notated, Records, Source};
use bestmove_solver_core::{Notation, Solver};
pub use board::{Board, Point};
pub use engine::Engine;
pub(crate) use engine::{AnyCoordinator, AnySolver};
pub use figure::Figure;
pub use options::{Options, RuleOption};
pub(crate) use picture::counters;
pub use record::Record;

use crate::error::Error;
use crate::limits::{Level, Limits};

/// What a game's database can do for a position.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// It is stored, or close to what is.
    Quick,
    /// A search of some seconds leads down to what is stored.
    Slow,
    /// That search may take minutes.
    Remote,
    /// Too much of what it needs is not built.
    Unsolved,
}

/// Tells the [`Reach`] of a position.
pub(crate) type StoredReach<S> = Box<dyn Fn(&S) -> Reach>;

/// A game that people can solve, play and review, on the command line and on the page.
///
/// Only [`NAME`](Self::NAME) and [`with_options`](Self::with_options) are required. A
/// [`board`](Self::board) gives it a picture, and an [`engine`](Self::engine) its hints.
///
/// A **side** is 0 for the player who starts a game, and 1 for the other.
pub trait Playable: Notation + Clone + Send + 'static {
    /// The subcommand, and the JSON field `game`: one word in small letters.
    const NAME: &'static str;
    /// Its name on the page.
    const TITLE: &'static str = Self::NAME;
    /// What the players do, in one line.
    const ABOUT: &'static str = "";
    /// The rules and the notation, in a few sentences.
    const HELP: &'static str = "";
    /// How to write a move, for a player who asks for help.
    const MOVE_HELP: &'static str = "Type one of the legal moves.";
    /// The names of the two sides.
    const SIDES: Option<[&'static str; 2]> = None;
    /// What a score counts, such as `seed`, in a game with more results than win, loss and draw.
    const SCORE_UNIT: Option<&'static str> = None;
    /// The computer's strengths, from the weakest. The last is the default.
    const LEVELS: &'static [Level] = Level::USUAL;
    /// In a game with no usual start: what the user must give, and an example of it.
    const REQUIRED_POSITION: Option<(&'static str, &'static str)> = None;

    /// The choices that the rules leave. Each becomes a flag, and a field on the page.
    fn rule_options() -> Vec<RuleOption> {
        Vec::new()
    }

    /// The game under the rules that the user chose.
    fn with_options(options: &Options) -> Result<Self, Error>;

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
    /// the point with the move's name. A move that names no such place gets a button.
    fn clicks(&self, _state: &Self::State, _side: usize, mv: Self::Move) -> Vec<String> {
        if self.is_pass(mv) { Vec::new() } else { vec![self.format_move(mv)] }
    }

    /// The position in plain text, with the `marked` moves starred. By default it shows the board.
    fn picture(&self, state: &Self::State, side: usize, marked: &[Self::Move]) -> String {
        let targets = marked.iter().filter_map(|&mv| self.clicks(state, side, mv).pop());
        let picture = self.board(state, side).picture(&targets.collect::<Vec<_>>());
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

    // What follows serves the built-in games, and is not part of the stable API.

    /// The letters of the two sides' pieces in the picture.
    #[doc(hidden)]
    const PIECES: [char; 2] = picture::PIECES;

    /// The colours of the two sides' pieces, where they are `Black` and `White`.
    #[doc(hidden)]
    const COLOURS: Option<[&'static str; 2]> = None;

    /// The names of the parts of a game.
    #[doc(hidden)]
    const PHASES: [&'static str; 3] = ["opening", "midgame", "endgame"];

    /// Which of the [`PHASES`](Self::PHASES) it is. By default each is a third of the moves.
    #[doc(hidden)]
    fn phase(&self, _state: &Self::State) -> Option<usize> {
        None
    }

    /// A text that a position shares with its mirror images, and with no other.
    #[doc(hidden)]
    fn likeness(&self, state: &Self::State) -> String {
        self.format_position(state)
    }

    /// What its database can prove, in a game that has one.
    #[doc(hidden)]
    fn stored_reach(&self) -> Option<StoredReach<Self::State>> {
        None
    }

    /// The JSON field `rules`, if the options do not say it well.
    #[doc(hidden)]
    fn rules_name(&self) -> Option<String> {
        None
    }

    /// Options that rebuild these rules on any machine, if they may have come from a file.
    #[doc(hidden)]
    fn options(&self) -> Option<Options> {
        None
    }

    /// The names of its built-in rules.
    #[doc(hidden)]
    fn presets() -> Vec<&'static str> {
        Vec::new()
    }

    /// The moves to offer where there are too many to list.
    #[doc(hidden)]
    fn some_moves(&self, state: &Self::State, most: usize) -> Vec<Self::Move> {
        self.moves(state).take(most).collect()
    }

    /// The empty squares, in a game whose progress is counted in them.
    #[doc(hidden)]
    fn empties(&self, _state: &Self::State) -> Option<u32> {
        None
    }

    /// Whether one thread is done in some hundredths of a second.
    #[doc(hidden)]
    fn is_quick(&self, _state: &Self::State, _limits: Limits) -> bool {
        false
    }

    /// Whether a solve may name any of several equally good moves, which is quicker.
    #[doc(hidden)]
    fn may_name_any_best_move(&self) -> bool {
        false
    }

    /// Whether each proof must give the plies to the end, also where hints make them optional.
    #[doc(hidden)]
    const INSISTS_ON_DISTANCE: bool = false;

    /// How far a review's estimates look, and the empties from which it always proves.
    #[doc(hidden)]
    fn review_reach(&self) -> Option<(u32, u32)> {
        None
    }

    /// The least difference between two moves that a search of `depth` plies can tell.
    #[doc(hidden)]
    fn review_margin(&self, _state: &Self::State, _depth: u32) -> f32 {
        0.0
    }

    /// Why the game is over in `state`, where its board does not make that plain.
    #[doc(hidden)]
    fn why_over(&self, _state: &Self::State) -> Option<String> {
        None
    }

    /// The same rules with none of their fast paths, for the checker of proofs.
    #[doc(hidden)]
    fn plain(self) -> Self {
        self
    }

    /// Whether a proof may leave this position to the checker's search, if that is known untried.
    #[doc(hidden)]
    fn is_left_to_checker(&self, _state: &Self::State) -> Option<bool> {
        None
    }

    /// What in the rules makes the game too large for the memory, if the user can change it.
    #[doc(hidden)]
    fn why_too_large(&self) -> Option<String> {
        None
    }

    /// How to get the database that a proof of `state` needs, in a game that has one.
    #[doc(hidden)]
    fn why_unsolved(&self, _state: &Self::State) -> String {
        bestmove_solver_core::Error::Unsolved.to_string()
    }

    /// The game that a pasted `text` gives. What it leaves open is as in `current`.
    #[doc(hidden)]
    fn paste(&self, current: Record, text: &str) -> Result<Record, Error> {
        record::paste(self, current, text)
    }

    /// The games and positions of a file. `start` and `options` are those that the user gave. A
    /// game with spellings or formats of its own reads them with its
    /// [`Dialect`](bestmove_records::Dialect).
    fn read(
        self: Arc<Self>,
        start: Self::State,
        _options: &Options,
        source: Source<'static>,
    ) -> Records<'static, Self> {
        source.records(Notated::new(self, start, Self::NAME))
    }
}
