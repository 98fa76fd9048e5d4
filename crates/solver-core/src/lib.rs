//! Solves two-player games of perfect information exactly.
//!
//! Write the four methods of [`Game`], and call [`solve`]:
//!
//! ```
//! use bestmove_solver_core::{Game, Next, Outcome, Score, solve};
//!
//! /// Take one or two matches. Whoever takes the last one wins.
//! struct Matches;
//!
//! impl Game for Matches {
//!     type State = u32;
//!     type Move = u32;
//!
//!     fn start(&self) -> u32 {
//!         10
//!     }
//!     fn moves(&self, left: &u32) -> impl Iterator<Item = u32> {
//!         1..=(*left).min(2)
//!     }
//!     fn play(&self, left: &u32, take: u32) -> Next<u32> {
//!         Next::Opponent(left - take)
//!     }
//!     fn final_score(&self, _: &u32) -> Score {
//!         -1
//!     }
//! }
//!
//! let solution = solve(Matches)?;
//! assert_eq!(solution.outcome, Outcome::Win);
//! assert_eq!((solution.best_move, solution.plies), (Some(1), Some(7)));
//! # Ok::<(), bestmove_solver_core::Error>(())
//! ```
//!
//! A [`Solver`] does the same for any position and keeps its tables between calls. A [`Query`]
//! sets its limits, and [`Notation`] reads and writes moves. The rest is by topic:
//!
//! | module | for |
//! |---|---|
//! | [`query`] | steering a search, and its answer where a limit comes before the proof |
//! | [`hints`] | knowledge that makes a solve faster, and estimates where no proof is in reach |
//! | [`conformance`] | testing your own game and its hints |
//! | [`theory`] | values without a search, such as Sprague-Grundy values |
//! | `solved` | a game with every position solved, counted and stored |
//! | [`tablebase`] | solving all late positions, and storing them |
//! | [`play`], [`learn`] | players, matches between them, and one who learns |
//! | [`cluster`] | one solve on many machines |
//! | [`disk`], [`system`] | locking files and replacing them whole; running threads |
//!
//! The examples on those pages use this game of `Matches`.

// The floors, from the ground up. Each uses only those before it.
pub mod disk;

mod model;

mod limits;

pub mod tablebase;

mod engines;

mod repetition;
mod solver;

pub mod cluster;
pub mod conformance;
pub mod learn;
pub mod play;
#[cfg(feature = "database")]
pub mod solved;

#[cfg(test)]
mod tests;

pub use limits::Query;
pub use model::{
    Bounds, Error, Game, MAX_SCORE, Next, Notation, NotationError, Outcome, Score, Side, Solution,
};
pub use solver::{Solver, solve};

/// The parts of a [`Query`], and of its answer.
pub mod query {
    pub use crate::limits::{
        Control, Measure, Phase, Progress, Ties, TreeSearch, has_more_positions, poll_interval,
        useful_threads,
    };
    pub use crate::model::{Answer, Guess, Method, MoveGuess, MoveValue, Shortfall};
    pub use crate::repetition::Repetitions;
    pub use crate::solver::{Shortage, Strategy};
}

/// Optional knowledge of a game: hints, which never change a value, and estimates.
pub mod hints {
    pub use crate::model::{
        Candidate, Estimate, Evaluator, Forecast, HintSet, Hints, Key, Leaf, NoEvaluator, NoHints,
    };
    pub use crate::model::{Grid, Symmetry};
    pub use crate::solver::Likeness;
}

/// Threads, and the data that they share.
pub mod system {
    pub use crate::limits::{cores, lock, on_threads};
}

/// Proved values that need no search.
pub mod theory {
    pub use crate::engines::theory::{Grundy, Sum, Theory, Work};
}

#[cfg(feature = "racing")]
#[doc(hidden)]
pub use engines::memo::racing;
