//! Players, and the runner of games between two of them.

mod expert;
mod flat;
mod player;
mod random;
mod round;
mod runner;

pub use expert::Expert;
pub use flat::flat_monte_carlo;
pub use player::{Decision, Player, PlayerError};
pub use random::{Erratic, RandomPlayer};
pub(crate) use random::{Purpose, generator};
pub use round::{Ply, Round, Seat};
pub use runner::{Ending, Finish, Match, MatchError};

pub use crate::model::Tally;
