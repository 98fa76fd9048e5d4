//! The two sides. Both get the same entries, the same hasher and the same pages.

use std::hash::Hash;
use std::hint::black_box;

use bestmove_hashtable::{DefaultHashBuilder, Map};

use crate::heap::on_huge_pages;

pub(crate) type Ours<K> = Map<K, u64>;
pub(crate) type Rival<K> = hashbrown::HashMap<K, u64, DefaultHashBuilder>;

pub(crate) trait Side<K> {
    const HAS_PREFETCH: bool;

    fn presized(entries: usize, hasher: DefaultHashBuilder) -> Self;
    fn len(&self) -> usize;
    fn bytes(&self) -> usize;
    fn prefetch(&self, key: &K);
    fn get(&self, key: &K) -> Option<u64>;
    fn insert(&mut self, key: K, value: u64);
}

macro_rules! methods_in_common {
    () => {
        #[inline(always)]
        fn len(&self) -> usize {
            self.len()
        }

        #[inline(always)]
        fn get(&self, key: &K) -> Option<u64> {
            self.get(key).copied()
        }

        #[inline(always)]
        fn insert(&mut self, key: K, value: u64) {
            self.insert(key, value);
        }
    };
}

impl<K: Eq + Hash> Side<K> for Ours<K> {
    const HAS_PREFETCH: bool = true;

    methods_in_common!();

    fn presized(entries: usize, hasher: DefaultHashBuilder) -> Self {
        let mut map = Self::with_hasher(hasher);
        map.try_reserve(entries).expect("the table must fit in memory");
        map
    }

    fn bytes(&self) -> usize {
        self.allocated_bytes()
    }

    #[inline(always)]
    fn prefetch(&self, key: &K) {
        self.prefetch(key);
    }
}

impl<K: Eq + Hash> Side<K> for Rival<K> {
    const HAS_PREFETCH: bool = false;

    methods_in_common!();

    fn presized(entries: usize, hasher: DefaultHashBuilder) -> Self {
        on_huge_pages(|| Self::with_capacity_and_hasher(entries, hasher))
    }

    fn bytes(&self) -> usize {
        self.allocation_size()
    }

    /// hashbrown has no prefetch. The nearest thing is a look-up whose answer is not used.
    #[inline(always)]
    fn prefetch(&self, key: &K) {
        black_box(self.get(key));
    }
}
