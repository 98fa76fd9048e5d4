//! Closes in on a position's value with null-window passes, starting at the last guess (MTD(f)).

use super::Search;
use super::entry::{Finding, Question, Reach};
use crate::model::{Bounds, Error, Estimate, Evaluator, Fine, Game, Hints, MAX_SCORE, POINT};

/// A depth-limited guess is found to this part of the step between two scores.
const GUESS_RESOLUTION: Fine = 4;
/// The same where there is only win, loss and draw, so that all guesses lie within two steps.
const OUTCOME_RESOLUTION: Fine = 32;
/// After so many passes that moved the same way, the strides double.
const PATIENCE: u32 = 2;

/// A position, and what the passes so far have found out about it.
pub(super) struct Subject<S> {
    pub(super) state: S,
    pub(super) best: Option<u32>,
    pub(super) estimate: Option<Fine>,
    pub(super) proved: Bounds,
    /// Its progress is the search's.
    pub(super) is_root: bool,
}

fn nearest_multiple(value: Fine, grid: Fine) -> Fine {
    (value + grid / 2).div_euclid(grid) * grid
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Search<'_, G, H, E> {
    pub(super) fn subject(&self, state: G::State) -> Subject<G::State> {
        let range = self.knowledge.hints.score_range(self.knowledge.game);
        let proved = Bounds::new(range.lower.max(-MAX_SCORE), range.upper.min(MAX_SCORE));
        Subject { state, best: None, estimate: None, proved, is_root: false }
    }

    /// The distance between two scores.
    pub(super) fn score_grid(&self) -> Fine {
        self.knowledge.hints.score_step(self.knowledge.game).clamp(1, MAX_SCORE) * POINT
    }

    /// Finds the value at `reach`, as far as it lies in `window`. What each pass proves is kept in
    /// `subject`, even if a later one fails.
    pub(super) fn mtdf(
        &mut self,
        subject: &mut Subject<G::State>,
        reach: Reach,
        window: Bounds,
    ) -> Result<(), Error> {
        let range = self.knowledge.hints.score_range(self.knowledge.game);
        let grid = self.score_grid()
            / match reach.depth {
                Reach::END => 1,
                _ if range == Bounds::OUTCOMES => OUTCOME_RESOLUTION,
                _ => GUESS_RESOLUTION,
            };
        let mut lower = subject.proved.lower.max(window.lower).min(MAX_SCORE) * POINT;
        let mut upper = subject.proved.upper.min(window.upper).max(-MAX_SCORE) * POINT;
        let mut value = subject.estimate.unwrap_or(0);
        let mut aim = nearest_multiple(value, grid);
        let (mut stride, mut streak, mut was_reached) = (1, 0, None);
        while lower < upper {
            // A first glance is always finished, so that there is a move to offer.
            if reach.depth > 1 {
                self.watch.check()?;
            }
            let above_lower = lower.div_euclid(grid) * grid + grid;
            let threshold = (aim.max(above_lower) - grid / 2).clamp(lower + 1, upper);
            let (question, first) = (Question { threshold, reach, ply: 0 }, subject.best);
            let finding = self.pass_on((&subject.state, question), |worker| {
                worker.search_root(&subject.state, question, first)
            })?;
            let is_reached = finding.value >= threshold;
            if is_reached && finding.best != Finding::NO_MOVE {
                subject.best = Some(finding.best);
            }
            value = match reach {
                Reach::PROOF => self.note_proof(subject, finding.value, is_reached),
                _ if is_reached => nearest_multiple(finding.value, grid).max(threshold),
                _ => nearest_multiple(finding.value, grid).min(threshold - 1),
            };

            streak =
                if was_reached.replace(is_reached) == Some(is_reached) { streak + 1 } else { 0 };
            stride = if streak >= PATIENCE {
                Fine::saturating_mul(stride, 2)
            } else {
                (stride / 2).max(1)
            };
            if is_reached {
                lower = value;
                aim = value + grid * stride.min((upper - lower) / grid / 2).max(1);
            } else {
                upper = value;
                aim = value - grid * (stride.min((upper - lower) / grid / 2).max(1) - 1);
            }
        }
        self.note_estimate(subject, value);
        Ok(())
    }

    fn note_proof(&self, subject: &mut Subject<G::State>, bound: Fine, is_lower: bool) -> Fine {
        *if is_lower { &mut subject.proved.lower } else { &mut subject.proved.upper } =
            bound / POINT;
        if subject.is_root {
            self.watch.report(|progress| progress.bounds = Some(subject.proved));
        }
        self.note_estimate(subject, subject.estimate.unwrap_or(bound));
        bound
    }

    pub(super) fn note_estimate(&self, subject: &mut Subject<G::State>, value: Fine) {
        let value = value.max(subject.proved.lower * POINT).min(subject.proved.upper * POINT);
        subject.estimate = Some(value);
        if subject.is_root {
            self.watch.report(|progress| progress.estimate = Some(Estimate(value)));
        }
    }
}
