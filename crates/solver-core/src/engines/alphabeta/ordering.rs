//! Move ordering.

use std::cmp::Reverse;

use super::children::Child;
use super::entry::{INFINITE, Question};
use super::worker::{Halt, Worker};
use crate::model::{Candidate, Estimate, Evaluator, Game, Hints};

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Worker<'_, G, H, E> {
    #[inline(always)]
    pub(super) fn rank(
        &mut self,
        state: &G::State,
        question: Question,
        children: &mut [Child<G>],
    ) -> Result<(), Halt> {
        let ahead = self.plies_ahead(state, question.reach);
        let mut depth = None;
        if let Some(evaluator) = self.evaluator {
            depth = evaluator.ordering_depth(self.game, state, ahead);
        }
        for child in children.iter_mut() {
            let mut lead = None;
            if let Some(depth) = depth {
                let depth = depth.min(ahead.saturating_sub(1));
                let value = self.look_ahead(child.next.state(), depth, -INFINITE, INFINITE)?;
                lead = Some(Estimate(child.next.sign() * value - question.threshold));
            }
            let candidate = Candidate { state, mv: child.mv, next: &child.next, lead };
            child.priority = self.hints.priority(self.game, &candidate);
        }
        children.sort_by_key(|child| Reverse(child.priority));
        Ok(())
    }
}
