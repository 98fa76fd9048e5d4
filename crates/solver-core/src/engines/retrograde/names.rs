//! What tells positions apart, and in which shard each lies.

use std::hash::Hash;

use super::memory::Memory;
use super::numbering::{Number, Numbering, hash_of};
use crate::model::{Error, Game, Hints, Score};

const KINDS: usize = 3;
/// Each kind of [`Label`] has shards of its own.
pub(super) const SHARDS: usize = 16 * KINDS;

enum Label<S, K> {
    Key(K),
    /// The state itself, or the image that stands for it.
    State(Option<S>),
    /// A stand-in, and a lead other than 0. The lead decides who hurries and who delays, and endless
    /// play scores 0 whatever it is. So it stays in, and a key, which leaves it out, will not do.
    Ahead((S, Score)),
}

/// What a position is looked up by.
pub(super) struct Name<S, K> {
    label: Label<S, K>,
    pub(super) hash: u64,
}

impl<S: Hash, K: Hash> Name<S, K> {
    #[inline]
    pub(super) fn new<G: Game<State = S>>(
        (game, hints): (&G, Option<&impl Hints<G, Key = K>>),
        state: &S,
    ) -> Self {
        let image = match hints.and_then(|hints| hints.canonical(game, state)) {
            None => None,
            Some((image, 0)) => Some(image),
            Some(ahead) => return Self { hash: hash_of(&ahead), label: Label::Ahead(ahead) },
        };
        let filed = image.as_ref().unwrap_or(state);
        match hints.and_then(|hints| hints.key(game, filed)) {
            Some(key) => Self { hash: hash_of(&key), label: Label::Key(key) },
            None => Self { hash: hash_of(filed), label: Label::State(image) },
        }
    }

    #[inline]
    pub(super) fn shard(&self) -> usize {
        let kind = match self.label {
            Label::Key(_) => 0,
            Label::State(_) => 1,
            Label::Ahead(_) => 2,
        };
        self.hash as usize % (SHARDS / KINDS) * KINDS + kind
    }

    /// Whether another position could have the same name.
    #[inline]
    pub(super) fn may_fold(&self) -> bool {
        !matches!(self.label, Label::State(None))
    }
}

/// The positions of one shard. It uses only one of its numberings.
pub(super) struct Names<G: Game, K> {
    keys: Numbering<K>,
    states: Numbering<G::State>,
    ahead: Numbering<(G::State, Score)>,
}

impl<G: Game, K: Copy + Eq + Hash> Names<G, K> {
    pub(super) fn new() -> Self {
        Self { keys: Numbering::new(), states: Numbering::new(), ahead: Numbering::new() }
    }

    #[inline]
    pub(super) fn warm(&self, hashes: impl Iterator<Item = u64> + Clone) {
        self.keys.warm(hashes.clone());
        self.states.warm(hashes.clone());
        self.ahead.warm(hashes);
    }

    #[inline]
    pub(super) fn find(&self, name: &Name<G::State, K>, state: &G::State) -> Option<Number> {
        match &name.label {
            Label::Key(key) => self.keys.find(name.hash, key),
            Label::State(image) => self.states.find(name.hash, image.as_ref().unwrap_or(state)),
            Label::Ahead(ahead) => self.ahead.find(name.hash, ahead),
        }
    }

    #[inline]
    pub(super) fn add(
        &mut self,
        game: &G,
        (name, state): (&Name<G::State, K>, &G::State),
        memory: &Memory,
    ) -> Result<Number, Error> {
        let is_over = game.is_over(state);
        match &name.label {
            Label::Key(key) => self.keys.add((name.hash, *key), is_over, memory),
            Label::State(image) => {
                let filed = image.as_ref().unwrap_or(state);
                memory.take(game.heap_bytes(filed))?;
                self.states.add((name.hash, filed.clone()), is_over, memory)
            }
            Label::Ahead(ahead) => {
                memory.take(game.heap_bytes(&ahead.0))?;
                self.ahead.add((name.hash, ahead.clone()), is_over, memory)
            }
        }
    }
}
