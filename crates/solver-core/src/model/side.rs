use std::ops::{Index, IndexMut};

use super::Score;

/// One of the two players, by who moves first in a game from its usual start.
///
/// It indexes a pair of things: `["X", "O"][Side::Second]` is `"O"`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Side {
    /// The player who starts.
    #[default]
    First,
    /// The other one.
    Second,
}

impl Side {
    /// Both, in the order of their indices.
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// The side of an even or an odd index.
    #[inline]
    pub fn of(index: usize) -> Self {
        Self::BOTH[index % 2]
    }

    /// 0 for the player who starts, and 1 for the other.
    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }

    /// The other player.
    #[inline]
    pub fn opponent(self) -> Self {
        Self::of(self.index() + 1)
    }

    /// Turns this side's score into the first player's, and the other way round.
    pub fn orient(self, score: Score) -> Score {
        if self == Self::First { score } else { score.saturating_neg() }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}
