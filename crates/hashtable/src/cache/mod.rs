mod any;
mod key;
#[cfg_attr(all(test, loom), path = "loom_lines.rs")]
mod lines;
#[cfg(all(test, loom))]
mod loom_tests;

use std::marker::PhantomData;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

pub use any::{AnyCache, fixed_hash};
pub use key::Key;
use lines::{BODY_WORDS, Line, Lines, fence};

use crate::AllocError;
use crate::hasher::spread;

/// A fixed-size table from keys to 64-bit values, shared between threads without waiting.
///
/// It may forget an entry or drop a write. It never returns a value that was not stored under
/// that very key. Each look-up reads one cache line.
///
/// ```
/// use bestmove_hashtable::Cache;
///
/// let cache = Cache::<u128>::new(1 << 20)?;
/// cache.update(7, 1, |old| old.unwrap_or(0) + 42);
/// assert_eq!(cache.get(7), Some(42));
/// assert_eq!(cache.get(0), None);
/// # Ok::<(), bestmove_hashtable::AllocError>(())
/// ```
#[derive(Debug)]
pub struct Cache<K> {
    lines: Lines,
    epoch: u8,
    key: PhantomData<K>,
}

/// A line's first word: a byte of worth for each entry (0 if it is empty), the epoch of the last
/// write, and a version that is odd during a write. A reader that sees the same even version
/// before and after has read no torn entry.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Header(u64);

impl Header {
    const EPOCH_BYTE: usize = 3;
    const VERSION_STEP: u64 = 1 << 32;

    fn is_being_written(self) -> bool {
        self.0 & Self::VERSION_STEP != 0
    }

    fn next_version(self) -> Self {
        Self(self.0.wrapping_add(Self::VERSION_STEP))
    }

    fn byte(self, index: usize) -> u8 {
        (self.0 >> (8 * index)) as u8
    }

    fn with_byte(self, index: usize, byte: u8) -> Self {
        Self(self.0 & !(0xFF << (8 * index)) | u64::from(byte) << (8 * index))
    }
}

impl<K: Key> Cache<K> {
    /// An entry is its key's words, then its value.
    const STRIDE: usize = K::WORDS + 1;
    const WAYS: usize = BODY_WORDS / Self::STRIDE;

    /// An empty cache of about `bytes`. Its pages cost nothing until they are used.
    pub fn new(bytes: usize) -> Result<Self, AllocError> {
        Ok(Self { lines: Lines::zeroed(bytes)?, epoch: 0, key: PhantomData })
    }

    /// The size of the table.
    pub fn allocated_bytes(&self) -> usize {
        size_of_val(self.lines.as_slice())
    }

    /// The most entries that it can hold.
    pub fn capacity(&self) -> usize {
        self.lines.as_slice().len() * Self::WAYS
    }

    #[inline]
    fn line(&self, key: K) -> &Line {
        let mix = |hash: u64, index: usize| {
            let once = spread(hash ^ key.word(index));
            once ^ once >> 32
        };
        let hash = spread((0..K::WORDS).fold(0, mix));
        let lines = self.lines.as_slice();
        &lines[((u128::from(hash) * lines.len() as u128) >> 64) as usize]
    }

    #[inline]
    fn way_of(line: &Line, header: Header, key: K) -> Option<usize> {
        (0..Self::WAYS).find(|&way| {
            let same =
                |word: usize| line.body[way * Self::STRIDE + word].load(Relaxed) == key.word(word);
            (0..K::WORDS).all(same) && header.byte(way) != 0
        })
    }

    #[inline]
    fn value(line: &Line, way: usize) -> u64 {
        line.body[way * Self::STRIDE + K::WORDS].load(Relaxed)
    }

    /// Starts loading the memory that a look-up of `key` will read.
    #[inline]
    pub fn prefetch(&self, key: K) {
        self.line(key).prefetch();
    }

    /// The value under `key`, unless it was never stored, is forgotten, or is being written.
    #[inline]
    pub fn get(&self, key: K) -> Option<u64> {
        let line = self.line(key);
        let header = Header(line.header.load(Acquire));
        let value = Self::value(line, Self::way_of(line, header, key)?);
        fence(Acquire);
        (!header.is_being_written() && line.header.load(Relaxed) == header.0).then_some(value)
    }

    /// Stores what `merge` makes of the present value, and says whether the key was new.
    ///
    /// When room is needed, the neighbour of least `worth` is forgotten. If another thread is
    /// writing next to `key`, nothing is stored.
    #[inline]
    pub fn update(&self, key: K, worth: u8, merge: impl FnOnce(Option<u64>) -> u64) -> bool {
        let line = self.line(key);
        let seen = Header(line.header.load(Acquire));
        let present = Self::way_of(line, seen, key);
        let old = present.map(|way| Self::value(line, way));
        fence(Acquire);
        if seen.is_being_written() || line.header.load(Relaxed) != seen.0 {
            return false;
        }
        // Before the line is locked, so that a panic in `merge` cannot leave it so.
        let value = merge(old);
        let locked = seen.next_version();
        if line.header.compare_exchange(seen.0, locked.0, Acquire, Relaxed).is_err() {
            return false;
        }
        fence(Release);

        let header = self.aged(locked);
        let cheapest = || (0..Self::WAYS).min_by_key(|&way| header.byte(way)).unwrap_or(0);
        let way = present.unwrap_or_else(cheapest);
        for word in 0..K::WORDS {
            line.body[way * Self::STRIDE + word].store(key.word(word), Relaxed);
        }
        line.body[way * Self::STRIDE + K::WORDS].store(value, Relaxed);
        let worth = worth.max(present.map_or(1, |way| header.byte(way)));
        line.header.store(header.with_byte(way, worth).next_version().0, Release);
        present.is_none()
    }

    #[inline]
    fn aged(&self, header: Header) -> Header {
        if header.byte(Header::EPOCH_BYTE) == self.epoch {
            return header;
        }
        let current = header.with_byte(Header::EPOCH_BYTE, self.epoch);
        (0..Self::WAYS).fold(current, |header, way| header.with_byte(way, header.byte(way).min(1)))
    }

    /// Makes the present entries the first to be forgotten. It takes no time, unlike clearing,
    /// and they can still be read.
    pub fn age(&mut self) {
        self.epoch = self.epoch.wrapping_add(1);
    }

    /// Moves the entries into a table of about `bytes`. Both tables exist while it does.
    pub fn resize(&mut self, bytes: usize) -> Result<(), AllocError> {
        let resized = Self { epoch: self.epoch, ..Self::new(bytes)? };
        for line in self.lines.as_slice() {
            let header = self.aged(Header(line.header.load(Relaxed)));
            for way in (0..Self::WAYS).filter(|&way| header.byte(way) != 0) {
                let key =
                    K::from_words(|word: usize| line.body[way * Self::STRIDE + word].load(Relaxed));
                resized.update(key, header.byte(way), |_| Self::value(line, way));
            }
        }
        *self = resized;
        Ok(())
    }
}
