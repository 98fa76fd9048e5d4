//! How a game adds its own spellings and formats.
//!
//! The reader of a format turns text into a [`Draft`]: tags, and the words of the moves. It asks
//! the game's [`Spelling`] only what looks like a move. The game's [`Dialect`] then sets the game
//! up, and plays each word.
//!
//! ```
//! use bestmove_records::dialect::{Colour, Cursor, Dialect, Draft, Replay, Spelling};
//! use bestmove_records::{Record, Source};
//! # use bestmove_solver_core::{Game, Notation, NotationError};
#![doc = include_str!("matches.txt")]
//!
//! /// A club writes its moves in strokes, and its games as `tally 10 || | ||`.
//! struct Tally;
//!
//! impl Spelling for Tally {
//!     fn move_length(&self, text: &str) -> Option<usize> {
//!         Some(text.len() - text.trim_start_matches('|').len()).filter(|&length| length > 0)
//!     }
//! }
//!
//! impl Dialect for Tally {
//!     type Game = Matches;
//!
//!     fn spelling(&self) -> &dyn Spelling {
//!         self
//!     }
//!     fn is_position(&self, text: &str) -> bool {
//!         Matches.parse_position(text).is_ok()
//!     }
//!     fn own_format(&self, line: &str, _: &mut Cursor<'_>, draft: &mut Draft) -> bool {
//!         let game = line.strip_prefix("tally ").and_then(|game| game.split_once(' '));
//!         let Some((left, moves)) = game else { return false };
//!         draft.set_start(&format!("{left} left"));
//!         draft.add_moves(moves, self);
//!         true
//!     }
//!     fn set_up(&self, draft: &Draft) -> Result<Record<Matches>, NotationError> {
//!         draft.check_names(&["matches"])?;
//!         let start = draft.start(|text| Matches.parse_position(text))?;
//!         Ok(Record::new(Matches, start.unwrap_or(Matches.start())))
//!     }
//!     fn play(
//!         replay: &mut Replay<'_, Matches>,
//!         word: &str,
//!         _: Option<Colour>,
//!     ) -> Result<(), NotationError> {
//!         replay.parse(&word.replace("||", "2").replace('|', "1"))
//!     }
//! }
//!
//! let file = "tally 10 || | ||\n[FEN \"5 left\"] 1. | || *";
//! let games: Vec<_> = Source::new(file.as_bytes()).records(Tally).collect::<Result<_, _>>()?;
//! assert_eq!((games[0].end(), games[1].end()), (5, 2));
//! # Ok::<(), bestmove_records::ReadError>(())
//! ```

use bestmove_solver_core::{Game, Notation, NotationError, Side};

pub use crate::cursor::Cursor;
pub use crate::draft::Draft;
pub use crate::ending::Colour;
pub use crate::error::excerpt;
use crate::record::Record;
pub use crate::replay::{Replay, parse_line};
pub use crate::tags::{Tag, key};

/// What a game's moves look like. It may take too much for a move, since each is then played.
pub trait Spelling {
    /// The length of the move that `text` starts with, be it legal or not. It is never 0.
    fn move_length(&self, text: &str) -> Option<usize>;

    /// Whether `word` is the rest of the move before it, as a capture that is written apart is.
    fn is_sequel(&self, _word: &str) -> bool {
        false
    }

    /// Whether a game may end with a count, such as `27-37`.
    fn has_counts(&self) -> bool {
        false
    }

    /// Whether lines of one move each are one game. If not, each is a game.
    fn has_a_move_to_a_line(&self) -> bool {
        false
    }
}

/// How one game is written in files. [`Notated`](crate::Notated) is the plainest.
pub trait Dialect {
    /// The game.
    type Game: Notation;

    /// What its moves look like.
    fn spelling(&self) -> &dyn Spelling;

    /// Whether all of `text` is a position.
    fn is_position(&self, text: &str) -> bool;

    /// Whether there is a position in `text`, however damaged. Such a line is never a title.
    fn has_position(&self, text: &str) -> bool {
        self.is_position(text)
    }

    /// Reads a record in a format of the game's own into `draft`, if `line` starts one, and takes
    /// its other lines from the `cursor`. `line` has no comment. One that only adorns a record is
    /// taken, and leaves the draft alone.
    fn own_format(&self, _line: &str, _cursor: &mut Cursor<'_>, _draft: &mut Draft) -> bool {
        false
    }

    /// The rules and the start that `draft` gives. A tag that is not understood must be refused.
    fn set_up(&self, draft: &Draft) -> Result<Record<Self::Game>, NotationError>;

    /// Makes the move that `word` names, and any before it that go without saying. Only SGF and
    /// GGF give its colour, which the caller checks.
    fn play(
        replay: &mut Replay<'_, Self::Game>,
        word: &str,
        _colour: Option<Colour>,
    ) -> Result<(), NotationError> {
        replay.parse(word)
    }

    /// The colour of the player who starts a game. Without one, White starts in PGN and CSV, and
    /// whoever moves first in SGF.
    fn first_colour(&self) -> Option<Colour> {
        None
    }

    /// The side to move, if the position shows it.
    fn side_to_move(&self, _state: &<Self::Game as Game>::State) -> Option<Side> {
        None
    }

    /// Whether this count for the two sides is the result of a game that was not played out, and
    /// does not merely tell how it stood at its `end`.
    fn is_result(&self, _end: &Replay<'_, Self::Game>, _count: [u32; 2]) -> bool {
        true
    }

    /// What would help a user whose moves were refused, such as other rules.
    fn advice(&self, _draft: &Draft) -> Option<String> {
        None
    }
}

/// A dialect without its types, so that the readers are compiled once.
pub(crate) trait Looks {
    fn moves(&self) -> &dyn Spelling;
    fn is_start(&self, text: &str) -> bool;
    fn has_start(&self, text: &str) -> bool;
    fn read_own(&self, line: &str, cursor: &mut Cursor<'_>, draft: &mut Draft) -> bool;
    fn is_legal(&self, draft: &Draft) -> bool;
}

impl<D: Dialect> Looks for D {
    fn moves(&self) -> &dyn Spelling {
        self.spelling()
    }

    fn is_start(&self, text: &str) -> bool {
        self.is_position(text)
    }

    fn has_start(&self, text: &str) -> bool {
        self.has_position(text)
    }

    fn read_own(&self, line: &str, cursor: &mut Cursor<'_>, draft: &mut Draft) -> bool {
        self.own_format(line, cursor, draft)
    }

    fn is_legal(&self, draft: &Draft) -> bool {
        crate::replay::record(self, &mut draft.clone()).is_ok()
    }
}

impl dyn Looks + '_ {
    /// Whether `text` is the moves of a legal game from the usual start.
    pub(crate) fn is_game(&self, text: &str) -> bool {
        let mut draft = Draft::default();
        draft.add_moves(text, self.moves());
        draft.has_moves() && self.is_legal(&draft)
    }
}
