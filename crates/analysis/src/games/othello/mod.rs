//! Othello.

mod input;

use std::sync::Arc;
use std::time::Duration;

pub(super) use bestmove_games::othello::Othello;
use bestmove_games::othello::{Evaluation, Move, Position, Rules, Side, Square, records, review};
use bestmove_records::{Records, Source};
use bestmove_solver_core::Game;
pub use input::{NUMBERS_SIZE, discs, looks_like_numbers, rules, size};

use crate::error::Error;
use crate::limits::{Level, Limits, Resources};
use crate::playable::{Board, Engine, Options, Playable, Record, RuleOption};

/// The time for a position that is too far from the end for a prompt proof.
const DEFAULT_TIME: Duration = Duration::from_secs(5);

fn side(side: Side) -> usize {
    usize::from(side == Side::O)
}

/// A solver with this evaluation. The search is slow to compile, and this keeps it to one copy.
#[inline(never)]
pub fn engine(game: Othello, evaluation: Evaluation, resources: Resources) -> Engine<Othello> {
    Engine(Engine::from(game.solver().evaluator(evaluation)).0.within(resources))
}

impl Playable for Othello {
    const NAME: &str = "othello";
    const TITLE: &str = "Othello";
    const ABOUT: &str = "Flip discs, on boards up to 8x8";
    const HELP: &str = "\
Squares run from a1 (top left) to h8. X is Black and starts. The score is the final disc difference.
Under standard rules a move must flip. Under free rules the board starts empty, and any empty square
is legal.";
    const MOVE_HELP: &str = "Type a square that has a star, such as d3, or pass if there is none.";
    const SIDES: Option<[&str; 2]> = Some(["X", "O"]);
    const COLOURS: Option<[&str; 2]> = Some(["Black", "White"]);
    const SCORE_UNIT: Option<&str> = Some("disc");
    const LEVELS: &[Level] = &[
        Level::by_depth("beginner", 1).slipping_once_in(3),
        Level::by_depth("casual", 1),
        Level::by_depth("club", 3),
        Level::by_time("expert", 1),
        Level::by_time("master", DEFAULT_TIME.as_secs()),
    ];

    /// The size has no usual text, since a file's boards may have any size unless one is given.
    fn rule_options() -> Vec<RuleOption> {
        vec![
            RuleOption::text("size", "The board's size, such as 8, 6 or 4x6 (rows x columns)"),
            RuleOption::text("rules", "The rules").choices(["standard", "free"]).usual("standard"),
        ]
    }

    fn with_options(options: &Options) -> Result<Self, Error> {
        let rules = options.text("rules").map_or(Ok(Rules::Standard), rules);
        let rules = rules.map_err(|cause| Error::bad_input("rules", cause))?;
        let size = options.text("size").map_or(Ok((8, 8)), size);
        let (rows, columns) = size.map_err(|cause| Error::bad_input("size", cause))?;
        Self::new(rules, rows, columns).map_err(|cause| Error::bad_input("size", cause))
    }

    #[inline(never)]
    fn engine(self) -> Engine<Self> {
        self.solver().into()
    }

    fn side_to_move(&self, position: &Position) -> Option<usize> {
        Some(side(position.to_move()))
    }

    fn board(&self, position: &Position, _: usize) -> Board {
        Board::grid(self.columns(), self.squares().map(|square| position.disc(square).map(side)))
    }

    /// It is drawn directly, since a file may have a million of them.
    fn picture(&self, position: &Position, _: usize, marked: &[Move]) -> String {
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
        text + &format!("\nX {x}, O {o}, {} empty", self.empties(position))
    }

    fn default_time(&self, position: &Position) -> Option<Duration> {
        let most_empties = if self.rules() == Rules::Free { 20 } else { 30 };
        (self.empties(position) > most_empties).then_some(DEFAULT_TIME)
    }

    fn rules_name(&self) -> Option<String> {
        Some(self.rules().to_string())
    }

    fn options(&self) -> Option<Options> {
        let size = format!("{}x{}", self.rows(), self.columns());
        Some(Options::default().with("rules", self.rules().to_string()).with("size", size))
    }

    fn empties(&self, position: &Position) -> Option<u32> {
        Some(self.empties(position))
    }

    /// On 8x8, each has 20 moves.
    fn phase(&self, position: &Position) -> Option<usize> {
        let moves = self.empties(&self.start());
        Some((3 * moves.saturating_sub(self.empties(position)) / moves).min(2) as usize)
    }

    /// The least of the board's images, as the player to move sees them.
    fn likeness(&self, position: &Position) -> String {
        let (rows, columns) = (self.rows(), self.columns());
        let image = |turn: u8| -> String {
            let seen = |square: Square| {
                let row = if turn & 1 == 0 { square.row() } else { rows - 1 - square.row() };
                let column =
                    if turn & 2 == 0 { square.column() } else { columns - 1 - square.column() };
                let square =
                    if turn & 4 == 0 { Square::new(row, column) } else { Square::new(column, row) };
                let disc = square.and_then(|square| position.disc(square));
                disc.map_or('-', |side| if side == position.to_move() { 'X' } else { 'O' })
            };
            self.squares().map(seen).collect()
        };
        (0..if rows == columns { 8 } else { 4 }).map(image).min().unwrap_or_default()
    }

    fn is_quick(&self, position: &Position, limits: Limits) -> bool {
        let (empties, plies) = if self.rules() == Rules::Free { (12, 4) } else { (20, 12) };
        self.empties(position) <= empties || limits.depth.is_some_and(|depth| depth <= plies)
    }

    fn may_name_any_best_move(&self) -> bool {
        self.rules() == Rules::Standard
    }

    fn plain(self) -> Self {
        self.with_portable_kernel()
    }

    fn is_left_to_checker(&self, position: &Position) -> Option<bool> {
        Some(self.empties(position) <= if self.rules() == Rules::Free { 5 } else { 9 })
    }

    fn review_reach(&self) -> Option<(u32, u32)> {
        Some(review::reach(self))
    }

    fn review_margin(&self, position: &Position, depth: u32) -> f32 {
        review::margin(self, position, depth)
    }

    fn paste(&self, _: Record, text: &str) -> Result<Record, Error> {
        input::paste(*self, text)
    }

    fn read(
        self: Arc<Self>,
        _: Position,
        options: &Options,
        source: Source<'static>,
    ) -> Records<'static, Self> {
        records::read(self, options.text("size").is_some(), source)
    }
}
