//! Piles of stones, from one of which each move takes any number.
//!
//! ```
//! use bestmove_games::nim::{Move, Nim};
//! use bestmove_solver_core::Game;
//!
//! let game = Nim::new([3, 4, 5]);
//! let start = game.start();
//! let solution = game.solver().solve(&start)?;
//! assert_eq!(solution.best_move, Some(Move { pile: 0, stones: 2 }));
//! # Ok::<(), bestmove_solver_core::Error>(())
//! ```

mod bouton;
mod hints;
mod notation;
mod plugin;
#[cfg(test)]
mod tests;

use bestmove_solver_core::query::Strategy;
use bestmove_solver_core::{Game, Next, Score, Solver};
pub use hints::NimHints;
use smallvec::SmallVec;

/// So many piles need no allocation.
const INLINE_PILES: usize = 8;

/// The rules of nim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Nim {
    start: Piles,
    misere: bool,
}

/// A position: the stones in each pile. Piles keep their places, empty or not.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Piles(SmallVec<[u64; INLINE_PILES]>);

/// A move, written `pile:stones`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The pile to take from, counted from 0.
    pub pile: usize,
    /// How many stones to take.
    pub stones: u64,
}

impl Piles {
    /// The stones in each pile.
    pub fn sizes(&self) -> &[u64] {
        &self.0
    }
}

/// One block copy, with no spare capacity. The derived clone would go pile by pile.
impl Clone for Piles {
    #[inline]
    fn clone(&self) -> Self {
        Self(SmallVec::from_slice(&self.0))
    }
}

impl FromIterator<u64> for Piles {
    fn from_iter<I: IntoIterator<Item = u64>>(sizes: I) -> Self {
        Self(sizes.into_iter().collect())
    }
}

impl Nim {
    /// A game from these piles. Whoever takes the last stone wins.
    pub fn new(piles: impl IntoIterator<Item = u64>) -> Self {
        Self { start: piles.into_iter().collect(), misere: false }
    }

    /// Sets whether the player who takes the last stone loses.
    pub fn with_misere(mut self, misere: bool) -> Self {
        self.misere = misere;
        self
    }

    /// Whether the player who takes the last stone loses.
    pub fn is_misere(&self) -> bool {
        self.misere
    }

    /// A solver that gives values and distances. Beyond the reach of search it gives values alone,
    /// by Bouton's theorem.
    pub fn solver(self) -> Solver<Self, NimHints> {
        Solver::new(self).trusted_hints(NimHints).strategy(Strategy::Memo).theory(bouton::Bouton)
    }
}

impl Game for Nim {
    type State = Piles;
    type Move = Move;

    fn start(&self) -> Piles {
        self.start.clone()
    }

    #[inline]
    fn moves(&self, piles: &Piles) -> impl Iterator<Item = Move> {
        let from_pile = |(pile, &size)| (1..=size).map(move |stones| Move { pile, stones });
        piles.sizes().iter().enumerate().flat_map(from_pile)
    }

    #[inline]
    fn play(&self, piles: &Piles, mv: Move) -> Next<Piles> {
        let mut next = piles.clone();
        next.0[mv.pile] -= mv.stones;
        Next::Opponent(next)
    }

    fn final_score(&self, _: &Piles) -> Score {
        if self.misere { 1 } else { -1 }
    }

    fn is_legal(&self, piles: &Piles, mv: Move) -> bool {
        piles.sizes().get(mv.pile).is_some_and(|&size| (1..=size).contains(&mv.stones))
    }

    #[inline]
    fn heap_bytes(&self, piles: &Piles) -> usize {
        if piles.0.spilled() { size_of_val(piles.sizes()) } else { 0 }
    }
}
