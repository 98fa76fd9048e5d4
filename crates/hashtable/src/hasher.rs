use std::hash::{BuildHasher, Hasher};

/// The hash function of a [`Map`](crate::Map) that was given no other: fast, seeded anew for each
/// map, and not meant to withstand an attacker.
#[derive(Clone, Debug, Default)]
pub struct DefaultHashBuilder(foldhash::fast::RandomState);

/// The hasher that [`DefaultHashBuilder`] makes.
#[derive(Clone)]
pub struct DefaultHasher(foldhash::fast::FoldHasher<'static>);

impl std::fmt::Debug for DefaultHasher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("DefaultHasher").finish_non_exhaustive()
    }
}

impl BuildHasher for DefaultHashBuilder {
    type Hasher = DefaultHasher;

    #[inline]
    fn build_hasher(&self) -> DefaultHasher {
        DefaultHasher(self.0.build_hasher())
    }
}

macro_rules! forward_writes {
    ($($method:ident($input:ty)),*) => {$(
        #[inline]
        fn $method(&mut self, input: $input) {
            self.0.$method(input);
        }
    )*};
}

impl Hasher for DefaultHasher {
    forward_writes!(
        write(&[u8]),
        write_u8(u8),
        write_u16(u16),
        write_u32(u32),
        write_u64(u64),
        write_u128(u128),
        write_usize(usize)
    );

    #[inline]
    fn finish(&self) -> u64 {
        self.0.finish()
    }
}

/// Carries every bit of `word` into the top bits.
#[inline]
pub(crate) fn spread(word: u64) -> u64 {
    const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
    word.wrapping_mul(GOLDEN_RATIO)
}
