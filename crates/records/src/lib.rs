//! Reads the games and positions in a file, for any game that has a [`Notation`].
//!
//! The syntax of PGN, SGF, CSV and plain lines is read here, and knows no one game. A game with
//! spellings or formats of its own describes them in a [`Dialect`].
//!
//! ```
//! use bestmove_records::{Reading, read};
//! # use bestmove_solver_core::{Game, Notation, NotationError};
#![doc = include_str!("matches.txt")]
//!
//! let file = "[White \"Ann\"]\n1. 2 {the most} 1 2. 2 *";
//! let record = read(Matches, 10, "matches", file.as_bytes(), Reading::default()).next().unwrap()?;
//! assert_eq!(record.moves, [2, 1, 2]);
//! assert_eq!(record.heading.players.unwrap()[0], "Ann");
//! # Ok::<(), bestmove_records::ReadError>(())
//! ```
//!
//! [`Notation`]: bestmove_solver_core::Notation

mod columns;
mod csv;
mod cursor;
pub mod dialect;
mod draft;
mod ending;
mod error;
mod format;
mod json;
mod labels;
mod movetext;
mod notated;
mod pgn;
mod record;
mod sgf;
mod source;
mod tag_pair;
mod tags;
pub mod text;
mod walk;
mod wrap;

pub use dialect::Dialect;
pub use error::{Place, ReadError};
pub use format::{Format, FormatError, Reading};
pub use notated::{Notated, read};
pub use record::{Expected, Heading, Record, Records};
pub use source::Source;
