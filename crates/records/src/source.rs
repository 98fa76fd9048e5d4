//! A file's bytes, and what the user said of them.

use std::fmt;
use std::io::Read;
use std::path::PathBuf;

use crate::dialect::Dialect;
use crate::format::Reading;
use crate::record::Records;
use crate::walk::Walk;

/// A file's bytes, and what the user said of them.
#[non_exhaustive]
pub struct Source<'a> {
    /// The bytes.
    pub bytes: Box<dyn Read + Send + 'a>,
    /// Their format and encoding.
    pub reading: Reading,
    /// The folder of the file, where others may belong to it.
    pub folder: Option<PathBuf>,
    /// The side to move on a board that names none: 0 for the player who starts a game.
    pub turn: Option<usize>,
}

impl<'a> Source<'a> {
    /// Bytes of which nothing more is known.
    pub fn new(bytes: impl Read + Send + 'a) -> Self {
        Self { bytes: Box::new(bytes), reading: Reading::default(), folder: None, turn: None }
    }

    /// Its records, as `dialect` reads them.
    pub fn records<D: Dialect + Send + 'a>(self, dialect: D) -> Records<'a, D::Game> {
        Box::new(Walk::new(self, dialect))
    }
}

impl fmt::Debug for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("reading", &self.reading).finish_non_exhaustive()
    }
}
