//! The last six empty squares: no table and no sorting, and odd quadrants first.

use std::hint::select_unpredictable;

use bestmove_solver_core::Score;

use super::{Discs, Endgame, NO_MOVE};
use crate::othello::kernel::{Kernel, last_flips};

/// Takes the lowest square out of `squares`, and one of the `preferred` if there is any.
#[inline(always)]
fn take_square(squares: &mut u64, preferred: u64) -> usize {
    let first = *squares & preferred;
    let pool = select_unpredictable(first != 0, first, *squares);
    *squares ^= pool & pool.wrapping_neg();
    pool.trailing_zeros() as usize
}

impl<K: Kernel> Endgame<'_, K> {
    /// The exact score with one square left, where `mover` has these discs and the opponent the
    /// rest. Both players' flips are counted, which costs less than a wrongly predicted branch.
    #[inline(always)]
    fn one(&mut self, mover: u64, square: usize) -> Score {
        self.nodes += 1;
        let lead = 2 * mover.count_ones() as Score + 1 - self.geometry.cells;
        let ours = last_flips(mover, square);
        let theirs = last_flips(self.geometry.board & !mover, square);
        let if_passing = lead - 1 - 2 * theirs + 2 * Score::from((theirs == 0) & (lead > 0));
        select_unpredictable(ours != 0, lead + 1 + 2 * ours, if_passing)
    }

    #[inline(always)]
    fn two_without_pass(&mut self, discs: Discs, target: Score, [a, b]: [usize; 2]) -> Score {
        let mut best = NO_MOVE;
        let (flips_a, flips_b) = (self.flips(discs, a), self.flips(discs, b));
        if flips_a != 0 {
            best = -self.one(discs.other ^ flips_a, b);
            if best >= target {
                return best;
            }
        }
        if flips_b != 0 {
            best = best.max(-self.one(discs.other ^ flips_b, a));
        }
        best
    }

    #[inline(always)]
    fn two(&mut self, discs: Discs, target: Score, squares: [usize; 2]) -> Score {
        self.nodes += 1;
        match self.two_without_pass(discs, target, squares) {
            NO_MOVE => match self.two_without_pass(discs.passed(), 1 - target, squares) {
                NO_MOVE => self.final_score(discs),
                score => -score,
            },
            score => score,
        }
    }

    #[inline(always)]
    fn three(&mut self, mut discs: Discs, mut target: Score, mut empties: u64, odd: u64) -> Score {
        let a = take_square(&mut empties, odd);
        let b = take_square(&mut empties, odd);
        let c = empties.trailing_zeros() as usize;
        for sign in [1, -1] {
            self.nodes += 1;
            let mut best = NO_MOVE;
            for (square, rest) in [(a, [b, c]), (b, [a, c]), (c, [a, b])] {
                let flips = self.flips(discs, square);
                if flips != 0 {
                    best = best.max(-self.two(discs.after(square, flips), 1 - target, rest));
                    if best >= target {
                        break;
                    }
                }
            }
            if best != NO_MOVE {
                return sign * best;
            }
            (discs, target) = (discs.passed(), 1 - target);
        }
        self.final_score(discs)
    }

    /// Tries the moves in parity order, and asks `child` about each position that follows.
    #[inline(always)]
    fn unsorted(
        &mut self,
        (mut discs, mut moves): (Discs, u64),
        mut target: Score,
        odd: u64,
        child: impl Fn(&mut Self, Discs, Score, u64) -> Score,
    ) -> Score {
        self.nodes += 1;
        let mut sign = 1;
        if moves == 0 {
            moves = self.moves(discs.passed());
            if moves == 0 {
                return self.final_score(discs);
            }
            (discs, target, sign) = (discs.passed(), 1 - target, -1);
        }
        if let Some(ceiling) = self.geometry.ceiling_below(target, discs.other, self.empties(discs))
        {
            return sign * ceiling;
        }
        let mut best = NO_MOVE;
        while moves != 0 && best < target {
            let corners = moves & odd & self.geometry.corners;
            let square = take_square(&mut moves, select_unpredictable(corners != 0, corners, odd));
            let next = discs.after(square, self.flips(discs, square));
            best = best.max(-child(self, next, 1 - target, self.toggle(odd, square)));
        }
        sign * best
    }

    pub(super) fn four(&mut self, discs: Discs, moves: u64, target: Score, odd: u64) -> Score {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.unsorted(
                    (discs, moves),
                    target,
                    odd,
                    #[inline(always)]
                    |this, next, target, odd| this.three(next, target, this.empties(next), odd),
                )
            },
        )
    }

    pub(super) fn five(&mut self, discs: Discs, moves: u64, target: Score, odd: u64) -> Score {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.unsorted(
                    (discs, moves),
                    target,
                    odd,
                    #[inline(always)]
                    |this, next, target, odd| this.four(next, this.moves(next), target, odd),
                )
            },
        )
    }
}
