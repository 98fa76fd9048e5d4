//! What the readers ask of a game.

use bestmove_solver_core::{Game, NotationError};

pub use crate::cursor::{Cursor, content};
pub use crate::draft::{Draft, Names};
pub use crate::ending::{Colour, Verdict, is_ending, is_farewell};
pub use crate::error::{excerpt, too_long};
pub use crate::format::tree_opening;
pub use crate::movetext::main_line;
pub use crate::notated::is_prose;
use crate::record::Record;
use crate::sgf;
pub use crate::sgf::short_name;
pub use crate::tags::{Tag, key};
use crate::text::Line;

/// What a line of no other format holds.
#[derive(Debug)]
pub enum Plain<T> {
    /// A game or a position.
    Record(T),
    /// Words, with no move and no position among them.
    Prose,
    /// Something that goes with a record, such as the frame of a board.
    Trimming,
}

/// How one game is written in files.
pub trait Dialect {
    /// The game.
    type Game: Game;

    /// The colour of the player who starts, in a game that has colours of its own.
    const FIRST: Option<Colour> = None;

    /// How many moves `word` looks like, be they legal or not.
    fn count_moves(&self, word: &str) -> usize;

    /// Whether `text` has no moves and no position in it, not even damaged ones.
    fn is_prose(&self, text: &str) -> bool;

    /// Whether `text` is a position.
    fn is_position(&self, text: &str) -> bool;

    /// Whether `text` is one move, in a game whose files have a move to a line. Where a line of
    /// one move is a record, nothing waits for the next line.
    fn is_lone_move(&self, _text: &str) -> bool {
        false
    }

    /// Plays through a game of PGN, SGF or CSV.
    fn game(&self, entry: &Draft) -> Result<Record<Self::Game>, NotationError>;

    /// Reads the content of a plain line, and any lines of `source` that belong to it.
    fn line(
        &mut self,
        text: &str,
        is_in_title: bool,
        source: &mut Cursor<'_>,
    ) -> Result<Plain<Record<Self::Game>>, NotationError>;

    /// Reads a game from its opening bracket. Where servers have no GGF, such a game is SGF.
    fn ggf(
        &self,
        line: Line,
        source: &mut Cursor<'_>,
    ) -> Result<(Record<Self::Game>, Names), NotationError> {
        let entry = sgf::read(line, source)?;
        Ok((self.game(&entry)?, entry.heading))
    }
}

/// A dialect without its types, so that the readers are compiled once.
pub(crate) trait Looks {
    fn count_moves(&self, word: &str) -> usize;
    fn is_prose(&self, text: &str) -> bool;
    fn is_position(&self, text: &str) -> bool;
    fn is_lone_move(&self, text: &str) -> bool;
    fn is_game(&self, draft: &Draft) -> bool;
}

impl<D: Dialect> Looks for D {
    fn count_moves(&self, word: &str) -> usize {
        Dialect::count_moves(self, word)
    }

    fn is_prose(&self, text: &str) -> bool {
        Dialect::is_prose(self, text)
    }

    fn is_position(&self, text: &str) -> bool {
        Dialect::is_position(self, text)
    }

    fn is_lone_move(&self, text: &str) -> bool {
        Dialect::is_lone_move(self, text)
    }

    fn is_game(&self, draft: &Draft) -> bool {
        self.game(draft).is_ok()
    }
}
