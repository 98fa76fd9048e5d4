//! What a search that was cut short can tell whoever plans the next.

use crate::model::{Bounds, Estimate, Score};

/// What is known of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Known {
    pub(crate) proved: Bounds,
    /// What selective searches say. It only decides which jobs are handed out.
    pub(crate) likely: Bounds,
}

impl Known {
    pub(crate) const NOTHING: Self = Self::proved(Bounds::ANY);

    pub(crate) const fn proved(bounds: Bounds) -> Self {
        Self { proved: bounds, likely: bounds }
    }
}

/// A move, and what a worker knows of the position after it, for the player to move there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Prospect<M> {
    pub(crate) mv: M,
    pub(crate) estimate: Estimate,
    pub(crate) known: Known,
}

/// The target of the position after a move with this sign, when the mover's is `target`.
pub(crate) fn target_after(sign: Score, target: Score) -> Score {
    if sign > 0 { target } else { 1 - target }
}
