//! A player who learns from its own games, and knows nothing else. `docs/learner.md` has the
//! method and its results.

mod dictionary;
mod history;
mod learner;

pub use bestmove_hashtable::Stats;
pub use dictionary::Dictionary;
pub use history::History;
pub use learner::Learner;
