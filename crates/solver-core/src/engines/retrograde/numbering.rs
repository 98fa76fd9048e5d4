//! A hash set that numbers its members in the order in which they come.
//!
//! The members lie packed in a list, so the hash table's empty slots cost four bytes each.

use std::hash::{BuildHasher, Hash};

use bestmove_hashtable::advice::prefetch;
use foldhash::quality::FixedState;

use crate::limits::Budget;
use crate::model::Error;

/// The top half chooses a slot, and the bits below it are a tag.
#[inline]
pub(crate) fn hash_of(name: &impl Hash) -> u64 {
    FixedState::default().hash_one(name)
}

/// No number has all its bits set, since the table has more slots than members.
const EMPTY: u32 = u32::MAX;
const MOST_SLOTS: usize = 1 << 31;
/// The list is in pages of about this size, so that to grow it is never copied whole.
const PAGE_BYTES: usize = 32 << 20;

pub(crate) struct Numbering<T> {
    pages: Vec<Vec<T>>,
    len: usize,
    /// Probed linearly. A slot holds a number, and a tag in the bits that this leaves free.
    slots: Vec<u32>,
    tag_mask: u32,
}

impl<T: Eq + Hash> Numbering<T> {
    const PAGE: usize = (PAGE_BYTES / (size_of::<T>() + 1) + 1).next_power_of_two();

    pub(crate) fn new() -> Self {
        Self { pages: Vec::new(), len: 0, slots: Vec::new(), tag_mask: 0 }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(crate) fn member(&self, number: usize) -> &T {
        &self.pages[number / Self::PAGE][number % Self::PAGE]
    }

    #[inline]
    fn home(&self, hash: u64) -> usize {
        (((hash >> 32) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline]
    fn after(&self, place: usize) -> usize {
        if place + 1 == self.slots.len() { 0 } else { place + 1 }
    }

    /// The first number with the tag of `hash` that `matches`.
    #[inline]
    fn probe(&self, hash: u64, matches: impl Fn(u32) -> bool) -> Option<u32> {
        let mut place = self.home(hash);
        loop {
            let slot = *self.slots.get(place).filter(|&&slot| slot != EMPTY)?;
            if (slot ^ hash as u32) & self.tag_mask == 0 && matches(slot & !self.tag_mask) {
                return Some(slot & !self.tag_mask);
            }
            place = self.after(place);
        }
    }

    #[inline]
    pub(crate) fn find(&self, hash: u64, name: &T) -> Option<u32> {
        self.probe(hash, |number| self.member(number as usize) == name)
    }

    /// A look-up waits for memory twice. Made in these four steps, each in a tight loop of its own,
    /// many can wait together.
    #[inline]
    pub(crate) fn warm(&self, hash: u64) {
        let home = self.slots.as_ptr().wrapping_add(self.home(hash));
        prefetch(home);
        prefetch(home.wrapping_add(4));
    }

    /// The likely number. With none, no member has this hash.
    #[inline]
    pub(crate) fn guess(&self, hash: u64) -> Option<u32> {
        self.probe(hash, |_| true)
    }

    #[inline]
    pub(super) fn warm_guess(&self, guess: u32) {
        if let Some(page) = self.pages.get(guess as usize / Self::PAGE) {
            prefetch(page.as_ptr().wrapping_add(guess as usize % Self::PAGE));
        }
    }

    #[inline]
    pub(crate) fn confirm(&self, guess: u32, hash: u64, name: &T) -> Option<u32> {
        if self.member(guess as usize) == name { Some(guess) } else { self.find(hash, name) }
    }

    /// Numbers a `name` that is not yet a member.
    #[inline]
    pub(crate) fn add(&mut self, hash: u64, name: T, budget: &mut Budget) -> Result<(), Error> {
        if self.len >= self.slots.len() / 4 * 3 {
            self.make_slots((2 * self.len).max(16), budget)?;
        }
        if self.pages.last().is_none_or(|page| page.len() == page.capacity()) {
            self.make_room(budget)?;
        }
        self.pages[self.len / Self::PAGE].push(name);
        self.place(hash, self.len);
        self.len += 1;
        Ok(())
    }

    /// The last page grows by a copy, as `realloc` splits huge pages.
    #[cold]
    fn make_room(&mut self, budget: &mut Budget) -> Result<(), Error> {
        self.pages.resize_with(self.len / Self::PAGE + 1, Vec::new);
        let page = &mut self.pages[self.len / Self::PAGE];
        let mut larger = budget.table((page.len() + (self.len / 4).max(8)).min(Self::PAGE))?;
        larger.append(page);
        budget.free(std::mem::replace(page, larger));
        Ok(())
    }

    #[inline]
    fn place(&mut self, hash: u64, number: usize) {
        let mut place = self.home(hash);
        while self.slots[place] != EMPTY {
            place = self.after(place);
        }
        self.slots[place] = hash as u32 & self.tag_mask | number as u32;
    }

    /// Nothing is found until the slots are [restored](Self::restore_slots).
    pub(super) fn drop_slots(&mut self, budget: &mut Budget) {
        budget.free(std::mem::take(&mut self.slots));
    }

    pub(super) fn restore_slots(&mut self, budget: &mut Budget) -> Result<(), Error> {
        self.make_slots(self.len + self.len / 3 + 1, budget)
    }

    /// The slots are made anew from the list, so the old ones can go first.
    #[cold]
    fn make_slots(&mut self, count: usize, budget: &mut Budget) -> Result<(), Error> {
        if count > MOST_SLOTS {
            return Err(Error::Memory);
        }
        self.drop_slots(budget);
        self.slots = budget.filled_table(count, || EMPTY)?;
        self.tag_mask = u32::MAX << (count - count / 4 + 1).next_power_of_two().ilog2();
        let mut hashes = [0; 64];
        for first in (0..self.len).step_by(hashes.len()) {
            for (hash, number) in hashes.iter_mut().zip(first..self.len) {
                *hash = hash_of(self.member(number));
                prefetch(&self.slots[self.home(*hash)]);
            }
            for (&hash, number) in hashes.iter().zip(first..self.len) {
                self.place(hash, number);
            }
        }
        Ok(())
    }

    /// Its members in order. Each page is freed once it is passed.
    #[cfg(feature = "database")]
    pub(super) fn into_members(self) -> impl Iterator<Item = T> {
        self.pages.into_iter().flatten()
    }
}
