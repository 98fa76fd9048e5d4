//! The tags of sixteen neighbouring slots, compared all at once.

pub(in crate::map) const WIDTH: usize = 16;

/// The tag of a slot that no probe has gone past.
pub(in crate::map) const EMPTY: u8 = 0;
/// The tag of a slot that holds nothing, but that a probe may have gone past.
pub(in crate::map) const VACATED: u8 = 1;

/// The tag of a slot in use: a byte of its key's hash, and never that of a free slot. It is held
/// four times over, which is most of the way to filling a vector with it.
#[derive(Clone, Copy)]
pub(in crate::map) struct Tag([u8; 4]);

impl Tag {
    #[inline]
    pub(in crate::map) fn of_hash(hash: u64) -> Self {
        /// One load costs less than making a tag.
        const TAGS: &[Tag; 256] = &{
            let mut tags = [Tag([VACATED + 1; 4]); 256];
            let mut byte = u8::MAX;
            while byte > VACATED {
                tags[byte as usize] = Tag([byte; 4]);
                byte -= 1;
            }
            tags
        };
        // Keys with one home differ in the top byte, and under a weak hasher neighbours in the lowest.
        TAGS[usize::from((hash >> 56 ^ hash) as u8)]
    }

    #[inline]
    pub(super) fn in_use(byte: u8) -> Option<Self> {
        (byte > VACATED).then_some(Self([byte; 4]))
    }

    #[inline]
    pub(super) fn byte(self) -> u8 {
        self.0[0]
    }
}

/// Some of the places in a window, a bit for each. It yields them from the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::map) struct Places(pub(in crate::map) u16);

impl Iterator for Places {
    type Item = usize;

    #[inline]
    fn next(&mut self) -> Option<usize> {
        let first = std::num::NonZero::new(self.0)?.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(first as usize)
    }
}

#[derive(Clone, Copy)]
pub(in crate::map) struct Window(pub(super) [u8; WIDTH]);

impl Window {
    #[inline]
    pub(super) fn tagged(self, tag: Tag) -> Places {
        equal(self.0, tag.0)
    }

    #[inline]
    pub(in crate::map) fn empty(self) -> Places {
        equal(self.0, [EMPTY; 4])
    }

    #[inline]
    pub(super) fn in_use(self) -> Places {
        Places(!(self.empty().0 | equal(self.0, [VACATED; 4]).0))
    }
}

#[cfg(target_arch = "x86_64")]
#[inline]
fn equal(tags: [u8; WIDTH], tag: [u8; 4]) -> Places {
    use std::arch::x86_64::{_mm_cmpeq_epi8, _mm_loadu_si128, _mm_movemask_epi8, _mm_set1_epi32};
    // SAFETY: every x86-64 CPU has SSE2, and the load reads the 16 bytes of `tags`.
    let bits = unsafe {
        let tags = _mm_loadu_si128(tags.as_ptr().cast());
        _mm_movemask_epi8(_mm_cmpeq_epi8(tags, _mm_set1_epi32(i32::from_ne_bytes(tag))))
    };
    Places(bits as u16)
}

#[cfg(not(target_arch = "x86_64"))]
use equal_by_words as equal;

#[cfg(any(all(test, not(loom)), not(target_arch = "x86_64")))]
#[inline]
fn equal_by_words(tags: [u8; WIDTH], [byte, ..]: [u8; 4]) -> Places {
    const LOW_BITS: u64 = u64::from_ne_bytes([0x7F; 8]);
    /// Moves the lowest bit of each byte into the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let zero_bytes = |word: u64| {
        let top_bits = !(((word & LOW_BITS) + LOW_BITS) | word | LOW_BITS);
        ((top_bits >> 7).wrapping_mul(GATHER) >> 56) as u16
    };
    let differences = u128::from_le_bytes(tags) ^ u128::from_ne_bytes([byte; WIDTH]);
    Places(zero_bytes(differences as u64) | zero_bytes((differences >> 64) as u64) << 8)
}

#[cfg(all(test, not(loom)))]
mod tests {
    use rand::seq::IndexedRandom;
    use rand::{RngExt, SeedableRng};
    use rand_chacha::ChaCha8Rng;

    use super::*;

    #[test]
    fn both_comparisons_equal_a_plain_loop() {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        for byte in (0..=u8::MAX).cycle().take(4096) {
            let near = [byte, byte ^ 1, byte ^ 0x80, EMPTY, VACATED, rng.random()];
            let tags: [u8; WIDTH] = std::array::from_fn(|_| *near.choose(&mut rng).unwrap());
            let plain = |holds: &dyn Fn(u8) -> bool| {
                Places((0..WIDTH).filter(|&place| holds(tags[place])).map(|place| 1 << place).sum())
            };
            assert_eq!(equal(tags, [byte; 4]), plain(&|tag| tag == byte));
            assert_eq!(equal_by_words(tags, [byte; 4]), plain(&|tag| tag == byte));
            assert_eq!(Window(tags).in_use(), plain(&|tag| Tag::in_use(tag).is_some()));
        }
    }
}
