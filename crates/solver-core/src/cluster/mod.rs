//! One exact solve, shared out as jobs among solvers that have no memory in common.
//!
//! A [`Coordinator`] keeps the top of the tree and gives [`Order`]s. Each worker is an ordinary
//! [`Solver`](crate::Solver), whose [`work`](crate::Solver::work) turns a [`Job`] into a
//! [`Report`]. Carrying these to and fro is the caller's part: both can be written as a line of
//! text. A [`Journal`] keeps the reports, so that a solve can go on after a crash.
//!
//! ```
//! use bestmove_solver_core::cluster::{Coordinator, Order};
//! use bestmove_solver_core::hints::NoHints;
//! use bestmove_solver_core::query::Control;
//! use bestmove_solver_core::{Error, Game, Query, Solution, Solver};
//!
//! /// Two workers that take turns on this thread.
//! fn solve<G: Game + Copy>(game: G) -> Result<Solution<G::Move>, Error> {
//!     let mut workers = [Solver::new(game), Solver::new(game)];
//!     let mut coordinator = Coordinator::new(game, NoHints, game.start(), &Query::new(), 2)?;
//!     loop {
//!         if let Some(solution) = coordinator.solution() {
//!             return Ok(solution);
//!         }
//!         for order in coordinator.orders()? {
//!             if let Order::Start(worker, job) = order {
//!                 let report = workers[worker].work(job, &Control::new())?;
//!                 coordinator.record(worker, &report)?;
//!             }
//!         }
//!     }
//! }
//! ```

mod aim;
mod coordinator;
mod demand;
mod goal;
mod job;
mod journal;
mod roster;
mod text;
mod tree;
mod work;

pub use coordinator::{Coordinator, Standing};
pub use job::{Job, Order, Report};
pub use journal::{Journal, JournalError};
