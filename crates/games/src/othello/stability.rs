//! Discs that can never be flipped, which bound the final score.

use bestmove_solver_core::Score;

use super::geometry::Geometry;
use super::kernel::Kernel;

/// Each empty square unsettles a few discs, so a narrower margin is not worth the count.
const MARGIN_PER_EMPTY: Score = 2;

impl Geometry {
    /// The most that the mover can score, if the opponent's stable discs keep that below `target`.
    #[inline(always)]
    pub(super) fn ceiling_below(
        &self,
        kernel: impl Kernel,
        target: Score,
        other: u64,
        empties: u64,
    ) -> Option<Score> {
        let margin = target - self.ceiling(other);
        if margin <= MARGIN_PER_EMPTY * (empties.count_ones() as Score + 2) {
            return None;
        }
        let ceiling = self.ceiling(kernel.stable(other, empties, &self.line_ends));
        (ceiling < target).then_some(ceiling)
    }

    #[inline(always)]
    fn ceiling(&self, lost: u64) -> Score {
        self.cells - 2 * lost.count_ones() as Score
    }
}
