use super::units::{PlainUnits, Row};
use super::vector::{Vector, operator};
use super::{BRACKETABLE, HAS_BELOW, Kernel, RAYS};
use crate::othello::geometry::STEPS;

/// Plain 64-bit arithmetic, for any CPU.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Kernel for Portable {
    type Vector = One;
    type Units = PlainUnits;

    #[inline(always)]
    fn widen(self, row: &Row) -> PlainUnits {
        PlainUnits::widen(row)
    }

    #[inline(always)]
    fn splat(self, bits: u64) -> One {
        One(bits)
    }

    #[inline(always)]
    fn load(self, lanes: &[u64]) -> One {
        One(lanes[0])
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
pub(crate) struct One(u64);

operator!(One, BitAnd::bitand, |a, b: Self| a & b.0);
operator!(One, BitOr::bitor, |a, b: Self| a | b.0);
operator!(One, BitXor::bitxor, |a, b: Self| a ^ b.0);
operator!(One, Add::add, |a, b: Self| a.wrapping_add(b.0));
operator!(One, Sub::sub, |a, b: Self| a.wrapping_sub(b.0));
operator!(One, Mul::mul, |a, b: Self| (i64::from(a as i32) * i64::from(b.0 as i32)) as u64);
operator!(One, Shl::shl, |a, n: u32| a << n);
operator!(One, Shr::shr, |a, n: u32| a >> n);

impl Vector for One {
    const LANES: usize = 1;

    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(self.0.count_ones().into())
    }

    #[inline(always)]
    fn only_where(self, condition: Self) -> Self {
        Self(std::hint::select_unpredictable(condition.0 != 0, self.0, 0))
    }

    #[inline(always)]
    fn store(self, out: &mut [u64]) {
        out[0] = self.0;
    }
}
