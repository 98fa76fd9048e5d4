use super::{Outcome, Score};

/// A score, and the plies to the end. The plies of a draw mean nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Value {
    pub(crate) score: Score,
    pub(crate) plies: u32,
}

impl Value {
    pub(crate) fn at_end(score: Score) -> Self {
        Self { score, plies: 0 }
    }

    /// The value one move earlier, given that move's [`Next::sign`](crate::Next::sign).
    #[inline]
    pub(crate) fn before_move(self, sign: Score) -> Self {
        Self { score: self.score * sign, plies: self.plies + 1 }
    }

    /// Greater is better: first the score, then a short win or a long loss.
    #[inline]
    pub(crate) fn rank(self) -> (Score, i64) {
        (self.score, -i64::from(self.score.signum()) * i64::from(self.plies))
    }

    /// The better of the two.
    #[inline]
    pub(crate) fn max(self, other: Self) -> Self {
        if other.rank() > self.rank() { other } else { self }
    }

    pub(crate) fn outcome(self) -> Outcome {
        Outcome::of(self.score)
    }

    pub(crate) fn distance(self) -> Option<u64> {
        (self.score != 0).then_some(self.plies.into())
    }
}
