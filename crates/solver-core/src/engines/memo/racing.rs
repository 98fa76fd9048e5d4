//! Runs the memo on any hash table. For `cargo xtask bench hashtable` alone; not part of the stable
//! API.

use super::{Memo, table};
use crate::limits::{Budget, Watch};
use crate::model::{Error, Game, NoHints, Score, Value};

/// A table of fixed size, from positions to their values as the memo packs them.
#[allow(clippy::len_without_is_empty)]
pub trait Table<K> {
    /// Whether the search should announce its look-ups. If not, it announces only those of frames
    /// that have waited long.
    const PREFETCHES: bool;

    /// The number of entries.
    fn len(&self) -> usize;
    /// Announces a look-up.
    fn prefetch(&self, key: &K);
    /// The value under `key`.
    fn get(&self, key: &K) -> Option<u64>;
    /// Adds an entry, and says whether the search should go on.
    fn insert(&mut self, key: K, value: u64) -> bool;
}

/// Searches `game` from its start, as [`solve`](crate::solve) does, until it is solved or `table`
/// calls a halt.
pub fn search<G: Game, T: Table<G::State>>(game: &G, table: T) -> Result<T, Error> {
    let mut memo = Memo::over(Guest(table));
    match memo.fill((game, &NoHints), &game.start(), usize::MAX, &Watch::default()) {
        Ok(()) | Err(Error::Cancelled) => Ok(memo.by_state.0),
        Err(error) => Err(error),
    }
}

struct Guest<T>(T);

impl<K, T: Table<K>> table::MemoTable<K> for Guest<T> {
    const PREFETCHES: bool = T::PREFETCHES;
    /// Look-ups that stand in for prefetches overlap only if many come back to back.
    const WARMED_FRAMES: usize =
        if T::PREFETCHES { <table::Maps<u64> as table::MemoTable<u64>>::WARMED_FRAMES } else { 32 };

    #[inline]
    fn len(&self) -> usize {
        self.0.len()
    }

    fn allocated_bytes(&self) -> usize {
        0
    }

    #[inline]
    fn prefetch(&self, key: &K) {
        self.0.prefetch(key);
    }

    #[inline(always)]
    fn get(&self, key: &K) -> Option<Value> {
        self.0.get(key).map(|bits| Value { score: bits as Score, plies: (bits >> 32) as u32 })
    }

    #[inline]
    fn insert(&mut self, key: K, value: Value, _: &mut Budget) -> Result<(), Error> {
        let bits = u64::from(value.plies) << 32 | u64::from(value.score as u32);
        if self.0.insert(key, bits) { Ok(()) } else { Err(Error::Cancelled) }
    }
}
