//! Othello on the command line and on the page.

use std::time::Duration;

use bestmove_analysis::{
    Board, Commentary, Effort, Engine, Error, Facts, Level, Limits, OptionKind, Options, Parser,
    Playable, RuleOption,
};
use bestmove_solver_core::Game;

use super::input::{Choice, OthelloParser};
use super::kernel::Cpu;
use super::{Evaluation, Move, Othello, Position, Rules, Side, Square, forecast};

/// The time for a position that is too far from the end for a prompt proof.
const DEFAULT_TIME: Duration = Duration::from_secs(5);

const NOTES: &str = "\
A bare position is numbers (1 is X, -1 is O, 0 is empty; free rules, 3x4), a transcript, a board or
a file. With more than 30 empties (20 under free rules) it gets --time 5, unless --exact is given.";

fn side(side: Side) -> usize {
    usize::from(side == Side::O)
}

impl Othello {
    /// A solver with this evaluation. The search is slow to compile, and this keeps it to one copy.
    #[inline(never)]
    pub fn engine_with(self, evaluation: Evaluation) -> Engine<Self> {
        self.solver().evaluator(evaluation).into()
    }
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

    fn facts() -> Facts {
        Facts {
            position_options: vec![
                RuleOption::new(
                    OptionKind::Position,
                    "board",
                    "The squares row by row as X, O and -, then the side to move",
                ),
                RuleOption::text(
                    "turn",
                    "The side to move in numbers, or on a board in rows: X or O",
                ),
            ],
            colours: Some(["Black", "White"].map(Into::into)),
            squares: Some(64),
            notes: NOTES.into(),
            examples: [
                "1 -1 0 0 0 1",
                "--size 4x6",
                "f5d6c3 --time 1",
                "--board '-----OX--XO----- X' --all",
                "--file suite.obf --json",
                "games.wtb --empties 20",
            ]
            .map(Into::into)
            .into(),
            sample: "--size 6".into(),
            ..Facts::of::<Self>()
        }
    }

    fn with_options(options: &Options) -> Result<Self, Error> {
        Choice::new(options)?.tournament()
    }

    fn engine(self) -> Engine<Self> {
        self.engine_with(Evaluation::Best)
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

    fn options(&self) -> Option<Options> {
        let size = format!("{}x{}", self.rows(), self.columns());
        Some(Options::default().with("rules", self.rules().to_string()).with("size", size))
    }

    fn effort(&self) -> &dyn Effort<Self> {
        self
    }

    fn commentary(&self) -> &dyn Commentary<Self> {
        self
    }

    fn parser() -> &'static dyn Parser<Self> {
        &OthelloParser
    }
}

impl Commentary<Self> for Othello {
    fn rules_name(&self) -> Option<String> {
        Some(self.rules().to_string())
    }

    fn empties(&self, position: &Position) -> Option<u32> {
        Some(self.empties(position))
    }

    /// On 8x8, each has 20 moves.
    fn phase(&self, position: &Position) -> Option<usize> {
        let moves = self.empties(&self.start());
        Some((3 * moves.saturating_sub(self.empties(position)) / moves).min(2) as usize)
    }
}

impl Effort<Self> for Othello {
    fn is_quick(&self, position: &Position, limits: Limits) -> bool {
        let (empties, plies) = if self.rules() == Rules::Free { (12, 4) } else { (20, 12) };
        self.empties(position) <= empties || limits.depth.is_some_and(|depth| depth <= plies)
    }

    fn may_name_any_best_move(&self) -> bool {
        self.rules() == Rules::Standard
    }

    fn plain(&self) -> Option<Self> {
        Some(Self { cpu: Cpu::PORTABLE, ..*self })
    }

    fn is_left_to_checker(&self, position: &Position) -> Option<bool> {
        Some(self.empties(position) <= if self.rules() == Rules::Free { 5 } else { 9 })
    }

    /// Free rules have far more moves.
    fn review_reach(&self) -> Option<(u32, u32)> {
        Some(if self.rules() == Rules::Free { (4, 14) } else { (16, 22) })
    }

    /// Only the trained evaluations' errors have been measured.
    fn review_margin(&self, position: &Position, depth: u32) -> f32 {
        match (self.network, self.model) {
            (Some(_), _) => forecast::network_error(self.empties(position), depth),
            (None, Some(_)) => forecast::patterns_error(depth),
            (None, None) => 0.0,
        }
    }
}
