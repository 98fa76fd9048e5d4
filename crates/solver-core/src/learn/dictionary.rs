use std::hash::{BuildHasherDefault, Hash, Hasher};

use bestmove_hashtable::{Map, Stats};

use super::History;

/// All that a [`Learner`](crate::learn::Learner) knows: the history of each configuration it has chosen.
///
/// A key that hashes as one integer is only multiplied, so the key's type decides how well the table
/// scatters. No seed is mixed in, so the same games give the same [`stats`](Self::stats).
#[derive(Clone, Debug)]
pub struct Dictionary<K>(Map<K, History, BuildHasherDefault<Unseeded>>);

impl<K> Default for Dictionary<K> {
    fn default() -> Self {
        Self(Map::default())
    }
}

impl<K: Clone + Eq + Hash> Dictionary<K> {
    /// An empty dictionary.
    pub fn new() -> Self {
        Self::default()
    }

    /// The history of a configuration, if it has one.
    #[inline]
    pub fn get(&self, key: &K) -> Option<&History> {
        self.0.get(key)
    }

    /// Sets the history of a configuration, and returns the one that it replaces.
    pub fn insert(&mut self, key: K, history: History) -> Option<History> {
        self.0.insert(key, history)
    }

    /// The entries, in no particular order.
    pub fn iter(&self) -> impl Iterator<Item = (&K, &History)> {
        self.0.iter()
    }

    /// How full the table is, and how well its keys scatter.
    pub fn stats(&self) -> Stats {
        self.0.stats()
    }

    /// Adds the games that made `after` out of `before`. Learners who start from copies of one
    /// dictionary can each bring their games back this way, and none is lost or counted twice.
    /// A configuration that is missing here gets its whole history from `after`.
    pub fn catch_up(&mut self, before: &Self, after: &Self) {
        for (key, learned) in after.iter() {
            let known = before.get(key).copied().unwrap_or_default();
            self.0.entry(key.clone()).or_insert(known).catch_up(&known, learned);
        }
    }

    #[inline]
    pub(super) fn history_mut(&mut self, key: K) -> &mut History {
        self.0.entry(key).or_default()
    }
}

/// Fibonacci hashing of a lone integer, or of a chain of several.
#[derive(Clone, Copy, Debug, Default)]
struct Unseeded(u64);

impl Hasher for Unseeded {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn write_u16(&mut self, word: u16) {
        self.write_u64(word.into());
    }

    #[inline]
    fn write_u32(&mut self, word: u32) {
        self.write_u64(word.into());
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        const ODD_MIXER: u64 = 0xD6E8_FEB8_6659_FD93;
        self.0 = self.0.wrapping_mul(ODD_MIXER).rotate_left(29) ^ word;
    }

    /// The map reads the lowest bits first, and it is the top ones that scatter best.
    #[inline]
    fn finish(&self) -> u64 {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        self.0.wrapping_mul(GOLDEN_RATIO).rotate_left(12)
    }
}
