//! What a person asks of any game: a report, a reply at some level, a review.
//!
//! A game implements [`Playable`], and goes into a [`Registry`]. From there on its types are gone:
//! a [`Replay`] is a game so far, and an [`Analyst`] answers for it. Moves and positions are text.
//!
//! ```
//! use bestmove_analysis::{Record, Request, Resources};
//! use bestmove_solver_core::query::Control;
//!
//! let replay = bestmove_games::registry().replay(&Record::new("nim").with_position("3 4 5"))?;
//! let mut analyst = replay.analyst(Resources::default());
//! let report = analyst.report(&*replay, &Request::default(), &Control::new())?;
//! assert_eq!(report.best_move.as_deref(), Some("0:2"));
//! # Ok::<(), bestmove_analysis::Error>(())
//! ```

pub mod cluster;
pub mod database;
mod error;
pub mod export;
mod history;
mod limits;
pub mod openings;
mod perft;
mod playable;
pub mod proof;
mod reach;
mod registry;
pub mod report;
pub mod review;
pub mod saving;
mod search;
pub mod season;
pub mod table;
pub mod tree;
pub mod values;
pub mod view;
pub mod words;

pub use bestmove_solver_core::system;
pub use error::Error;
pub use limits::{Budget, Level, Limits, Resources};
pub use playable::{
    Board, Commentary, Effort, Engine, Facts, Figure, Given, OptionKind, Options, Parser, Playable,
    Point, Reach, Record, RuleOption, RulesFile, Storage, counters,
};
pub use reach::outgrown;
pub use registry::{Analyst, AnyGame, Listing, Loader, Mistake, Registry, Replay, puzzles};
pub use search::Request;

/// The games that a person gives, in arguments or in files.
pub mod files {
    pub use bestmove_records::Source;

    pub use crate::registry::{
        Arguments, Entries, Entry, Expected, Filed, Input, Origin, Recorded, Selection,
    };
}
