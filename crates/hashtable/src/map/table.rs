//! Probing, and when to grow. Hashing and comparing belong to the caller.

use super::raw::{Cursor, Slots, Tag, WIDTH, Window};
use crate::AllocError;
use crate::hasher::spread;

/// Slots that are at most seven eighths used or vacated, so that every probe meets an empty one.
/// A vacated slot stays unused until the table is rebuilt, which keeps insertion short.
pub(super) struct RawTable<T> {
    pub(super) slots: Slots<T>,
    homes: Homes,
    len: usize,
    /// How many more empty slots may be filled.
    room: usize,
}

/// Takes the slot at which a probe starts from the top bits of a hash.
#[derive(Clone, Copy)]
struct Homes {
    shift: u32,
}

impl Homes {
    const fn among(count: usize) -> Self {
        Self { shift: u64::BITS - count.ilog2() }
    }

    #[inline]
    fn of(self, hash: u64) -> usize {
        (spread(hash) >> self.shift) as usize
    }
}

/// The windows in which a key may lie. The steps grow by an odd number of windows, and so reach all
/// of a power of two. With one, the second window would often lie in the same full run as the first.
struct Probe {
    start: usize,
    step: usize,
}

impl Probe {
    #[inline]
    fn from(home: usize) -> Self {
        Self { start: home, step: 0 }
    }

    #[inline]
    fn advance(&mut self) {
        self.step += 3 * WIDTH;
        self.start = self.start.wrapping_add(self.step);
    }

    #[inline]
    fn first_empty(mut self, window_at: impl Fn(usize) -> Window) -> usize {
        loop {
            if let Some(place) = window_at(self.start).empty().next() {
                return self.start.wrapping_add(place);
            }
            std::hint::cold_path();
            self.advance();
        }
    }
}

fn most_items(count: usize) -> usize {
    count / 8 * 7
}

/// The slots that `items` need.
pub(super) fn count_for(items: usize) -> Option<usize> {
    items.checked_mul(8)?.div_ceil(7).max(WIDTH).checked_next_power_of_two()
}

impl<T> RawTable<T> {
    pub(super) const fn new() -> Self {
        Self { slots: Slots::none(), homes: Homes::among(WIDTH), len: 0, room: 0 }
    }

    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub(super) fn room(&self) -> usize {
        self.room
    }

    #[inline]
    pub(super) fn prefetch(&self, hash: u64) {
        self.slots.prefetch(self.homes.of(hash));
    }

    /// Starts loading the item at the home of `hash`, which an insertion most likely writes or finds.
    #[inline]
    pub(super) fn prefetch_item(&self, hash: u64) {
        self.slots.prefetch_item(self.homes.of(hash));
    }

    /// The item that `matches` and its index, or else the index of the empty slot where it belongs.
    #[inline(always)]
    pub(super) fn find(
        &self,
        hash: u64,
        matches: impl Fn(&T) -> bool,
    ) -> Result<(usize, &T), usize> {
        let (mut probe, tag) = (Probe::from(self.homes.of(hash)), Tag::of_hash(hash));
        // The first window is nearly always the last, so it is kept free of the loop's work.
        if let Some(found) = self.find_in(probe.start, tag, &matches) {
            return found;
        }
        std::hint::cold_path();
        loop {
            probe.advance();
            if let Some(found) = self.find_in(probe.start, tag, &matches) {
                return found;
            }
        }
    }

    /// What [`find`](Self::find) returns, if the window at `start` settles it.
    #[inline(always)]
    fn find_in(
        &self,
        start: usize,
        tag: Tag,
        matches: impl Fn(&T) -> bool,
    ) -> Option<Result<(usize, &T), usize>> {
        if let Some(found) = self.slots.find(start, tag, matches) {
            return Some(Ok(found));
        }
        self.slots.window(start).empty().next().map(|place| Err(start.wrapping_add(place)))
    }

    /// The empty slot where a new item belongs.
    pub(super) fn place_for(&self, hash: u64) -> usize {
        Probe::from(self.homes.of(hash)).first_empty(|start| self.slots.window(start))
    }

    /// Puts a new item where it belongs. There must be room.
    #[inline]
    pub(super) fn add(&mut self, index: usize, hash: u64, item: T) -> &mut T {
        self.room -= 1;
        self.len += 1;
        self.slots.fill(index, Tag::of_hash(hash), item)
    }

    pub(super) fn take(&mut self, index: usize) -> Option<T> {
        // A probe has gone past this slot only if some window over it has no empty one.
        let before = self.slots.window(index.wrapping_sub(WIDTH)).empty().0.leading_zeros();
        let onward = self.slots.window(index).empty().0.trailing_zeros();
        let keep_probing = (before + onward) as usize >= WIDTH;
        let item = self.slots.take(index, keep_probing)?;
        self.len -= 1;
        self.room += usize::from(!keep_probing);
        Some(item)
    }

    /// Makes room for `more` items, which also clears the vacated slots.
    #[cold]
    #[inline(never)]
    pub(super) fn grow(&mut self, more: usize, hash: impl Fn(&T) -> u64) -> Result<(), AllocError> {
        let items = self.len.checked_add(more).ok_or(AllocError)?;
        let most = most_items(self.slots.count());
        // A table that is over half full doubles, or removals could force a rebuild at every turn.
        let planned = if items <= most / 2 { most } else { items.max(most + 1) };
        let count = count_for(planned).ok_or(AllocError)?;
        let homes = Homes::among(count);
        self.slots.rebuild(count, |item, windows| {
            Probe::from(homes.of(hash(item))).first_empty(|start| windows.at(start))
        })?;
        (self.homes, self.room) = (homes, most_items(count) - self.len);
        Ok(())
    }

    /// How many items are not in their home slot.
    pub(super) fn displaced(&self, hash: impl Fn(&T) -> u64) -> usize {
        let mut cursor = Cursor::default();
        let is_away = |&index: &usize| {
            self.slots.get(index).is_some_and(|item| self.homes.of(hash(item)) != index)
        };
        std::iter::from_fn(|| cursor.next(&self.slots)).filter(is_away).count()
    }
}

impl<T: Clone> Clone for RawTable<T> {
    fn clone(&self) -> Self {
        Self { slots: self.slots.try_clone().expect("the map must be copied"), ..*self }
    }
}
