//! A game as text.

use bestmove_solver_core::{Notation, NotationError};
use serde::{Deserialize, Serialize};

use super::Options;
use crate::error::Error;
use crate::words::items;

/// The rules, a position and the moves from there, before any of them is checked.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[non_exhaustive]
pub struct Record {
    /// The game's name.
    pub game: String,
    /// Its rules.
    #[serde(default)]
    pub options: Options,
    /// Where the moves begin, if not at the start.
    pub position: Option<String>,
    /// The moves.
    #[serde(default)]
    pub moves: Vec<String>,
    /// What the reader of a pasted text had to assume.
    #[serde(skip_deserializing, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl Record {
    /// The start of the game of this name, under its usual rules.
    pub fn new(game: &str) -> Self {
        Self { game: game.to_owned(), ..Self::default() }
    }

    /// This position, with no moves after it.
    pub fn with_position(self, text: &str) -> Self {
        Self { position: Some(text.to_owned()), moves: Vec::new(), ..self }
    }

    /// These moves in place of its own. They may be numbered: `1. b2 2. a1`.
    pub fn with_moves(self, text: &str) -> Self {
        Self { moves: unnumbered(text).map(str::to_owned).collect(), ..self }
    }
}

fn unnumbered(text: &str) -> impl Iterator<Item = &str> {
    items(text).filter(|word| word.strip_suffix('.').is_none_or(|it| it.parse::<u32>().is_err()))
}

/// What a text that came with no label turns out to be.
enum Reading {
    Position,
    Moves,
}

/// Reads `text` as a position, or else as moves from `start`.
fn position_or_moves<G: Notation>(
    game: &G,
    start: &G::State,
    text: &str,
) -> Result<Reading, NotationError> {
    let words: Vec<_> = unnumbered(text).collect();
    game.parse_position(text).map(|_| Reading::Position).or_else(|as_position| {
        game.parse_line(start, &words.join(" ")).map(|_| Reading::Moves).map_err(|as_moves| {
            if words.first().is_some_and(|first| game.parse_move(start, first).is_ok()) {
                return as_moves;
            }
            NotationError::new(format_args!(
                "this is neither a position ({as_position}) nor a list of moves ({as_moves})"
            ))
        })
    })
}

/// Pasted moves begin at the start, or in a game that has none, at the current record's position.
pub(crate) fn paste<G: Notation>(
    game: &G,
    has_start: bool,
    current: Record,
    text: &str,
) -> Result<Record, Error> {
    let position = current.position.clone().filter(|_| !has_start);
    let start = position.as_deref().and_then(|text| game.parse_position(text).ok());
    match position_or_moves(game, &start.unwrap_or_else(|| game.start()), text) {
        Ok(Reading::Position) => Ok(current.with_position(text)),
        Ok(Reading::Moves) => Ok(Record { position, ..current }.with_moves(text)),
        Err(cause) => Err(Error::bad_input("text", cause)),
    }
}
