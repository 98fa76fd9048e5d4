//! Trying the moves of a position, the most promising first.

use std::cmp::Reverse;

use super::node::DEEP;
use super::record::{Finding, INFINITE, Question, Reach};
use super::worker::{Halt, Worker};
use crate::game::checked_score;
use crate::score::{Fine, POINT};
use crate::{Candidate, Error, Estimate, Evaluator, Game, Hints, Next};

/// Children this near the horizon are not worth looking up ahead of time.
const UNPROBED_DEPTH: u8 = 4;

pub(super) struct Child<G: Game> {
    pub(super) next: Next<G::State>,
    pub(super) mv: G::Move,
    /// Its place among the legal moves.
    pub(super) index: u32,
    pub(super) priority: i32,
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Worker<'_, G, H, E> {
    /// Lends `job` the children of `state`. The lists are reused, so a node allocates nothing.
    ///
    /// Given a question, it leaves out the children that [`screen`](Self::screen) settles, and
    /// passes on the best of their answers.
    #[inline(always)]
    pub(super) fn with_children<T>(
        &mut self,
        state: &G::State,
        screening: Option<Question>,
        job: impl FnOnce(&mut Self, &mut Vec<Child<G>>, Finding) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let mut children = self.spare_lists.pop().unwrap_or_default();
        let room = self.shared.knowledge.resources.path_memory() / size_of::<Child<G>>();
        let mut known = Finding::NOTHING;
        for (index, mv) in self.game.moves(state).enumerate() {
            if index == room.min(Finding::NO_MOVE as usize) {
                return Err(self.fail(Error::Memory));
            }
            let (next, index) = (self.game.play(state, mv), index as u32);
            if let Some(question) = screening
                && let Some(value) = self.screen(&next, question)?
            {
                known = known.or_better(Finding { value, best: index });
                if value >= question.threshold {
                    children.clear();
                    break;
                }
            } else {
                children.push(Child { next, mv, index, priority: 0 });
            }
        }
        let result = job(self, &mut children, known);
        children.clear();
        self.spare_lists.push(children);
        result
    }

    #[inline(always)]
    pub(super) fn final_value(&self, state: &G::State) -> Result<Fine, Halt> {
        checked_score(self.game, state).map(|score| score * POINT).map_err(|error| self.fail(error))
    }

    /// Answers `question` from the children, starting with the move at `first`.
    #[inline(always)]
    pub(super) fn try_moves(
        &mut self,
        state: &G::State,
        question: Question,
        first: Option<u32>,
    ) -> Result<Finding, Halt> {
        // An evaluator's shallow searches find the same, in time to rank the moves.
        let is_screened = self.evaluator.is_none() && question.reach == Reach::PROOF;
        self.with_children(
            state,
            is_screened.then_some(question),
            #[inline(always)]
            |worker, children, mut known| {
                if children.is_empty() {
                    if known != Finding::NOTHING {
                        return Ok(known);
                    }
                    return Ok(Finding {
                        value: worker.final_value(state)?,
                        best: Finding::NO_MOVE,
                    });
                }
                if let Some(first) = first
                    && let Some(at) = children.iter().position(|child| child.index == first)
                {
                    children[..=at].rotate_right(1);
                }
                // A root that is only guessing keeps its best move until that one fails.
                let may_probe = question.ply > 0 || question.reach == Reach::PROOF;
                let is_forced = is_screened && children.len() == 1;
                if may_probe && !is_forced && question.reach.depth > UNPROBED_DEPTH {
                    known = known.or_better(worker.probe(state, question, children));
                }
                let unranked = usize::from(children.first().map(|child| child.index) == first);
                worker.search_children(state, question, children, unranked, known)
            },
        )
    }

    /// Searches `children` until one reaches the threshold. The first `unranked` go as they
    /// stand, since ranking the others is often not needed after all.
    #[inline(always)]
    fn search_children(
        &mut self,
        state: &G::State,
        question: Question,
        children: &mut Vec<Child<G>>,
        unranked: usize,
        mut best: Finding,
    ) -> Result<Finding, Halt> {
        let resources = self.shared.knowledge.resources;
        let left = self.hints.plies_left(self.game, state);
        let nodes_before = self.nodes;
        for tried in 0..children.len() {
            if best.value >= question.threshold {
                break;
            }
            let more_to_come = children.len() - tried > 1;
            if tried == unranked && more_to_come {
                self.rank(state, question, &mut children[tried..])?;
            }
            // Young brothers wait: a position whose first move failed is likely to need them all.
            let is_large = self.nodes - nodes_before >= resources.share_after_nodes;
            if resources.threads > 1 && tried > 0 && more_to_come && is_large && question.ply < DEEP
            {
                return self.share(question, left, children.split_off(tried), best);
            }
            let value = self.search_child(&children[tried].next, question, left)?;
            if value > best.value {
                best = Finding { value, best: children[tried].index };
            }
        }
        Ok(best)
    }

    /// Whether the move to `next` uses up depth. `left` is the parent's `plies_left`.
    #[inline(always)]
    pub(super) fn costs_a_ply(&self, next: &G::State, left: Option<u32>) -> bool {
        left.is_none() || self.hints.plies_left(self.game, next) != left
    }

    #[inline(always)]
    pub(super) fn ask_child(
        &self,
        next: &Next<G::State>,
        question: Question,
        left: Option<u32>,
    ) -> Question {
        let Question { threshold, mut reach, ply } = question;
        if reach.depth != Reach::END && self.costs_a_ply(next.state(), left) {
            reach.depth -= 1;
        }
        let threshold = if next.sign() > 0 { threshold } else { 1 - threshold };
        Question { threshold, reach, ply: ply + 1 }
    }

    /// The parent's `question`, as far as the move to `next` answers it.
    #[inline(always)]
    pub(super) fn search_child(
        &mut self,
        next: &Next<G::State>,
        question: Question,
        left: Option<u32>,
    ) -> Result<Fine, Halt> {
        Ok(next.sign() * self.search(next.state(), self.ask_child(next, question, left))?)
    }

    /// Drops the children whose answer is known already, and returns the best of those answers.
    #[inline(always)]
    fn probe(&self, state: &G::State, question: Question, children: &mut Vec<Child<G>>) -> Finding {
        let (game, hints) = (self.game, self.hints);
        let left = hints.plies_left(game, state);
        let mut best = Finding::NOTHING;
        let table = self.shared.tables.of(self.simplify(children[0].next.state(), question.reach));
        for child in children.iter() {
            let Some(key) = hints.key(game, child.next.state()) else { return best };
            table.prefetch(key);
        }
        let mut kept = 0;
        for at in 0..children.len() {
            let Child { next, index, .. } = &children[at];
            if let Some(key) = hints.key(game, next.state())
                && let Some(record) = table.get(key)
                && let Some(value) = record.settles(self.ask_child(next, question, left))
            {
                if value * next.sign() > best.value {
                    best = Finding { value: value * next.sign(), best: *index };
                }
            } else {
                children.swap(kept, at);
                kept += 1;
            }
        }
        children.truncate(kept);
        best
    }

    #[inline(always)]
    fn rank(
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
