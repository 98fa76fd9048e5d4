use super::{BRACKETABLE, Kernel, RAYS};
use crate::othello::geometry::STEPS;

/// Plain 64-bit arithmetic, for any CPU.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Kernel for Portable {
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

    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}
