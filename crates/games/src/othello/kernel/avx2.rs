//! The four directions side by side in one 256-bit vector.
#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::avx2_units::{WideUnits, widen};
use super::last_flips::{self, LINES};
use super::units::Row;
use super::vector::{LANES, Vector, operator};
use super::{BRACKETABLE, HAS_BELOW, Kernel, RAYS};
use crate::othello::geometry::STEPS;

/// Runs instructions that need only CPU features. It is for methods of a kernel and of its vector.
macro_rules! proved {
    ($instructions:expr) => {
        // SAFETY: `self` can only have come from `detect`, which found the features.
        unsafe { $instructions }
    };
}
pub(super) use proved;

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
        Four(proved!(count_ones(bits.0)))
    }

    #[inline(always)]
    fn moves(self, mover: u64, other: u64) -> u64 {
        proved!(moves(mover, other))
    }

    #[inline(always)]
    fn flips(self, mover: u64, other: u64, square: usize) -> u64 {
        proved!(flips(mover, other, square))
    }

    #[inline(always)]
    fn last_flips(self, mover: u64, square: usize) -> i32 {
        proved!(last_flips(mover, square))
    }

    #[inline(always)]
    fn stable(self, discs: u64, empties: u64, line_ends: &[u64; 4]) -> u64 {
        proved!(stable(discs, empties, line_ends))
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

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn last_flips(mover: u64, square: usize) -> i32 {
    let discs = _mm256_and_si256(_mm256_set1_epi64x(mover as i64), lanes(LINES[square % 64].0));
    let rows = _mm256_movemask_epi8(_mm256_sub_epi8(_mm256_setzero_si256(), discs));
    last_flips::count(mover, square, [rows as u8, (rows >> 8) as u8, (rows >> 16) as u8])
}

#[inline]
#[target_feature(enable = "avx2")]
pub(super) fn stable(discs: u64, empties: u64, line_ends: &[u64; 4]) -> u64 {
    let mut open = _mm256_set1_epi64x(empties as i64);
    for (doubling, &has_below) in HAS_BELOW.iter().enumerate() {
        let (has_below, distance) = (lanes(has_below), steps(1 << doubling));
        let up = _mm256_and_si256(has_below, _mm256_sllv_epi64(open, distance));
        let down = _mm256_srlv_epi64(_mm256_and_si256(has_below, open), distance);
        open = _mm256_or_si256(open, _mm256_or_si256(up, down));
    }
    let exposed = _mm256_andnot_si256(lanes(*line_ends), open);
    // All lanes hold the union, so that it need not leave the vector between two rounds.
    let discs = _mm256_set1_epi64x(discs as i64);
    let all_but = |loose: __m256i| {
        let half = _mm256_or_si256(loose, _mm256_permute4x64_epi64::<0x4E>(loose));
        _mm256_andnot_si256(_mm256_or_si256(half, _mm256_shuffle_epi32::<0x4E>(half)), discs)
    };
    let grow = |stable: __m256i| {
        let held = _mm256_or_si256(
            _mm256_sllv_epi64(stable, steps(1)),
            _mm256_srlv_epi64(stable, steps(1)),
        );
        all_but(_mm256_andnot_si256(held, exposed))
    };
    let mut stable = all_but(exposed);
    loop {
        let before = grow(grow(grow(stable)));
        stable = grow(before);
        if _mm256_testc_si256(before, stable) != 0 {
            return _mm256_extract_epi64::<0>(stable) as u64;
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Four(pub(super) __m256i);

operator!(Four, BitAnd::bitand, |a, b: Self| proved!(_mm256_and_si256(a, b.0)));
operator!(Four, BitOr::bitor, |a, b: Self| proved!(_mm256_or_si256(a, b.0)));
operator!(Four, BitXor::bitxor, |a, b: Self| proved!(_mm256_xor_si256(a, b.0)));
operator!(Four, Add::add, |a, b: Self| proved!(_mm256_add_epi64(a, b.0)));
operator!(Four, Sub::sub, |a, b: Self| proved!(_mm256_sub_epi64(a, b.0)));
operator!(Four, Not::not, |a| proved!(_mm256_xor_si256(a, _mm256_set1_epi64x(-1))));
operator!(Four, Shl::shl, |a, b: Self| proved!(_mm256_sllv_epi64(a, b.0)));
operator!(Four, Shl::shl, |a, n: u32| proved!(_mm256_sll_epi64(a, _mm_cvtsi32_si128(n as i32))));
operator!(Four, Shr::shr, |a, n: u32| proved!(_mm256_srl_epi64(a, _mm_cvtsi32_si128(n as i32))));

impl Vector for Four {
    #[inline(always)]
    fn upside_down(self) -> Self {
        const ORDER: [u64; 2] = [0x0001_0203_0405_0607, 0x0809_0A0B_0C0D_0E0F];
        Self(proved!(_mm256_shuffle_epi8(self.0, lanes([ORDER[0], ORDER[1], ORDER[0], ORDER[1]]))))
    }

    #[inline(always)]
    fn only_where(self, condition: Self) -> Self {
        Self(proved!(_mm256_andnot_si256(
            _mm256_cmpeq_epi64(condition.0, _mm256_setzero_si256()),
            self.0
        )))
    }

    #[inline(always)]
    fn lanes(self) -> [u64; LANES] {
        // SAFETY: both types are 32 bytes of plain data.
        unsafe { std::mem::transmute(self.0) }
    }
}

/// Looks up each half of each byte, and adds up the bytes of each lane.
#[inline]
#[target_feature(enable = "avx2")]
fn count_ones(bits: __m256i) -> __m256i {
    const LOW: u64 = u64::from_le_bytes([0, 1, 1, 2, 1, 2, 2, 3]);
    const HIGH: u64 = u64::from_le_bytes([1, 2, 2, 3, 2, 3, 3, 4]);
    let (counts, half) = (lanes([LOW, HIGH, LOW, HIGH]), _mm256_set1_epi8(0x0F));
    let low = _mm256_shuffle_epi8(counts, _mm256_and_si256(bits, half));
    let high = _mm256_shuffle_epi8(counts, _mm256_and_si256(_mm256_srli_epi64::<4>(bits), half));
    _mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256())
}
