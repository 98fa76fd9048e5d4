//! The network's first layer in two 256-bit vectors.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::ops::Add;

use super::avx2::proved;
use super::units::{
    CEILING, HIDDEN_BIASES, HIDDEN_SHIFT, Head, OUTPUT_WEIGHTS, Row, SQUARE_SHIFT, Units, WIDTH,
    ZERO,
};

/// Until it is activated, the first half has the second on top of it, eight bits up. Taking that
/// off the sum is cheaper than taking it off each row.
#[derive(Clone, Copy)]
pub(crate) struct WideUnits(__m256i, __m256i);

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn widen(row: &Row) -> WideUnits {
    WideUnits(load(row), _mm256_srli_epi16::<8>(load(row)))
}

#[inline(always)]
fn load(row: &Row) -> __m256i {
    // SAFETY: both types are 32 bytes of plain data.
    unsafe { std::mem::transmute::<Row, __m256i>(*row) }
}

impl Add for WideUnits {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        proved!(Self(_mm256_add_epi16(self.0, other.0), _mm256_add_epi16(self.1, other.1)))
    }
}

impl Units for WideUnits {
    #[inline(always)]
    fn activate(self, rows: i16) -> Self {
        let first = proved!(_mm256_sub_epi16(self.0, _mm256_slli_epi16::<8>(self.1)));
        proved!(Self(activate(first, rows), activate(self.1, rows)))
    }

    #[inline(always)]
    fn through(self, head: &Head) -> i32 {
        proved!(through(self, head))
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn activate(units: __m256i, rows: i16) -> __m256i {
    let held = _mm256_subs_epu16(units, _mm256_set1_epi16(rows * i16::from(ZERO)));
    let held = _mm256_min_epi16(held, _mm256_set1_epi16(CEILING));
    _mm256_srli_epi16::<SQUARE_SHIFT>(_mm256_mullo_epi16(held, held))
}

#[inline]
#[target_feature(enable = "avx2")]
fn through(units: WideUnits, head: &Head) -> i32 {
    // SAFETY: both types are 64 bytes of plain data.
    let pairs =
        unsafe { std::mem::transmute::<[__m256i; 2], [i32; WIDTH / 2]>([units.0, units.1]) };
    // Spreading a pair from memory is quicker than picking it out of a vector register.
    let pairs = std::hint::black_box(&pairs);
    let mut output = _mm256_setzero_si256();
    for half in 0..2 {
        let mut hidden = load(&head[HIDDEN_BIASES + half]);
        for (index, &pair) in pairs.iter().enumerate() {
            let weights = load(&head[2 * index + half]);
            hidden = _mm256_add_epi32(hidden, _mm256_madd_epi16(_mm256_set1_epi32(pair), weights));
        }
        let hidden = _mm256_max_epi32(hidden, _mm256_setzero_si256());
        let weights = load(&head[OUTPUT_WEIGHTS + half]);
        let terms = _mm256_mullo_epi32(_mm256_srai_epi32::<HIDDEN_SHIFT>(hidden), weights);
        output = _mm256_add_epi32(output, terms);
    }
    let four = _mm_add_epi32(_mm256_castsi256_si128(output), _mm256_extracti128_si256::<1>(output));
    let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
    _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
}
