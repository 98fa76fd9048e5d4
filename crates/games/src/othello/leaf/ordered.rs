//! The leaf solver's upper part, where it pays to rank the moves and remember the answers.

use bestmove_solver_core::Score;

use super::batch::Batch;
use super::squares::Squares;
use super::table::Key;
use super::{Discs, Endgame, NO_MOVE};
use crate::othello::kernel::Kernel;

/// With fewer empty squares, a look-up costs more than it saves, and so does weighing the squares.
const STORED_EMPTIES: usize = 8;
/// With fewer, only the four most promising moves are ranked at first.
const WIDE_EMPTIES: usize = 10;

/// A batch for each number of empty squares. On the stack it would have to be cleared each time.
pub(super) type Batches = [Batch; 32];

impl<K: Kernel> Endgame<'_, K> {
    /// Answers for any number of empty squares, from these of the mover's `moves`.
    pub(super) fn ordered(&mut self, discs: Discs, moves: u64, target: Score) -> Score {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let empties = self.empties(discs);
                if let Some(ceiling) = self.ceiling_below(discs, empties, target) {
                    return ceiling;
                }
                if moves & moves.wrapping_sub(1) == 0 {
                    self.forced(discs, moves, target)
                } else if (empties.count_ones() as usize) < STORED_EMPTIES {
                    self.best_first::<false>(discs, moves, target)
                } else {
                    self.kernel.run(
                        #[inline(always)]
                        move || self.best_first::<true>(discs, moves, target),
                    )
                }
            },
        )
    }

    /// With one move or none.
    #[inline(always)]
    fn forced(&mut self, discs: Discs, moves: u64, target: Score) -> Score {
        if moves == 0 {
            return match self.moves(discs.passed()) {
                0 => self.final_score(discs),
                replies => -self.ordered(discs.passed(), replies, 1 - target),
            };
        }
        let square = moves.trailing_zeros() as usize;
        let next = discs.after(square, self.flips(discs, square));
        self.descend(next, self.moves(next), target, self.empties(discs).count_ones() as usize)
    }

    #[inline(always)]
    fn best_first<const IS_STORED: bool>(
        &mut self,
        discs: Discs,
        moves: u64,
        target: Score,
    ) -> Score {
        let key = Key::of(discs);
        if IS_STORED {
            // Few look-ups succeed, so the moves are ranked while the entry is on its way.
            self.memory.table.prefetch(self.kernel, key);
        }
        let squares = Squares::new(&self.geometry, self.empties(discs));
        let empties = squares.empties.count_ones() as usize % self.memory.batches.len();
        let is_wide = IS_STORED && empties >= WIDE_EMPTIES;
        let (batch, mut rest) = (&mut self.memory.batches[empties], moves);
        batch.fill((self.kernel, &self.geometry, 0), (discs, squares), &mut rest, IS_STORED);
        if IS_STORED && let Some(score) = self.memory.table.settles(key, target) {
            return score;
        }
        if is_wide && rest != 0 {
            batch.fill((self.kernel, &self.geometry, 1), (discs, squares), &mut rest, IS_STORED);
        }
        let (mut best, mut untried) = (NO_MOVE, (moves ^ rest).count_ones());
        loop {
            let (next, replies) = self.memory.batches[empties].take_best();
            best = best.max(self.descend(next, replies, target, empties));
            untried -= 1;
            if (best >= target) | (untried == 0) {
                break;
            }
        }
        if (best < target) & (rest != 0) {
            // What this call stores is true of the rest alone, and is replaced at once.
            best = best.max(self.ordered(discs, rest, target));
        }
        if IS_STORED {
            self.memory.table.store(key, target, best);
        }
        best
    }

    /// The score of the move that leads to `next`, from so many `empties`.
    #[inline(always)]
    fn descend(&mut self, next: Discs, replies: u64, target: Score, empties: usize) -> Score {
        -match empties {
            6 => self.five(next, replies, 1 - target),
            _ => self.ordered(next, replies, 1 - target),
        }
    }
}
