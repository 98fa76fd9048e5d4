//! Bouton's theorem (1901): the mover loses exactly when the piles XOR to 0. In misère play the
//! same holds while a pile has two stones or more, and after that the mover loses when they XOR to 1.

use bestmove_solver_core::Score;
use bestmove_solver_core::hints::Hints;
use bestmove_solver_core::theory::Theory;

use super::{Move, Nim, NimHints, Piles};

/// About a second of search, in piles looked at.
const MOST_SEARCH_WORK: u64 = 1 << 26;

pub(super) struct Bouton;

/// All that the theorem needs to know of some piles.
#[derive(Clone, Copy, Default)]
struct Summary {
    xor: u64,
    above_one: usize,
}

impl Summary {
    fn of(piles: &Piles) -> Self {
        piles.sizes().iter().fold(Self::default(), |summary, &size| summary.with(size))
    }

    fn with(self, size: u64) -> Self {
        Self { xor: self.xor ^ size, above_one: self.above_one + usize::from(size > 1) }
    }

    fn without(self, size: u64) -> Self {
        Self { xor: self.xor ^ size, above_one: self.above_one - usize::from(size > 1) }
    }

    fn is_lost(self, game: &Nim) -> bool {
        self.xor == u64::from(game.misere && self.above_one == 0)
    }

    /// The one size of a further pile with which these piles are lost.
    fn balance(self, game: &Nim) -> u64 {
        self.xor ^ u64::from(game.misere && self.above_one == 0)
    }
}

impl Theory<Nim> for Bouton {
    fn score(&self, game: &Nim, piles: &Piles) -> Score {
        if Summary::of(piles).is_lost(game) { -1 } else { 1 }
    }

    fn prefers_search(&self, game: &Nim, piles: &Piles) -> bool {
        let stones = piles.sizes().iter().fold(0u64, |sum, &size| sum.saturating_add(size));
        let work = stones.saturating_mul(piles.sizes().len() as u64);
        let is_within = |positions: u64| positions.saturating_mul(work) <= MOST_SEARCH_WORK;
        // Without a key, the search would visit each order of the same piles.
        NimHints.key(game, piles).is_some() && is_within(stones) && is_within(positions(piles))
    }

    /// The winner has at most one move in each pile. The loser takes one stone, to last.
    fn best_moves(&self, game: &Nim, piles: &Piles) -> Vec<Move> {
        let all = Summary::of(piles);
        let in_pile = |(pile, &size): (usize, &u64)| {
            let left = if all.is_lost(game) {
                size.checked_sub(1)?
            } else {
                all.without(size).balance(game)
            };
            (left < size).then(|| Move { pile, stones: size - left })
        };
        piles.sizes().iter().enumerate().filter_map(in_pile).collect()
    }
}

/// How many positions can arise, if the order of the piles does not count.
fn positions(piles: &Piles) -> u64 {
    let mut sorted = piles.sizes().to_vec();
    sorted.sort_unstable();
    // By the size of the latest pile: the ways to fill the piles so far in ascending order.
    let mut ways = vec![1u64];
    for size in sorted {
        ways.resize(size as usize + 1, 0);
        for at in 1..ways.len() {
            ways[at] = ways[at].saturating_add(ways[at - 1]);
        }
    }
    ways.into_iter().fold(0, u64::saturating_add)
}
