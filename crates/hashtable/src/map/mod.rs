mod entry;
mod raw;
mod table;

use std::borrow::Borrow;
use std::fmt;
use std::hash::{BuildHasher, Hash};

pub use entry::Entry;
use raw::{Cursor, Slots};
use table::RawTable;

use crate::{AllocError, DefaultHashBuilder};

/// A hash map with open addressing. Its methods mean what those of the standard map do.
#[derive(Clone)]
pub struct Map<K, V, S = DefaultHashBuilder> {
    table: RawTable<(K, V)>,
    hasher: S,
}

/// How full a [`Map`] is, and how well its keys scatter.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// Places for an entry, used or not.
    pub slots: usize,
    /// Slots in use.
    pub entries: usize,
    /// Entries over slots; 0 when there are no slots.
    pub load_factor: f64,
    /// Entries that are not where their hash points, because that place was taken.
    pub collisions: usize,
}

impl<K, V> Map<K, V> {
    /// An empty map. It allocates nothing until the first insertion.
    pub fn new() -> Self {
        Self::default()
    }
}

impl<K, V, S: Default> Default for Map<K, V, S> {
    fn default() -> Self {
        Self::with_hasher(S::default())
    }
}

impl<K, V, S> Map<K, V, S> {
    /// An empty map that hashes its keys with `hasher`.
    pub const fn with_hasher(hasher: S) -> Self {
        Self { table: RawTable::new(), hasher }
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.table.len()
    }

    /// Whether there are no entries.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// How many entries fit before the map must grow.
    pub fn capacity(&self) -> usize {
        self.len() + self.table.room()
    }

    /// The bytes that the map has allocated, without those that keys and values own.
    pub fn allocated_bytes(&self) -> usize {
        Slots::<(K, V)>::bytes_for(self.table.slots.count()).expect("they were allocated")
    }

    /// The bytes that the map would allocate to hold `entries`, or `None` if it cannot hold them.
    pub fn bytes_for(&self, entries: usize) -> Option<usize> {
        Slots::<(K, V)>::bytes_for(table::count_for(entries)?)
    }

    /// Removes every entry, and frees the table.
    pub fn clear(&mut self) {
        self.table = RawTable::new();
    }

    /// The entries, in no particular order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&K, &V)> {
        let (slots, mut cursor) = (&self.table.slots, Cursor::default());
        (0..self.len()).map(move |_| {
            let item = cursor.next(slots).and_then(|index| slots.get(index));
            item.map(|(key, value)| (key, value)).expect("so many slots are in use")
        })
    }
}

impl<K: Eq + Hash, V, S: BuildHasher> Map<K, V, S> {
    /// Makes room for `additional` more entries, so that inserting them cannot fail.
    #[inline]
    pub fn try_reserve(&mut self, additional: usize) -> Result<(), AllocError> {
        if additional <= self.table.room() {
            return Ok(());
        }
        self.table.grow(additional, |(key, _)| self.hasher.hash_one(key))
    }

    /// Counts slots, entries and collisions. This reads the whole table.
    pub fn stats(&self) -> Stats {
        let slots = self.table.slots.count();
        Stats {
            slots,
            entries: self.len(),
            load_factor: self.len() as f64 / slots.max(1) as f64,
            collisions: self.table.displaced(|(key, _)| self.hasher.hash_one(key)),
        }
    }

    /// Starts loading the memory that a look-up or an insertion of `key` will need, and does not
    /// wait for it. In a map far larger than the CPU's caches, look-ups that are announced together
    /// take little longer than one.
    ///
    /// ```
    /// use bestmove_hashtable::Map;
    ///
    /// let squares: Map<u64, u64> = (0..1000).map(|n| (n, n * n)).collect();
    /// let wanted = [3, 400, 5000];
    /// wanted.iter().for_each(|key| squares.prefetch(key));
    /// assert_eq!(wanted.map(|key| squares.get(&key)), [Some(&9), Some(&160_000), None]);
    /// ```
    #[inline]
    pub fn prefetch<Q: Hash + ?Sized>(&self, key: &Q)
    where
        K: Borrow<Q>,
    {
        self.table.prefetch(self.hasher.hash_one(key));
    }

    #[inline(always)]
    fn find<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> Option<(usize, &(K, V))>
    where
        K: Borrow<Q>,
    {
        if self.is_empty() {
            return None;
        }
        self.table.find(self.hasher.hash_one(key), |(stored, _)| stored.borrow() == key).ok()
    }

    /// The value under `key`.
    #[inline(always)]
    pub fn get<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> Option<&V>
    where
        K: Borrow<Q>,
    {
        self.find(key).map(|(_, (_, value))| value)
    }

    /// The value under `key`, open to change.
    #[inline]
    pub fn get_mut<Q: Eq + Hash + ?Sized>(&mut self, key: &Q) -> Option<&mut V>
    where
        K: Borrow<Q>,
    {
        let (index, _) = self.find(key)?;
        self.table.slots.get_mut(index).map(|(_, value)| value)
    }

    /// Whether there is a value under `key`.
    #[inline]
    pub fn contains_key<Q: Eq + Hash + ?Sized>(&self, key: &Q) -> bool
    where
        K: Borrow<Q>,
    {
        self.find(key).is_some()
    }

    /// Takes the value under `key` out of the map.
    pub fn remove<Q: Eq + Hash + ?Sized>(&mut self, key: &Q) -> Option<V>
    where
        K: Borrow<Q>,
    {
        let (index, _) = self.find(key)?;
        self.table.take(index).map(|(_, value)| value)
    }

    /// Stores `value` under `key`, and returns the value that it replaces.
    ///
    /// # Panics
    /// If the map must grow and cannot. Call [`try_reserve`](Self::try_reserve) to handle that.
    #[inline]
    pub fn insert(&mut self, key: K, value: V) -> Option<V> {
        self.entry(key).replace(value)
    }

    /// The place of `key`, to read, fill or change with a single look-up.
    ///
    /// # Panics
    /// As [`insert`](Self::insert) does.
    #[inline]
    pub fn entry(&mut self, key: K) -> Entry<'_, K, V> {
        let hash = self.hasher.hash_one(&key);
        match self.table.find_slot(hash, |(stored, _)| *stored == key) {
            Ok(index) => Entry { table: &mut self.table, index, newcomer: None },
            Err(mut index) => {
                if self.table.room() == 0 {
                    self.try_reserve(1).expect("the map must grow");
                    index = self.table.place_for(hash);
                }
                Entry { table: &mut self.table, index, newcomer: Some((hash, key)) }
            }
        }
    }
}

impl<K: Eq + Hash, V, S: BuildHasher> Extend<(K, V)> for Map<K, V, S> {
    fn extend<I: IntoIterator<Item = (K, V)>>(&mut self, entries: I) {
        let entries = entries.into_iter();
        // Another map yields its keys in hash order, which would pile up in a table too small.
        self.try_reserve(entries.size_hint().0).expect("the map must grow");
        for (key, value) in entries {
            self.insert(key, value);
        }
    }
}

impl<K: Eq + Hash, V, S: BuildHasher + Default> FromIterator<(K, V)> for Map<K, V, S> {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        let mut map = Self::default();
        map.extend(entries);
        map
    }
}

impl<K: fmt::Debug, V: fmt::Debug, S> fmt::Debug for Map<K, V, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_map().entries(self.iter()).finish()
    }
}
