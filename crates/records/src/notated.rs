//! The records of a game of which only the notation is known.

use std::io::Read;
use std::sync::Arc;

use bestmove_solver_core::{Notation, NotationError};

use super::cursor::Cursor;
use super::dialect::{Dialect, Plain};
use super::draft::Draft;
use super::format::Reading;
use super::movetext::main_line;
use super::record::{Record, Records};
use super::source::Source;
use super::tags::key;

/// The records of `bytes`, in the dialect [`Notated`].
pub fn read<'a, G: Notation + Send + 'a>(
    game: G,
    start: G::State,
    name: &str,
    bytes: impl Read + Send + 'a,
    reading: Reading,
) -> Records<'a, G> {
    Source { reading, ..Source::new(bytes) }.records(Notated::new(Arc::new(game), start, name))
}

/// Whether `text` has a word in it, does not start with a move, and has no two moves in a row.
pub fn is_prose(text: &str, dialect: &impl Dialect) -> bool {
    let words = || text.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty());
    // Dates and years are no moves, but a title may well have a small number.
    let is_move =
        |word: &str| dialect.count_moves(word) > 0 && !word.parse::<u16>().is_ok_and(|it| it > 999);
    let moves: Vec<_> = words().map(is_move).collect();
    let has_word = words().any(|word| word.chars().filter(|c| c.is_alphabetic()).count() > 2);
    let is_rule = !text.contains(char::is_alphanumeric) && !text.contains('/');
    (has_word || is_rule)
        && moves.first() != Some(&true)
        && !moves.windows(2).any(|pair| pair == [true, true])
        && !dialect.is_position(text)
}

/// The dialect of a game of which only the notation is known. White starts in PGN and CSV, and
/// Black in SGF.
#[derive(Debug)]
pub struct Notated<G: Notation> {
    game: Arc<G>,
    start: G::State,
    name: String,
}

impl<G: Notation> Notated<G> {
    /// A game that gives no position begins at `start`. A tag that names a game must give `name`.
    pub fn new(game: Arc<G>, start: G::State, name: &str) -> Self {
        Self { game, start, name: key(name) }
    }

    fn record(&self, start: G::State, moves: Vec<G::Move>) -> Record<G> {
        Record::new(self.game.clone(), start).with_moves(moves)
    }
}

impl<G: Notation> Dialect for Notated<G> {
    type Game = G;

    /// The moves of most games have a digit in them, and no long words.
    fn count_moves(&self, word: &str) -> usize {
        let is_short = word.len() < 9 && word.chars().filter(|c| c.is_alphabetic()).count() < 4;
        let has_digit = is_short && word.contains(|c: char| c.is_ascii_digit());
        usize::from(has_digit || self.game.parse_move(&self.start, word).is_ok())
    }

    fn is_prose(&self, text: &str) -> bool {
        is_prose(text, self)
    }

    fn is_position(&self, text: &str) -> bool {
        self.game.parse_position(text).is_ok()
    }

    fn game(&self, entry: &Draft) -> Result<Record<G>, NotationError> {
        let strange =
            entry.kinds.iter().filter(|tag| tag.key() != self.name && tag.gist() != self.name);
        if let Some(tag) = strange.chain(&entry.sizes).chain(&entry.stones).next() {
            return Err(tag.not_understood());
        } else if entry.position.is_none() {
            entry.check_turn(entry.heading.first)?;
        }
        let start = entry.start(|text| self.game.parse_position(text))?;
        let start = start.unwrap_or_else(|| self.start.clone());
        let moves = self.game.parse_line(&start, &entry.moves)?;
        Ok(self.record(start, moves))
    }

    fn line(
        &mut self,
        text: &str,
        _: bool,
        _: &mut Cursor<'_>,
    ) -> Result<Plain<Record<G>>, NotationError> {
        let as_position = match self.game.parse_position(text) {
            Ok(position) => return Ok(Plain::Record(self.record(position, Vec::new()))),
            Err(cause) => cause,
        };
        let (start, words) = (self.start.clone(), main_line(text));
        let starts_with_move =
            words.first().is_some_and(|word| self.game.parse_move(&start, word).is_ok());
        match self.game.parse_line(&start, &words.join(" ")) {
            Ok(moves) if !moves.is_empty() => Ok(Plain::Record(self.record(start, moves))),
            _ if self.is_prose(text) => Ok(Plain::Prose),
            Err(cause) if starts_with_move => Err(cause),
            _ => Err(as_position),
        }
    }
}
