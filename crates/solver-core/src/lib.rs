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
//! sets its limits. [`Hints`] make it faster, and an [`Evaluator`] lets it guess where a proof
//! is out of reach. [`Conformance`] checks a game and its hints in your own tests. A [`Theory`]
//! answers without a search, as [`Grundy`] values do for a [`Sum`] of impartial games. A [`Match`]
//! plays games between [`Player`]s.
//!
//! The examples on those pages use this game of `Matches`.

mod alphabeta;
mod answer;
pub mod cluster;
mod conformance;
mod control;
#[cfg(feature = "database")]
mod database;
mod error;
mod evaluator;
mod game;
mod grundy;
mod hints;
#[cfg(feature = "database")]
mod indexed;
mod learn;
mod line;
mod notation;
mod perft;
mod play;
mod query;
mod score;
mod solver;
mod stored;
mod tabled;
#[cfg(test)]
mod tests;
mod theory;

pub use answer::{Answer, Guess, Method, MoveGuess, MoveValue, Shortfall, Solution};
pub use bestmove_hashtable::{Key, Stats};
pub use conformance::{Conformance, Coverage, Promise, Violation};
pub use control::{Control, Progress};
#[cfg(feature = "database")]
pub use database::{Database, FileError, Job, Plan, Step};
pub use error::Error;
pub use evaluator::{Evaluator, Forecast, NoEvaluator};
pub use game::{Game, Next};
pub use grundy::{Grundy, Sum};
pub use hints::{Candidate, Hints, Leaf, NoHints};
#[cfg(feature = "database")]
pub use indexed::{Address, Cells, Census, Indexed, Row, Rows, Slot, Solved, Subspace, Verdict};
pub use learn::{Dictionary, History, Learner};
pub use notation::{Notation, NotationError};
pub use perft::{perft, perft_within};
pub use play::{
    Decision, Ending, Erratic, Expert, Finish, Match, MatchError, Player, PlayerError, Ply,
    RandomPlayer, Round, Seat, Tally,
};
pub use query::{Query, Ties};
pub use score::{Bounds, Estimate, MAX_SCORE, Outcome, Score};
pub use solver::{Solver, Strategy, solve};
#[cfg(feature = "racing")]
#[doc(hidden)]
pub use tabled::racing;
pub use theory::{Theory, Work};
