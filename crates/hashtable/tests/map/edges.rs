//! Odd keys, odd values and odd sizes.

use std::cell::Cell;
use std::hash::{BuildHasherDefault, Hash, Hasher};

use bestmove_hashtable::Map;

use crate::{Constant, Masked};

#[test]
fn stats_count_displaced_entries() {
    let mut map = Map::<u64, (), Constant>::default();
    assert_eq!((map.stats().slots, map.stats().load_factor), (0, 0.0));
    map.extend((0..4).map(|key| (key, ())));
    let stats = map.stats();
    assert_eq!((stats.slots, stats.entries, stats.collisions), (16, 4, 3));
    assert_eq!(stats.load_factor, 0.25);
}

#[test]
fn failed_growth_leaves_the_map_whole() {
    let mut map: Map<String, u8> = [("a1".to_owned(), 1)].into_iter().collect();
    assert!(map.try_reserve(usize::MAX).is_err());
    assert!(map.try_reserve(usize::MAX / 8).is_err());
    // A size that can be asked for, and that no address space has room for.
    assert!(map.bytes_for(1 << 54).is_some());
    assert!(map.try_reserve(1 << 54).is_err());
    assert_eq!(map.insert("b2".to_owned(), 2), None);
    assert_eq!((map.get("a1"), map.len()), (Some(&1), 2));
}

#[test]
fn foretells_its_size() {
    let mut map = Map::<u64, u64>::new();
    let foretold = map.bytes_for(1000);
    map.try_reserve(1000).unwrap();
    assert!(map.capacity() >= 1000);
    assert_eq!(Some(map.allocated_bytes()), foretold);
}

#[test]
fn a_table_of_many_huge_pages_keeps_every_entry() {
    let mut map = Map::new();
    for key in 0..150_000u64 {
        map.insert(key, [!key; 15]);
    }
    assert!(map.allocated_bytes() > 32 << 20);
    assert!((0..150_000u64).all(|key| map.get(&key) == Some(&[!key; 15])));
}

#[test]
fn no_key_stands_for_a_free_slot() {
    let mut map = Map::<u64, u64, BuildHasherDefault<Masked<{ u64::MAX }>>>::default();
    map.insert(7, 7);
    for key in [0, 1, 2, 255, 256, u64::MAX] {
        assert_eq!(map.insert(key, 0), None);
        assert_eq!(map.get(&key), Some(&0));
        assert_eq!(map.remove(&key), Some(0));
        assert_eq!(map.get(&key), None);
    }
}

#[test]
fn a_map_with_no_slots_can_be_asked_anything() {
    let mut map = Map::<String, u8>::new();
    map.prefetch("a1");
    assert_eq!((map.remove("a1"), map.capacity(), map.allocated_bytes()), (None, 0, 0));
    assert_eq!((map.iter().count(), map.clone().iter().count()), (0, 0));
}

#[test]
fn keys_and_values_may_have_no_size() {
    let set: Map<u64, ()> = (0..1000).map(|key| (key, ())).collect();
    assert_eq!((0..2000).filter(|key| set.contains_key(key)).count(), 1000);

    let mut unit = Map::new();
    assert_eq!((unit.insert((), ()), unit.insert((), ())), (None, Some(())));
    unit.try_reserve(100).unwrap();
    assert_eq!(unit.clone().iter().count(), 1);
    assert_eq!((unit.remove(&()), unit.len()), (Some(()), 0));
}

#[test]
fn values_keep_their_alignment() {
    #[repr(align(256))]
    struct Aligned(u8);

    let map: Map<u8, Aligned> = (0..100).map(|key| (key, Aligned(key))).collect();
    assert!(map.iter().all(|(key, value)| value.0 == *key && (&raw const *value).is_aligned()));
}

#[test]
fn vacated_slots_do_not_make_a_map_grow_for_ever() {
    let mut map = Map::<u64, (), BuildHasherDefault<Masked<{ !63 }>>>::default();
    for key in 0..20_000 {
        map.insert(key, ());
        assert_eq!(key.checked_sub(100).and_then(|old| map.remove(&old)).is_some(), key >= 100);
    }
    assert!(map.stats().slots <= 256);
}

#[test]
fn a_large_map_finds_keys_beyond_a_freed_slot() {
    let mut map = Map::new();
    map.try_reserve(150_000).unwrap();
    map.extend((0..40_000u64).map(|key| (key * key, key)));
    assert!((0..40_000).step_by(3).all(|key| map.remove(&(key * key)) == Some(key)));
    assert!((0..40_000).all(|key| map.insert(key * key, 0) == (key % 3 != 0).then_some(key)));
    assert_eq!(map.len(), 40_000);
}

#[test]
fn the_identity_still_scatters() {
    thread_local!(static COMPARISONS: Cell<u64> = const { Cell::new(0) });

    struct Counted(u64);

    impl Eq for Counted {}

    impl PartialEq for Counted {
        fn eq(&self, other: &Self) -> bool {
            COMPARISONS.set(COMPARISONS.get() + 1);
            self.0 == other.0
        }
    }

    impl Hash for Counted {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            hasher.write_u64(self.0);
        }
    }

    for shift in [0, 4, 8, 16, 32, 44, 52] {
        let mut map = Map::<_, _, BuildHasherDefault<Masked<{ u64::MAX }>>>::default();
        assert!((0..3000).all(|key| map.insert(Counted(key << shift), ()).is_none()));
        // Keys that stayed together would take 1,500 each.
        let each = COMPARISONS.take() / 3000;
        assert!(each < 100, "{each} comparisons for each multiple of 2^{shift}");
    }
}

#[test]
fn a_hash_that_changes_loses_no_entry() {
    #[derive(PartialEq, Eq)]
    struct Fickle(Cell<u64>);

    impl Hash for Fickle {
        fn hash<H: Hasher>(&self, hasher: &mut H) {
            hasher.write_u64(self.0.replace(self.0.get() + 1000));
        }
    }

    let mut map = Map::new();
    for key in 0..1000 {
        map.insert(Fickle(Cell::new(key)), Box::new(key));
    }
    assert_eq!(map.iter().map(|(_, value)| **value).sum::<u64>(), 999 * 1000 / 2);
}
