use crate::model::{Outcome, Tally};

/// What a tie is worth, where a win is 1 and a loss 0. The learner plays to win, so a tie is only
/// a little better than a loss.
const TIE: f32 = 0.1;
/// The standard deviations by which [`History::assured_win_rate`] distrusts a record.
const DISTRUST: f64 = 3.0;

/// How the games through one configuration ended, for the player who moved into it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct History {
    tally: Tally,
    rating: f32,
}

/// No games, and so no reason to expect less than a win.
impl Default for History {
    fn default() -> Self {
        Self { tally: Tally::default(), rating: 1.0 }
    }
}

impl History {
    /// A history as it was stored; `None` unless the rating is from 0 to 1.
    pub fn new(tally: Tally, rating: f32) -> Option<Self> {
        (0.0..=1.0).contains(&rating).then_some(Self { tally, rating })
    }

    /// The result of every game through the configuration.
    #[inline]
    pub fn tally(&self) -> Tally {
        self.tally
    }

    /// The same games as one number, from 0 (all lost) to 1 (all won). It weighs recent games
    /// more, and does not blame the configuration for a poor move that came after it.
    pub fn rating(&self) -> f32 {
        self.rating
    }

    /// A share of wins that the tally puts beyond reasonable doubt: the lower end of Wilson's
    /// interval. One win in one game assures just 10%.
    pub fn assured_win_rate(&self) -> f64 {
        let (wins, games) = (self.tally.wins as f64, self.tally.total() as f64);
        let spread = wins * (games - wins) / games.max(1.0) + DISTRUST.powi(2) / 4.0;
        (wins + DISTRUST.powi(2) / 2.0 - DISTRUST * spread.sqrt()) / (games + DISTRUST.powi(2))
    }

    /// What a learner chooses by, on a turn with these `options`: the rating, raised for a
    /// configuration that was little tried.
    pub fn hope_among(&self, options: &[Self]) -> f32 {
        self.hope(Self::imagined_wins(options.iter()))
    }

    /// The wins imagined for each of a turn's options. They grow with experience, so that an
    /// option with an unlucky start is tried again.
    #[inline]
    pub(super) fn imagined_wins<'a>(options: impl Iterator<Item = &'a Self>) -> f32 {
        0.2 + 0.25 * options.map(Self::games).sum::<f32>().sqrt()
    }

    #[inline]
    pub(super) fn games(&self) -> f32 {
        self.tally.total() as f32
    }

    /// The rating, as if so many more games had been won. Few real games leave it near 1.
    #[inline]
    pub(super) fn hope(&self, imagined_wins: f32) -> f32 {
        1.0 - (1.0 - self.rating) * self.games() / (self.games() + imagined_wins)
    }

    /// Adds a game, which the rating takes to have been worth `worth`. Game `n` has weight `n`.
    #[inline]
    pub(super) fn record(&mut self, outcome: Outcome, worth: f32) {
        self.tally.record(outcome);
        self.blend(worth, 2.0 / (self.games() + 1.0));
    }

    /// Adds the games that made `after` out of `before`, to a history that also began as `before`.
    pub(super) fn catch_up(&mut self, before: &Self, after: &Self) {
        let theirs = after.since(before);
        if self == before {
            *self = *after;
        } else if theirs.total() > 0 {
            let (our_games, their_games) = (self.since(before).total(), theirs.total());
            self.blend(after.rating, their_games as f32 / (our_games as f32 + their_games as f32));
            self.tally += theirs;
        }
    }

    #[inline]
    fn blend(&mut self, rating: f32, share: f32) {
        self.rating = (self.rating + (rating - self.rating) * share).clamp(0.0, 1.0);
    }

    fn since(&self, before: &Self) -> Tally {
        Tally {
            wins: self.tally.wins.saturating_sub(before.tally.wins),
            losses: self.tally.losses.saturating_sub(before.tally.losses),
            draws: self.tally.draws.saturating_sub(before.tally.draws),
        }
    }
}

/// What a result is worth on the scale of ratings.
#[inline]
pub(super) fn worth(outcome: Outcome) -> f32 {
    match outcome {
        Outcome::Win => 1.0,
        Outcome::Draw => TIE,
        Outcome::Loss => 0.0,
    }
}
