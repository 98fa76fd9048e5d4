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

    /// The entries of its largest part.
    fn len(&self) -> usize;
    fn allocated_bytes(&self) -> usize;
    fn prefetch(&self, key: &K);
    fn get(&self, key: &K) -> Option<Value>;
    fn insert(&mut self, key: K, value: Value, budget: &mut Budget) -> Result<(), Error>;
}

/// A map that doubles while it can. When the old and the new no longer fit side by side, it is set
/// aside and smaller ones take the rest of the budget.
pub(crate) struct Maps<K> {
    open: Map<K, Value>,
    full: Vec<Map<K, Value>>,
}

/// A further map must hold this share of the entries so far, or it would only slow each look-up.
const LEAST_SHARE: usize = 32;

impl<K: Eq + Hash> Maps<K> {
    pub(super) fn new() -> Self {
        Self { open: Map::new(), full: Vec::new() }
    }

    fn all(&self) -> impl Iterator<Item = &Map<K, Value>> {
        self.full.iter().chain([&self.open])
    }

    #[cold]
    fn open_another(&mut self, budget: &mut Budget) -> Result<(), Error> {
        let least = self.all().map(Map::len).sum::<usize>() / LEAST_SHARE;
        let mut entries = self.open.capacity();
        while entries > least {
            if budget.take(self.open.bytes_for(entries).ok_or(Error::Memory)?).is_ok() {
                let mut another = Map::new();
                another.try_reserve(entries).map_err(|_| Error::Memory)?;
                self.full.push(std::mem::replace(&mut self.open, another));
                return Ok(());
            }
            entries /= 2;
        }
        Err(Error::Memory)
    }

    #[cold]
    fn get_from_full(&self, key: &K) -> Option<Value> {
        self.full.iter().find_map(|map| map.get(key)).copied()
    }
}

impl<K: Eq + Hash> MemoTable<K> for Maps<K> {
    #[inline]
    fn len(&self) -> usize {
        self.full.first().unwrap_or(&self.open).len()
    }

    fn allocated_bytes(&self) -> usize {
        self.all().map(Map::allocated_bytes).sum()
    }

    #[inline]
    fn prefetch(&self, key: &K) {
        self.full.first().unwrap_or(&self.open).prefetch(key);
    }

    #[inline(always)]
    fn get(&self, key: &K) -> Option<Value> {
        match self.open.get(key) {
            None if !self.full.is_empty() => self.get_from_full(key),
            found => found.copied(),
        }
    }

    #[inline]
    fn insert(&mut self, key: K, value: Value, budget: &mut Budget) -> Result<(), Error> {
        if budget.make_room(&mut self.open).is_err() {
            self.open_another(budget)?;
        }
        self.open.insert(key, value);
        Ok(())
    }
}
