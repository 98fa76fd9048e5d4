//! From Othello's arguments to a game and a position.

use std::path::{Path, PathBuf};

use bestmove_games::othello::{Othello, Position, Rules, Side};
use bestmove_solver_core::{Game, Notation};
use clap::Args;

use super::batch::{self, Records};
use super::source::{self, Source};
use crate::args::BARE;
use crate::args::options::{Given, Start};
use crate::game::{GameArgs, Setup};
use crate::solve::{self, SolveOptions};
use crate::status::{Status, bad_input};
use crate::system::output;

/// Rows and columns.
type Size = (usize, usize);

const NUMBERS_SIZE: Size = (3, 4);
const FULL_SIZE: Size = (8, 8);

#[derive(Debug, Args)]
pub(crate) struct OthelloArgs {
    #[command(flatten)]
    start: Start,
    /// The squares row by row as X, O and -, and then the side to move
    #[arg(long, value_name = "TEXT", conflicts_with_all = [BARE, "position"])]
    board: Option<String>,
    /// An OBF file with a position a line, or - for standard input
    #[arg(long, conflicts_with_all = [BARE, "position", "board"])]
    file: Option<PathBuf>,
    /// The side to move in a position of numbers: X or O [default: X]
    #[arg(long, value_name = "SIDE", value_parser = side)]
    turn: Option<Side>,
    #[command(flatten)]
    variant: Variant,
}

/// The rules and the size, where the user chose them.
#[derive(Clone, Copy, Debug, Args)]
pub(super) struct Variant {
    /// free or standard [default: free for numbers, else standard]
    #[arg(long, value_parser = rules)]
    rules: Option<Rules>,
    /// The board's size, such as 8, 6 or 4x6 (rows x columns)
    #[arg(long, value_parser = size)]
    size: Option<Size>,
}

impl Variant {
    /// The tournament game, but for what the user chose.
    pub(super) fn game(&self) -> anyhow::Result<Othello> {
        self.game_or(Rules::Standard, FULL_SIZE)
    }

    fn game_or(&self, rules: Rules, size: Size) -> anyhow::Result<Othello> {
        let (rows, columns) = self.size.unwrap_or(size);
        Othello::new(self.rules.unwrap_or(rules), rows, columns).map_err(|cause| match self.size {
            Some(_) => bad_input("--size", format_args!("{cause}; --rules free allows it")),
            None => bad_input("--rules", format_args!("{cause}; choose a --size")),
        })
    }
}

impl GameArgs for OthelloArgs {
    type Game = Othello;

    const HELP: &str = "\
Squares run from a1 (top left) to h8. X is Black and starts. The score is the final disc difference.
Under standard rules a move must flip. Under free rules the board starts empty, and any empty square
is legal.

A bare position is numbers (1 is X, -1 is O, 0 is empty; free rules, 3x4), a transcript, a board or
a file. With more than 30 empties (20 under free rules) it gets --time 5, unless --exact is given.

Examples:
  bestmove othello 1 -1 0 0 0 1
  bestmove othello --size 4x6
  bestmove othello f5d6c3 --time 1
  bestmove othello --board '-----OX--XO----- X' --all
  bestmove othello --file suite.obf --json";
    const SAMPLE: &str = "--size 6";

    fn setup(&self) -> anyhow::Result<Setup<Othello>> {
        self.setup_from(self.source()?)
    }

    fn solve(&self, options: &SolveOptions) -> anyhow::Result<Status> {
        match self.source()? {
            Source::File(path) => batch::solve(self.records(&path)?, &self.start, options),
            source => solve::run(self.setup_from(source)?, options),
        }
    }
}

impl OthelloArgs {
    fn source(&self) -> anyhow::Result<Source> {
        let source = match (&self.file, &self.board, self.start.given()) {
            (Some(path), ..) => Source::File(path.clone()),
            (_, Some(text), _) => Source::Board(Given { argument: "--board", text: text.clone() }),
            (.., Some(given)) => Source::recognise(given)?,
            (None, None, None) => Source::Start,
        };
        let takes_turn = matches!(source, Source::Numbers(_)) || self.is_blank();
        if self.turn.is_some() && !takes_turn {
            let cause = "it goes with a position of numbers; any other says whose turn it is";
            return Err(bad_input("--turn", cause));
        }
        Ok(source)
    }

    /// Whether the position is numbers of which all were left out.
    fn is_blank(&self) -> bool {
        let Variant { rules, size } = self.variant;
        let texts = [&self.start.position, &self.start.moves, &self.board];
        let has_position = texts.iter().any(|text| text.is_some())
            || !self.start.bare.is_empty()
            || self.file.is_some();
        !has_position && rules.map_or(size.is_none(), |rules| rules == Rules::Free)
    }

    fn setup_from(&self, source: Source) -> anyhow::Result<Setup<Othello>> {
        let (game, position) = match source {
            Source::Start if self.is_blank() => {
                if self.variant.size.is_none() {
                    output::note(
                        "This is the empty 3x4 board under free rules. For the usual game, add \
                         --size 8.",
                    );
                }
                self.numbers(&Given { argument: "position", text: String::new() })?
            }
            Source::Start => self.variant.game().map(|game| (game, game.start()))?,
            Source::Numbers(given) => self.numbers(&given)?,
            Source::Transcript(given) => self.transcript(&given)?,
            Source::Board(given) => self.diagram(&given)?,
            Source::File(path) => self.records(&path)?.only().map(|it| (it.game, it.position))?,
        };
        Ok(Setup { state: self.start.play_moves(&game, position)?, game })
    }

    fn numbers(&self, given: &Given) -> anyhow::Result<(Othello, Position)> {
        let game = self.variant.game_or(Rules::Free, NUMBERS_SIZE)?;
        let discs = source::discs(given)?;
        let (count, rows, columns) = (discs.len(), game.rows(), game.columns());
        let position = game.position(discs, self.turn.unwrap_or(Side::X)).ok_or_else(|| {
            given.refuse(format_args!(
                "there are {count} numbers, but a {rows}x{columns} board has {} squares; choose \
                 another --size",
                rows * columns
            ))
        })?;
        Ok((game, position))
    }

    fn transcript(&self, given: &Given) -> anyhow::Result<(Othello, Position)> {
        let game = self.variant.game()?;
        let line = game.parse_line(&game.start(), &given.text).map_err(|why| given.refuse(why))?;
        Ok((game, line.into_iter().fold(game.start(), |at, mv| game.play(&at, mv).into_state())))
    }

    fn diagram(&self, given: &Given) -> anyhow::Result<(Othello, Position)> {
        let text = source::squares_and_side(&given.text);
        let game = if self.variant.size.is_some() {
            self.variant.game()?
        } else {
            let (rows, columns) = Othello::size_of(text).map_err(|cause| given.refuse(cause))?;
            let game = Othello::new(self.variant.rules.unwrap_or(Rules::Standard), rows, columns);
            // So that the position of a plain `othello 1 -1` comes back without more ado.
            let may_be_free = self.variant.rules.is_none() && self.start.position.is_some();
            match game {
                Err(_) if may_be_free => Othello::new(Rules::Free, rows, columns),
                game => game,
            }
            .map_err(|cause| given.refuse(cause))?
        };
        Ok((game, game.parse_position(text).map_err(|cause| given.refuse(cause))?))
    }

    fn records(&self, path: &Path) -> anyhow::Result<Records> {
        let sized = self.variant.size.map(|_| self.variant.game()).transpose()?;
        Records::open(path, self.variant.rules.unwrap_or(Rules::Standard), sized)
    }
}

fn rules(text: &str) -> Result<Rules, &'static str> {
    let is_named = |rules: &Rules| rules.to_string().eq_ignore_ascii_case(text);
    [Rules::Free, Rules::Standard].into_iter().find(is_named).ok_or("give free or standard")
}

fn side(text: &str) -> Result<Side, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "x" | "black" | "1" => Ok(Side::X),
        "o" | "white" | "-1" => Ok(Side::O),
        _ => Err("give X or O"),
    }
}

fn size(text: &str) -> Result<Size, &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=8).contains(side));
    side(rows).zip(side(columns)).ok_or("give a side from 1 to 8, or rows x columns such as 4x6")
}
