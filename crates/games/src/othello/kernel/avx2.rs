//! The four directions side by side in one 256-bit vector.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{BRACKETABLE, Kernel, RAYS};
use crate::othello::geometry::STEPS;

/// Exists only on a CPU with every feature that [`run`] enables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        let is_present = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        is_present.then_some(Self(()))
    }
}

impl Kernel for Avx2 {
    #[inline(always)]
    fn moves(self, mover: u64, other: u64) -> u64 {
        // SAFETY: `self` proves that the CPU has the features.
        unsafe { moves(mover, other) }
    }

    #[inline(always)]
    fn flips(self, mover: u64, other: u64, square: usize) -> u64 {
        // SAFETY: `self` proves that the CPU has the features.
        unsafe { flips(mover, other, square) }
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        // SAFETY: `self` proves that the CPU has the features.
        unsafe { run(work) }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn run<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn lanes([a, b, c, d]: [u64; 4]) -> __m256i {
    _mm256_set_epi64x(d as i64, c as i64, b as i64, a as i64)
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn union(vector: __m256i) -> u64 {
    let half = _mm_or_si128(_mm256_castsi256_si128(vector), _mm256_extracti128_si256::<1>(vector));
    _mm_cvtsi128_si64(_mm_or_si128(half, _mm_unpackhi_epi64(half, half))) as u64
}

#[inline]
#[target_feature(enable = "avx2")]
fn steps(times: u64) -> __m256i {
    lanes([
        STEPS[0] as u64 * times,
        STEPS[1] as u64 * times,
        STEPS[2] as u64 * times,
        STEPS[3] as u64 * times,
    ])
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn moves(mover: u64, other: u64) -> u64 {
    let ours = _mm256_set1_epi64x(mover as i64);
    let theirs = _mm256_and_si256(_mm256_set1_epi64x(other as i64), lanes(BRACKETABLE));
    let (one, two) = (steps(1), steps(2));
    // Runs of the opponent's discs grow by one square twice, then by two squares twice.
    macro_rules! run_ends {
        ($shift:ident) => {{
            let pairs = _mm256_and_si256(theirs, $shift(theirs, one));
            let mut run = _mm256_and_si256(theirs, $shift(ours, one));
            run = _mm256_or_si256(run, _mm256_and_si256(theirs, $shift(run, one)));
            run = _mm256_or_si256(run, _mm256_and_si256(pairs, $shift(run, two)));
            run = _mm256_or_si256(run, _mm256_and_si256(pairs, $shift(run, two)));
            $shift(run, one)
        }};
    }
    union(_mm256_or_si256(run_ends!(_mm256_sllv_epi64), run_ends!(_mm256_srlv_epi64)))
        & !(mover | other)
}

#[inline]
#[target_feature(enable = "avx2")]
fn flips(mover: u64, other: u64, square: usize) -> u64 {
    let (ours, theirs) = (_mm256_set1_epi64x(mover as i64), _mm256_set1_epi64x(other as i64));
    let rays = &RAYS[square % 64];

    // Subtracting one turns over the bits up to the nearest stop.
    let up = lanes(rays.up);
    let stops = _mm256_andnot_si256(theirs, up);
    let reach = _mm256_and_si256(
        up,
        _mm256_xor_si256(stops, _mm256_add_epi64(stops, _mm256_set1_epi64x(-1))),
    );
    let run = _mm256_andnot_si256(ours, reach);
    let up_flips = _mm256_andnot_si256(_mm256_cmpeq_epi64(run, reach), run);

    // Downwards the nearest stop is the highest bit, so it is smeared over those behind it.
    let down = lanes(rays.down);
    let stops = _mm256_andnot_si256(theirs, down);
    let mut hidden = _mm256_or_si256(stops, _mm256_srlv_epi64(stops, steps(1)));
    hidden = _mm256_or_si256(hidden, _mm256_srlv_epi64(hidden, steps(2)));
    hidden = _mm256_or_si256(hidden, _mm256_srlv_epi64(hidden, steps(4)));
    let is_bracketed =
        _mm256_cmpgt_epi64(_mm256_and_si256(ours, down), _mm256_andnot_si256(ours, stops));
    let down_flips = _mm256_and_si256(_mm256_andnot_si256(hidden, down), is_bracketed);

    union(_mm256_or_si256(up_flips, down_flips))
}
