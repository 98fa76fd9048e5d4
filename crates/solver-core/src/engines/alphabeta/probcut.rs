//! ProbCut, by which a selective search skips the lines that are very unlikely to matter.

use super::entry::{Question, Reach};
use super::worker::{Halt, Worker};
use crate::model::{Evaluator, Fine, Forecast, Game, Hints, MAX_SCORE, POINT};

/// For each level of caution, the standard deviations by which a forecast must clear the threshold.
pub(super) const CAUTION_SIGMAS: [f32; 2] = [1.2, 1.9];
const FUTILE_DEPTH: u32 = 3;

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Worker<'_, G, H, E> {
    #[inline(always)]
    pub(super) fn forecast(&self, state: &G::State, reach: Reach) -> Option<Forecast> {
        let depth = self.plies_ahead(state, reach);
        let forecast = self.evaluator?.forecast(self.game, state, depth)?;
        (forecast.depth < depth).then_some(forecast)
    }

    /// Futility pruning: by how much the estimate must miss the window to stand for a search of
    /// `depth` plies. That is ProbCut near the horizon, where the forecast is the estimate itself.
    #[inline(always)]
    pub(super) fn futility_margin(&self, state: &G::State, depth: u32) -> Option<Fine> {
        let forecast = self.evaluator?.forecast(self.game, state, depth)?;
        (depth <= FUTILE_DEPTH && forecast.depth == 0)
            .then(|| (forecast.error.0.abs() as f32 * CAUTION_SIGMAS[0]) as Fine)
    }

    /// Takes a shallow search's word for it when that is far from the threshold.
    #[inline(always)]
    pub(super) fn probcut(
        &mut self,
        state: &G::State,
        question: Question,
    ) -> Result<Option<Fine>, Halt> {
        let Question { threshold, reach, .. } = question;
        let (Some(sigmas), Some(evaluator)) =
            (CAUTION_SIGMAS.get(usize::from(reach.caution)), self.evaluator)
        else {
            return Ok(None);
        };
        let Some(forecast) = self.forecast(state, reach) else { return Ok(None) };
        let margin = (forecast.error.0.abs() as f32 * sigmas) as Fine;
        let lead = evaluator.estimate(self.game, state).0 - threshold;
        if lead.abs() < margin / 2 {
            return Ok(None);
        }
        let is_ahead = lead >= 0;
        let far = if is_ahead { threshold + margin } else { threshold - margin };
        if far.abs() > MAX_SCORE * POINT {
            return Ok(None);
        }
        let shallow = Reach { depth: forecast.depth as u8, ..reach };
        let value = self.search(state, Question { threshold: far, reach: shallow, ..question })?;
        Ok(match (is_ahead, value >= far) {
            (true, true) => Some(threshold),
            (false, false) => Some(threshold - 1),
            _ => None,
        })
    }
}
