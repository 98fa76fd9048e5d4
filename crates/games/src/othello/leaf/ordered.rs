//! The leaf solver's upper part, where it pays to rank the moves and remember the answers.

use bestmove_solver_core::Score;

use super::{Discs, Endgame, NO_MOVE};
use crate::othello::geometry::squares;
use crate::othello::kernel::Kernel;
use crate::othello::ordering::{Outlook, priority};

/// No position within the leaf solver's reach has more moves.
const MOST_MOVES: usize = 16;

#[derive(Clone, Copy, Default)]
struct Child {
    flips: u64,
    replies: u64,
}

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
                let slot = self.memory.table.slot(discs);
                if let Some(score) = self.memory.table.settles(slot, discs, target) {
                    return score;
                }
                let ceiling = self.geometry.ceiling_below(target, discs.other, self.empties(discs));
                let score = ceiling.unwrap_or_else(
                    #[inline(always)]
                    || self.best_first(discs, moves, target, odd),
                );
                self.memory.table.store(slot, discs, target, score);
                score
            },
        )
    }

    #[inline(always)]
    fn best_first(&mut self, discs: Discs, moves: u64, target: Score, odd: u64) -> Score {
        let empties = self.empties(discs).count_ones() - 1;
        let model = self.model.filter(|_| empties >= 7 && !moves.is_power_of_two());
        let mut children = [Child::default(); MOST_MOVES];
        // The priority, above the child's place in `children` and its square.
        let mut ranks = [i32::MIN; MOST_MOVES];
        let mut count = 0;
        for square in squares(moves) {
            let flips = self.flips(discs, square);
            let next = discs.after(square, flips);
            let replies = self.moves(next);
            let mut lead = None;
            if let Some(model) = model {
                let value = model.evaluate(next.mover, next.other, empties, replies.count_ones());
                lead = Some(-value - 8 * ((target - 1) | 1));
            }
            let is_odd = odd >> square & 1 != 0;
            let outlook =
                Outlook { square, is_odd, mover: next.mover, other: next.other, replies, lead };
            children[count % MOST_MOVES] = Child { flips, replies };
            ranks[count % MOST_MOVES] =
                priority(&self.geometry, &outlook) << 10 | (count << 6 | square) as i32;
            count += 1;
        }
        let mut best = NO_MOVE;
        for _ in 0..count {
            let rank = ranks.into_iter().fold(i32::MIN, i32::max);
            ranks = ranks.map(
                #[inline(always)]
                |other| if other == rank { i32::MIN } else { other },
            );
            let (square, child) = (rank as usize % 64, children[(rank as usize >> 6) % MOST_MOVES]);
            let (next, odd) = (discs.after(square, child.flips), self.toggle(odd, square));
            let score = match empties {
                5 => self.five(next, child.replies, 1 - target, odd),
                4 => self.four(next, child.replies, 1 - target, odd),
                _ => self.ordered(next, child.replies, 1 - target, odd),
            };
            best = best.max(-score);
            if best >= target {
                break;
            }
        }
        best
    }
}
