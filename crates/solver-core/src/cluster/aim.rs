//! The score that the coordinator is trying to prove.

use super::demand::{EARLY_PROOF, Question};
use super::tree::{ROOT, Tree, clamped, reaches};
use crate::model::{Bounds, Fine, Game, MAX_SCORE, POINT, Score};

/// After so many misses in a row, the strides double.
const PATIENCE: u32 = 2;

/// It stands until it is shown to be unlikely, since each change makes running jobs useless.
#[derive(Debug, Default)]
pub(super) struct Aim {
    score: Option<Score>,
    misses: u32,
}

impl Aim {
    /// What is left to show: that the root's value reaches the aim, and that it goes no further.
    pub(super) fn questions<G: Game>(&mut self, tree: &Tree<G>, window: Bounds) -> Vec<Question> {
        let root = &tree[ROOT];
        let (proved, likely) = (clamped(root.proved, window), clamped(root.likely, window));
        let aim = self.adjust(likely, root.estimate, tree.step);
        // Each half is needed if the other holds.
        let halves = [(aim, 1.0 - tree.chance(ROOT, aim + 1)), (aim + 1, tree.chance(ROOT, aim))];
        let mut questions = Vec::new();
        for (target, chance) in halves {
            if reaches(proved, target).is_none() {
                let is_early = likely.score().is_none() && reaches(likely, target).is_some();
                let need = chance.max(f32::EPSILON) * if is_early { EARLY_PROOF } else { 1.0 };
                questions.push(Question { node: ROOT, target, need });
            }
        }
        let most = questions.iter().map(|it| it.need).fold(0.0, f32::max);
        questions.iter_mut().for_each(|it| it.need /= most);
        questions
    }

    fn adjust(&mut self, likely: Bounds, estimate: Fine, step: Score) -> Score {
        let nearest = (estimate + step * POINT / 2).div_euclid(step * POINT) * step;
        let mut aim = self.score.unwrap_or(nearest);
        if aim < likely.lower || aim > likely.upper {
            let strides = (1 << self.misses.saturating_sub(PATIENCE).min(MAX_SCORE.ilog2())) - 1;
            let leap = strides.min((likely.upper - likely.lower) / step / 2) * step;
            aim = if aim < likely.lower {
                nearest.max(likely.lower + leap)
            } else {
                nearest.min(likely.upper.div_euclid(step) * step - leap)
            };
            self.misses += 1;
        }
        *self.score.insert(aim.clamp(likely.lower, likely.upper))
    }
}
