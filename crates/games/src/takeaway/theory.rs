//! When to answer from the period, and how.

use bestmove_solver_core::query::Method;
use bestmove_solver_core::theory::{Theory, Work};
use bestmove_solver_core::{Error, Game, Score};

use super::{Period, Takeaway};

/// About a second of search, in moves.
const MOST_SEARCHED_MOVES: u64 = 1 << 25;

pub(super) struct Periodicity {
    most_searched_moves: u64,
    /// The values, and the pile up to which they are known to hold.
    known: Option<(Period, u64)>,
}

impl Default for Periodicity {
    fn default() -> Self {
        Self { most_searched_moves: MOST_SEARCHED_MOVES, known: None }
    }
}

impl Periodicity {
    #[cfg(test)]
    pub(super) fn always() -> Self {
        Self { most_searched_moves: 0, known: None }
    }
}

impl Theory<Takeaway> for Periodicity {
    fn score(&self, _: &Takeaway, &pennies: &u64) -> Score {
        let (period, _) = self.known.as_ref().expect("the solver prepares first");
        if period.value(pennies) == 0 { -1 } else { 1 }
    }

    fn method(&self) -> Method {
        Method::Grundy
    }

    fn prefers_search(&self, game: &Takeaway, pennies: &u64) -> bool {
        // A position is one of the smaller piles, and also a count of each amount taken.
        let counts = game.moves(pennies).map(|amount| (pennies / amount).saturating_add(1));
        let positions = counts.fold(1, u64::saturating_mul).min(pennies / game.unit());
        positions.saturating_mul(game.moves(pennies).count() as u64) <= self.most_searched_moves
    }

    fn prepare(
        &mut self,
        game: &Takeaway,
        &pennies: &u64,
        work: &mut Work<'_>,
    ) -> Result<(), Error> {
        if self.known.as_ref().is_none_or(|&(_, largest)| largest < pennies) {
            self.known = None;
            let period = Period::up_to(game, Some(pennies), |values, value| {
                work.count_node()?;
                work.push(values, value)
            })?;
            self.known = Some((period, pennies));
        }
        Ok(())
    }
}
