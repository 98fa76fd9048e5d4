//! What tells positions apart, and in which shard each lies.

use std::hash::Hash;

use super::memory::Memory;
use super::numbering::{Number, Numbering, hash_of};
use crate::model::{Error, Game};

/// Half of the shards hold keys, and the others the states that have none.
pub(super) const SHARDS: usize = 32;

/// A position with what is needed to look it up.
pub(super) struct Name<K> {
    key: Option<K>,
    pub(super) hash: u64,
}

impl<K: Hash> Name<K> {
    #[inline]
    pub(super) fn new(key: Option<K>, state: &impl Hash) -> Self {
        Self { hash: key.as_ref().map_or_else(|| hash_of(state), hash_of), key }
    }

    #[inline]
    pub(super) fn shard(&self) -> usize {
        self.hash as usize % (SHARDS / 2) * 2 + usize::from(self.key.is_some())
    }
}

/// The positions of one shard. It uses only one of its two numberings.
pub(super) struct Names<G: Game, K> {
    keys: Numbering<K>,
    states: Numbering<G::State>,
}

impl<G: Game, K: Copy + Eq + Hash> Names<G, K> {
    pub(super) fn new() -> Self {
        Self { keys: Numbering::new(), states: Numbering::new() }
    }

    pub(super) fn has_keys(&self) -> bool {
        self.keys.len() > 0
    }

    #[inline]
    pub(super) fn warm(&self, hashes: impl Iterator<Item = u64> + Clone) {
        self.keys.warm(hashes.clone());
        self.states.warm(hashes);
    }

    #[inline]
    pub(super) fn find(&self, name: &Name<K>, state: &G::State) -> Option<Number> {
        match &name.key {
            Some(key) => self.keys.find(name.hash, key),
            None => self.states.find(name.hash, state),
        }
    }

    #[inline]
    pub(super) fn add(
        &mut self,
        game: &G,
        (name, state): (&Name<K>, &G::State),
        memory: &Memory,
    ) -> Result<Number, Error> {
        let is_over = game.is_over(state);
        if let Some(key) = name.key {
            return self.keys.add((name.hash, key), is_over, memory);
        }
        memory.take(game.heap_bytes(state))?;
        self.states.add((name.hash, state.clone()), is_over, memory)
    }
}
