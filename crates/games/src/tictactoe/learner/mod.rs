//! The tic-tac-toe learner: an O who knows only how its earlier games against a random X ended.
//!
//! ```no_run
//! use bestmove_games::tictactoe::learner::{Course, Encoding, Symmetry};
//! use bestmove_solver_core::query::Control;
//!
//! let mut course = Course::open("configs.txt", Encoding::default(), Symmetry::Folded, 1)?;
//! course.train(18_000, &Control::new());
//! course.save()?;
//! assert!(course.report().smart_wins > 16_000);
//! # Ok::<(), bestmove_games::tictactoe::learner::StoreError>(())
//! ```

mod course;
pub mod curve;
mod report;
mod resumed;
mod store;

pub use crate::tictactoe::Symmetry;
pub use bestmove_records::text::Encoding;
pub use course::Course;
pub use report::AgainstPeople;
pub use report::{FirstMove, Occupancy, Report};
pub use store::{StoreError, StoreFault};
