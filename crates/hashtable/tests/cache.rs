//! The cache may forget, and must never answer wrongly.

use bestmove_hashtable::{AnyCache, Cache, fixed_hash};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const ONE_LINE: usize = 64;

#[test]
fn key_zero_is_an_ordinary_key() {
    let cache = Cache::<u64>::new(ONE_LINE).unwrap();
    assert_eq!(cache.get(0), None);
    assert!(cache.update(0, 0, |_| 0));
    assert_eq!(cache.get(0), Some(0));
    assert!(!cache.update(0, 0, |old| old.unwrap() + 1));
    assert_eq!(cache.get(0), Some(1));
}

#[test]
fn every_word_of_a_key_counts() {
    let cache = Cache::<[u64; 6]>::new(ONE_LINE).unwrap();
    cache.update([1; 6], 1, |_| 9);
    for word in 0..6 {
        let mut other = [1; 6];
        other[word] = 2;
        assert_eq!(cache.get(other), None);
    }
    assert_eq!(cache.get([1; 6]), Some(9));
}

#[test]
fn forgets_the_cheap_and_the_aged_first() {
    let mut cache = Cache::<u128>::new(ONE_LINE).unwrap();
    cache.update(1, 200, |_| 10);
    for key in 2..9 {
        cache.update(key, 5, |_| 0);
    }
    assert_eq!((cache.get(1), cache.get(7), cache.get(8)), (Some(10), None, Some(0)));
    cache.age();
    assert_eq!(cache.get(1), Some(10));
    cache.update(20, 5, |_| 0);
    cache.update(21, 5, |_| 0);
    assert_eq!((cache.get(1), cache.get(20)), (None, Some(0)));
}

#[test]
fn growing_keeps_the_entries() {
    let mut cache = Cache::<u128>::new(1 << 12).unwrap();
    let key = |n: u64| u128::from(n) << 60;
    for n in 0..200 {
        cache.update(key(n), 1, |_| n);
    }
    let read = |cache: &Cache<u128>| (0..200).map(|n| cache.get(key(n))).collect::<Vec<_>>();
    let before = read(&cache);
    assert!(before.iter().flatten().count() > 100);
    cache.resize(1 << 14).unwrap();
    assert_eq!(read(&cache), before);
    assert!(cache.resize(usize::MAX).is_err());
    assert_eq!(read(&cache), before);
}

#[test]
fn racing_threads_never_see_another_keys_value() {
    let cache = Cache::<u128>::new(ONE_LINE).unwrap();
    let race = |seed| {
        let mut rng = ChaCha8Rng::seed_from_u64(seed);
        let mut hits = 0;
        for _ in 0..400_000 {
            // Keys share halves, so a torn entry would pass for a third key.
            let (high, low) = (rng.random_range(0..3u64), rng.random_range(0..3u64));
            let (key, value) = (u128::from(high) << 64 | u128::from(low), high * 3 + low);
            if let Some(found) = cache.get(key) {
                assert_eq!(found, value);
                hits += 1;
            }
            cache.update(key, rng.random(), |old| old.unwrap_or(value));
        }
        hits
    };
    let hits: u32 = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..4).map(|seed| scope.spawn(move || race(seed))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap()).sum()
    });
    assert!(hits > 0);
}

#[test]
fn any_cache_compares_whole_keys_on_all_threads() {
    let cache = AnyCache::<Vec<u32>, u32>::new(0).unwrap();
    let work = |seed| {
        let (mut rng, mut hits) = (ChaCha8Rng::seed_from_u64(seed), 0);
        for _ in 0..20_000 {
            let key = vec![rng.random_range(0..8)];
            // Every key has the same hash.
            hits += cache.get(7, &key).inspect(|&value| assert_eq!(value, key[0])).iter().count();
            cache.update((7, &key), 1, |_| 4, |_| key[0]);
        }
        hits
    };
    let hits = std::thread::scope(|scope| {
        [1, 2, 3].map(|seed| scope.spawn(move || work(seed))).map(|it| it.join().unwrap())
    });
    assert!(hits.iter().sum::<usize>() > 0);
}

#[test]
fn any_cache_keeps_what_cost_most_and_counts_what_keys_own() {
    let mut cache = AnyCache::<String, u8>::new(0).unwrap();
    let empty = cache.allocated_bytes();
    for worth in [9, 1, 8, 2, 7, 3] {
        let key = "x".repeat(worth.into());
        assert!(cache.update((fixed_hash(&key), &key), worth, String::len, |_| worth));
    }
    assert_eq!(cache.allocated_bytes() - empty, 9 + 8 + 7 + 3);
    cache.resize(10_000, String::len).unwrap();
    let keys = (1..10).map(|length| "x".repeat(length));
    let kept: Vec<_> = keys.filter_map(|key| cache.get(fixed_hash(&key), &key)).collect();
    assert_eq!(kept, [3, 7, 8, 9]);
    assert!(cache.allocated_bytes() < 10_000);
}
