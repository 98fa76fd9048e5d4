//! Games as files give them.

use std::fmt;
use std::io::Read;
use std::path::PathBuf;
use std::sync::Arc;

use bestmove_games::records::{Place, ReadError, Reading, Record};
use bestmove_solver_core::{Game, Outcome, Score};

use super::Playable;

/// A file's bytes, and what the user said of them.
#[non_exhaustive]
pub struct Source {
    /// The bytes.
    pub bytes: Box<dyn Read + Send>,
    /// Their format and encoding.
    pub reading: Reading,
    /// The folder of the file, where others may belong to it.
    pub folder: Option<PathBuf>,
    /// The side to move on a board that names none.
    pub turn: Option<usize>,
}

impl Source {
    /// Bytes of which nothing more is known.
    pub fn new(bytes: impl Read + Send + 'static) -> Self {
        Self { bytes: Box::new(bytes), reading: Reading::default(), folder: None, turn: None }
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("reading", &self.reading).finish_non_exhaustive()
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
    pub(crate) name: Option<String>,
    pub(crate) event: Option<String>,
    pub(crate) outcome: Option<Outcome>,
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
        Self {
            place: Place::Line(1),
            game,
            start,
            moves,
            players: None,
            name: None,
            event: None,
            outcome: None,
            expected: None,
            notes,
        }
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

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Record { place, cause, .. } => Self::At(place, cause.to_string()),
            ReadError::Io(error) => Self::Io(error),
            other => Self::Io(std::io::Error::other(other)),
        }
    }
}

pub(crate) fn scoresheets<G: Playable>(
    game: Arc<G>,
    records: impl Iterator<Item = Result<Record<G::State, G::Move>, ReadError>> + Send + 'static,
) -> Scoresheets<G> {
    Box::new(records.map(move |record| {
        let Record { place, start, moves, players, name, event, outcome, notes, .. } = record?;
        Ok(Scoresheet {
            place,
            game: game.clone(),
            start,
            moves,
            players,
            name,
            event,
            outcome,
            expected: None,
            notes,
        })
    }))
}
