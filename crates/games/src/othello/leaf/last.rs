//! The last five empty squares: no table and no ranking, and lone squares first.

use bestmove_solver_core::Score;

use super::squares::Squares;
use super::{Discs, Endgame, NO_MOVE};
use crate::othello::geometry::lone_squares;
use crate::othello::kernel::Kernel;

impl<K: Kernel> Endgame<'_, K> {
    /// One square is left. `mover` has these discs, and the opponent the rest.
    #[inline(always)]
    fn one(&mut self, mover: u64, square: usize, target: Score) -> Score {
        self.nodes += 1;
        let with_square = 2 * mover.count_ones() as Score + 2 - self.geometry.cells;
        let ours = self.kernel.last_flips(mover, square);
        if ours != 0 || with_square < target {
            return with_square + 2 * ours;
        }
        let theirs = self.kernel.last_flips(self.geometry.board & !mover, square);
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
    fn two(&mut self, discs: Discs, empties: u64, target: Score) -> Score {
        self.nodes += 1;
        let squares = [empties.trailing_zeros() as usize, (empties | 1).ilog2() as usize];
        match self.two_without_pass(discs, target, squares) {
            NO_MOVE => match self.two_without_pass(discs.passed(), 1 - target, squares) {
                NO_MOVE => self.final_score(discs),
                score => -score,
            },
            score => score,
        }
    }

    /// Tries the moves in the order of their `squares`, and asks `child` about each position that
    /// follows, with its empty squares.
    #[inline(always)]
    fn unranked(
        &mut self,
        (mut discs, mut moves): (Discs, u64),
        (squares, mut target): (Squares, Score),
        child: impl Fn(&mut Self, Discs, u64, Score) -> Score,
    ) -> Score {
        let mut sign = 1;
        if moves == 0 {
            moves = squares.empties & self.kernel.moves(discs.other, discs.mover);
            if moves == 0 {
                return self.final_score(discs);
            }
            (discs, target, sign) = (discs.passed(), 1 - target, -1);
        }
        let mut best = NO_MOVE;
        loop {
            let placed = squares.take(&mut moves, squares.lone);
            let flips = self.flips(discs, placed.trailing_zeros() as usize);
            let next = Discs { mover: discs.other ^ flips, other: discs.mover | flips | placed };
            best = best.max(-child(self, next, squares.empties ^ placed, 1 - target));
            if (best >= target) | (moves == 0) {
                return sign * best;
            }
        }
    }

    #[inline(always)]
    fn three(&mut self, discs: Discs, empties: u64, target: Score) -> Score {
        self.nodes += 1;
        let squares = Squares { empties, lone: lone_squares(empties), safe: u64::MAX };
        self.unranked(
            (discs, empties & self.kernel.moves(discs.mover, discs.other)),
            (squares, target),
            #[inline(always)]
            |this, next, empties, target| this.two(next, empties, target),
        )
    }

    /// Which squares are `safe` may be a move out of date.
    #[inline(always)]
    fn four(&mut self, discs: Discs, (empties, safe): (u64, u64), target: Score) -> Score {
        self.nodes += 1;
        if let Some(ceiling) = self.ceiling_below(discs, empties, target) {
            return ceiling;
        }
        let squares = Squares { empties, lone: lone_squares(empties), safe };
        self.unranked(
            (discs, empties & self.kernel.moves(discs.mover, discs.other)),
            (squares, target),
            #[inline(always)]
            |this, next, empties, target| this.three(next, empties, target),
        )
    }

    pub(super) fn five(&mut self, discs: Discs, moves: u64, target: Score) -> Score {
        self.kernel.run(
            #[inline(always)]
            move || {
                self.nodes += 1;
                let empties = self.empties(discs);
                if let Some(ceiling) = self.ceiling_below(discs, empties, target) {
                    return ceiling;
                }
                let squares = Squares::new(&self.geometry, empties);
                self.unranked(
                    (discs, moves),
                    (squares, target),
                    #[inline(always)]
                    |this, next, empties, target| this.four(next, (empties, squares.safe), target),
                )
            },
        )
    }
}
