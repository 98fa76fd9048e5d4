//! Discs that can never be flipped, which bound the final score.

use bestmove_solver_core::Score;

use super::geometry::{FILE_A, FILE_H, Geometry, STEPS};

/// The squares whose whole line along `STEPS[direction]` has none of `empties`.
#[inline(always)]
fn full_lines(empties: u64, direction: usize) -> u64 {
    const ENTERED_UPWARDS: [u64; 4] = [!FILE_A, u64::MAX, !FILE_A, !FILE_H];
    const ENTERED_DOWNWARDS: [u64; 4] = [!FILE_H, u64::MAX, !FILE_H, !FILE_A];
    let (mut up, mut down) = (empties, empties);
    let (mut up_open, mut down_open) = (ENTERED_UPWARDS[direction], ENTERED_DOWNWARDS[direction]);
    for doubling in 0..3 {
        let distance = STEPS[direction] << doubling;
        up |= up_open & up << distance;
        down |= down_open & down >> distance;
        up_open &= up_open << distance;
        down_open &= down_open >> distance;
    }
    !(up | down)
}

impl Geometry {
    /// Some of the `discs` that no play can flip. Along each of its four lines, such a disc is at
    /// an end, or next to another of them, or the line is full.
    #[inline(always)]
    pub(super) fn stable(&self, discs: u64, empties: u64) -> u64 {
        let mut safe = self.line_ends;
        for (direction, safe) in safe.iter_mut().enumerate() {
            *safe |= full_lines(empties, direction);
        }
        let mut stable = 0;
        loop {
            let mut grown = discs;
            // A shift that wraps round the side lands on a line's end, which is safe anyway.
            for (safe, step) in safe.into_iter().zip(STEPS) {
                grown &= safe | stable << step | stable >> step;
            }
            if grown == stable {
                return stable;
            }
            stable = grown;
        }
    }

    /// The most that the mover can score, if the opponent's stable discs keep that below `target`.
    #[inline(always)]
    pub(super) fn ceiling_below(&self, target: Score, other: u64, empties: u64) -> Option<Score> {
        let ceiling = |lost: u64| self.cells - 2 * lost.count_ones() as Score;
        // Each empty square unsettles a few discs, so a narrow margin is not worth the count.
        let margin = target - ceiling(other);
        if margin <= 3 * empties.count_ones() as Score {
            return None;
        }
        Some(ceiling(self.stable(other, empties))).filter(|&ceiling| ceiling < target)
    }
}
