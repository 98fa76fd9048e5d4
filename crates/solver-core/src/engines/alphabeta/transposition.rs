//! The search's transposition tables, which grow with the job.

use std::num::NonZeroU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use bestmove_hashtable::{AllocError, AnyCache, Cache, Key, fixed_hash};

use super::entry::{Reach, TtEntry};
use crate::model::{Error, Game, Hints, MAX_SCORE, Score};

const FIRST_BYTES: usize = 256 << 10;
/// A part of a table that may never be used starts so small.
const SPARE_BYTES: usize = 8 << 10;
const GROWTH: usize = 4;

/// What a position is filed under.
pub(super) struct Identity<S, K> {
    label: Label<S, K>,
    /// What the position is worth beyond the one that the entry is about.
    pub(super) lead: Score,
}

enum Label<S, K> {
    Key(K),
    /// The hash of a whole state, and that state unless it is the position's own.
    State(u64, Option<S>),
}

/// The keys that one thread has added to a table: as keys, and as whole states.
pub(super) type Added = [usize; 2];

/// When a part of a table grows, and how far.
#[derive(Default)]
struct Growth {
    /// The keys added for the present root.
    added: AtomicUsize,
    /// The size to grow to, once as many keys were added as it can hold.
    next_bytes: Option<usize>,
    allocation_failed: bool,
}

impl Growth {
    fn due(&self, capacity: usize) -> Option<usize> {
        self.next_bytes.filter(|_| self.added.load(Relaxed) > capacity)
    }

    /// Old and new must fit in `limit` together.
    fn plan(&mut self, now: usize, limit: usize, deadline: Option<Instant>) {
        let room = limit.saturating_sub(now);
        // The last step takes all the room, as no later one would fit beside it.
        let next = if room < now.saturating_mul(GROWTH * 3) { room } else { now * GROWTH };
        // Growing cannot be interrupted. It takes about a nanosecond a byte, at most.
        let in_time =
            deadline.is_none_or(|end| Instant::now() + Duration::from_nanos(next as u64) < end);
        self.next_bytes = (next >= now * 2 && in_time && !self.allocation_failed).then_some(next);
    }
}

/// From positions to 64 bits that are not all 0.
pub(super) struct TranspositionTable<G: Game, K> {
    by_key: Cache<K>,
    by_state: AnyCache<G::State, NonZeroU64>,
    growth: [Growth; 2],
}

impl<G: Game, K: Key> TranspositionTable<G, K> {
    fn new([key_bytes, state_bytes]: [usize; 2], limit: usize) -> Result<Self, AllocError> {
        Ok(Self {
            by_key: Cache::new(key_bytes.min(limit))?,
            by_state: AnyCache::new(state_bytes.min(limit / 8))?,
            growth: Default::default(),
        })
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, identity: &Identity<G::State, K>, will_update: bool) {
        match identity.label {
            Label::Key(key) => self.by_key.prefetch(key),
            Label::State(hash, _) if will_update => self.by_state.prefetch_entries(hash, true),
            Label::State(hash, _) => self.by_state.prefetch(hash),
        }
    }

    /// A whole state takes two waits for memory. This starts the second, after `prefetch`.
    #[inline(always)]
    pub(super) fn prefetch_further(&self, identity: &Identity<G::State, K>) {
        if let Label::State(hash, _) = identity.label {
            self.by_state.prefetch_entries(hash, false);
        }
    }

    #[inline(always)]
    pub(super) fn prefetch_key(&self, key: K) {
        self.by_key.prefetch(key);
    }

    #[inline(always)]
    pub(super) fn bits(&self, identity: &Identity<G::State, K>, state: &G::State) -> Option<u64> {
        match &identity.label {
            Label::Key(key) => self.by_key.get(*key),
            Label::State(hash, stand_in) => {
                self.by_state.get(*hash, stand_in.as_ref().unwrap_or(state)).map(u64::from)
            }
        }
    }

    /// The entry of a table of values, as it applies to `state`.
    #[inline(always)]
    pub(super) fn get(
        &self,
        identity: &Identity<G::State, K>,
        state: &G::State,
    ) -> Option<TtEntry> {
        Some(TtEntry::unpack(self.bits(identity, state)?).shifted(identity.lead))
    }

    /// Remembers what took `nodes` to find.
    #[inline(always)]
    pub(super) fn update(
        &self,
        (game, identity, state): (&G, &Identity<G::State, K>, &G::State),
        (nodes, added): (u64, &mut Added),
        merge: impl FnOnce(Option<u64>) -> u64,
    ) {
        let worth = (nodes | 1).ilog2() as u8 + 2;
        match &identity.label {
            Label::Key(key) => added[0] += usize::from(self.by_key.update(*key, worth, merge)),
            Label::State(hash, stand_in) => {
                let key = (*hash, stand_in.as_ref().unwrap_or(state));
                let merge = |old: Option<NonZeroU64>| {
                    NonZeroU64::new(merge(old.map(u64::from))).expect("an entry is never all 0")
                };
                let is_new = self.by_state.update(key, worth, |it| game.heap_bytes(it), merge);
                added[1] += usize::from(is_new);
            }
        }
    }

    pub(super) fn count_added(&self, added: Added) {
        for (growth, keys) in self.growth.iter().zip(added) {
            growth.added.fetch_add(keys, Relaxed);
        }
    }

    fn bytes(&self) -> usize {
        self.by_key.allocated_bytes() + self.by_state.allocated_bytes()
    }

    fn due(&self) -> [Option<usize>; 2] {
        [self.growth[0].due(self.by_key.capacity()), self.growth[1].due(self.by_state.capacity())]
    }

    /// Grows what is due, then plans the next step.
    fn tend(&mut self, game: &G, limit: usize, deadline: Option<Instant>) {
        self.plan(limit, deadline);
        match self.due() {
            [Some(bytes), _] => {
                self.growth[0].allocation_failed = self.by_key.resize(bytes).is_err()
            }
            [_, Some(bytes)] => self.resize_states(game, bytes),
            [None, None] => return,
        }
        self.plan(limit, deadline);
    }

    fn resize_states(&mut self, game: &G, bytes: usize) {
        let resized = self.by_state.resize(bytes, |state| game.heap_bytes(state));
        self.growth[1].allocation_failed = resized.is_err();
    }

    fn plan(&mut self, limit: usize, deadline: Option<Instant>) {
        let (keys, states) = (self.by_key.allocated_bytes(), self.by_state.allocated_bytes());
        self.growth[0].plan(keys, limit.saturating_sub(states), deadline);
        self.growth[1].plan(states, limit.saturating_sub(keys), deadline);
    }

    /// Whether there is anything to gain by forgetting states.
    fn can_shrink(&self) -> bool {
        let is_large =
            self.by_state.allocated_bytes() > FIRST_BYTES && self.by_state.capacity() > 4;
        is_large && !self.growth[1].allocation_failed
    }
}

/// Proofs and guesses never share a table, so no guess can be read as a proof.
pub(super) struct TranspositionTables<G: Game, K> {
    pub(super) proofs: TranspositionTable<G, K>,
    pub(super) guesses: TranspositionTable<G, K>,
    pub(super) distances: TranspositionTable<G, K>,
    /// Whether positions without a key are stored whole. A game that has keys may leave them out
    /// where a table does not pay, and is taken at its word until that proves costly.
    stores_states: AtomicBool,
    pub(super) memory: usize,
    /// The part of it that the guides have.
    pub(super) lent: usize,
}

impl<G: Game, K: Key> TranspositionTables<G, K> {
    pub(super) fn new(has_keys: bool, memory: usize) -> Result<Self, Error> {
        let first = if has_keys { [FIRST_BYTES, 0] } else { [0, SPARE_BYTES] };
        let spare = first.map(|bytes| bytes.min(SPARE_BYTES));
        let table = |sizes, limit| TranspositionTable::new(sizes, limit).map_err(|_| Error::Memory);
        Ok(Self {
            proofs: table(first, memory / 2)?,
            guesses: table(first, memory / 4)?,
            distances: table(spare, memory / 8)?,
            stores_states: AtomicBool::new(!has_keys),
            memory,
            lent: 0,
        })
    }

    /// What `state` is filed under, if it is stored at all.
    #[inline(always)]
    pub(super) fn identify(
        &self,
        (game, hints): (&G, &impl Hints<G, Key = K>),
        state: &G::State,
    ) -> Option<Identity<G::State, K>> {
        let (stand_in, lead) = hints.canonical(game, state).unzip();
        let filed = stand_in.as_ref().unwrap_or(state);
        let label = match hints.key(game, filed) {
            Some(key) => Label::Key(key),
            None if self.stores_states.load(Relaxed) => Label::State(fixed_hash(filed), stand_in),
            None => return None,
        };
        Some(Identity { label, lead: lead.unwrap_or(0).clamp(-2 * MAX_SCORE, 2 * MAX_SCORE) })
    }

    pub(super) fn start_storing_states(&self) {
        self.stores_states.store(true, Relaxed);
    }

    #[inline]
    pub(super) fn of(&self, reach: Reach) -> &TranspositionTable<G, K> {
        if reach == Reach::PROOF { &self.proofs } else { &self.guesses }
    }

    pub(super) fn all(&self) -> [&TranspositionTable<G, K>; 3] {
        [&self.proofs, &self.guesses, &self.distances]
    }

    fn all_mut(&mut self) -> [&mut TranspositionTable<G, K>; 3] {
        [&mut self.proofs, &mut self.guesses, &mut self.distances]
    }

    pub(super) fn bytes(&self) -> usize {
        self.all().map(TranspositionTable::bytes).iter().sum()
    }

    /// Lets the entries of earlier roots give way first.
    pub(super) fn start_root(&mut self) {
        for table in self.all_mut() {
            table.by_key.age();
            table.by_state.age();
            table.growth.iter_mut().for_each(|growth| *growth.added.get_mut() = 0);
        }
    }

    /// States that own more and more heap can outgrow the room that was planned for them.
    fn are_too_large(&self) -> bool {
        self.bytes() + self.lent > self.memory
            && self.all().into_iter().any(TranspositionTable::can_shrink)
    }

    pub(super) fn need_tending(&self) -> bool {
        self.all().iter().any(|table| table.due() != [None; 2]) || self.are_too_large()
    }

    pub(super) fn tend(&mut self, game: &G, deadline: Option<Instant>) {
        if self.are_too_large() {
            for table in self.all_mut().into_iter().filter(|table| table.can_shrink()) {
                table.resize_states(game, table.by_state.allocated_bytes() / 2);
            }
        }
        let room = |all: &Self, own: usize| all.memory.saturating_sub(all.bytes() + all.lent - own);
        self.guesses.tend(game, room(self, self.guesses.bytes()).min(self.memory / 4), deadline);
        self.distances.tend(game, room(self, self.distances.bytes()), deadline);
        self.proofs.tend(game, room(self, self.proofs.bytes()), deadline);
    }
}
