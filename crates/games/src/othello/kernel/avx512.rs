//! AVX-512 on vectors of 256 bits. It has twice the registers of AVX2, counts bits in each lane,
//! and joins three bitwise operands in one instruction.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::avx2::{self, Avx2, Four, lanes, proved, union};
use super::avx2_units::{WideUnits, widen};
use super::units::Row;
use super::{Kernel, LANES, RAYS};

/// Exists only on a CPU with every feature that [`run`] enables.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        let is_present = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512cd")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vpopcntdq");
        is_present.then_some(Self(()))
    }
}

impl Kernel for Avx512 {
    type Vector = Four;
    type Units = WideUnits;

    #[inline(always)]
    fn widen(self, row: &Row) -> WideUnits {
        proved!(widen(row))
    }

    #[inline(always)]
    fn vector(self, from: [u64; LANES]) -> Four {
        Four(proved!(lanes(from)))
    }

    #[inline(always)]
    fn count_ones(self, bits: Four) -> Four {
        Four(proved!(_mm256_popcnt_epi64(bits.0)))
    }

    #[inline(always)]
    fn moves(self, mover: u64, other: u64) -> u64 {
        proved!(avx2::moves(mover, other))
    }

    #[inline(always)]
    fn flips(self, mover: u64, other: u64, square: usize) -> u64 {
        proved!(flips(mover, other, square))
    }

    #[inline(always)]
    fn last_flips(self, mover: u64, square: usize) -> i32 {
        proved!(avx2::last_flips(mover, square))
    }

    #[inline(always)]
    fn stable(self, discs: u64, empties: u64, line_ends: &[u64; 4]) -> u64 {
        proved!(avx2::stable(discs, empties, line_ends))
    }

    #[inline(always)]
    fn prefetch<T>(self, place: &T) {
        proved!(_mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast()));
    }

    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        proved!(run(work))
    }
}

#[target_feature(
    enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512cd,avx512vl,avx512vpopcntdq"
)]
fn run<R>(work: impl FnOnce() -> R) -> R {
    work()
}

#[inline]
#[target_feature(enable = "avx2,avx512f,avx512cd,avx512vl")]
fn flips(mover: u64, other: u64, square: usize) -> u64 {
    let (ours, theirs) = (_mm256_set1_epi64x(mover as i64), _mm256_set1_epi64x(other as i64));
    let rays = &RAYS[square % 64];
    let all = _mm256_set1_epi64x(-1);

    // In each direction: the ray up to and with its nearest stop, which must be the mover's.
    let up = lanes(rays.up);
    let stops = _mm256_andnot_si256(theirs, up);
    let up_reach = _mm256_and_si256(up, _mm256_xor_si256(stops, _mm256_add_epi64(stops, all)));
    let up_flips = _mm256_maskz_and_epi64(_mm256_test_epi64_mask(up_reach, ours), up_reach, theirs);

    let down = lanes(rays.down);
    let gap = _mm256_lzcnt_epi64(_mm256_andnot_si256(theirs, down));
    let behind_stop = _mm256_srlv_epi64(_mm256_set1_epi64x(i64::MAX), gap);
    let down_reach = _mm256_andnot_si256(behind_stop, down);
    let down_flips =
        _mm256_maskz_and_epi64(_mm256_test_epi64_mask(down_reach, ours), down_reach, theirs);

    union(_mm256_or_si256(up_flips, down_flips))
}
