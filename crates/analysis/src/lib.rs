//! What a person asks of any game: a report, a reply at some level, a review.
//!
//! A game implements [`Playable`], and goes into a [`Registry`]. From there on its types are gone:
//! a [`Replay`] is a game so far, and an [`Analyst`] answers for it. Moves and positions are text.
//!
//! ```
//! use bestmove_analysis::{Record, Registry, Request, Resources};
//! use bestmove_solver_core::query::Control;
//!
//! let replay = Registry::built_in().replay(&Record::new("nim").with_position("3 4 5"))?;
//! let mut analyst = replay.analyst(Resources::default());
//! let report = analyst.report(&*replay, &Request::default(), &Control::new())?;
//! assert_eq!(report.best_move.as_deref(), Some("0:2"));
//! # Ok::<(), bestmove_analysis::Error>(())
//! ```

#[doc(hidden)]
pub mod cluster;
mod error;
#[doc(hidden)]
pub mod games;
mod history;
pub mod learner;
mod limits;
mod perft;
mod playable;
pub mod proof;
mod reach;
mod registry;
pub mod report;
pub mod review;
#[doc(hidden)]
pub mod saving;
mod search;
#[doc(hidden)]
pub mod season;
#[doc(hidden)]
pub mod system;
pub mod table;
pub mod tree;
pub mod view;
#[doc(hidden)]
pub mod words;

pub use error::Error;
pub use limits::{Budget, Level, Limits, Resources};
#[doc(hidden)]
pub use playable::Figure;
pub use playable::{Board, Engine, Options, Playable, Point, Record, RuleOption};
#[doc(hidden)]
pub use registry::puzzles;
pub use registry::{Analyst, Listing, Registry, Replay};
pub use search::Request;

/// Files of games, for the front ends of this workspace. It is not part of the stable API.
#[doc(hidden)]
pub mod files {
    pub use bestmove_records::Source;

    pub use crate::registry::{Entries, Entry, Expected, Origin, Selection};
}
