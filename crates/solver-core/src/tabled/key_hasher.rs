//! A hash function under which keys that count up do not collide.
//!
//! A `Map` multiplies each hash by the golden ratio, which spaces consecutive numbers more evenly
//! than chance would. So the low bits of a key pass unmixed, and a random hash of the rest says
//! where their run starts. Probes then end at the first slot, as the CPU predicts.

use std::hash::{BuildHasher, Hasher};

use bestmove_hashtable::{DefaultHashBuilder, DefaultHasher};

/// Keys that step by a Fibonacci number pile up within a run, at a cost that its length bounds.
const RUN_MASK: u64 = (1 << 24) - 1;

#[derive(Default)]
pub(super) struct KeyHashBuilder(DefaultHashBuilder);

pub(super) struct KeyHasher {
    run: DefaultHasher,
    /// The low bits of the latest word.
    place_in_run: u64,
}

impl BuildHasher for KeyHashBuilder {
    type Hasher = KeyHasher;

    #[inline]
    fn build_hasher(&self) -> KeyHasher {
        KeyHasher { run: self.0.build_hasher(), place_in_run: 0 }
    }
}

impl Hasher for KeyHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        self.run.write(bytes);
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let earlier = std::mem::replace(&mut self.place_in_run, word & RUN_MASK);
        self.run.write_u64(word & !RUN_MASK | earlier);
    }

    #[inline]
    fn write_u128(&mut self, words: u128) {
        self.run.write_u128(words);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.run.finish().wrapping_add(self.place_in_run)
    }
}

#[cfg(test)]
mod tests {
    use std::hash::Hash;

    use bestmove_hashtable::Map;

    use super::*;

    /// The share of 100,000 keys that miss their slot. By chance alone it is 0.19.
    fn displaced<K: Eq + Hash>(key: impl Fn(u64) -> K) -> f64 {
        let map: Map<_, _, KeyHashBuilder> = (0..100_000).map(|index| (key(index), ())).collect();
        map.stats().collisions as f64 / map.len() as f64
    }

    #[test]
    fn consecutive_keys_do_not_collide() {
        assert_eq!(displaced(|index| index), 0.0);
    }

    #[test]
    fn every_word_of_a_key_counts() {
        let hasher = KeyHashBuilder::default();
        let keys = (0..64).flat_map(|bit| [(1u64 << bit, 0u64), (0, 1 << bit)]);
        let hashes: Map<_, _> = keys.map(|key| (hasher.hash_one(key), ())).collect();
        assert_eq!(hashes.len(), 128);
    }
}
