use std::fmt;

use super::table::RawTable;

/// The place of one key in a [`Map`](super::Map).
pub struct Entry<'a, K, V> {
    pub(super) table: &'a mut RawTable<(K, V)>,
    pub(super) index: usize,
    /// The key's hash and the key, if it has no value yet.
    pub(super) newcomer: Option<(u64, K)>,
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
        let (_, value) = match self.newcomer {
            Some((hash, key)) => self.table.add(self.index, hash, (key, make())),
            None => self.table.slots.get_mut(self.index).expect("the key was found in this slot"),
        };
        value
    }

    /// The key's value, which is the default if it had none.
    #[inline]
    pub fn or_default(self) -> &'a mut V
    where
        V: Default,
    {
        self.or_insert_with(V::default)
    }

    /// Gives the key this value, and returns the one that it had.
    #[inline]
    pub(super) fn replace(self, value: V) -> Option<V> {
        if self.newcomer.is_some() {
            self.or_insert(value);
            return None;
        }
        self.table.slots.get_mut(self.index).map(|(_, old)| std::mem::replace(old, value))
    }
}

impl<K, V> fmt::Debug for Entry<'_, K, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Entry").field("is_vacant", &self.newcomer.is_some()).finish()
    }
}
