use std::fmt;

use super::table::RawTable;

const FOUND: &str = "the key was found in this slot";

/// The place of one key in a [`Map`](super::Map).
#[derive(Debug)]
pub enum Entry<'a, K, V> {
    /// The key has a value.
    Occupied(OccupiedEntry<'a, K, V>),
    /// The key has no value yet.
    Vacant(VacantEntry<'a, K, V>),
}

/// The place of a key that has a value.
pub struct OccupiedEntry<'a, K, V> {
    pub(super) table: &'a mut RawTable<(K, V)>,
    pub(super) index: usize,
}

/// The place of a key that has no value yet.
pub struct VacantEntry<'a, K, V> {
    pub(super) table: &'a mut RawTable<(K, V)>,
    pub(super) index: usize,
    pub(super) hash: u64,
    pub(super) key: K,
}

impl<'a, K, V> Entry<'a, K, V> {
    /// The key's value, which is `value` if it had none.
    #[inline]
    pub fn or_insert(self, value: V) -> &'a mut V {
        self.or_insert_with(|| value)
    }

    /// The key's value, which `make` supplies if it had none.
    #[inline]
    pub fn or_insert_with(self, make: impl FnOnce() -> V) -> &'a mut V {
        match self {
            Self::Occupied(entry) => entry.into_mut(),
            Self::Vacant(entry) => entry.insert(make()),
        }
    }

    /// The key's value, which is the default if it had none.
    #[inline]
    pub fn or_default(self) -> &'a mut V
    where
        V: Default,
    {
        self.or_insert_with(V::default)
    }
}

impl<'a, K, V> OccupiedEntry<'a, K, V> {
    /// The value.
    #[inline]
    pub fn get(&self) -> &V {
        &self.table.slots.get(self.index).expect(FOUND).1
    }

    /// The value, open to change for as long as the map is borrowed.
    #[inline]
    pub fn into_mut(self) -> &'a mut V {
        &mut self.table.slots.get_mut(self.index).expect(FOUND).1
    }

    /// Replaces the value, and returns the old one.
    #[inline]
    pub fn insert(&mut self, value: V) -> V {
        std::mem::replace(&mut self.table.slots.get_mut(self.index).expect(FOUND).1, value)
    }

    /// Takes the value out of the map.
    pub fn remove(self) -> V {
        self.table.take(self.index).expect(FOUND).1
    }
}

impl<'a, K, V> VacantEntry<'a, K, V> {
    /// Gives the key its value.
    #[inline]
    pub fn insert(self, value: V) -> &'a mut V {
        &mut self.table.add(self.index, self.hash, (self.key, value)).1
    }
}

impl<K, V: fmt::Debug> fmt::Debug for OccupiedEntry<'_, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("OccupiedEntry").field(self.get()).finish()
    }
}

impl<K: fmt::Debug, V> fmt::Debug for VacantEntry<'_, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("VacantEntry").field(&self.key).finish()
    }
}
