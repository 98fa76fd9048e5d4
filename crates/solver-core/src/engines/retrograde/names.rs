//! What tells positions apart, and the number that each unfinished one has.

use std::hash::Hash;

use super::numbering::{Numbering, hash_of};
use crate::limits::Budget;
use crate::model::{Error, Game, Hints, Score};

/// A number has room for two flags in its word.
pub(super) const MOST_POSITIONS: u32 = (1 << 30) - 1;

/// Which positions are one node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Folding {
    None,
    ByKey,
    /// By the key that is fit to be stored.
    #[cfg(feature = "database")]
    ByThoroughKey,
}

pub(crate) enum Label<S, K> {
    Key(K),
    /// The state itself, or the image that stands for it.
    State(Option<S>),
    /// A stand-in, and a lead other than 0. The lead decides who hurries and who delays, and endless
    /// play scores 0 whatever it is. So it stays in, and a key, which leaves it out, will not do.
    Ahead((S, Score)),
}

/// What a position is looked up by.
pub(crate) struct Name<S, K> {
    pub(crate) label: Label<S, K>,
    hash: u64,
}

impl<S: Hash, K: Hash> Name<S, K> {
    #[inline(always)]
    pub(crate) fn new<G: Game<State = S>>(
        (game, hints): (&G, &impl Hints<G, Key = K>),
        folding: Folding,
        state: &S,
    ) -> Self {
        let image = match (folding != Folding::None).then(|| hints.canonical(game, state)) {
            None | Some(None) => None,
            Some(Some((image, 0))) => Some(image),
            Some(Some(ahead)) => return Self { hash: hash_of(&ahead), label: Label::Ahead(ahead) },
        };
        let filed = image.as_ref().unwrap_or(state);
        let key = match folding {
            Folding::None => None,
            Folding::ByKey => hints.key(game, filed),
            #[cfg(feature = "database")]
            Folding::ByThoroughKey => hints.thorough_key(game, filed),
        };
        match key {
            Some(key) => Self { hash: hash_of(&key), label: Label::Key(key) },
            None => Self { hash: hash_of(filed), label: Label::State(image) },
        }
    }
}

/// The positions with one kind of [`Label`].
struct Kind<T> {
    members: Numbering<T>,
    /// So many were the first positions of all, and have their places here as their numbers.
    leading: u32,
    /// The numbers of the others. Most games have one kind, and so need none.
    numbers: Vec<u32>,
}

impl<T: Eq + Hash> Kind<T> {
    fn new() -> Self {
        Self { members: Numbering::new(), leading: 0, numbers: Vec::new() }
    }

    #[inline]
    fn confirm(&self, guess: u32, hash: u64, name: &T) -> Option<u32> {
        let place = self.members.confirm(guess, hash, name)?;
        Some(place.checked_sub(self.leading).map_or(place, |later| self.numbers[later as usize]))
    }

    #[inline]
    fn add(&mut self, number: u32, hash: u64, name: T, budget: &mut Budget) -> Result<(), Error> {
        if number == self.leading {
            self.leading += 1;
        } else {
            budget.push(&mut self.numbers, number)?;
        }
        self.members.add(hash, name, budget)
    }

    #[cfg(feature = "database")]
    fn into_numbered(self) -> impl Iterator<Item = (T, u32)> {
        self.members.into_members().zip((0..self.leading).chain(self.numbers))
    }
}

/// The unfinished positions, numbered from 0 in the order in which they came.
pub(super) struct Names<G: Game, K> {
    keys: Kind<K>,
    states: Kind<G::State>,
    ahead: Kind<(G::State, Score)>,
    len: u32,
    /// Whether another position could have the same name as one of these.
    pub(super) may_fold: bool,
}

impl<G: Game, K: Copy + Eq + Hash> Names<G, K> {
    pub(super) fn new() -> Self {
        let (keys, states, ahead) = (Kind::new(), Kind::new(), Kind::new());
        Self { keys, states, ahead, len: 0, may_fold: false }
    }

    pub(super) fn len(&self) -> u32 {
        self.len
    }

    #[cfg(feature = "database")]
    pub(super) fn keyed(&self) -> usize {
        self.keys.members.len()
    }

    /// Those that are named by their states.
    pub(super) fn states(&self) -> impl Iterator<Item = &G::State> {
        (0..self.states.members.len()).map(|place| self.states.members.member(place))
    }

    /// The steps of [`Numbering::warm`].
    #[inline(always)]
    pub(super) fn warm(&self, name: &Name<G::State, K>) {
        match name.label {
            Label::Key(_) => self.keys.members.warm(name.hash),
            Label::State(_) => self.states.members.warm(name.hash),
            Label::Ahead(_) => self.ahead.members.warm(name.hash),
        }
    }

    #[inline(always)]
    pub(super) fn guess(&self, name: &Name<G::State, K>) -> Option<u32> {
        match name.label {
            Label::Key(_) => self.keys.members.guess(name.hash),
            Label::State(_) => self.states.members.guess(name.hash),
            Label::Ahead(_) => self.ahead.members.guess(name.hash),
        }
    }

    #[inline(always)]
    pub(super) fn warm_guess(&self, guess: u32, name: &Name<G::State, K>) {
        match name.label {
            Label::Key(_) => self.keys.members.warm_guess(guess),
            Label::State(_) => self.states.members.warm_guess(guess),
            Label::Ahead(_) => self.ahead.members.warm_guess(guess),
        }
    }

    #[inline(always)]
    pub(super) fn confirm(
        &self,
        guess: u32,
        name: &Name<G::State, K>,
        state: &G::State,
    ) -> Option<u32> {
        match &name.label {
            Label::Key(key) => self.keys.confirm(guess, name.hash, key),
            Label::State(image) => {
                self.states.confirm(guess, name.hash, image.as_ref().unwrap_or(state))
            }
            Label::Ahead(ahead) => self.ahead.confirm(guess, name.hash, ahead),
        }
    }

    pub(super) fn find(&self, name: &Name<G::State, K>, state: &G::State) -> Option<u32> {
        self.confirm(self.guess(name)?, name, state)
    }

    /// Gives the next number to a position that has none.
    pub(super) fn add(
        &mut self,
        game: &G,
        (Name { label, hash }, state): (Name<G::State, K>, &G::State),
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let number = self.len;
        if number == MOST_POSITIONS {
            return Err(Error::Memory);
        }
        self.len += 1;
        self.may_fold |= !matches!(label, Label::State(None));
        match label {
            Label::Key(key) => self.keys.add(number, hash, key, budget),
            Label::State(image) => {
                let filed = image.unwrap_or_else(|| state.clone());
                budget.take(game.heap_bytes(&filed))?;
                self.states.add(number, hash, filed, budget)
            }
            Label::Ahead(ahead) => {
                budget.take(game.heap_bytes(&ahead.0))?;
                self.ahead.add(number, hash, ahead, budget)
            }
        }
    }

    pub(super) fn drop_slots(&mut self, budget: &mut Budget) {
        self.keys.members.drop_slots(budget);
        self.states.members.drop_slots(budget);
        self.ahead.members.drop_slots(budget);
    }

    pub(super) fn restore_slots(&mut self, budget: &mut Budget) -> Result<(), Error> {
        self.keys.members.restore_slots(budget)?;
        self.states.members.restore_slots(budget)?;
        self.ahead.members.restore_slots(budget)
    }

    /// Each label with its number.
    #[cfg(feature = "database")]
    pub(super) fn into_labels(self) -> impl Iterator<Item = (Label<G::State, K>, u32)> {
        let keys = self.keys.into_numbered().map(|(key, at)| (Label::Key(key), at));
        let states = self.states.into_numbered().map(|(it, at)| (Label::State(Some(it)), at));
        let ahead = self.ahead.into_numbered().map(|(it, at)| (Label::Ahead(it), at));
        keys.chain(states).chain(ahead)
    }
}
