//! What the readers ask of a game.

use std::io::Read;

use bestmove_solver_core::NotationError;

use super::entry::{Entry, Heading};
use super::sgf;
use super::source::Source;
use crate::text::Line;

/// What a line of no other format holds.
pub(crate) enum Plain<T> {
    Record(T),
    /// Words, with no move and no position among them.
    Prose,
    /// Something that goes with a record, such as the frame of a board.
    #[cfg(feature = "othello")]
    Trimming,
}

/// How one game is written in files.
pub(crate) trait Dialect {
    /// A start and moves that were checked by playing them.
    type Record;

    /// How many moves `word` looks like, be they legal or not.
    fn count_moves(&self, word: &str) -> usize;

    /// Whether `text` has no moves and no position in it, not even damaged ones.
    fn is_prose(&self, text: &str) -> bool;

    fn is_position(&self, text: &str) -> bool;

    /// Whether `text` is one move, in a game whose files have a move to a line. Where a line of
    /// one move is a record, nothing waits for the next line.
    fn is_lone_move(&self, _text: &str) -> bool {
        false
    }

    /// Plays through a game of PGN, SGF or CSV.
    fn game(&self, entry: &Entry) -> Result<Self::Record, NotationError>;

    /// Reads the content of a plain line, and any lines of `source` that belong to it.
    fn line(
        &mut self,
        text: &str,
        is_in_title: bool,
        source: &mut Source<impl Read>,
    ) -> Result<Plain<Self::Record>, NotationError>;

    /// Reads a game from its opening bracket. Where servers have no GGF, such a game is SGF.
    fn ggf(
        &self,
        line: Line,
        source: &mut Source<impl Read>,
    ) -> Result<(Self::Record, Heading), NotationError> {
        let entry = sgf::read(line, source)?;
        Ok((self.game(&entry)?, entry.heading))
    }
}
