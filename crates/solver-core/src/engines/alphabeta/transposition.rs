//! The search's transposition tables, which grow with the job.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use bestmove_hashtable::{Cache, Key};

use super::entry::{Finding, Question, Reach, TtEntry};
use crate::model::Error;

const FIRST_BYTES: usize = 256 << 10;
const GROWTH: usize = 4;

pub(super) struct TranspositionTable<K> {
    cache: Cache<K>,
    /// The keys added for the present root.
    added: AtomicUsize,
    /// The size to grow to, once as many keys were added as it can hold.
    next_bytes: Option<usize>,
    allocation_failed: bool,
}

impl<K: Key> TranspositionTable<K> {
    fn new(limit: usize) -> Result<Self, Error> {
        let cache = Cache::new(FIRST_BYTES.min(limit)).map_err(|_| Error::Memory)?;
        Ok(Self { cache, added: AtomicUsize::new(0), next_bytes: None, allocation_failed: false })
    }

    #[inline]
    pub(super) fn prefetch(&self, key: K) {
        self.cache.prefetch(key);
    }

    #[inline]
    pub(super) fn get(&self, key: K) -> Option<TtEntry> {
        self.cache.get(key).map(TtEntry::unpack)
    }

    /// Remembers an answer that took `nodes` to find, and says whether the key was new.
    #[inline]
    pub(super) fn store(&self, key: K, question: Question, finding: Finding, nodes: u64) -> bool {
        let worth = (nodes | 1).ilog2() as u8 + 2;
        self.cache.update(key, worth, |old| {
            TtEntry::learn(old.map(TtEntry::unpack), question, finding).pack()
        })
    }

    pub(super) fn count_added(&self, keys: usize) {
        self.added.fetch_add(keys, Relaxed);
    }

    fn wants_to_grow(&self) -> bool {
        self.next_bytes.is_some() && self.added.load(Relaxed) > self.cache.capacity()
    }

    /// Grows if it is due, then plans the next step. Old and new must fit in `limit` together.
    fn tend(&mut self, limit: usize, deadline: Option<Instant>) {
        self.plan(limit, deadline);
        if let Some(bytes) = self.next_bytes.filter(|_| self.wants_to_grow()) {
            self.allocation_failed = self.cache.resize(bytes).is_err();
            self.plan(limit, deadline);
        }
    }

    fn plan(&mut self, limit: usize, deadline: Option<Instant>) {
        let now = self.cache.allocated_bytes();
        let room = limit.saturating_sub(now);
        // The last step takes all the room, as no later one would fit beside it.
        let next = if room < now.saturating_mul(GROWTH * 3) { room } else { now * GROWTH };
        // Growing cannot be interrupted. It takes well under a nanosecond a byte.
        let done = Instant::now() + Duration::from_nanos(next as u64);
        let in_time = deadline.is_none_or(|deadline| done < deadline);
        self.next_bytes = (next >= now * 2 && in_time && !self.allocation_failed).then_some(next);
    }
}

/// Proofs and guesses never share a table, so no guess can be read as a proof.
pub(super) struct TranspositionTables<K> {
    pub(super) proofs: TranspositionTable<K>,
    pub(super) guesses: TranspositionTable<K>,
    memory: usize,
}

impl<K: Key> TranspositionTables<K> {
    pub(super) fn new(memory: usize) -> Result<Self, Error> {
        Ok(Self {
            proofs: TranspositionTable::new(memory / 2)?,
            guesses: TranspositionTable::new(memory / 4)?,
            memory,
        })
    }

    #[inline]
    pub(super) fn of(&self, reach: Reach) -> &TranspositionTable<K> {
        if reach == Reach::PROOF { &self.proofs } else { &self.guesses }
    }

    /// Lets the entries of earlier roots give way first.
    pub(super) fn start_root(&mut self) {
        for table in [&mut self.proofs, &mut self.guesses] {
            table.cache.age();
            *table.added.get_mut() = 0;
        }
    }

    pub(super) fn want_to_grow(&self) -> bool {
        self.proofs.wants_to_grow() || self.guesses.wants_to_grow()
    }

    pub(super) fn tend(&mut self, deadline: Option<Instant>) {
        let beside = |other: &TranspositionTable<K>| {
            self.memory.saturating_sub(other.cache.allocated_bytes())
        };
        self.guesses.tend(beside(&self.proofs).min(self.memory / 4), deadline);
        self.proofs.tend(beside(&self.guesses), deadline);
    }
}
