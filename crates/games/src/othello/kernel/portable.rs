use super::last_flips::{self, LINES};
use super::units::{PlainUnits, Row};
use super::vector::{LANES, Vector, operator};
use super::{BRACKETABLE, HAS_BELOW, Kernel, RAYS};
use crate::othello::geometry::{FILE_H, STEPS};

/// Plain 64-bit arithmetic, for any CPU.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Kernel for Portable {
    type Vector = Words;
    type Units = PlainUnits;

    #[inline(always)]
    fn widen(self, row: &Row) -> PlainUnits {
        PlainUnits::widen(row)
    }

    #[inline(always)]
    fn vector(self, lanes: [u64; LANES]) -> Words {
        Words(lanes)
    }

    #[inline(always)]
    fn count_ones(self, bits: Words) -> Words {
        Words(bits.0.map(|lane| lane.count_ones().into()))
    }

    #[inline]
    fn moves(self, mover: u64, other: u64) -> u64 {
        let mut moves = 0;
        for (step, bracketable) in STEPS.into_iter().zip(BRACKETABLE) {
            let other = other & bracketable;
            let (mut up, mut down) = (other & mover << step, other & mover >> step);
            for _ in 0..5 {
                up |= other & up << step;
                down |= other & down >> step;
            }
            moves |= up << step | down >> step;
        }
        moves & !(mover | other)
    }

    #[inline]
    fn flips(self, mover: u64, other: u64, square: usize) -> u64 {
        let rays = &RAYS[square % 64];
        let mut flips = 0;
        // The nearest square of a ray that is not the opponent's must be the mover's.
        for (up, down) in rays.up.into_iter().zip(rays.down) {
            let stops = up & !other;
            let bracket = stops & stops.wrapping_neg() & mover;
            flips |= up & bracket.saturating_sub(1);
            let bracket = 1 << (down & !other | 1).ilog2() & down & mover;
            flips |= down & (bracket << 1).wrapping_neg();
        }
        flips
    }

    #[inline(always)]
    fn last_flips(self, mover: u64, square: usize) -> i32 {
        // A carry takes a row's disc to the top of its byte, and a product gathers those bits.
        let by_row = |line: u64| {
            let tops = ((mover & line) + !FILE_H) & FILE_H;
            (tops.wrapping_mul(0x0002_0408_1020_4081) >> 56) as u8
        };
        let [column, falling, rising, _] = LINES[square % 64].0;
        last_flips::count(mover, square, [by_row(column), by_row(falling), by_row(rising)])
    }

    #[inline]
    fn stable(self, discs: u64, empties: u64, line_ends: &[u64; 4]) -> u64 {
        let mut safe = *line_ends;
        for (line, safe) in safe.iter_mut().enumerate() {
            let mut open = empties;
            for (doubling, has_below) in HAS_BELOW.iter().enumerate() {
                let distance = STEPS[line] << doubling;
                open |= has_below[line] & open << distance | (has_below[line] & open) >> distance;
            }
            *safe |= !open;
        }
        let mut stable = 0;
        loop {
            // A shift that wraps round the side lands on a line's end, which is safe anyway.
            let lines = safe.into_iter().zip(STEPS);
            let grown = lines.fold(discs, |grown, (safe, step)| {
                grown & (safe | stable << step | stable >> step)
            });
            if grown == stable {
                return stable;
            }
            stable = grown;
        }
    }

    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Words([u64; LANES]);

#[inline(always)]
fn zip(a: [u64; LANES], b: Words, join: impl Fn(u64, u64) -> u64) -> [u64; LANES] {
    [join(a[0], b.0[0]), join(a[1], b.0[1]), join(a[2], b.0[2]), join(a[3], b.0[3])]
}

operator!(Words, BitAnd::bitand, |a, b: Self| zip(a, b, |a, b| a & b));
operator!(Words, BitOr::bitor, |a, b: Self| zip(a, b, |a, b| a | b));
operator!(Words, BitXor::bitxor, |a, b: Self| zip(a, b, |a, b| a ^ b));
operator!(Words, Not::not, |a| a.map(|lane| !lane));
operator!(Words, Add::add, |a, b: Self| zip(a, b, u64::wrapping_add));
operator!(Words, Sub::sub, |a, b: Self| zip(a, b, u64::wrapping_sub));
operator!(Words, Shl::shl, |a, b: Self| zip(a, b, |a, n| a.unbounded_shl(n as u32)));
operator!(Words, Shl::shl, |a, n: u32| a.map(|lane| lane << n));
operator!(Words, Shr::shr, |a, n: u32| a.map(|lane| lane >> n));

impl Vector for Words {
    #[inline(always)]
    fn upside_down(self) -> Self {
        Self(self.0.map(u64::swap_bytes))
    }

    #[inline(always)]
    fn only_where(self, condition: Self) -> Self {
        Self(zip(self.0, condition, |lane, it| std::hint::select_unpredictable(it != 0, lane, 0)))
    }

    #[inline(always)]
    fn lanes(self) -> [u64; LANES] {
        self.0
    }
}
