//! The guide within the search: it ranks moves, and learns from what their subtrees turn out to be.

use super::super::children::Child;
use super::super::entry::Question;
use super::super::sorting::sort_descending;
use super::super::worker::Worker;
use super::{Guide, LARGE, Size};
use crate::model::{Evaluator, Game, Hints};

/// A subtree that the guide did not forecast is a lesson if it took so much work. Then the lesson
/// costs next to nothing, and a guide that does not pay yet goes on getting better.
const NOTABLE_STEPS: u64 = 512;
/// The priorities in one doubling of a move's price.
const PRIORITY_UNIT: f32 = 65536.0;

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Worker<'_, G, H, E> {
    #[inline(always)]
    pub(in super::super) fn is_guided(&self, size: Size) -> bool {
        self.guide.as_ref().is_some_and(|guide| guide.ranks && size.doublings >= LARGE)
    }

    /// Sorts `children`, with the cheapest way to a yes first.
    #[inline(never)]
    pub(in super::super) fn rank_by_guide(
        &mut self,
        question: Question,
        children: &mut [Child<G>],
    ) {
        self.forecast_all(question, children);
        sort_descending(children, |child| child.priority);
    }

    /// Gives each child its priority and size, and leaves their outlooks with the guide.
    pub(super) fn forecast_all(&mut self, question: Question, children: &mut [Child<G>]) {
        self.guide().outlooks.clear();
        for Child { next, priority, size, .. } in children {
            let guide = self.describe(next.state(), self.ask_child(next, question, None));
            let outlook = guide.forecast(next.sign() > 0);
            *priority = (-outlook.price() * PRIORITY_UNIT) as i32;
            *size = Size { doublings: outlook.size() as u8, is_own: true };
        }
    }

    /// Learns from a position that the proof has answered, and of which `size` was expected.
    #[inline(always)]
    pub(in super::super) fn note_subtree(
        &mut self,
        (state, question): (&G::State, Question),
        size: Size,
        is_yes: bool,
        work: u64,
    ) {
        if size.is_own || work >= NOTABLE_STEPS {
            self.describe(state, question).learn(is_yes, work);
        }
    }

    /// Makes `state` the guide's position at hand.
    #[inline(never)]
    pub(super) fn describe(&mut self, state: &G::State, question: Question) -> &mut Guide {
        let (game, hints, guide) = (self.game, self.hints, self.guide());
        guide.features.clear();
        hints.features(game, state, &mut guide.features);
        guide.add_own_features(question.threshold, hints.plies_left(game, state));
        guide
    }

    #[inline(always)]
    pub(super) fn guide(&mut self) -> &mut Guide {
        self.guide.as_mut().expect("a round of learning has made one")
    }
}
