//! Reads positions and games: OBF, transcripts, PGN, SGF, GGF, CSV, WTHOR and boards drawn in rows.
//!
//! The formats are told apart by their content, and those that are text may be mixed.
//!
//! ```
//! use bestmove_games::othello::Rules;
//! use bestmove_games::othello::records::{Place, Reader};
//!
//! let file = "Club night\n1. F5 d6 2. C3\n-----OX--XO----- X; b1:-10;\n";
//! let records: Vec<_> = Reader::new(file.as_bytes(), Rules::Standard).collect::<Result<_, _>>()?;
//! assert_eq!((records[0].place, records[0].moves.len()), (Place::Line(2), 3));
//! assert_eq!(records[1].expected.as_ref().map(|it| it.score), Some(-10));
//! # Ok::<(), bestmove_games::othello::records::ReadError>(())
//! ```

mod dialect;
mod grid;
mod obf;
mod rows;
mod style;
mod tagged;
#[cfg(test)]
mod tests;
mod wthor;
mod wthor_names;

use std::io::{self, BufReader, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::{fmt, iter};

use bestmove_records::text::Encoding;
use bestmove_records::{Format, Records, Source};
pub use bestmove_records::{Place, ReadError};
use bestmove_solver_core::NotationError;
use dialect::OthelloDialect;
pub(super) use style::style;
use wthor::Wthor;
use wthor_names::Lists;

use super::{Move, Othello, Position, Rules, Side};

/// A game of Othello from a file.
pub type Record = bestmove_records::Record<Othello>;
/// A file's scores for one position of a record.
pub type Expected = bestmove_records::Expected<Position, Move>;

/// What the caller has settled of the game that a record is of.
#[derive(Clone, Copy, Debug)]
struct Variant {
    /// The game for a record that does not show its board's size.
    game: Othello,
    is_size_fixed: bool,
}

impl Variant {
    fn of_size(&self, (rows, columns): (usize, usize)) -> Result<Othello, NotationError> {
        let (own_rows, own_columns) = (self.game.rows(), self.game.columns());
        if (rows, columns) == (own_rows, own_columns) {
            Ok(self.game)
        } else if self.is_size_fixed {
            Err(NotationError::new(format_args!(
                "the position is {rows}x{columns}, but the board is {own_rows}x{own_columns}"
            )))
        } else {
            Othello::new(self.game.rules(), rows, columns).map_err(NotationError::new)
        }
    }
}

/// The records of `source`. Unless the size is fixed, a board has the size that it shows.
pub fn read(
    mut game: Arc<Othello>,
    is_size_fixed: bool,
    source: Source<'_>,
) -> Records<'_, Othello> {
    let variant = Variant { game: *game, is_size_fixed };
    let turn = source.turn.map(|side| if side == 0 { Side::X } else { Side::O });
    let usual = game.clone();
    let records = iter::once_with(move || {
        open(source, usual, variant).unwrap_or_else(|error| Box::new(iter::once(Err(error.into()))))
    });
    Box::new(records.flatten().map(move |record| {
        let mut record = with_turn(record?, turn);
        // Sharing one game shows at a glance that one solver serves both records.
        if (record.game.rows(), record.game.columns()) == (game.rows(), game.columns()) {
            record.game = game.clone();
        } else {
            game = record.game.clone();
        }
        Ok(record)
    }))
}

fn open(
    mut source: Source<'_>,
    usual: Arc<Othello>,
    variant: Variant,
) -> io::Result<Records<'_, Othello>> {
    // A WTHOR header starts with a century such as 20, which is a control character, or with no date.
    let is_binary = matches!(source.peek()?[..], [0, 0, ..] | [1..=8 | 14..=26, ..]);
    if !source.reading.format.map_or(is_binary, |format| format == Format::Wthor) {
        return Ok(source.records(OthelloDialect::new(usual, variant)));
    }
    let names = Lists::beside(&source)?;
    let mut wthor = Wthor::new(BufReader::new(source.bytes), variant, names);
    Ok(Box::new(iter::from_fn(move || wthor.read().transpose())))
}

/// The same record with `turn` to move, if its board names no side.
pub fn with_turn(mut record: Record, turn: Option<Side>) -> Record {
    if let Some(side) = turn.filter(|_| record.heading.is_turn_guessed) {
        let discs = record.game.squares().map(|square| record.start.disc(square));
        record.start = record.game.position(discs, side).unwrap_or(record.start);
        record.heading.is_turn_guessed = false;
        record.heading.notes.retain(|note| !note.starts_with(rows::NO_TURN));
    }
    record
}

/// The first position with no more than so many empty squares, if the moves go so far.
pub fn at_empties(record: &Record, empties: u32) -> Option<Position> {
    record.positions().find(|position| record.game.empties(position) <= empties)
}

/// The records of a file, read one at a time in memory that does not grow with it.
pub struct Reader<'a> {
    variant: Variant,
    /// Until the first record is asked for.
    source: Option<Source<'a>>,
    records: Records<'a, Othello>,
}

impl<'a> Reader<'a> {
    /// Reads under `rules`. A board has the size that it shows, and a transcript is of 8x8.
    pub fn new(bytes: impl Read + Send + 'a, rules: Rules) -> Self {
        let game = Othello::new(rules, 8, 8).expect("all rules allow 8x8");
        Self { variant: Variant { game, is_size_fixed: false }, ..Self::for_game(bytes, game) }
    }

    /// Reads records of `game`, and refuses boards of another size.
    pub fn for_game(bytes: impl Read + Send + 'a, game: Othello) -> Self {
        let variant = Variant { game, is_size_fixed: true };
        Self { variant, source: Some(Source::new(bytes)), records: Box::new(iter::empty()) }
    }

    /// Reads text that has no byte order mark in this encoding, and not as UTF-8.
    #[must_use]
    pub fn encoding(self, encoding: Encoding) -> Self {
        self.with(|source| source.reading.encoding = encoding)
    }

    /// Reads every record in this format, whatever it looks like.
    #[must_use]
    pub fn format(self, format: impl Into<Option<Format>>) -> Self {
        self.with(|source| source.reading.format = format.into())
    }

    /// Takes the names for games of WTHOR from any `WTHOR.JOU` and `WTHOR.TRN` in `folder`.
    #[must_use]
    pub fn names_in(self, folder: impl Into<PathBuf>) -> Self {
        self.with(|source| source.folder = Some(folder.into()))
    }

    fn with(mut self, change: impl FnOnce(&mut Source<'a>)) -> Self {
        self.source.as_mut().map(change);
        self
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        if let Some(source) = self.source.take() {
            self.records = read(Arc::new(self.variant.game), self.variant.is_size_fixed, source);
        }
        self.records.next()
    }
}

impl fmt::Debug for Reader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").field("variant", &self.variant).finish_non_exhaustive()
    }
}

/// The one position or game in a pasted text, read as [`Reader::new`] would. Here the moves of a
/// transcript may also run over several lines.
pub fn parse(text: &str, rules: Rules) -> Result<Record, NotationError> {
    pasted(text, |text| Reader::new(text, rules))
}

/// As [`parse`], read as [`Reader::for_game`] would.
pub fn parse_for_game(text: &str, game: Othello) -> Result<Record, NotationError> {
    pasted(text, |text| Reader::for_game(text, game))
}

fn pasted<'a>(
    text: &'a str,
    reader: impl Fn(&'a [u8]) -> Reader<'a>,
) -> Result<Record, NotationError> {
    let explain = |error| match error {
        ReadError::Record { cause, .. } if text.trim().lines().count() == 1 => cause,
        error => NotationError::new(error),
    };
    let reader = |bytes| reader(bytes).with(|source| source.is_complete = true);
    let mut records = reader(text.as_bytes());
    let first = records.next().transpose().map_err(explain)?.ok_or_else(|| {
        NotationError::new("there is no board in it, and no moves such as f5 d6 c3")
    })?;
    let Some(second) = records.next() else { return Ok(first) };
    let several = || NotationError::new("it holds several positions or games; give one");
    let mut joined = reader(text.as_bytes()).format(Format::Pgn);
    match (joined.next(), joined.next(), second) {
        (Some(Ok(whole)), None, _) if whole.moves.len() > first.moves.len() => Ok(whole),
        (.., Ok(_)) => Err(several()),
        (Some(Err(ReadError::Record { cause, .. })), ..) if !first.moves.is_empty() => Err(cause),
        (.., Err(error)) => Err(explain(error)),
    }
}
