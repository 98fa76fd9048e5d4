//! The last squares under free rules, where each of them is a legal move.

use bestmove_solver_core::Score;

use super::{Discs, Endgame, NO_MOVE};
use crate::othello::geometry::squares;
use crate::othello::kernel::Kernel;

impl<K: Kernel> Endgame<'_, K> {
    pub(super) fn free(&mut self, discs: Discs, target: Score) -> Score {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let empties = self.empties(discs);
                if empties == 0 {
                    return self.final_score(discs);
                }
                if empties.is_power_of_two() {
                    let gained =
                        1 + self.kernel.last_flips(discs.mover, empties.trailing_zeros() as usize);
                    return 2 * (discs.mover.count_ones() as Score + gained) - self.geometry.cells;
                }
                let mut best = NO_MOVE;
                for square in squares(empties) {
                    best = best.max(
                        -self.free(discs.after(square, self.flips(discs, square)), 1 - target),
                    );
                    if best >= target {
                        break;
                    }
                }
                best
            },
        )
    }
}
