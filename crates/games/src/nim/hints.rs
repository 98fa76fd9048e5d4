use bestmove_solver_core::Bounds;
use bestmove_solver_core::hints::Hints;

use super::{Nim, Piles};

/// The low bits of a key, which say how many bits each pile takes.
const WIDTH_BITS: u32 = 7;

/// What the solver of [`Nim::solver`] knows: that the order of the piles does not matter.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct NimHints;

impl Hints<Nim> for NimHints {
    type Key = u128;
    type Context = ();

    /// Order and empty piles make no difference to the game, so the key holds the other piles,
    /// sorted, each as wide as the largest.
    #[inline]
    fn key(&self, _: &Nim, piles: &Piles) -> Option<u128> {
        let mut sorted = piles.clone().0;
        sorted.sort_unstable();
        let filled = &sorted[sorted.partition_point(|&size| size == 0)..];
        let width = filled.last().map_or(0, |largest| largest.ilog2() + 1);
        let fits =
            filled.len().saturating_mul(width as usize) <= (u128::BITS - WIDTH_BITS) as usize;
        fits.then(|| {
            let packed = filled.iter().fold(0, |key, &size| key << width | u128::from(size));
            packed << WIDTH_BITS | u128::from(width)
        })
    }

    fn score_range(&self, _: &Nim) -> Bounds {
        Bounds::OUTCOMES
    }

    fn plies_left(&self, _: &Nim, piles: &Piles) -> Option<u32> {
        piles.sizes().iter().try_fold(0u32, |sum, &size| sum.checked_add(size.try_into().ok()?))
    }
}
