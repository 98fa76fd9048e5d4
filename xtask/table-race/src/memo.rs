//! The solver's own memo search, run on either side's table.

use std::hash::Hash;

use anyhow::{Result, ensure};
use bestmove_hashtable::DefaultHashBuilder;
use bestmove_solver_core::{Game, racing};

use crate::tables::{Ours, Side};

/// A table in the memo's hands. It stops the search when it holds `limit` entries.
struct Limited<S, F> {
    side: S,
    limit: usize,
    on_insert: F,
}

impl<K, S: Side<K>, F: FnMut(&K, u64)> racing::Table<K> for Limited<S, F> {
    const PREFETCHES: bool = S::HAS_PREFETCH;

    #[inline(always)]
    fn len(&self) -> usize {
        self.side.len()
    }

    #[inline(always)]
    fn prefetch(&self, key: &K) {
        self.side.prefetch(key);
    }

    #[inline(always)]
    fn get(&self, key: &K) -> Option<u64> {
        self.side.get(key)
    }

    #[inline(always)]
    fn insert(&mut self, key: K, value: u64) -> bool {
        (self.on_insert)(&key, value);
        self.side.insert(key, value);
        self.side.len() < self.limit
    }
}

/// Searches `game` until `side` holds `limit` positions.
pub(crate) fn fill<G: Game, S: Side<G::State>>(
    game: &G,
    side: S,
    limit: usize,
    on_insert: impl FnMut(&G::State, u64),
) -> Result<S> {
    let side = racing::search(game, Limited { side, limit, on_insert })?.side;
    ensure!(side.len() == limit, "the game has only {} positions", side.len());
    Ok(side)
}

/// The first entries that the memo stores, in their order.
pub(crate) fn record<K, G>(game: &G, entries: usize) -> Result<Vec<(K, u64)>>
where
    K: Clone + Eq + Hash,
    G: Game<State = K>,
{
    let mut trace = Vec::with_capacity(entries);
    let side = Ours::presized(entries, DefaultHashBuilder::default());
    fill(game, side, entries, |key, value| trace.push((key.clone(), value)))?;
    Ok(trace)
}
