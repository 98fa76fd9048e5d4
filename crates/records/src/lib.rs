//! Reads the games and positions in a file, for any game that has a [`Notation`], and
//! [writes](mod@write) them.
//!
//! The syntax of PGN, SGF, GGF, CSV, JSON and plain lines is read here, and knows no one game. A game with
//! spellings or formats of its own describes them in a [`Dialect`].
//!
//! Every word of a file is accounted for: it is a move, a number, a known field, a comment or a
//! name. Anything else refuses its record, and reading goes on with the next.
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

mod clock;
mod csv;
mod cursor;
pub mod dialect;
mod draft;
mod ending;
mod error;
mod format;
mod json;
mod movetext;
mod notated;
mod pgn;
mod prose;
mod record;
mod replay;
mod sgf;
mod source;
mod tag_pair;
mod tags;
pub mod text;
mod walk;
pub mod write;

pub use dialect::Dialect;
pub use error::{Place, ReadError};
pub use format::{Format, FormatError, Reading};
pub use notated::{Notated, read};
pub use record::{Cause, Expected, Heading, Node, Record, Records};
pub use source::Source;
