//! One allocation: room for the items, and then their tags. It never reads or drops an item.

use std::alloc::{Layout, alloc, dealloc};
use std::ptr::NonNull;

use super::window::{EMPTY, WIDTH, Window};
use crate::{AllocError, advice};

const CACHE_LINE: usize = 64;
/// From this size on, items start on a cache line, so that fewer of them straddle two. Smaller
/// blocks gain little by it, and allocators reuse them less readily.
const ALIGNED_BYTES: usize = 32 << 20;

/// What a block of no slots shows to a probe. It is never written.
static NO_TAGS: [u8; WIDTH] = [EMPTY; WIDTH];

/// No slots, or a power of two of them that fills a window. Indices wrap round, so none is out of
/// bounds. The first tags are repeated after the last, so that a window can wrap round too.
pub(super) struct Block<T> {
    items: NonNull<T>,
    tags: NonNull<u8>,
    /// One less than the slots, or 0 if there are none.
    mask: usize,
}

impl<T> Block<T> {
    pub(super) const fn none() -> Self {
        Self { items: NonNull::dangling(), tags: NonNull::from_ref(&NO_TAGS).cast(), mask: 0 }
    }

    /// The allocation for `count` slots, and where in it the tags start.
    pub(super) fn layout(count: usize) -> Option<(Layout, usize)> {
        let items = Layout::array::<T>(count).ok()?;
        let items =
            items.align_to(if items.size() < ALIGNED_BYTES { 1 } else { CACHE_LINE }).ok()?;
        items.extend(Layout::array::<u8>(count.checked_add(WIDTH - 1)?).ok()?).ok()
    }

    pub(super) fn empty(count: usize) -> Result<Self, AllocError> {
        assert!(count.is_power_of_two() && count >= WIDTH);
        let (layout, tags_at) = Self::layout(count).ok_or(AllocError)?;
        // SAFETY: the tags give the layout a size.
        let start = NonNull::new(unsafe { alloc(layout) }).ok_or(AllocError)?;
        advice::use_huge_pages(start.as_ptr(), layout.size());
        // SAFETY: the tags are the rest of the allocation from `tags_at`.
        let tags = unsafe {
            let tags = start.add(tags_at);
            tags.write_bytes(EMPTY, layout.size() - tags_at);
            tags
        };
        Ok(Self { items: start.cast(), tags, mask: count - 1 })
    }

    #[inline]
    pub(super) fn count(&self) -> usize {
        self.mask + usize::from(self.mask != 0)
    }

    #[inline]
    pub(super) fn wrap(&self, index: usize) -> usize {
        index & self.mask
    }

    /// Where the item of a slot belongs, if there are any slots.
    #[inline]
    pub(super) fn item(&self, index: usize) -> *mut T {
        self.items.as_ptr().wrapping_add(self.wrap(index))
    }

    #[inline]
    pub(super) fn window(&self, start: usize) -> Window {
        // SAFETY: there are `mask + WIDTH` tags, here or in `NO_TAGS`, and all are initialised.
        Window(unsafe { self.tags.add(self.wrap(start)).cast().read() })
    }

    #[inline]
    pub(super) fn tag(&self, index: usize) -> u8 {
        // SAFETY: as for a window.
        unsafe { self.tags.add(self.wrap(index)).read() }
    }

    #[inline]
    pub(super) fn set_tag(&mut self, index: usize, tag: u8) {
        assert!(self.mask != 0, "there are no slots");
        let index = self.wrap(index);
        // SAFETY: the tags are ours, and there are `mask + WIDTH` of them.
        unsafe {
            self.tags.add(index).write(tag);
            if index < WIDTH - 1 {
                self.tags.add(self.mask + 1 + index).write(tag);
            }
        }
    }

    /// Starts loading the window at `index`, and the first items in it.
    #[inline]
    pub(super) fn prefetch(&self, index: usize) {
        if !cfg!(target_arch = "x86_64") {
            // Stable Rust has no prefetch here, but loads that nothing waits for overlap too.
            std::hint::black_box(self.tag(index));
        }
        let tags = self.tags.as_ptr().wrapping_add(self.wrap(index));
        let items = self.item(index).cast::<u8>();
        advice::prefetch(tags);
        advice::prefetch(tags.wrapping_add(WIDTH - 1));
        advice::prefetch(items);
        advice::prefetch(items.wrapping_add(CACHE_LINE - 1));
    }
}

impl<T> Drop for Block<T> {
    fn drop(&mut self) {
        if let Some((layout, _)) = Self::layout(self.count()).filter(|_| self.mask != 0) {
            // SAFETY: `empty` allocated this address with this layout.
            unsafe { dealloc(self.items.as_ptr().cast(), layout) };
        }
    }
}
