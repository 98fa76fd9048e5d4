use std::fmt;
use std::ops::Neg;

/// A proved result, from the view of the player to move: above 0 is a win, 0 a draw.
pub type Score = i32;

/// No final score may be further from 0 than this.
pub const MAX_SCORE: Score = 30_000;

/// Who wins with perfect play, from the view of the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Outcome {
    /// The other player wins.
    Loss,
    /// Nobody wins, or play never ends.
    Draw,
    /// The player to move wins.
    Win,
}

impl Outcome {
    /// The outcome that a score stands for.
    pub fn of(score: Score) -> Self {
        match score {
            ..0 => Self::Loss,
            0 => Self::Draw,
            1.. => Self::Win,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Loss => "loss",
            Self::Draw => "draw",
            Self::Win => "win",
        })
    }
}

/// A range of scores, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Bounds {
    /// The least score in the range.
    pub lower: Score,
    /// The greatest score in the range.
    pub upper: Score,
}

impl Bounds {
    /// Every score: nothing is known.
    pub const ANY: Self = Self::new(-MAX_SCORE, MAX_SCORE);
    /// The scores of a game that is just won, lost or drawn.
    pub const OUTCOMES: Self = Self::new(-1, 1);

    /// The scores from `lower` to `upper`.
    pub const fn new(lower: Score, upper: Score) -> Self {
        Self { lower, upper }
    }

    /// The score, if the range holds only one.
    pub fn score(self) -> Option<Score> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// The scores that are in both ranges.
    #[inline]
    pub(crate) fn within(self, other: Self) -> Self {
        Self::new(self.lower.max(other.lower), self.upper.min(other.upper))
    }

    /// The highest score in it for either player.
    pub(crate) fn top(self) -> Score {
        self.upper.max(self.lower.saturating_neg()).min(MAX_SCORE)
    }

    /// The outcome, if every score in the range has the same.
    pub fn outcome(self) -> Option<Outcome> {
        let outcome = Outcome::of(self.lower);
        (outcome == Outcome::of(self.upper)).then_some(outcome)
    }
}

/// The same range from the other player's view.
impl Neg for Bounds {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(self.upper.saturating_neg(), self.lower.saturating_neg())
    }
}

/// A score or an estimate inside the search, in parts of a point.
pub(crate) type Fine = i32;
pub(crate) const POINT: Fine = 64;

/// A guess at a [`Score`], on the same scale. It is a type of its own so that it cannot be taken
/// for a proof.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Estimate(pub(crate) Fine);

impl Estimate {
    /// A guess of so many points, held within [`MAX_SCORE`] and to a sixty-fourth or finer.
    #[inline]
    pub fn new(points: f32) -> Self {
        Self(((points * POINT as f32) as Fine).clamp(-MAX_SCORE * POINT, MAX_SCORE * POINT))
    }

    /// The nearest guess that these proved `bounds` allow.
    pub(crate) fn within(self, bounds: Bounds) -> Self {
        let Bounds { lower, upper } = bounds.within(Bounds::ANY);
        Self(self.0.max(lower * POINT).min(upper * POINT))
    }

    /// The guess, in points.
    #[inline]
    pub fn points(self) -> f32 {
        self.0 as f32 / POINT as f32
    }
}

/// The same guess from the other player's view.
impl Neg for Estimate {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}
