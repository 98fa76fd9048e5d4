use std::hash::Hash;

use bestmove_hashtable::Map;

use crate::limits::Budget;
use crate::model::{Error, Value};

/// What the memo asks of a hash table. It is a trait so that a rival can be raced in its place.
pub(crate) trait MemoTable<K> {
    /// Whether the search should announce its look-ups.
    const PREFETCHES: bool = true;
    /// How many long-waiting frames have their look-ups announced in one go.
    const WARMED_FRAMES: usize = 2;

    fn len(&self) -> usize;
    fn allocated_bytes(&self) -> usize;
    fn prefetch(&self, key: &K);
    fn get(&self, key: &K) -> Option<Value>;
    fn insert(&mut self, key: K, value: Value, budget: &mut Budget) -> Result<(), Error>;
}

impl<K: Eq + Hash> MemoTable<K> for Map<K, Value> {
    #[inline]
    fn len(&self) -> usize {
        self.len()
    }

    fn allocated_bytes(&self) -> usize {
        self.allocated_bytes()
    }

    #[inline]
    fn prefetch(&self, key: &K) {
        self.prefetch(key);
    }

    #[inline(always)]
    fn get(&self, key: &K) -> Option<Value> {
        self.get(key).copied()
    }

    #[inline]
    fn insert(&mut self, key: K, value: Value, budget: &mut Budget) -> Result<(), Error> {
        budget.make_room(self)?;
        self.insert(key, value);
        Ok(())
    }
}
