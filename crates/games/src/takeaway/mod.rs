//! One pile of pennies, from which the players take turns to remove a few.
//!
//! ```
//! use bestmove_games::takeaway::Takeaway;
//!
//! let solution = Takeaway::new(20).solver().solve(&20)?;
//! assert_eq!(solution.best_move, Some(3));
//! # Ok::<(), bestmove_solver_core::Error>(())
//! ```

mod period;
mod plugin;
#[cfg(test)]
mod tests;
mod theory;

use bestmove_solver_core::hints::Hints;
use bestmove_solver_core::query::Strategy;
use bestmove_solver_core::{Bounds, Game, Next, Notation, NotationError, Score, Solver};
pub use period::Period;
use theory::Periodicity;

/// The rules of takeaway. A position is the pennies left, and a move is the pennies taken.
///
/// The game ends when no amount fits the pile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Takeaway {
    pennies: u64,
    /// Ascending, without repeats, and never empty.
    amounts: Vec<u64>,
    last_wins: bool,
}

/// Amounts with which takeaway cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AmountsError {
    /// There are none.
    #[error("give at least one amount, as in 1,3,4")]
    Empty,
    /// One of them is 0.
    #[error("a move must take at least 1 penny, so 0 is no amount")]
    Zero,
}

impl Takeaway {
    /// A game from so many pennies. A move takes 1, 2 or 3, and whoever takes the last loses.
    pub fn new(pennies: u64) -> Self {
        Self { pennies, amounts: vec![1, 2, 3], last_wins: false }
    }

    /// Sets the amounts that a move may take, in any order.
    pub fn with_amounts(
        mut self,
        amounts: impl IntoIterator<Item = u64>,
    ) -> Result<Self, AmountsError> {
        self.amounts = amounts.into_iter().collect();
        self.amounts.sort_unstable();
        self.amounts.dedup();
        match self.amounts.first() {
            None => Err(AmountsError::Empty),
            Some(0) => Err(AmountsError::Zero),
            Some(_) => Ok(self),
        }
    }

    /// Sets whether the player who moves last wins.
    pub fn with_last_wins(mut self, last_wins: bool) -> Self {
        self.last_wins = last_wins;
        self
    }

    /// The amounts that a move may take, from the least.
    pub fn amounts(&self) -> &[u64] {
        &self.amounts
    }

    /// Whether the player who moves last wins.
    pub fn last_wins(&self) -> bool {
        self.last_wins
    }

    /// A solver that gives values and distances. For a pile beyond the reach of search it gives
    /// values alone, from the game's [`Period`].
    pub fn solver(self) -> Solver<Self, TakeawayHints> {
        Solver::new(self)
            .trusted_hints(TakeawayHints)
            .strategy(Strategy::Memo)
            .theory(Periodicity::default())
    }
}

impl Game for Takeaway {
    type State = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        self.pennies
    }

    #[inline]
    fn moves(&self, pennies: &u64) -> impl Iterator<Item = u64> {
        self.amounts.iter().copied().take_while(move |amount| amount <= pennies)
    }

    #[inline]
    fn play(&self, pennies: &u64, amount: u64) -> Next<u64> {
        Next::Opponent(pennies - amount)
    }

    fn final_score(&self, _: &u64) -> Score {
        if self.last_wins { -1 } else { 1 }
    }
}

impl Notation for Takeaway {
    fn format_move(&self, amount: u64) -> String {
        amount.to_string()
    }

    fn parse_move(&self, pennies: &u64, text: &str) -> Result<u64, NotationError> {
        match text.trim().parse() {
            Ok(amount) if self.amounts.contains(&amount) && amount <= *pennies => Ok(amount),
            Ok(amount) if self.amounts.contains(&amount) => {
                Err(NotationError::new(format_args!("the pile holds only {pennies}")))
            }
            _ => {
                let amounts: Vec<_> = self.amounts.iter().map(u64::to_string).collect();
                let amounts = amounts.join(", ");
                Err(NotationError::new(format_args!("a move takes one of {amounts}")))
            }
        }
    }

    fn format_position(&self, pennies: &u64) -> String {
        pennies.to_string()
    }

    fn parse_position(&self, text: &str) -> Result<u64, NotationError> {
        text.trim().parse().map_err(|_| {
            NotationError::new(format_args!("the pile is one whole number from 0 to {}", u64::MAX))
        })
    }
}

/// What the solver of [`Takeaway::solver`] knows: that a pile is its own key.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct TakeawayHints;

impl Hints<Takeaway> for TakeawayHints {
    type Key = u64;
    type Context = ();

    #[inline]
    fn key(&self, _: &Takeaway, pennies: &u64) -> Option<u64> {
        Some(*pennies)
    }

    fn score_range(&self, _: &Takeaway) -> Bounds {
        Bounds::OUTCOMES
    }

    fn plies_left(&self, game: &Takeaway, pennies: &u64) -> Option<u32> {
        u32::try_from(pennies / game.amounts[0]).ok()
    }
}
