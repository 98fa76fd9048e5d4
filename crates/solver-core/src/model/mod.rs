//! What a game is, what may be known about it, and what an answer holds. Nothing here searches.

mod answer;
mod error;
mod evaluator;
#[cfg(feature = "database")]
mod file_error;
mod game;
mod grid;
mod hint_set;
mod hints;
mod notation;
mod score;
mod side;
mod tally;
mod value;

pub use answer::{Answer, Guess, Method, MoveGuess, MoveValue, Shortfall, Solution};
pub use bestmove_hashtable::Key;
pub use error::Error;
pub(crate) use error::contradiction;
pub use evaluator::{Evaluator, Forecast, NoEvaluator};
#[cfg(feature = "database")]
pub(crate) use file_error::Fault;
#[cfg(feature = "database")]
pub use file_error::FileError;
pub(crate) use game::checked_score;
pub use game::{Game, Next};
pub use grid::{Grid, Symmetry};
pub use hint_set::HintSet;
pub(crate) use hints::Interrupt;
pub use hints::{Candidate, Hints, Leaf, NoHints};
pub use notation::{Notation, NotationError};
pub use score::{Bounds, Estimate, MAX_SCORE, Outcome, Score};
pub(crate) use score::{Fine, POINT};
pub use side::Side;
pub use tally::Tally;
pub(crate) use value::Value;
