//! A player's use of the clock: all of the time for a hard choice, and little for an easy one.

use super::Search;
use super::root::Root;
use crate::model::{Error, Evaluator, Game, Hints};

/// No deeper search is begun after this share of the time, if the best move has never changed.
const SURE_SHARE: f32 = 0.12;
/// What a change of the best move adds to that, and the part of it that outlasts each further search.
const SHARE_OF_A_CHANGE: f32 = 0.25;
const MEMORY: f32 = 0.7;
/// A lead of so many errors of the evaluation halves the share, since the game is nearly decided.
const CLEAR_LEAD: f32 = 3.0;

/// How the best move has fared from one guess to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Doubt {
    best: Option<u32>,
    share: f32,
}

impl Doubt {
    pub(super) fn note(&mut self, best: Option<u32>) {
        let has_changed = self.best.is_some() && self.best != best;
        let share = MEMORY * self.share + if has_changed { SHARE_OF_A_CHANGE } else { 0.0 };
        *self = Self { best, share };
    }
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Search<'_, G, H, E> {
    /// Calls the time up, if the root may spare it and a deeper search is unlikely to matter.
    pub(super) fn check_clock(&self, root: &Root<G>) -> Result<(), Error> {
        let (game, subject) = (self.knowledge.game, &root.subject);
        if let (Some(doubt), Some(estimate)) = (root.doubt, subject.estimate)
            && let Some(forecast) =
                self.knowledge.evaluator.and_then(|it| it.forecast(game, &subject.state, 1))
        {
            let lead = estimate as f32 / (CLEAR_LEAD * forecast.error.0 as f32);
            if self.watch.share_used() * (1.0 + lead * lead) > SURE_SHARE + doubt.share {
                return Err(Error::Deadline);
            }
        }
        Ok(())
    }
}
