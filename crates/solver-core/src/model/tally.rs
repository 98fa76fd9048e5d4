use std::ops::AddAssign;

use super::Outcome;

/// A count of wins, losses and draws, from one player's view. Counts stop at [`u64::MAX`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// How many were won.
    pub wins: u64,
    /// How many were lost.
    pub losses: u64,
    /// How many were drawn.
    pub draws: u64,
}

impl Tally {
    /// Counts one more result.
    #[inline]
    pub fn record(&mut self, outcome: Outcome) {
        let count = match outcome {
            Outcome::Win => &mut self.wins,
            Outcome::Loss => &mut self.losses,
            Outcome::Draw => &mut self.draws,
        };
        *count = count.saturating_add(1);
    }

    /// How many results there are.
    #[inline]
    pub fn total(&self) -> u64 {
        self.wins.saturating_add(self.losses).saturating_add(self.draws)
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.wins = self.wins.saturating_add(other.wins);
        self.losses = self.losses.saturating_add(other.losses);
        self.draws = self.draws.saturating_add(other.draws);
    }
}

impl Extend<Outcome> for Tally {
    #[inline]
    fn extend<I: IntoIterator<Item = Outcome>>(&mut self, outcomes: I) {
        outcomes.into_iter().for_each(|outcome| self.record(outcome));
    }
}

impl FromIterator<Outcome> for Tally {
    fn from_iter<I: IntoIterator<Item = Outcome>>(outcomes: I) -> Self {
        let mut tally = Self::default();
        tally.extend(outcomes);
        tally
    }
}
