//! Othello's rules and positions, as people give them.

use std::sync::Arc;

use bestmove_analysis::words::items;
use bestmove_analysis::{Error, Given, Options, Parser};
use bestmove_records::dialect::Replay;
use bestmove_records::write::Style;
use bestmove_records::{Records, Source};
use bestmove_solver_core::{Game, NotationError};

use super::kernel::{Cpu, KERNEL_VARIABLE};
use super::records::{self, Record};
use super::{Othello, Position, Rules, Side, transcript};

/// Rows and columns.
type Size = (usize, usize);

const FULL_SIZE: Size = (8, 8);
/// That of a position which is given as numbers.
const NUMBERS_SIZE: Size = (3, 4);

/// The rules and the size, where the user chose them.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    rules: Option<Rules>,
    size: Option<Size>,
}

impl Choice {
    pub(super) fn new(options: &Options) -> Result<Self, Error> {
        if let Err(name) = Cpu::requested() {
            let names = Cpu::available().map(Cpu::name).collect::<Vec<_>>().join(", ");
            let cause = format_args!("this CPU has no kernel {name:?}; it has {names}");
            return Err(Error::bad_input(KERNEL_VARIABLE, cause));
        }
        Ok(Self { rules: options.parsed("rules", rules)?, size: options.parsed("size", size)? })
    }

    /// The tournament game, but for what the user chose.
    pub(super) fn tournament(self) -> Result<Othello, Error> {
        self.game_or(Rules::Standard, FULL_SIZE)
    }

    fn game_or(self, rules: Rules, size: Size) -> Result<Othello, Error> {
        let (rows, columns) = self.size.unwrap_or(size);
        Othello::new(self.rules.unwrap_or(rules), rows, columns).map_err(|cause| match self.size {
            Some(_) => Error::bad_input("size", format_args!("{cause}; --rules free allows it")),
            None => Error::bad_input("rules", format_args!("{cause}; choose a --size")),
        })
    }

    /// A board or a transcript. One that does not fit the game `at_hand` may bring its own size, and
    /// a size that only free rules allow is taken under those.
    fn written(
        self,
        text: &str,
        at_hand: Option<&Othello>,
    ) -> Result<Result<Record, NotationError>, Error> {
        let first = match (self.size, at_hand) {
            (Some(_), _) => return Ok(records::parse_for_game(text, self.tournament()?)),
            (_, Some(&game)) => records::parse_for_game(text, game),
            _ => records::parse(text, self.rules.unwrap_or(Rules::Standard)),
        };
        let may_be_free = |Record { game, .. }: &Record| {
            at_hand.is_some_and(|it| it.rules() == Rules::Free)
                || Othello::new(Rules::Standard, game.rows(), game.columns()).is_err()
        };
        let read = first.or_else(|misfit| {
            let under = |rules| records::parse(text, rules).ok().filter(|_| self.rules.is_none());
            under(Rules::Standard).or_else(|| under(Rules::Free).filter(may_be_free)).ok_or(misfit)
        });
        let Some(at_hand) = at_hand else { return Ok(read) };
        let tournament = self.tournament()?;
        Ok(match read {
            // The fault lies in the game that the moves fit for longer.
            Err(_) if legal_moves(&tournament, text) > legal_moves(at_hand, text) => {
                records::parse_for_game(text, tournament)
            }
            read => read.map(|mut record| {
                record.heading.notes.extend(note_on_rules(&record, at_hand, text));
                record
            }),
        })
    }
}

/// How many of the squares that `text` names can be played in turn from the start of `game`.
fn legal_moves(game: &Othello, text: &str) -> usize {
    let mut replay = Replay::new(game, game.start());
    let squares = text.as_bytes().windows(2).filter_map(transcript::square);
    squares.take_while(|it| transcript::play(&mut replay, &it.to_string(), None).is_ok()).count()
}

/// What to say where free rules were chosen, and `text` is a game of the standard ones.
fn note_on_rules(record: &Record, at_hand: &Othello, text: &str) -> Option<String> {
    let is_standard = || records::parse(text, Rules::Standard).is_ok_and(|it| it.moves.len() > 1);
    let note = match (at_hand.rules(), record.game.rules()) {
        (Rules::Free, Rules::Standard) => {
            "This does not fit the free rules that were chosen, so it is read by the standard ones."
        }
        (Rules::Free, Rules::Free) if is_standard() => {
            "This is read by the free rules that were chosen. It also fits the standard ones: for a \
             tournament game, choose those and load it again."
        }
        _ => return None,
    };
    Some(note.to_owned())
}

fn rules(text: &str) -> Result<Rules, &'static str> {
    let is_named = |rules: &Rules| rules.to_string().eq_ignore_ascii_case(text);
    [Rules::Free, Rules::Standard].into_iter().find(is_named).ok_or("give free or standard")
}

/// The rows and columns in `8` or `4x6`.
fn size(text: &str) -> Result<Size, &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=8).contains(side));
    side(rows).zip(side(columns)).ok_or("give a side from 1 to 8, or rows x columns such as 4x6")
}

fn side(text: &str) -> Result<Side, &'static str> {
    match text.to_ascii_lowercase().as_str() {
        "x" | "black" | "1" => Ok(Side::X),
        "o" | "white" | "-1" => Ok(Side::O),
        _ => Err("give X or O"),
    }
}

/// Whether `text` is like `1 -1 0`. Numbered moves and numbered rows start with a number too.
fn looks_like_numbers(text: &str) -> bool {
    let is_square = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    let has_rows =
        text.contains('\n') && text.contains(|c: char| c.is_alphabetic() || !c.is_ascii());
    items(text).next().is_some_and(|word| word.parse::<f64>().is_ok())
        && !has_rows
        && !text.as_bytes().windows(2).any(is_square)
}

/// The position that numbers stand for, with `turn` to move.
fn discs(game: &Othello, text: &str, turn: Side) -> Result<Position, String> {
    let disc = |(word, number): (&str, usize)| match word.parse() {
        Ok(1) => Ok(Some(Side::X)),
        Ok(-1) => Ok(Some(Side::O)),
        Ok(0) => Ok(None),
        _ => Err(format!(
            "number {number} is '{word}', but a square is 1 for X, -1 for O or 0 for empty"
        )),
    };
    let discs: Vec<_> = items(text).zip(1..).map(disc).collect::<Result<_, _>>()?;
    let (count, rows, columns) = (discs.len(), game.rows(), game.columns());
    game.position(discs, turn).ok_or_else(|| {
        let squares = rows * columns;
        format!(
            "there are {count} numbers, but a {rows}x{columns} board has {squares} squares; choose \
             another --size"
        )
    })
}

fn position(given: &Given<'_, Othello>) -> Result<Record, Error> {
    let (choice, turn) = (Choice::new(given.options)?, given.options.parsed("turn", side)?);
    let text = given.text;
    // Numbers may all be left out.
    let is_blank = text.is_none()
        && !(given.has_moves || given.has_file)
        && choice.rules.map_or(choice.size.is_none(), |rules| rules == Rules::Free);
    if is_blank || text.is_some_and(|text| looks_like_numbers(text.trim())) {
        let at_hand = given.at_hand.copied().filter(|game| game.rules() == Rules::Free);
        let game = at_hand.map_or_else(|| choice.game_or(Rules::Free, NUMBERS_SIZE), Ok)?;
        let start = discs(&game, text.unwrap_or_default(), turn.unwrap_or(Side::X));
        let mut record = Record::new(game, start.map_err(|why| Error::bad_input("position", why))?);
        let advice = "this is the empty 3x4 board under free rules; --size 8 gives the usual game";
        record.heading.notes.extend((is_blank && choice.size.is_none()).then(|| advice.into()));
        return Ok(record);
    }
    let mut record = match text {
        Some(text) => {
            choice.written(text, given.at_hand)?.map_err(|why| Error::bad_input("position", why))?
        }
        None => choice.tournament().map(|game| Record::new(game, game.start()))?,
    };
    if turn.is_some() && !record.heading.is_turn_guessed && !given.has_file {
        let cause = "it goes with numbers or a bare board in rows; this says whose turn it is";
        return Err(Error::bad_input("turn", cause));
    } else if record.heading.is_turn_guessed && given.at_hand.is_some() {
        // The page has no option to advise.
        let side = record.start.to_move();
        record.heading.notes = vec![format!(
            "The board names no side to move. By its discs, that is taken to be {side}."
        )];
    }
    Ok(records::with_turn(record, turn))
}

pub(super) struct OthelloParser;

impl Parser<Othello> for OthelloParser {
    fn position(&self, given: &Given<'_, Othello>) -> Option<Result<Record, Error>> {
        Some(position(given))
    }

    fn files_hold_start(&self) -> bool {
        true
    }

    fn file(
        &self,
        (game, _): (Arc<Othello>, Position),
        _: &str,
        options: &Options,
        mut source: Source<'static>,
    ) -> Records<'static, Othello> {
        let turn = options.text("turn").and_then(|text| side(text).ok());
        source.turn = turn.map(|side| usize::from(side == Side::O));
        records::read(game, options.has("size"), source)
    }

    fn style(&self, game: &Othello, start: &Position) -> Style {
        records::style(game, start)
    }
}
