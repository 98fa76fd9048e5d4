//! Reads the games and positions in a file, for any game that has a [`Notation`].
//!
//! The syntax of PGN, SGF, CSV and plain lines is read here, and knows no one game. What the moves
//! and the tags mean is each game's `Dialect`.
//!
//! ```
//! use bestmove_games::records::{self, Reading};
//! use bestmove_games::tictactoe::TicTacToe;
//! use bestmove_solver_core::Game;
//!
//! let file = "[White \"Ann\"]\n1. b2 {the centre} a1 2. c3 *";
//! let (game, reading) = (TicTacToe::new(), Reading::default());
//! let mut records = records::read(game, game.start(), "tictactoe", file.as_bytes(), reading);
//! let record = records.next().unwrap()?;
//! assert_eq!((record.moves.len(), record.players.unwrap()[0].as_str()), (3, "Ann"));
//! # Ok::<(), records::ReadError>(())
//! ```

mod columns;
mod csv;
mod dialect;
mod ending;
mod entry;
mod error;
mod format;
mod json;
mod labels;
mod movetext;
mod notated;
mod pgn;
mod sgf;
mod source;
mod tag_pair;
mod tags;
#[cfg(all(test, feature = "morris", feature = "nim", feature = "othello", feature = "tictactoe"))]
mod tests;
mod walk;
mod wrap;

#[cfg(doc)]
use bestmove_solver_core::Notation;
pub use error::{Place, ReadError};
pub use format::{Format, FormatError, Reading};
pub use notated::{Record, read};
#[cfg(any(feature = "morris", feature = "othello"))]
pub(crate) use {
    dialect::{Dialect, Plain},
    ending::{Colour, is_ending},
    entry::Entry,
    error::excerpt,
    source::Source,
    tags::{Tag, key},
};
#[cfg(feature = "othello")]
pub(crate) use {
    ending::{Verdict, is_farewell},
    entry::Heading,
    error::too_long,
    format::{is_wthor, tree_opening},
    sgf::short_name,
    source::content,
    walk::Walk,
};
#[cfg(feature = "morris")]
pub(crate) use {
    movetext::main_line,
    notated::{is_prose, read_in},
};
