//! The map against hashbrown, under random operations.

use std::hash::{BuildHasher, BuildHasherDefault, RandomState};

use bestmove_hashtable::{DefaultHashBuilder, Map};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::{Constant, Masked};

fn behaves_as_hashbrown<S: BuildHasher + Clone + Default>() {
    for seed in 0..20 {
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
                _ => assert_eq!(map.entry(key).or_insert(value), model.entry(key).or_insert(value)),
            }
            assert_eq!(map.len(), model.len());
        }
        let map = map.clone();
        assert!(model.iter().all(|(key, value)| map.get(key) == Some(value)));
        assert_eq!(map.iter().len(), model.len());
        assert_eq!(map.iter().count(), model.len());
        assert_eq!(map.iter().collect::<hashbrown::HashMap<_, _>>(), model.iter().collect());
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
