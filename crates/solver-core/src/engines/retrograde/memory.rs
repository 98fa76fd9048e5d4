//! Vectors that grow within a budget, which all threads share.

use std::sync::Mutex;

use bestmove_hashtable::advice::use_huge_pages;

use crate::limits::{Budget, lock};
use crate::model::Error;

pub(super) struct Memory(Mutex<Budget>);

/// How many places a full vector gains. They are few, as unused ones count against the budget.
fn growth(len: usize) -> usize {
    (len / 8).max(8)
}

impl Memory {
    pub(super) fn new(bytes: usize) -> Self {
        Self(Mutex::new(Budget::new(bytes)))
    }

    #[inline]
    pub(super) fn take(&self, bytes: usize) -> Result<(), Error> {
        if bytes == 0 { Ok(()) } else { lock(&self.0).take(bytes) }
    }

    pub(super) fn give_back(&self, bytes: usize) {
        lock(&self.0).give_back(bytes);
    }

    pub(super) fn free<T>(&self, items: Vec<T>) {
        lock(&self.0).free(items);
    }

    #[cold]
    fn reserve<T>(&self, items: &mut Vec<T>, more: usize) -> Result<(), Error> {
        lock(&self.0).reserve(items, more)
    }

    /// Adds to a vector that is read in order.
    #[inline]
    pub(super) fn push<T>(&self, items: &mut Vec<T>, item: T) -> Result<(), Error> {
        if items.len() == items.capacity() {
            self.reserve(items, growth(items.len()))?;
        }
        items.push(item);
        Ok(())
    }

    /// An empty vector that will be read at random, and so lies on huge pages.
    pub(super) fn table<T>(&self, capacity: usize) -> Result<Vec<T>, Error> {
        let mut items = Vec::<T>::new();
        self.reserve(&mut items, capacity)?;
        use_huge_pages(items.as_mut_ptr().cast(), capacity * size_of::<T>());
        Ok(items)
    }

    pub(super) fn filled_table<T: Clone>(&self, item: T, len: usize) -> Result<Vec<T>, Error> {
        let mut items = self.table(len)?;
        items.resize(len, item);
        Ok(items)
    }

    /// Adds to a [`table`](Self::table). It grows by a copy, as `realloc` splits huge pages.
    #[inline]
    pub(super) fn push_to_table<T>(&self, items: &mut Vec<T>, item: T) -> Result<(), Error> {
        if items.len() == items.capacity() {
            let mut larger = self.table(items.len() + growth(items.len()))?;
            larger.append(items);
            self.free(std::mem::replace(items, larger));
        }
        items.push(item);
        Ok(())
    }
}
