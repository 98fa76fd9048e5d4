//! The map's memory, and all of its `unsafe`.
//!
//! There is one rule: a slot holds an item exactly when its tag is a [`Tag`]. No call from outside
//! can break it, so a fault in the probing or in a user's `Hash` or `Eq` can lose an entry, but
//! cannot corrupt memory.
#![allow(unsafe_code)]

mod block;
mod window;

use std::marker::PhantomData;
use std::panic::UnwindSafe;

use block::Block;
use window::{EMPTY, Places, VACATED, Window};
pub(super) use window::{Tag, WIDTH};

use crate::{AllocError, advice};

/// A ring of slots, each free or holding a `T`. Any index is valid, as it wraps round.
pub(super) struct Slots<T> {
    block: Block<T>,
    owns: PhantomData<T>,
}

// SAFETY: the slots own their items, as a `Vec` does.
unsafe impl<T: Send> Send for Slots<T> {}
// SAFETY: shared slots give out only shared items, and change nothing.
unsafe impl<T: Sync> Sync for Slots<T> {}
impl<T: UnwindSafe> UnwindSafe for Slots<T> {}

impl<T> Slots<T> {
    pub(super) const fn none() -> Self {
        Self { block: Block::none(), owns: PhantomData }
    }

    pub(super) fn bytes_for(count: usize) -> Option<usize> {
        if count == 0 { Some(0) } else { Some(Block::<T>::layout(count)?.0.size()) }
    }

    #[inline]
    pub(super) fn count(&self) -> usize {
        self.block.count()
    }

    #[inline]
    pub(super) fn window(&self, start: usize) -> Window {
        self.block.window(start)
    }

    #[inline]
    pub(super) fn prefetch(&self, index: usize) {
        self.block.prefetch(index);
    }

    #[inline]
    pub(super) fn prefetch_item(&self, index: usize) {
        advice::prefetch(self.block.item(index));
    }

    #[inline]
    pub(super) fn is_empty_at(&self, index: usize) -> bool {
        self.block.tag(index) == EMPTY
    }

    /// Whether the slot is empty, and no slot of its window has `tag`.
    #[inline]
    pub(super) fn is_vacant_for(&self, index: usize, tag: Tag) -> bool {
        self.is_empty_at(index) && self.window(index).tagged(tag).0 == 0
    }

    /// The item with `tag` in the window at `start` that `matches`, and its index.
    #[inline(always)]
    pub(super) fn find(
        &self,
        start: usize,
        tag: Tag,
        matches: impl Fn(&T) -> bool,
    ) -> Option<(usize, &T)> {
        let mut places = u32::from(self.window(start).tagged(tag).0);
        if places == 0 {
            return None;
        }
        // Where hits are the rule, the CPU predicts that branch and gets here before the tags have
        // come. So it waits for them and the item together, and a run of misses loads no items.
        self.prefetch_item(start);
        while places != 0 {
            let index = start.wrapping_add(places.trailing_zeros() as usize);
            // SAFETY: the slot has a `Tag`.
            let item = unsafe { &*self.block.item(index) };
            if matches(item) {
                return Some((index, item));
            }
            std::hint::cold_path();
            places &= places - 1;
        }
        None
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<&T> {
        // SAFETY: the slot has a `Tag`.
        Tag::in_use(self.block.tag(index)).map(|_| unsafe { &*self.block.item(index) })
    }

    #[inline]
    pub(super) fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        // SAFETY: the slot has a `Tag`, and `self` is borrowed mutably.
        Tag::in_use(self.block.tag(index)).map(|_| unsafe { &mut *self.block.item(index) })
    }

    /// Puts `item` into a slot, which should be free: what it held would leak.
    #[inline]
    pub(super) fn fill(&mut self, index: usize, tag: Tag, item: T) -> &mut T {
        // In the other order, reading the block's address would wait for the tag to be written.
        let place = self.block.item(index);
        self.block.set_tag(index, tag.byte());
        // SAFETY: `set_tag` has checked that there are slots, and `self` is borrowed mutably.
        unsafe {
            place.write(item);
            &mut *place
        }
    }

    /// Frees a slot. With `keep_probing` it does not count as empty.
    #[inline]
    pub(super) fn take(&mut self, index: usize, keep_probing: bool) -> Option<T> {
        Tag::in_use(self.block.tag(index))?;
        self.block.set_tag(index, if keep_probing { VACATED } else { EMPTY });
        // SAFETY: the slot had a `Tag` and now has none, so its item is read only once.
        Some(unsafe { self.block.item(index).read() })
    }

    /// Moves the items into `count` new slots, each to the index that `place` finds for its `hash`
    /// by looking at their tags. If that fails or panics, nothing has changed.
    #[inline]
    pub(super) fn rebuild(
        &mut self,
        count: usize,
        hash: impl Fn(&T, NewSlots<'_, T>) -> u64,
        place: impl Fn(u64, NewSlots<'_, T>) -> usize,
    ) -> Result<(), AllocError> {
        // Until it replaces the old block, the new one holds mere copies, which it does not drop.
        let mut block = Block::<T>::empty(count)?;
        let mut hashes = [0; WIDTH];
        for start in (0..self.count()).step_by(WIDTH) {
            // A window's items are all hashed first, so that their new slots can be prefetched.
            let in_use = self.window(start).in_use();
            for old in in_use {
                // SAFETY: the slot has a `Tag`.
                hashes[old] = hash(unsafe { &*self.block.item(start + old) }, NewSlots(&block));
            }
            for old in in_use {
                let new = place(hashes[old], NewSlots(&block));
                block.set_tag(new, self.block.tag(start + old));
                // SAFETY: both are slots, in different blocks.
                unsafe { self.block.item(start + old).copy_to_nonoverlapping(block.item(new), 1) };
            }
        }
        self.block = block;
        Ok(())
    }
}

/// Slots that are being filled by a rebuild, whose items are not to be seen.
pub(super) struct NewSlots<'a, T>(&'a Block<T>);

impl<T> NewSlots<'_, T> {
    #[inline]
    pub(super) fn is_empty_at(&self, index: usize) -> bool {
        self.0.tag(index) == EMPTY
    }

    #[inline]
    pub(super) fn prefetch(&self, index: usize) {
        self.0.prefetch(index);
    }
}

/// Walks once over the indices of the slots in use.
#[derive(Default)]
pub(super) struct Cursor {
    /// The end of the latest window, and what is left of it.
    end: usize,
    places: Places,
}

impl Cursor {
    #[inline]
    pub(super) fn next<T>(&mut self, slots: &Slots<T>) -> Option<usize> {
        loop {
            if let Some(place) = self.places.next() {
                return Some(self.end - WIDTH + place);
            }
            if self.end >= slots.count() {
                return None;
            }
            self.places = slots.window(self.end).in_use();
            self.end += WIDTH;
        }
    }
}

impl<T: Clone> Slots<T> {
    pub(super) fn try_clone(&self) -> Result<Self, AllocError> {
        let mut copy = Self::none();
        if self.count() > 0 {
            copy.block = Block::empty(self.count())?;
        }
        for index in 0..self.count() {
            let byte = self.block.tag(index);
            match Tag::in_use(byte).zip(self.get(index)) {
                Some((tag, item)) => _ = copy.fill(index, tag, item.clone()),
                None => copy.block.set_tag(index, byte),
            }
        }
        Ok(copy)
    }
}

impl<T> Drop for Slots<T> {
    fn drop(&mut self) {
        let mut cursor = Cursor::default();
        while std::mem::needs_drop::<T>()
            && let Some(index) = cursor.next(self)
        {
            self.take(index, false);
        }
    }
}
