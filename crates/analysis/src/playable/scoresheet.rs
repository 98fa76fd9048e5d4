//! Games as files give them.

use std::fmt;
use std::io::Read;
use std::sync::Arc;

use bestmove_games::othello::records::Place;
use bestmove_games::text::{self, Encoding};
use bestmove_solver_core::{Game, Score};

use super::Playable;
use super::record::{Reading, position_or_moves};

/// A file's bytes, and what the user said of them.
#[non_exhaustive]
pub struct Source {
    /// The bytes.
    pub bytes: Box<dyn Read + Send>,
    /// The encoding of text that has no byte order mark.
    pub encoding: Encoding,
    /// The side to move on a board that names none.
    pub turn: Option<usize>,
}

impl Source {
    /// Bytes of which nothing more is known.
    pub fn new(bytes: impl Read + Send + 'static) -> Self {
        Self { bytes: Box::new(bytes), encoding: Encoding::default(), turn: None }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("encoding", &self.encoding).finish_non_exhaustive()
    }
}

/// A game or a position from a file, whose moves are all legal.
#[derive(Debug)]
pub struct Scoresheet<G: Game> {
    pub(crate) place: Place,
    pub(crate) game: Arc<G>,
    pub(crate) start: G::State,
    pub(crate) moves: Vec<G::Move>,
    pub(crate) players: Option<[String; 2]>,
    pub(crate) expected: Option<Claim<G::State, G::Move>>,
    /// What the reader had to assume.
    pub(crate) notes: Vec<String>,
}

/// A file's scores for one position, and for some of its moves.
#[derive(Debug)]
pub(crate) struct Claim<S, M> {
    pub(crate) position: S,
    pub(crate) score: Score,
    pub(crate) move_scores: Vec<(M, Score)>,
}

impl<G: Game> Scoresheet<G> {
    /// A position with no moves after it, as if on the first line of a file.
    pub fn new(game: Arc<G>, start: G::State) -> Self {
        let (moves, notes) = (Vec::new(), Vec::new());
        Self { place: Place::Line(1), game, start, moves, players: None, expected: None, notes }
    }
}

/// Why a file gave no game.
#[derive(Debug)]
pub enum Fault {
    /// The text here is wrong. Unless that is the header, reading goes on after it.
    At(Place, String),
    /// The source failed, and nothing follows.
    Io(std::io::Error),
}

pub(crate) type Scoresheets<G> = Box<dyn Iterator<Item = Result<Scoresheet<G>, Fault>> + Send>;

/// Each line is a position, or the moves of a game from the start.
pub(super) fn by_lines<G: Playable>(game: Arc<G>, source: Source) -> Scoresheets<G> {
    Box::new(text::lines(source.bytes, source.encoding).filter_map(move |line| {
        let line = match line {
            Ok(line) => line,
            Err(error) => {
                let fault = |(line, cause): (_, &str)| Fault::At(Place::Line(line), cause.into());
                return Some(Err(error.into_parts().map_or_else(Fault::Io, fault)));
            }
        };
        // A game's own notation may hold what would start a comment.
        let (whole, start) = (line.text.trim(), game.start());
        let reading = match text::uncommented(whole).trim() {
            "" => Ok(Reading::Position(
                game.parse_position(whole).ok().filter(|_| !whole.is_empty())?,
            )),
            text => position_or_moves(&*game, &start, whole)
                .or_else(|_| position_or_moves(&*game, &start, text)),
        };
        let place = Place::Line(line.number);
        let sheet = |start| Scoresheet { place, ..Scoresheet::new(game.clone(), start) };
        Some(match reading {
            Ok(Reading::Position(position)) => Ok(sheet(position)),
            Ok(Reading::Moves(moves)) => Ok(Scoresheet { moves, ..sheet(start) }),
            Err(cause) => Err(Fault::At(place, cause.to_string())),
        })
    }))
}
