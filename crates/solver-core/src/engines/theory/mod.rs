//! Values that are deduced, not searched for.

mod grundy;
mod sum;

use std::fmt;

pub use grundy::Grundy;
pub(crate) use grundy::GrundyValues;
pub use sum::Sum;

use crate::limits::{Budget, Meter};
use crate::model::{Error, Game, Method, Score};

/// Proved values that need no search, for positions beyond its reach.
///
/// A [`Solver`](crate::Solver) with a theory searches where the theory
/// [prefers that](Self::prefers_search), and otherwise asks the theory. If the one runs out of
/// memory, the other gets its turn. A theory gives no distances, and its line stops after 1,000
/// plies unless the query sets another limit.
///
/// ```
/// use bestmove_solver_core::query::Method;
/// use bestmove_solver_core::theory::Theory;
/// use bestmove_solver_core::{Score, Solver};
#[doc = include_str!("../../matches.txt")]
///
/// /// Whatever the mover takes from a multiple of three, the other player restores one.
/// struct Thirds;
///
/// impl Theory<Matches> for Thirds {
///     fn score(&self, _: &Matches, left: &u32) -> Score {
///         if left % 3 == 0 { -1 } else { 1 }
///     }
/// }
///
/// let solution = Solver::new(Matches).theory(Thirds).solve(&4_000_000_001)?;
/// assert_eq!((solution.best_move, solution.method), (Some(2), Method::Theorem));
/// # Ok::<(), bestmove_solver_core::Error>(())
/// ```
pub trait Theory<G: Game>: Send + Sync {
    /// The exact score of `state`, which can arise from the position last
    /// [prepared](Self::prepare) for.
    fn score(&self, game: &G, state: &G::State) -> Score;

    /// The name under which its answers go.
    fn method(&self) -> Method {
        Method::Theorem
    }

    /// Whether `state` is small enough for the search, which also finds distances.
    fn prefers_search(&self, _game: &G, _state: &G::State) -> bool {
        false
    }

    /// Works out whatever it takes to score `state` and all that can follow it.
    fn prepare(&mut self, _game: &G, _state: &G::State, _work: &mut Work<'_>) -> Result<(), Error> {
        Ok(())
    }

    /// One or more moves that keep the score of an unfinished game, in the game's order. The
    /// default tries every move, which a game with very many must avoid.
    fn best_moves(&self, game: &G, state: &G::State) -> Vec<G::Move> {
        let score = self.score(game, state);
        game.moves(state).filter(|&mv| score_of_move(self, game, state, mv) == score).collect()
    }
}

pub(crate) fn score_of_move<G: Game>(
    theory: &(impl Theory<G> + ?Sized),
    game: &G,
    state: &G::State,
    mv: G::Move,
) -> Score {
    let next = game.play(state, mv);
    next.sign() * theory.score(game, next.state())
}

/// Holds [`Theory::prepare`] to the query's time and the solver's memory.
pub struct Work<'a> {
    pub(crate) meter: Meter<'a>,
    pub(crate) budget: Budget,
}

impl Work<'_> {
    /// Counts a position. It fails soon after the query is cancelled or out of time.
    #[inline]
    pub fn count_node(&mut self) -> Result<(), Error> {
        self.meter.node()
    }

    /// Appends to a table, or fails with [`Error::Memory`] if it may not grow.
    #[inline]
    pub fn push<T>(&mut self, table: &mut Vec<T>, item: T) -> Result<(), Error> {
        self.budget.push(table, item)
    }
}

impl fmt::Debug for Work<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Work").field("budget", &self.budget).finish_non_exhaustive()
    }
}
