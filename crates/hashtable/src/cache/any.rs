//! The cache for keys that do not fit in a few words.

use std::hash::{BuildHasher, Hash};
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use crate::{AllocError, advice};

const WAYS: usize = 4;

type Bucket<K, V> = Mutex<[Option<(K, V)>; WAYS]>;

/// A fixed-size table like [`Cache`](super::Cache), for keys of any type.
///
/// A hash only says where to look: whole keys are stored and compared. No thread ever waits, and
/// one that finds a bucket in use takes that as a miss. Most misses read just one word.
///
/// ```
/// use bestmove_hashtable::{AnyCache, fixed_hash};
///
/// let cache = AnyCache::<String, u32>::new(1 << 20)?;
/// let key = "b2".to_owned();
/// cache.update((fixed_hash(&key), &key), 1, String::capacity, |old| old.unwrap_or(0) + 42);
/// assert_eq!(cache.get(fixed_hash(&key), &key), Some(42));
/// # Ok::<(), bestmove_hashtable::AllocError>(())
/// ```
#[derive(Debug)]
pub struct AnyCache<K, V> {
    /// The [`Summary`] of each bucket. It is written only under the bucket's lock.
    summaries: Vec<AtomicU64>,
    buckets: Vec<Bucket<K, V>>,
    heap_bytes: AtomicUsize,
    epoch: u8,
}

/// The hash that an [`AnyCache`] expects. It has no random seed, so the same entries are forgotten
/// on every run.
#[inline]
pub fn fixed_hash<K: Hash>(key: &K) -> u64 {
    foldhash::quality::FixedState::default().hash_one(key)
}

/// For each entry a byte of its hash (0 if there is none) and six bits of worth. The top byte is the
/// epoch of the last write.
#[derive(Clone, Copy)]
struct Summary(u64);

impl Summary {
    const MOST_WORTH: u8 = 63;

    #[inline]
    fn tag_of(hash: u64) -> u8 {
        (hash as u8).max(1)
    }

    #[inline]
    fn tag(self, way: usize) -> u8 {
        (self.0 >> (8 * way)) as u8
    }

    #[inline]
    fn has_tag(self, tag: u8) -> bool {
        let differences = self.0 as u32 ^ u32::from_ne_bytes([tag; WAYS]);
        differences.wrapping_sub(0x0101_0101) & !differences & 0x8080_8080 != 0
    }

    #[inline]
    fn worth(self, way: usize) -> u8 {
        (self.0 >> (32 + 6 * way)) as u8 & Self::MOST_WORTH
    }

    #[inline]
    fn with(self, way: usize, tag: u8, worth: u8) -> Self {
        let place = |tag: u8, worth: u8| {
            u64::from(tag) << (8 * way) | u64::from(worth.min(Self::MOST_WORTH)) << (32 + 6 * way)
        };
        Self(self.0 & !place(u8::MAX, u8::MAX) | place(tag, worth))
    }

    #[inline]
    fn aged(self, epoch: u8) -> Self {
        if (self.0 >> 56) as u8 == epoch {
            return self;
        }
        let current = Self(u64::from(epoch) << 56);
        (0..WAYS).fold(current, |aged, way| aged.with(way, self.tag(way), self.worth(way).min(1)))
    }

    #[inline]
    fn cheapest(self) -> usize {
        (0..WAYS).min_by_key(|&way| self.worth(way)).unwrap_or(0)
    }
}

fn filled<T>(count: usize, item: impl FnMut() -> T) -> Result<Vec<T>, AllocError> {
    let mut items = Vec::<T>::new();
    items.try_reserve_exact(count).map_err(|_| AllocError)?;
    advice::use_huge_pages(items.as_mut_ptr().cast(), count * size_of::<T>());
    items.resize_with(count, item);
    Ok(items)
}

impl<K: Clone + Eq + Hash, V: Copy> AnyCache<K, V> {
    const BUCKET_BYTES: usize = size_of::<AtomicU64>() + size_of::<Bucket<K, V>>();

    /// An empty cache of about `bytes`.
    pub fn new(bytes: usize) -> Result<Self, AllocError> {
        let count = (bytes / Self::BUCKET_BYTES).max(1);
        Ok(Self {
            summaries: filled(count, AtomicU64::default)?,
            buckets: filled(count, || Mutex::new([const { None }; WAYS]))?,
            heap_bytes: AtomicUsize::new(0),
            epoch: 0,
        })
    }

    /// The size of the table, and of what its keys own on the heap.
    pub fn allocated_bytes(&self) -> usize {
        self.buckets.len() * Self::BUCKET_BYTES + self.heap_bytes.load(Relaxed)
    }

    /// The most entries that it can hold.
    pub fn capacity(&self) -> usize {
        self.buckets.len() * WAYS
    }

    #[inline]
    fn index(&self, hash: u64) -> usize {
        ((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize
    }

    /// Starts loading the memory that tells whether a key with this [`fixed_hash`] may be there.
    #[inline]
    pub fn prefetch(&self, hash: u64) {
        advice::prefetch(self.summaries.as_ptr().wrapping_add(self.index(hash)));
    }

    /// Starts loading the entries that a look-up will read, or `for_update` those that it would write.
    /// A look-up must first have been announced by [`prefetch`](Self::prefetch), or this waits.
    #[inline]
    pub fn prefetch_entries(&self, hash: u64, for_update: bool) {
        let summary = || Summary(self.summaries[self.index(hash)].load(Relaxed));
        if !for_update && !summary().has_tag(Summary::tag_of(hash)) {
            return;
        }
        let bucket = self.buckets.as_ptr().wrapping_add(self.index(hash));
        advice::prefetch(bucket);
        advice::prefetch(bucket.wrapping_byte_add(size_of::<Bucket<K, V>>() / 2));
        advice::prefetch(bucket.wrapping_add(1).wrapping_byte_sub(1));
    }

    #[inline]
    fn way_of(entries: &[Option<(K, V)>], summary: Summary, tag: u8, key: &K) -> Option<usize> {
        let holds_key = |way: usize| entries[way].as_ref().is_some_and(|(held, _)| held == key);
        (0..WAYS).find(|&way| summary.tag(way) == tag && holds_key(way))
    }

    /// The value under `key`, whose [`fixed_hash`] is `hash`, unless it is forgotten or in use.
    #[inline]
    pub fn get(&self, hash: u64, key: &K) -> Option<V> {
        let (index, tag) = (self.index(hash), Summary::tag_of(hash));
        let summary = Summary(self.summaries[index].load(Relaxed));
        if !summary.has_tag(tag) {
            return None;
        }
        let entries = self.buckets[index].try_lock().ok()?;
        entries[Self::way_of(&*entries, summary, tag, key)?].as_ref().map(|&(_, value)| value)
    }

    /// As [`Cache::update`](super::Cache::update). `heap_bytes` says what a key owns.
    #[inline]
    pub fn update(
        &self,
        (hash, key): (u64, &K),
        worth: u8,
        heap_bytes: impl Fn(&K) -> usize,
        merge: impl FnOnce(Option<V>) -> V,
    ) -> bool {
        let (index, tag) = (self.index(hash), Summary::tag_of(hash));
        let Ok(mut entries) = self.buckets[index].try_lock() else { return false };
        let summary = Summary(self.summaries[index].load(Relaxed)).aged(self.epoch);
        let present = Self::way_of(&*entries, summary, tag, key);
        let way = present.unwrap_or_else(|| summary.cheapest());
        match &mut entries[way] {
            Some((_, value)) if present.is_some() => *value = merge(Some(*value)),
            entry => {
                let key = key.clone();
                let gained = heap_bytes(&key);
                let lost = entry.replace((key, merge(None))).map_or(0, |(old, _)| heap_bytes(&old));
                if gained != lost {
                    self.heap_bytes.fetch_add(gained.wrapping_sub(lost), Relaxed);
                }
            }
        }
        let worth = worth.max(present.map_or(1, |way| summary.worth(way)));
        self.summaries[index].store(summary.with(way, tag, worth).0, Relaxed);
        present.is_none()
    }

    /// As [`Cache::age`](super::Cache::age).
    pub fn age(&mut self) {
        self.epoch = self.epoch.wrapping_add(1);
    }

    /// Moves the entries into a table that takes about `bytes` when it is full of keys like these.
    pub fn resize(
        &mut self,
        bytes: usize,
        heap_bytes: impl Fn(&K) -> usize,
    ) -> Result<(), AllocError> {
        let tags = self.summaries.iter().flat_map(|it| (it.load(Relaxed) as u32).to_ne_bytes());
        let per_key = *self.heap_bytes.get_mut() / tags.filter(|&tag| tag != 0).count().max(1);
        let count = bytes / (Self::BUCKET_BYTES + WAYS * per_key);
        let resized = Self { epoch: self.epoch, ..Self::new(count * Self::BUCKET_BYTES)? };
        let old = std::mem::replace(self, resized);
        for (summary, bucket) in old.summaries.into_iter().zip(old.buckets) {
            let summary = Summary(summary.into_inner()).aged(self.epoch);
            for (way, entry) in bucket.into_inner().into_iter().flatten().enumerate() {
                if let Some((key, value)) = entry {
                    self.update((fixed_hash(&key), &key), summary.worth(way), &heap_bytes, |_| {
                        value
                    });
                }
            }
        }
        Ok(())
    }
}
