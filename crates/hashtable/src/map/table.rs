//! Probing, and when to grow. Hashing and comparing belong to the caller.

use super::raw::{Cursor, NewSlots, Slots, Tag, WIDTH};
use crate::AllocError;
use crate::hasher::spread;

/// Slots that are at most seven eighths used or vacated, so that every probe meets an empty one.
/// A vacated slot stays unused until the table is rebuilt, which keeps insertion short.
pub(super) struct RawTable<T> {
    pub(super) slots: Slots<T>,
    len: usize,
    /// How many more empty slots may be filled.
    room: usize,
}

/// A table with room for more items does not fit the CPU's nearer caches.
const CACHED_ITEMS: usize = 1 << 17;

/// The slot at which a probe starts, before it wraps round.
#[inline]
fn home(hash: u64) -> usize {
    hash as usize
}

/// The windows in which a key may lie.
struct Probe {
    start: usize,
    windows: usize,
    hash: u64,
}

impl Probe {
    /// The second window is near, for the caches' sake, but seldom in the same full run as the first.
    #[inline]
    fn of(hash: u64) -> Self {
        Self { start: home(hash), windows: 3, hash }
    }

    /// Later steps depend on the whole hash (double hashing), so keys that a weak hasher sends to
    /// one home part ways. An odd number of windows reaches all of a power of two.
    #[inline]
    fn advance(&mut self) {
        self.start = self.start.wrapping_add(self.windows.wrapping_mul(WIDTH));
        self.windows = spread(self.hash).swap_bytes() as usize | 1;
    }
}

/// The empty slot where a new item belongs. It reads tag by tag, as the CPU cannot load a window
/// until it has finished writing a tag within it, and a rebuild fills neighbouring slots.
#[inline]
fn place_for(hash: u64, is_empty: impl Fn(usize) -> bool) -> usize {
    let mut probe = Probe::of(hash);
    loop {
        let mut window = (0..WIDTH).map(|place| probe.start.wrapping_add(place));
        if let Some(index) = window.find(|&index| is_empty(index)) {
            return index;
        }
        probe.advance();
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
        Self { slots: Slots::none(), len: 0, room: 0 }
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
        self.slots.prefetch(home(hash));
    }

    /// As [`find`](Self::find), for a caller who will write to the slot.
    #[inline(always)]
    pub(super) fn find_slot(
        &self,
        hash: u64,
        matches: impl Fn(&T) -> bool,
    ) -> Result<usize, usize> {
        self.slots.prefetch_item(home(hash));
        // In a table that is mostly empty the CPU guesses this branch, and so knows where to write
        // before the tags have come. Insertions then wait for memory together.
        let is_large_and_sparse = self.room > self.len.max(CACHED_ITEMS);
        if is_large_and_sparse && self.slots.is_vacant_for(home(hash), Tag::of_hash(hash)) {
            return Err(home(hash));
        }
        self.find(hash, matches).map(|(index, _)| index)
    }

    /// The item that `matches` and its index, or else the index of the empty slot where it belongs.
    #[inline(always)]
    pub(super) fn find(
        &self,
        hash: u64,
        matches: impl Fn(&T) -> bool,
    ) -> Result<(usize, &T), usize> {
        let (mut probe, tag) = (Probe::of(hash), Tag::of_hash(hash));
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

    pub(super) fn place_for(&self, hash: u64) -> usize {
        place_for(hash, |index| self.slots.is_empty_at(index))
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
        let announce = |item: &T, new: NewSlots<'_, T>| {
            let hash = hash(item);
            new.prefetch(home(hash));
            hash
        };
        self.slots.rebuild(count, announce, |hash, new| {
            place_for(hash, |index| new.is_empty_at(index))
        })?;
        self.room = most_items(count) - self.len;
        Ok(())
    }

    /// How many items are not in their home slot.
    pub(super) fn displaced(&self, hash: impl Fn(&T) -> u64) -> usize {
        let mut cursor = Cursor::default();
        let is_away = |&index: &usize| {
            self.slots.get(index).is_some_and(|item| home(hash(item)) % self.slots.count() != index)
        };
        std::iter::from_fn(|| cursor.next(&self.slots)).filter(is_away).count()
    }
}

impl<T: Clone> Clone for RawTable<T> {
    fn clone(&self) -> Self {
        Self { slots: self.slots.try_clone().expect("the map must be copied"), ..*self }
    }
}
