//! What the search asks of a position, and what it remembers of the answer.

use crate::model::{Fine, MAX_SCORE, POINT, Score};

/// Beyond every score and estimate.
pub(super) const INFINITE: Fine = MAX_SCORE * POINT + 1;

/// How thorough a search is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Reach {
    /// Plies to look ahead, or [`Reach::END`].
    pub(super) depth: u8,
    /// How sure a forecast must be before a line is skipped, or [`Reach::SKIP_NOTHING`].
    pub(super) caution: u8,
}

impl Reach {
    pub(super) const END: u8 = u8::MAX;
    pub(super) const SKIP_NOTHING: u8 = 15;
    pub(super) const PROOF: Self = Self { depth: Self::END, caution: Self::SKIP_NOTHING };

    pub(super) fn after_a_move(self) -> Self {
        Self { depth: self.depth - u8::from(self.depth != Self::END), ..self }
    }

    #[inline]
    pub(super) fn covers(self, other: Self) -> bool {
        self.depth >= other.depth && self.caution >= other.caution
    }
}

/// "Is the value at least `threshold`?" The answer is a lower bound at or above the threshold,
/// or an upper bound below it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Question {
    pub(super) threshold: Fine,
    pub(super) reach: Reach,
    /// The distance from the root.
    pub(super) ply: u32,
}

impl Question {
    /// "Is the score at least `target`?" The threshold lies midway between two scores, except
    /// below the lowest, where it could be taken for [`Finding::NOTHING`].
    pub(super) fn proof(target: Score, ply: u32) -> Self {
        let threshold = (target * POINT - POINT / 2).clamp(1 - INFINITE, INFINITE);
        Self { threshold, reach: Reach::PROOF, ply }
    }
}

/// The answer to a [`Question`], and the move behind it by its place among the legal moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Finding {
    pub(super) value: Fine,
    pub(super) best: u32,
}

impl Finding {
    pub(super) const NO_MOVE: u32 = u32::MAX;
    pub(super) const NOTHING: Self = Self { value: -INFINITE, best: Self::NO_MOVE };

    /// The finding with the higher value, or this one if they are level.
    #[inline]
    pub(super) fn or_better(self, other: Self) -> Self {
        if other.value > self.value { other } else { self }
    }
}

/// An entry of a transposition table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct TtEntry {
    pub(super) lower: Fine,
    pub(super) upper: Fine,
    pub(super) reach: Reach,
    /// Only says which move to try first: a key may fold positions whose moves differ.
    best: u8,
}

const BOUND_BITS: u32 = 22;
const _: () = assert!(INFINITE < 1 << (BOUND_BITS - 1));

impl TtEntry {
    #[inline]
    pub(super) fn best(self) -> Option<u32> {
        (self.best != u8::MAX).then_some(self.best.into())
    }

    /// The entry of a position that is worth `points` more.
    #[inline(always)]
    pub(super) fn shifted(self, points: Score) -> Self {
        // A bound that leaves the range may only get weaker: without its lead, a position can be
        // worth more than any score.
        let shift = |lower: Fine, points: Score| {
            if lower == -INFINITE {
                lower
            } else {
                (lower + points * POINT).clamp(-INFINITE, INFINITE - 1)
            }
        };
        if points == 0 {
            self
        } else {
            Self { lower: shift(self.lower, points), upper: -shift(-self.upper, -points), ..self }
        }
    }

    /// The answer to `question`, if this entry holds it.
    #[inline]
    pub(super) fn settles(self, question: Question) -> Option<Fine> {
        if !self.reach.covers(question.reach) {
            None
        } else if self.lower >= question.threshold {
            Some(self.lower)
        } else {
            (self.upper < question.threshold).then_some(self.upper)
        }
    }

    /// What is known once `finding` has answered `question`.
    #[inline]
    pub(super) fn learn(old: Option<Self>, question: Question, finding: Finding) -> Self {
        let reach = question.reach;
        let blank = Self { lower: -INFINITE, upper: INFINITE, reach, best: u8::MAX };
        let mut entry = match old {
            Some(old) if old.reach > reach => return old,
            Some(old) if old.reach == reach => old,
            Some(old) => Self { best: old.best, ..blank },
            None => blank,
        };
        // Guesses can contradict each other, and then the later one stands.
        if finding.value >= question.threshold {
            entry.lower = entry.lower.max(finding.value);
            entry.upper = entry.upper.max(entry.lower);
            if finding.best != Finding::NO_MOVE {
                entry.best = u8::try_from(finding.best).unwrap_or(u8::MAX);
            }
        } else {
            entry.upper = entry.upper.min(finding.value);
            entry.lower = entry.lower.min(entry.upper);
        }
        entry
    }

    #[inline]
    pub(super) fn pack(self) -> u64 {
        let bound = |value: Fine| (value + INFINITE) as u64;
        u64::from(self.best)
            | u64::from(self.reach.depth) << 8
            | u64::from(self.reach.caution) << 16
            | bound(self.lower) << 20
            | bound(self.upper) << (20 + BOUND_BITS)
    }

    #[inline]
    pub(super) fn unpack(bits: u64) -> Self {
        let bound = |bits: u64| (bits & ((1 << BOUND_BITS) - 1)) as Fine - INFINITE;
        Self {
            best: bits as u8,
            reach: Reach { depth: (bits >> 8) as u8, caution: (bits >> 16) as u8 & 15 },
            lower: bound(bits >> 20),
            upper: bound(bits >> (20 + BOUND_BITS)),
        }
    }
}
