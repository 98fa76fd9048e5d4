use std::hash::Hash;

/// What a [`Cache`](super::Cache) takes as a key: `u64`, `u128`, or an array of one to six `u64`.
/// All of it is stored and compared.
pub trait Key: Words + Copy + Eq + Hash + Send + Sync + 'static {}

impl Key for u64 {}
impl Key for u128 {}
impl<const N: usize> Key for [u64; N] {}

/// Seals [`Key`], so that the cache's layout can change.
#[allow(unreachable_pub)]
pub trait Words {
    const WORDS: usize;
    fn word(&self, index: usize) -> u64;
    fn from_words(word: impl Fn(usize) -> u64) -> Self;
}

impl Words for u64 {
    const WORDS: usize = 1;

    #[inline]
    fn word(&self, _: usize) -> u64 {
        *self
    }

    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        word(0)
    }
}

impl Words for u128 {
    const WORDS: usize = 2;

    #[inline]
    fn word(&self, index: usize) -> u64 {
        (self >> (64 * index)) as u64
    }

    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        u128::from(word(0)) | u128::from(word(1)) << 64
    }
}

impl<const N: usize> Words for [u64; N] {
    const WORDS: usize = {
        assert!(N >= 1 && N <= 6, "a cache key has one to six words");
        N
    };

    #[inline]
    fn word(&self, index: usize) -> u64 {
        self[index]
    }

    fn from_words(word: impl Fn(usize) -> u64) -> Self {
        std::array::from_fn(word)
    }
}
