use std::hash::{BuildHasher, Hash};

use bestmove_hashtable::Map;
use bestmove_hashtable::advice::use_huge_pages;

use crate::model::Error;

pub(crate) const DEFAULT_MEMORY: usize = 1 << 30;

/// The memory that an engine may still take. Tables grow through it, so that a job is refused
/// before it allocates too much.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    left: usize,
}

impl Budget {
    pub(crate) fn new(bytes: usize) -> Self {
        Self { left: bytes }
    }

    pub(crate) fn left(self) -> usize {
        self.left
    }

    #[inline]
    pub(crate) fn take(&mut self, bytes: usize) -> Result<(), Error> {
        let Some(left) = self.left.checked_sub(bytes) else { return Err(Error::Memory) };
        self.left = left;
        Ok(())
    }

    #[inline]
    pub(crate) fn give_back(&mut self, bytes: usize) {
        self.left = self.left.saturating_add(bytes);
    }

    #[inline]
    pub(crate) fn push<T>(&mut self, items: &mut Vec<T>, item: T) -> Result<(), Error> {
        if items.len() == items.capacity() {
            // Near the end of the budget it takes smaller steps, so as to use all of it.
            let room = self.left / size_of::<T>().max(1);
            self.reserve(items, (items.len() / 2).min(room / 2).max(16))?;
        }
        items.push(item);
        Ok(())
    }

    #[cold]
    pub(crate) fn reserve<T>(&mut self, items: &mut Vec<T>, more: usize) -> Result<(), Error> {
        let spare = items.capacity() - items.len();
        self.take(more.saturating_sub(spare).saturating_mul(size_of::<T>()))?;
        items.try_reserve_exact(more).map_err(|_| Error::Memory)
    }

    /// An empty vector that will be read at random, and so lies on huge pages.
    pub(crate) fn table<T>(&mut self, capacity: usize) -> Result<Vec<T>, Error> {
        let mut items = Vec::<T>::new();
        self.reserve(&mut items, capacity)?;
        use_huge_pages(items.as_mut_ptr().cast(), capacity * size_of::<T>());
        Ok(items)
    }

    pub(crate) fn filled_table<T>(
        &mut self,
        len: usize,
        item: impl FnMut() -> T,
    ) -> Result<Vec<T>, Error> {
        let mut items = self.table(len)?;
        items.resize_with(len, item);
        Ok(items)
    }

    pub(crate) fn shrink<T>(&mut self, items: &mut Vec<T>) {
        self.give_back((items.capacity() - items.len()) * size_of::<T>());
        items.shrink_to_fit();
    }

    pub(crate) fn free<T>(&mut self, items: Vec<T>) {
        self.give_back(items.capacity() * size_of::<T>());
    }

    /// Makes room for one more entry. The old table and the new must fit side by side.
    #[inline]
    pub(crate) fn make_room<K: Eq + Hash, V>(
        &mut self,
        map: &mut Map<K, V, impl BuildHasher>,
    ) -> Result<(), Error> {
        if map.len() == map.capacity() {
            let old = map.allocated_bytes();
            self.take(map.bytes_for(map.len() + 1).ok_or(Error::Memory)?)?;
            map.try_reserve(1).map_err(|_| Error::Memory)?;
            self.give_back(old);
        }
        Ok(())
    }
}
