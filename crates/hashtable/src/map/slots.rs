//! Linear probing over one array. Hashing and the decision to grow belong to the caller.

use std::num::NonZeroU32;

use crate::AllocError;
use crate::hasher::spread;

/// The top bits of a key's hash. Keeping them means that growth and removal never call the
/// user's `Hash`, and being non-zero lets `Option` mark an empty slot at no cost.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Tag(NonZeroU32);

impl Tag {
    #[inline]
    pub(super) fn new(hash: u64) -> Self {
        Self(NonZeroU32::MIN | (spread(hash) >> 32) as u32)
    }
}

#[derive(Clone)]
pub(super) struct Slot<K, V> {
    pub(super) tag: Tag,
    pub(super) key: K,
    pub(super) value: V,
}

const MIN_SLOTS: usize = 8;
/// A tag has 31 bits to choose a slot with.
const MAX_SLOTS: usize = 1 << 31;

/// No slots, or a power of two of them, at most three quarters full.
#[derive(Clone)]
pub(super) struct Slots<K, V> {
    pub(super) array: Vec<Option<Slot<K, V>>>,
    pub(super) len: usize,
}

impl<K, V> Slots<K, V> {
    pub(super) const fn new() -> Self {
        Self { array: Vec::new(), len: 0 }
    }

    pub(super) fn capacity(&self) -> usize {
        self.array.len() / 4 * 3
    }

    #[inline]
    fn home(&self, tag: Tag) -> usize {
        ((u64::from(tag.0.get()) * self.array.len() as u64) >> 32) as usize
    }

    #[inline]
    fn after(&self, index: usize) -> usize {
        (index + 1) & (self.array.len() - 1)
    }

    /// The index of the matching slot, or else of the empty one that ends the probe.
    #[inline]
    pub(super) fn find(&self, tag: Tag, matches: impl Fn(&K) -> bool) -> Result<usize, usize> {
        let mut index = self.home(tag);
        while let Some(Some(slot)) = self.array.get(index) {
            if slot.tag == tag && matches(&slot.key) {
                return Ok(index);
            }
            index = self.after(index);
        }
        Err(index)
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> &Slot<K, V> {
        self.array[index].as_ref().expect("`find` gave this index")
    }

    #[inline]
    pub(super) fn get_mut(&mut self, index: usize) -> &mut Slot<K, V> {
        self.array[index].as_mut().expect("`find` gave this index")
    }

    #[inline]
    pub(super) fn fill(&mut self, index: usize, slot: Slot<K, V>) -> &mut Slot<K, V> {
        self.len += 1;
        self.array[index].insert(slot)
    }

    /// Moves later entries back into the gap, so that no tombstones are needed.
    pub(super) fn take(&mut self, mut gap: usize) -> Slot<K, V> {
        let taken = self.array[gap].take().expect("`find` gave this index");
        self.len -= 1;
        let mask = self.array.len() - 1;
        let mut index = self.after(gap);
        while let Some(slot) = &self.array[index] {
            let from_home = index.wrapping_sub(self.home(slot.tag)) & mask;
            if from_home >= index.wrapping_sub(gap) & mask {
                self.array.swap(gap, index);
                gap = index;
            }
            index = self.after(index);
        }
        taken
    }

    pub(super) fn count_for(entries: usize) -> Option<usize> {
        let count = entries.checked_mul(4)?.div_ceil(3).checked_next_power_of_two()?;
        (count <= MAX_SLOTS).then_some(count.max(MIN_SLOTS))
    }

    #[cold]
    pub(super) fn grow_to_hold(&mut self, entries: usize) -> Result<(), AllocError> {
        let count = Self::count_for(entries).ok_or(AllocError)?;
        let mut array = Vec::new();
        array.try_reserve_exact(count).map_err(|_| AllocError)?;
        #[cfg(target_os = "linux")]
        super::huge_pages::advise(array.spare_capacity_mut());
        array.resize_with(count, || None);
        for slot in std::mem::replace(&mut self.array, array).into_iter().flatten() {
            let (Ok(index) | Err(index)) = self.find(slot.tag, |_| false);
            self.array[index] = Some(slot);
        }
        Ok(())
    }

    pub(super) fn displaced(&self) -> usize {
        let away = |(index, slot): &(usize, &Option<Slot<K, V>>)| {
            slot.as_ref().is_some_and(|slot| self.home(slot.tag) != *index)
        };
        self.array.iter().enumerate().filter(away).count()
    }
}
