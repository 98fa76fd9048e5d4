//! The leaf solver's upper part, where it pays to rank the moves and remember the answers.

use bestmove_solver_core::Score;

use super::batch::{Batch, MOVES, skip};
use super::{Discs, Endgame, NO_MOVE};
use crate::othello::kernel::Kernel;

/// With fewer empty squares, a look-up costs more than it saves.
const STORED_EMPTIES: usize = 7;

/// A batch for each number of empty squares. On the stack it would have to be cleared each time.
pub(super) type Batches = [Batch; 32];

impl<K: Kernel> Endgame<'_, K> {
    /// Answers for any number of empty squares. `moves` are the mover's.
    pub(super) fn ordered(&mut self, discs: Discs, moves: u64, target: Score, odd: u64) -> Score {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                if moves == 0 {
                    return match self.moves(discs.passed()) {
                        0 => self.final_score(discs),
                        replies => -self.ordered(discs.passed(), replies, 1 - target, odd),
                    };
                }
                let empties = self.empties(discs);
                if let Some(ceiling) =
                    self.geometry.ceiling_below(self.kernel, target, discs.other, empties)
                {
                    return ceiling;
                }
                let left = (empties.count_ones() as usize - 1) % self.memory.batches.len();
                let is_stored = left >= STORED_EMPTIES - 1;
                // The others all write to one slot, which is cheaper than a branch.
                let slot = if is_stored { self.memory.table.slot(discs) } else { 0 };
                // Few look-ups succeed, so the moves are ranked while the entry is on its way.
                self.memory.table.prefetch(self.kernel, slot);

                let is_forced = moves.is_power_of_two();
                if !is_forced {
                    self.memory.batches[left].fill(self.kernel, &self.geometry, discs, moves, odd);
                }
                if is_stored && let Some(score) = self.memory.table.settles(slot, discs, target) {
                    return score;
                }
                let score = if is_forced {
                    let square = moves.trailing_zeros() as usize;
                    let next = discs.after(square, self.flips(discs, square));
                    self.descend(next, self.moves(next), target, self.toggle(odd, square), left)
                } else {
                    self.best_first(discs, moves, target, odd, left)
                };
                self.memory.table.store(slot, discs, target, score);
                score
            },
        )
    }

    /// The score of the move that leads to `next`, where `left` squares are empty.
    #[inline(always)]
    fn descend(
        &mut self,
        next: Discs,
        replies: u64,
        target: Score,
        odd: u64,
        left: usize,
    ) -> Score {
        -match left {
            5 => self.five(next, replies, 1 - target, odd),
            _ => self.ordered(next, replies, 1 - target, odd),
        }
    }

    /// Tries the moves in the batch for `left`, and then any that did not fit in it.
    #[inline(always)]
    fn best_first(
        &mut self,
        discs: Discs,
        moves: u64,
        target: Score,
        odd: u64,
        left: usize,
    ) -> Score {
        let count = moves.count_ones() as usize;
        let mut best = NO_MOVE;
        for _ in 0..count.min(MOVES) {
            let (next, replies) = self.memory.batches[left].take_best();
            let odd = self.toggle(odd, (next.other & moves).trailing_zeros() as usize);
            best = best.max(self.descend(next, replies, target, odd, left));
            if best >= target {
                return best;
            }
        }
        if count > MOVES {
            best.max(self.overflow(discs, skip(moves, MOVES), target, odd, left))
        } else {
            best
        }
    }

    #[cold]
    #[inline(never)]
    fn overflow(
        &mut self,
        discs: Discs,
        moves: u64,
        target: Score,
        odd: u64,
        left: usize,
    ) -> Score {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.memory.batches[left].fill(self.kernel, &self.geometry, discs, moves, odd);
                self.best_first(discs, moves, target, odd, left)
            },
        )
    }
}
