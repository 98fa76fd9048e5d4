//! The last five empty squares: no table and no sorting, and lone squares and odd quadrants first.

use std::hint::select_unpredictable;

use bestmove_solver_core::Score;

use super::{Discs, Endgame, NO_MOVE};

use crate::othello::geometry::lone_squares;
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
    /// One square is left. `mover` has these discs, and the opponent the rest.
    #[inline(always)]
    fn one(&mut self, mover: u64, square: usize, target: Score) -> Score {
        self.nodes += 1;
        let with_square = 2 * mover.count_ones() as Score + 2 - self.geometry.cells;
        let ours = last_flips(mover, square);
        if ours != 0 || with_square < target {
            return with_square + 2 * ours;
        }
        let theirs = last_flips(self.geometry.board & !mover, square);
        let keeps_square = (theirs == 0) & (with_square > 0);
        with_square - 2 * theirs - 2 * Score::from(!keeps_square)
    }

    #[inline(always)]
    fn two_without_pass(&mut self, discs: Discs, target: Score, [a, b]: [usize; 2]) -> Score {
        let mut best = NO_MOVE;
        let flips = self.flips(discs, a);
        if flips != 0 {
            best = -self.one(discs.other ^ flips, b, 1 - target);
            if best >= target {
                return best;
            }
        }
        let flips = self.flips(discs, b);
        if flips != 0 {
            best = best.max(-self.one(discs.other ^ flips, a, 1 - target));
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
    fn three_without_pass(&mut self, discs: Discs, target: Score, [a, b, c]: [usize; 3]) -> Score {
        let mut best = NO_MOVE;
        // Written out, so that each square has branches of its own for the CPU to predict.
        macro_rules! try_move {
            ($square:ident, $rest:expr) => {
                let flips = self.flips(discs, $square);
                if flips != 0 {
                    best = best.max(-self.two(discs.after($square, flips), 1 - target, $rest));
                    if best >= target {
                        return best;
                    }
                }
            };
        }
        try_move!(a, [b, c]);
        try_move!(b, [a, c]);
        try_move!(c, [a, b]);
        best
    }

    #[inline(always)]
    fn three(&mut self, mut discs: Discs, mut target: Score, odd: u64) -> Score {
        let mut empties = self.empties(discs);
        let (a, b) = (take_square(&mut empties, odd), take_square(&mut empties, 0));
        let squares = [a, b, empties.trailing_zeros() as usize];
        for sign in [1, -1] {
            self.nodes += 1;
            let best = self.three_without_pass(discs, target, squares);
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
        if let Some(ceiling) =
            self.geometry.ceiling_below(self.kernel, target, discs.other, self.empties(discs))
        {
            return sign * ceiling;
        }
        let lone = lone_squares(self.empties(discs));
        let mut best = NO_MOVE;
        while moves != 0 && best < target {
            let preferred = select_unpredictable(moves & lone != 0, lone, odd);
            let square = take_square(&mut moves, preferred);
            let next = discs.after(square, self.flips(discs, square));
            best = best.max(-child(self, next, 1 - target, self.toggle(odd, square)));
        }
        sign * best
    }

    #[inline(always)]
    fn four(&mut self, discs: Discs, target: Score, odd: u64) -> Score {
        self.unsorted(
            (discs, self.moves(discs)),
            target,
            odd,
            #[inline(always)]
            |this, next, target, odd| this.three(next, target, odd),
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
                    |this, next, target, odd| this.four(next, target, odd),
                )
            },
        )
    }
}
