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
mod ggf;
mod ggf_time;
mod looks;
mod obf;
mod record;
mod rows;
mod tagged;
#[cfg(test)]
mod tests;
mod wthor;
mod wthor_names;

use std::io::{self, BufReader, Chain, Cursor, Read};
use std::path::PathBuf;

use bestmove_solver_core::NotationError;
use dialect::OthelloDialect;
pub use record::{Expected, Record};
use wthor::Wthor;
use wthor_names::Names;

use super::{Othello, Rules};
use crate::records::{Format, Reading, Walk, is_wthor};
pub use crate::records::{Place, ReadError};
use crate::text::{Encoding, uncommented};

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

/// A source, with the bytes that showed its format put back.
type Source<R> = Chain<Cursor<Vec<u8>>, R>;

#[derive(Debug)]
enum Stage<R> {
    Unopened(Option<R>),
    Text(Box<Walk<Source<R>, OthelloDialect>>),
    Wthor(Box<Wthor<BufReader<Source<R>>>>),
}

/// The records of a file, read one at a time in memory that does not grow with it.
///
/// Text may have any line ending, a title, blank lines and comments. A line or a record of more
/// than 65,536 bytes is refused.
#[derive(Debug)]
pub struct Reader<R> {
    stage: Stage<R>,
    reading: Reading,
    folder: Option<PathBuf>,
    variant: Variant,
}

impl<R: Read> Reader<R> {
    /// Reads under `rules`. A board has the size that it shows, and a transcript is of 8x8.
    pub fn new(source: R, rules: Rules) -> Self {
        let game = Othello::new(rules, 8, 8).expect("all rules allow 8x8");
        Self { variant: Variant { game, is_size_fixed: false }, ..Self::for_game(source, game) }
    }

    /// Reads records of `game`, and refuses boards of another size.
    pub fn for_game(source: R, game: Othello) -> Self {
        let (stage, variant) =
            (Stage::Unopened(Some(source)), Variant { game, is_size_fixed: true });
        Self { stage, reading: Reading::default(), folder: None, variant }
    }

    /// Reads text that has no byte order mark in this encoding, and not as UTF-8.
    #[must_use]
    pub fn encoding(mut self, encoding: Encoding) -> Self {
        self.reading.encoding = encoding;
        self
    }

    /// Reads every record in this format, whatever it looks like.
    #[must_use]
    pub fn format(mut self, format: impl Into<Option<Format>>) -> Self {
        self.reading.format = format.into();
        self
    }

    /// Takes the names for games of WTHOR from any `WTHOR.JOU` and `WTHOR.TRN` in `folder`.
    #[must_use]
    pub fn names_in(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    fn open(&self, mut source: R) -> io::Result<Stage<R>> {
        let mut start = Vec::new();
        source.by_ref().take(2).read_to_end(&mut start)?;
        let is_binary = is_wthor(&start, self.reading.format);
        let source = Cursor::new(start).chain(source);
        if !is_binary {
            let dialect = OthelloDialect::new(self.variant);
            return Ok(Stage::Text(Box::new(Walk::new(source, self.reading, dialect))));
        }
        let names = self.folder.as_ref().map(|it| Names::in_folder(it, self.reading.encoding));
        let names = names.transpose()?.unwrap_or_default();
        Ok(Stage::Wthor(Box::new(Wthor::new(BufReader::new(source), self.variant, names))))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        match &mut self.stage {
            Stage::Text(walk) => {
                Some(walk.next()?.map(|(place, record, heading)| record.filed(place, heading)))
            }
            Stage::Wthor(wthor) => wthor.read().transpose(),
            Stage::Unopened(source) => {
                let source = source.take()?;
                match self.open(source) {
                    Ok(stage) => self.stage = stage,
                    Err(error) => return Some(Err(error.into())),
                }
                self.next()
            }
        }
    }
}

impl Record {
    /// The one position or game in a pasted text, read as [`Reader::new`] would. Here the moves
    /// of a transcript may also run over several lines.
    pub fn parse(text: &str, rules: Rules) -> Result<Self, NotationError> {
        pasted(text, |text| Reader::new(text, rules))
    }

    /// As [`parse`](Self::parse), read as [`Reader::for_game`] would.
    pub fn parse_for_game(text: &str, game: Othello) -> Result<Self, NotationError> {
        pasted(text, |text| Reader::for_game(text, game))
    }
}

fn pasted(text: &str, reader: impl Fn(&[u8]) -> Reader<&[u8]>) -> Result<Record, NotationError> {
    let explain = |error| match error {
        ReadError::Record { cause, .. } if text.trim().lines().count() == 1 => cause,
        error => NotationError::new(error),
    };
    let mut records = reader(text.as_bytes());
    let first = records.next().transpose().map_err(explain)?.ok_or_else(|| {
        NotationError::new("there is no board in it, and no moves such as f5 d6 c3")
    })?;
    let Some(second) = records.next() else { return Ok(first) };
    let several = || NotationError::new("it holds several positions or games; give one");
    let Place::Line(line) = first.place else { return Err(several()) };
    let lines: Vec<_> = text.lines().skip(line - 1).map(uncommented).collect();
    let joined = lines.join(" ");
    let mut records = reader(joined.as_bytes());
    match (records.next(), records.next(), second) {
        (Some(Ok(whole)), None, _) => Ok(Record { place: first.place, ..whole }),
        (.., Ok(_)) => Err(several()),
        (Some(Err(ReadError::Record { cause, .. })), ..) if looks::like_transcript(&joined) => {
            Err(cause)
        }
        (.., Err(error)) => Err(explain(error)),
    }
}
