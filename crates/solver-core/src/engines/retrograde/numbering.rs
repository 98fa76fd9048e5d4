//! A hash set that numbers its members in the order in which they come.
//!
//! The members lie packed in two lists, so the hash table's empty slots cost four bytes each.

use std::hash::{BuildHasher, Hash};

use bestmove_hashtable::advice::prefetch;
use foldhash::quality::FixedState;

use super::memory::Memory;
use crate::model::Error;

/// The top half chooses a slot, and the bits below it are a tag. The lowest are free for other use.
#[inline]
pub(super) fn hash_of(name: &impl Hash) -> u64 {
    FixedState::default().hash_one(name)
}

/// A place among the finished positions or among the unfinished ones.
#[derive(Clone, Copy)]
pub(super) struct Number(u32);

impl Number {
    #[inline]
    fn new(index: usize, is_over: bool) -> Self {
        Self((index as u32) << 1 | u32::from(is_over))
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        (self.0 >> 1) as usize
    }

    #[inline]
    pub(super) fn is_over(self) -> bool {
        self.0 & 1 == 1
    }
}

/// No number has all its bits set, since the table has more slots than members.
const EMPTY: u32 = u32::MAX;
const MOST_SLOTS: usize = 1 << 30;

pub(super) struct Numbering<T> {
    /// The unfinished positions, and the finished ones.
    lists: [Vec<T>; 2],
    /// Probed linearly. A slot holds a [`Number`], and a tag in the bits that this leaves free.
    slots: Vec<u32>,
    tag_mask: u32,
}

impl<T: Eq + Hash> Numbering<T> {
    pub(super) fn new() -> Self {
        Self { lists: [Vec::new(), Vec::new()], slots: Vec::new(), tag_mask: 0 }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.lists[0].len() + self.lists[1].len()
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn after(&self, place: usize) -> usize {
        if place + 1 == self.slots.len() { 0 } else { place + 1 }
    }

    #[inline]
    fn member(&self, number: Number) -> &T {
        &self.lists[usize::from(number.is_over())][number.index()]
    }

    /// The first number with the tag of `hash` that `matches`.
    #[inline]
    fn probe(&self, hash: u64, matches: impl Fn(Number) -> bool) -> Option<Number> {
        let mut place = self.home(hash);
        loop {
            let slot = *self.slots.get(place).filter(|&&slot| slot != EMPTY)?;
            let number = Number(slot & !self.tag_mask);
            if (slot ^ hash as u32) & self.tag_mask == 0 && matches(number) {
                return Some(number);
            }
            place = self.after(place);
        }
    }

    #[inline]
    pub(super) fn find(&self, hash: u64, name: &T) -> Option<Number> {
        self.probe(hash, |number| self.member(number) == name)
    }

    /// Loads what finding these `hashes` will read, so that their waits for memory overlap.
    #[inline]
    pub(super) fn warm(&self, hashes: impl Iterator<Item = u64> + Clone) {
        /// Smaller tables stay in the CPU's caches.
        const CACHED_SLOTS: usize = 1 << 12;
        if self.slots.len() < CACHED_SLOTS {
            return;
        }
        for hash in hashes.clone() {
            let home = self.slots.as_ptr().wrapping_add(self.home(hash));
            prefetch(home);
            prefetch(home.wrapping_add(7));
        }
        for number in hashes.filter_map(|hash| self.probe(hash, |_| true)) {
            prefetch(self.member(number));
        }
    }

    /// Numbers a `name` that is not yet a member.
    #[inline]
    pub(super) fn add(
        &mut self,
        (hash, name): (u64, T),
        is_over: bool,
        memory: &Memory,
    ) -> Result<Number, Error> {
        if self.len() >= self.slots.len() / 4 * 3 {
            self.grow(memory)?;
        }
        let list = &mut self.lists[usize::from(is_over)];
        let number = Number::new(list.len(), is_over);
        memory.push_to_table(list, name)?;
        self.place(hash, number);
        Ok(number)
    }

    #[inline]
    fn place(&mut self, hash: u64, number: Number) {
        let mut place = self.home(hash);
        while self.slots[place] != EMPTY {
            place = self.after(place);
        }
        self.slots[place] = hash as u32 & self.tag_mask | number.0;
    }

    /// The slots are made anew from the lists, so the old ones can go first. If the new ones are
    /// refused there are none, and another thread may come here before it learns of that.
    #[cold]
    fn grow(&mut self, memory: &Memory) -> Result<(), Error> {
        let count = (2 * self.len()).max(16);
        if count > MOST_SLOTS {
            return Err(Error::Memory);
        }
        memory.free(std::mem::take(&mut self.slots));
        self.slots = memory.filled_table(EMPTY, count)?;
        self.tag_mask = u32::MAX << (count.next_power_of_two().ilog2() + 1);
        let mut hashes = [0; 32];
        for is_over in [false, true] {
            let len = self.lists[usize::from(is_over)].len();
            for first in (0..len).step_by(hashes.len()) {
                let numbers = || (first..len).map(|index| Number::new(index, is_over));
                for (hash, number) in hashes.iter_mut().zip(numbers()) {
                    *hash = hash_of(self.member(number));
                    prefetch(&self.slots[self.home(*hash)]);
                }
                for (&hash, number) in hashes.iter().zip(numbers()) {
                    self.place(hash, number);
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_set_that_was_refused_its_slots_refuses_again_or_recovers() {
        for bytes in (1000..20_000).step_by(100) {
            let (mut numbering, memory) = (Numbering::new(), Memory::new(bytes));
            let mut add = |name: u16, memory| numbering.add((hash_of(&name), name), false, memory);
            let refused = (0..).find(|&name| add(name, &memory).is_err()).unwrap();
            assert!(add(refused, &memory).is_err());

            let plenty = Memory::new(1 << 20);
            plenty.take(bytes).unwrap();
            add(refused, &plenty).unwrap();
            for name in 0..=refused {
                let number = numbering.find(hash_of(&name), &name);
                assert_eq!(number.map(Number::index), Some(name.into()));
            }
        }
    }
}
