//! The records of a game of which only the notation is known.

use std::io::Read;

use bestmove_solver_core::{Notation, NotationError, Outcome};

use super::dialect::{Dialect, Plain};
use super::ending::Colour;
use super::entry::Entry;
use super::error::{Place, ReadError};
use super::format::Reading;
use super::movetext::main_line;
use super::source::Source;
use super::tags::key;
use super::walk::Walk;

/// A game from a file. A lone position is a game with no moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<State, Move> {
    /// Where it starts.
    pub place: Place,
    /// The position before the first move.
    pub start: State,
    /// The moves, all legal.
    pub moves: Vec<Move>,
    /// The names of the player who starts a game, and of the other.
    pub players: Option<[String; 2]>,
    /// The name of the game, or of its opening.
    pub name: Option<String>,
    /// Where it was played.
    pub event: Option<String>,
    /// The result that the file gives, for the player who starts a game. It is not checked.
    pub outcome: Option<Outcome>,
    /// What the user should be told, such as that a name could not be decoded.
    pub notes: Vec<String>,
}

/// The records of `source`, read one at a time in memory that does not grow with it. A tag that
/// names a game must give this `name`. White starts in PGN and CSV, and Black in SGF. A game that
/// gives no first position begins at `start`.
pub fn read<G: Notation, R: Read>(
    game: G,
    start: G::State,
    name: &str,
    source: R,
    reading: Reading,
) -> impl Iterator<Item = Result<Record<G::State, G::Move>, ReadError>> + use<G, R> {
    read_in(Notated { game, start, name: key(name) }, None, source, reading)
}

/// As [`read`], for a game in which the `first` colour starts.
pub(crate) fn read_in<State, Move, D: Dialect<Record = (State, Vec<Move>)>, R: Read>(
    dialect: D,
    first: Option<Colour>,
    source: R,
    reading: Reading,
) -> impl Iterator<Item = Result<Record<State, Move>, ReadError>> + use<State, Move, D, R> {
    Walk::new(source, reading, dialect).map(move |found| {
        let (place, (start, moves), mut heading) = found?;
        let first = first.unwrap_or(heading.first);
        let (players, outcome) = (heading.take_players(first), heading.outcome(first));
        let (name, event, notes) = (heading.name, heading.event, heading.notes);
        Ok(Record { place, start, moves, players, name, event, outcome, notes })
    })
}

/// Whether `text` has a word in it, does not start with a move, and has no two moves in a row.
pub(crate) fn is_prose(text: &str, dialect: &impl Dialect) -> bool {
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

struct Notated<G: Notation> {
    game: G,
    start: G::State,
    name: String,
}

impl<G: Notation> Dialect for Notated<G> {
    type Record = (G::State, Vec<G::Move>);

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

    fn game(&self, entry: &Entry) -> Result<Self::Record, NotationError> {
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
        Ok((start, moves))
    }

    fn line(
        &mut self,
        text: &str,
        _: bool,
        _: &mut Source<impl Read>,
    ) -> Result<Plain<Self::Record>, NotationError> {
        let as_position = match self.game.parse_position(text) {
            Ok(position) => return Ok(Plain::Record((position, Vec::new()))),
            Err(cause) => cause,
        };
        let (start, words) = (self.start.clone(), main_line(text));
        let starts_with_move =
            words.first().is_some_and(|word| self.game.parse_move(&start, word).is_ok());
        match self.game.parse_line(&start, &words.join(" ")) {
            Ok(moves) if !moves.is_empty() => Ok(Plain::Record((start, moves))),
            _ if self.is_prose(text) => Ok(Plain::Prose),
            Err(cause) if starts_with_move => Err(cause),
            _ => Err(as_position),
        }
    }
}
