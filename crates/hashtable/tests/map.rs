//! The map against hashbrown, under random operations.

use std::hash::{BuildHasher, BuildHasherDefault, Hasher, RandomState};

use bestmove_hashtable::{DefaultHashBuilder, Entry, Map};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

/// Keeps only the `MASK` bits of a key, so that keys collide as much as we like.
#[derive(Default)]
struct Masked<const MASK: u64>(u64);

impl<const MASK: u64> Hasher for Masked<MASK> {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = u64::from_ne_bytes(bytes.try_into().unwrap());
    }

    fn finish(&self) -> u64 {
        self.0 & MASK
    }
}

type Constant = BuildHasherDefault<Masked<0>>;

fn behaves_as_hashbrown<S: BuildHasher + Default>() {
    for seed in 0..40 {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let keys = rng.random_range(1..400u64);
        let mut map = Map::<u64, u32, S>::default();
        let mut model = hashbrown::HashMap::new();
        for _ in 0..3000 {
            let (key, value) = (rng.random_range(0..keys), rng.random::<u32>());
            match rng.random_range(0..7) {
                0 | 1 => assert_eq!(map.insert(key, value), model.insert(key, value)),
                2 => assert_eq!(map.remove(&key), model.remove(&key)),
                3 => assert_eq!(map.get(&key), model.get(&key)),
                4 => assert_eq!(map.get_mut(&key), model.get_mut(&key)),
                5 => {
                    *map.entry(key).or_default() ^= value;
                    *model.entry(key).or_default() ^= value;
                }
                _ => match map.entry(key) {
                    Entry::Occupied(entry) => assert_eq!(Some(entry.remove()), model.remove(&key)),
                    Entry::Vacant(_) => assert!(!model.contains_key(&key)),
                },
            }
            assert_eq!(map.len(), model.len());
        }
        map.iter_mut().for_each(|(_, value)| *value /= 2);
        model.values_mut().for_each(|value| *value /= 2);
        assert_eq!(map.iter().len(), model.len());
        assert_eq!(map.iter().count(), model.len());
        assert_eq!(map.into_iter().collect::<hashbrown::HashMap<_, _>>(), model);
    }
}

#[test]
fn equals_hashbrown_under_any_hasher() {
    behaves_as_hashbrown::<DefaultHashBuilder>();
    behaves_as_hashbrown::<RandomState>();
    behaves_as_hashbrown::<BuildHasherDefault<Masked<{ u64::MAX }>>>();
    behaves_as_hashbrown::<BuildHasherDefault<Masked<15>>>();
    behaves_as_hashbrown::<Constant>();
}

#[test]
fn stats_count_displaced_entries() {
    let mut map = Map::<u64, (), Constant>::default();
    assert_eq!((map.stats().slots, map.stats().load_factor), (0, 0.0));
    map.extend((0..4).map(|key| (key, ())));
    let stats = map.stats();
    assert_eq!((stats.slots, stats.entries, stats.collisions), (8, 4, 3));
    assert_eq!(stats.load_factor, 0.5);
}

#[test]
fn failed_growth_leaves_the_map_whole() {
    let mut map: Map<String, u8> = [("a1".to_owned(), 1)].into_iter().collect();
    assert!(map.try_reserve(usize::MAX).is_err());
    assert!(map.try_reserve(usize::MAX / 8).is_err());
    assert_eq!(map.get("a1"), Some(&1));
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
    for key in 0..500_000u64 {
        map.insert(key, !key);
    }
    assert!(map.allocated_bytes() > 16 << 20);
    assert!((0..500_000u64).all(|key| map.get(&key) == Some(&!key)));
}
