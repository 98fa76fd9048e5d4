use crate::model::{Outcome, Score, Tally, Value};

/// A win, loss or draw for the player to move, with its distance.
///
/// Greater is better: a quick win is the best, and a quick loss the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Verdict(i16);

impl Verdict {
    /// Neither player can force a win.
    pub const DRAW: Self = Self(0);
    /// The player to move has won.
    pub const WON: Self = Self(i16::MAX);
    /// The player to move has lost.
    pub const LOST: Self = Self(-i16::MAX);
    /// The longest distance that a table can hold.
    pub(crate) const MOST_PLIES: u32 = 32_000;

    /// A win or a loss in `plies`, or a draw, by the sign of `score`.
    #[inline]
    pub(crate) const fn new(score: Score, plies: u32) -> Self {
        Self(score.signum() as i16 * (i16::MAX - plies as i16))
    }

    #[inline]
    pub(crate) fn score(self) -> Score {
        self.0.signum().into()
    }

    pub(crate) fn value(self) -> Value {
        Value { score: self.score(), plies: self.plies().unwrap_or(0) }
    }

    /// Who wins.
    #[inline]
    pub fn outcome(self) -> Outcome {
        Outcome::of(self.score())
    }

    /// Plies to the end when the winner hurries and the loser delays; `None` for a draw.
    #[inline]
    pub fn plies(self) -> Option<u32> {
        (self != Self::DRAW).then(|| (i16::MAX - self.0.abs()) as u32)
    }

    /// The verdict one move earlier, for the opponent who made that move.
    #[inline]
    pub fn before_reply(self) -> Self {
        self.before_move(-1)
    }

    /// The verdict one move earlier, given that move's [`Next::sign`](crate::Next::sign).
    #[inline]
    pub(crate) fn before_move(self, sign: Score) -> Self {
        Self((self.0 - self.0.signum()) * sign as i16)
    }
}

/// What a solved subspace holds. Spare copies of a position are not counted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The positions, by their outcome for the player to move.
    pub tally: Tally,
    /// The plies of the longest win, or 0 if there is none.
    pub longest_win: u32,
    /// The plies of the longest loss, or 0 if there is none.
    pub longest_loss: u32,
}

impl Census {
    /// Counts `positions` more with this verdict.
    pub(crate) fn record(&mut self, verdict: Verdict, positions: u64) {
        let plies = verdict.plies().filter(|_| positions > 0).unwrap_or(0);
        match verdict.outcome() {
            Outcome::Win => self.longest_win = self.longest_win.max(plies),
            Outcome::Loss => self.longest_loss = self.longest_loss.max(plies),
            Outcome::Draw => {}
        }
        *self.count_of(verdict) += positions;
    }

    pub(crate) fn count_of(&mut self, verdict: Verdict) -> &mut u64 {
        match verdict.outcome() {
            Outcome::Win => &mut self.tally.wins,
            Outcome::Loss => &mut self.tally.losses,
            Outcome::Draw => &mut self.tally.draws,
        }
    }

    pub(crate) fn merge(&mut self, other: Self) {
        self.tally += other.tally;
        self.longest_win = self.longest_win.max(other.longest_win);
        self.longest_loss = self.longest_loss.max(other.longest_loss);
    }
}
