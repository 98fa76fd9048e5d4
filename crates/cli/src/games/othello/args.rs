//! From Othello's arguments to a game and a position.

use std::io::Cursor;
use std::path::PathBuf;

use bestmove_games::othello::records::{Reader, Record};
use bestmove_games::othello::{Othello, Rules, Side};
use bestmove_solver_core::Game;
use clap::Args;

use super::batch;
use super::input::{self, Bytes, Choice, Entries, Entry};
use super::source::{self, Source};
use crate::args::options::{Given, Start};
use crate::args::{BARE, values};
use crate::game::{GameArgs, Setup};
use crate::solve::{self, SolveOptions};
use crate::status::{Status, bad_input};
use crate::system::output;

/// Rows and columns.
type Size = (usize, usize);

pub(crate) const NUMBERS_SIZE: Size = (3, 4);
const FULL_SIZE: Size = (8, 8);

#[derive(Debug, Args)]
pub(crate) struct OthelloArgs {
    #[command(flatten)]
    start: Start,
    /// The squares row by row as X, O and -, and then the side to move
    #[arg(long, value_name = "TEXT", conflicts_with_all = [BARE, "position"])]
    board: Option<String>,
    /// A file of OBF, transcripts, WTHOR, GGF or boards in rows; - is standard input
    #[arg(long, conflicts_with_all = [BARE, "position", "board"])]
    file: Option<PathBuf>,
    /// Take each game where so many squares are left [default: at its end]
    #[arg(long, value_name = "N", value_parser = values::whole(0..=64_u32))]
    pub(super) empties: Option<u32>,
    /// Take only this game or position of a file, counted from 1
    #[arg(long = "game", value_name = "N", value_parser = values::whole(1..=usize::MAX))]
    number: Option<usize>,
    /// The side to move in numbers, or on a board in rows that names none: X or O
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
  bestmove othello --file suite.obf --json
  bestmove othello games.wtb --empties 20";
    const SAMPLE: &str = "--size 6";

    fn setup(&self) -> anyhow::Result<Setup<Othello>> {
        Ok(setup(match self.input(self.empties)? {
            Input::One(entry) => *entry,
            Input::Many(mut entries) => entries.only("this verb")?,
        }))
    }

    fn solve(&self, options: &SolveOptions) -> anyhow::Result<Status> {
        match self.input(self.empties)? {
            Input::One(entry) => solve::run(setup(*entry), options),
            Input::Many(entries) => batch::solve(*entries, options),
        }
    }
}

/// The one record in the arguments, or those of a file.
pub(super) enum Input {
    One(Box<Entry>),
    Many(Box<Entries>),
}

fn setup(entry: Entry) -> Setup<Othello> {
    entry.show_notes(None);
    Setup { game: entry.record.game, state: entry.position }
}

impl OthelloArgs {
    /// The records, each taken at so many `empties`.
    pub(super) fn input(&self, empties: Option<u32>) -> anyhow::Result<Input> {
        let moves = self.start.moves.clone();
        let choice = Choice { turn: self.turn, moves, empties, number: self.number };
        let source = self.source()?;
        if let Some((name, bytes)) = self.many(&source)? {
            return Ok(Input::Many(Box::new(Entries::new(name, self.reader(bytes)?, choice))));
        }
        let takes_turn = matches!(source, Source::Numbers(_)) || self.is_blank();
        let record = self.record(source)?;
        if self.turn.is_some() && !takes_turn && !record.is_turn_guessed {
            let cause = "it goes with numbers or a bare board in rows; this says whose turn it is";
            return Err(bad_input("--turn", cause));
        }
        if self.number.is_some_and(|number| number > 1) {
            return Err(bad_input("--game", "there is only one; give a file of several"));
        }
        Ok(Input::One(Box::new(choice.entry(1, record)?)))
    }

    fn source(&self) -> anyhow::Result<Source> {
        Ok(match (&self.file, &self.board, self.start.given()) {
            (Some(path), ..) => Source::File(path.clone()),
            (_, Some(text), _) => Source::Pasted(Given { argument: "--board", text: text.clone() }),
            (.., Some(given)) => Source::recognise(given)?,
            (None, None, None) => Source::Start,
        })
    }

    /// The name and the bytes of a file, or of a text with several records in it.
    fn many(&self, source: &Source) -> anyhow::Result<Option<(String, Bytes)>> {
        let bytes = |given: &Given| Box::new(Cursor::new(given.text.clone()));
        Ok(match source {
            Source::File(path) => Some(input::open(path)?),
            Source::Pasted(given) if self.reader(bytes(given))?.flatten().nth(1).is_some() => {
                // The lines of one game may each happen to open another.
                let is_one = self.pasted(given).is_ok();
                (!is_one).then(|| (given.argument.to_owned(), bytes(given) as Bytes))
            }
            _ => None,
        })
    }

    /// Whether the position is numbers of which all were left out.
    pub(super) fn is_blank(&self) -> bool {
        let Variant { rules, size } = self.variant;
        let texts = [&self.start.position, &self.start.moves, &self.board];
        let has_position = texts.iter().any(|text| text.is_some())
            || !self.start.bare.is_empty()
            || self.file.is_some();
        !has_position && rules.map_or(size.is_none(), |rules| rules == Rules::Free)
    }

    fn record(&self, source: Source) -> anyhow::Result<Record> {
        match source {
            Source::Start if self.is_blank() => {
                if self.variant.size.is_none() {
                    output::note(
                        "This is the empty 3x4 board under free rules. For the usual game, add \
                         --size 8.",
                    );
                }
                self.numbers(&Given { argument: "position", text: String::new() })
            }
            Source::Numbers(given) => self.numbers(&given),
            Source::Pasted(given) => self.pasted(&given),
            _ => self.variant.game().map(|game| Record::new(game, game.start())),
        }
    }

    fn numbers(&self, given: &Given) -> anyhow::Result<Record> {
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
        Ok(Record::new(game, position))
    }

    fn pasted(&self, given: &Given) -> anyhow::Result<Record> {
        let Variant { rules, size } = self.variant;
        let record = match size {
            Some(_) => Record::parse_for_game(&given.text, self.variant.game()?),
            None => Record::parse(&given.text, rules.unwrap_or(Rules::Standard)),
        };
        // So that the position of a plain `othello 1 -1` comes back without more ado.
        let may_be_free = rules.is_none() && size.is_none() && self.start.position.is_some();
        let needs_free_rules = |Record { game, .. }: &Record| {
            may_be_free && Othello::new(Rules::Standard, game.rows(), game.columns()).is_err()
        };
        record.or_else(|cause| {
            let free = Record::parse(&given.text, Rules::Free).ok().filter(needs_free_rules);
            free.ok_or_else(|| given.refuse(cause))
        })
    }

    fn reader(&self, bytes: Bytes) -> anyhow::Result<Reader<Bytes>> {
        Ok(match self.variant.size {
            Some(_) => Reader::for_game(bytes, self.variant.game()?),
            None => Reader::new(bytes, self.variant.rules.unwrap_or(Rules::Standard)),
        })
    }
}

pub(crate) fn rules(text: &str) -> Result<Rules, &'static str> {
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

pub(crate) fn size(text: &str) -> Result<Size, &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=8).contains(side));
    side(rows).zip(side(columns)).ok_or("give a side from 1 to 8, or rows x columns such as 4x6")
}
