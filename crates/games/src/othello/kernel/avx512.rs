//! AVX-512, which has eight lanes, counts bits in each, and joins three bitwise operands in one
//! instruction.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::avx2::{self, Avx2, lanes, proved, union};
use super::avx2_units::{WideUnits, widen};
use super::units::Row;
use super::vector::{Vector, operator};
use super::{BRACKETABLE, Kernel, RAYS};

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
            && is_x86_feature_detected!("avx512vbmi2")
            && is_x86_feature_detected!("avx512vpopcntdq");
        is_present.then_some(Self(()))
    }
}

impl Kernel for Avx512 {
    type Vector = Eight;
    type Units = WideUnits;

    #[inline(always)]
    fn widen(self, row: &Row) -> WideUnits {
        proved!(widen(row))
    }

    #[inline(always)]
    fn splat(self, bits: u64) -> Eight {
        Eight(proved!(_mm512_set1_epi64(bits as i64)))
    }

    #[inline(always)]
    fn load(self, from: &[u64]) -> Eight {
        let from = &from[..Eight::LANES];
        // SAFETY: `self` proves the features, and `from` is as long as the vector.
        Eight(unsafe { _mm512_loadu_epi64(from.as_ptr().cast()) })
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
    fn play_each(self, mover: u64, other: u64, moves: u64) -> (Eight, Eight) {
        // Shifted, these rays wrap round the side, but no run gets past the last file.
        const UP: [u64; 4] =
            [0xFE, 0x0101_0101_0101_0100, 0x8040_2010_0804_0200, 0x0002_0408_1020_4080];
        let (zero, one, ours) = (self.splat(0), self.splat(1), self.splat(mover));
        let square = Eight(proved!(lowest_squares(moves)));
        let placed = Eight(proved!(_mm512_sllv_epi64(one.0, square.0)));
        let from_top = self.splat(63) - square;
        let mut flips = zero;
        for line in 0..UP.len() {
            let theirs = self.splat(other) & self.splat(BRACKETABLE[line]);
            let up = Eight(proved!(_mm512_sllv_epi64(self.splat(UP[line]).0, square.0)));
            let stops = up ^ (up & theirs);
            let reach = up & (stops ^ (stops - one));
            flips = flips | (reach & theirs).only_where(reach & ours);

            let down = Eight(proved!(_mm512_srlv_epi64(
                self.splat(UP[line].reverse_bits()).0,
                from_top.0
            )));
            let gap = proved!(_mm512_lzcnt_epi64((down ^ (down & theirs)).0));
            let reach = Eight(proved!(_mm512_andnot_si512(
                _mm512_srlv_epi64(self.splat(u64::MAX >> 1).0, gap),
                down.0
            )));
            flips = flips | (reach & theirs).only_where(reach & ours);
        }
        (placed, flips)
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
    enable = "avx2,bmi1,bmi2,lzcnt,popcnt,avx512f,avx512bw,avx512cd,avx512vl,avx512vbmi2,avx512vpopcntdq"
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

#[derive(Clone, Copy)]
pub(crate) struct Eight(__m512i);

operator!(Eight, BitAnd::bitand, |a, b: Self| proved!(_mm512_and_si512(a, b.0)));
operator!(Eight, BitOr::bitor, |a, b: Self| proved!(_mm512_or_si512(a, b.0)));
operator!(Eight, BitXor::bitxor, |a, b: Self| proved!(_mm512_xor_si512(a, b.0)));
operator!(Eight, Add::add, |a, b: Self| proved!(_mm512_add_epi64(a, b.0)));
operator!(Eight, Sub::sub, |a, b: Self| proved!(_mm512_sub_epi64(a, b.0)));
operator!(Eight, Mul::mul, |a, b: Self| proved!(_mm512_mul_epi32(a, b.0)));
operator!(Eight, Shl::shl, |a, n: u32| proved!(_mm512_sll_epi64(a, _mm_cvtsi32_si128(n as i32))));
operator!(Eight, Shr::shr, |a, n: u32| proved!(_mm512_srl_epi64(a, _mm_cvtsi32_si128(n as i32))));

impl Vector for Eight {
    const LANES: usize = 8;

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(proved!(_mm512_popcnt_epi64(self.0)))
    }

    #[inline(always)]
    fn only_where(self, condition: Self) -> Self {
        Self(proved!(_mm512_maskz_mov_epi64(
            _mm512_test_epi64_mask(condition.0, condition.0),
            self.0
        )))
    }

    #[inline(always)]
    fn store(self, out: &mut [u64]) {
        let out = &mut out[..Self::LANES];
        // SAFETY: `self` proves the features, and `out` is as long as the vector.
        unsafe { _mm512_storeu_si512(out.as_mut_ptr().cast(), self.0) }
    }
}

/// The indices of the lowest eight `bits`. Where there are fewer, 64 shifts any bit away.
#[inline]
#[target_feature(enable = "avx512f,avx512bw,avx512vbmi2")]
fn lowest_squares(bits: u64) -> __m512i {
    const fn row(row: i64) -> i64 {
        0x0706_0504_0302_0100 + row * 0x0808_0808_0808_0808
    }
    let squares = _mm512_setr_epi64(row(0), row(1), row(2), row(3), row(4), row(5), row(6), row(7));
    let chosen = _mm512_mask_compress_epi8(_mm512_set1_epi8(64), bits, squares);
    _mm512_cvtepu8_epi64(_mm512_castsi512_si128(chosen))
}
