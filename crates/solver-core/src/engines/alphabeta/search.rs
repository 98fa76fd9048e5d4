//! The alpha-beta search itself.
//!
//! # Contract
//!
//! [`Worker::search`] is fail-soft negamax with a null window. It is asked whether the value of a
//! position, for the player to move, reaches a threshold, and it returns a bound that settles that:
//!
//! - at or above the threshold, the value is at least what is returned;
//! - below the threshold, the value is at most what is returned.
//!
//! With [`Reach::PROOF`] the value is the game's own. With any other reach it is that of a
//! depth-limited or selective search, which goes to a table of its own and is never read as a proof.
//! A search that is stopped returns [`Halt`], and stores nothing about the positions on its path.
//!
//! A position is answered by the first of these that can: the tablebase, the game's bounds, the
//! transposition table, the game's leaf solver or ProbCut, and last its moves.

use super::children::{Child, SHOWN_PLIES};
use super::deep::{DEEP, with_stack};
use super::entry::{Finding, Question, Reach};
use super::recall::Recalled;
use super::worker::{Halt, Worker};
use crate::model::{Error, Evaluator, Fine, Game, Hints, Leaf, MAX_SCORE, POINT, Score};

/// Searches this shallow cost less than the table would save.
const UNCACHED_DEPTH: u8 = 2;

/// Children this near the horizon are not worth looking up ahead of time.
const UNPROBED_DEPTH: u8 = 4;

/// A game that gives no key to a position so costly has none for it, and does not just spare the table.
const MOST_UNSTORED_NODES: u64 = 1 << 14;

/// The least score that reaches `threshold`.
#[inline]
pub(super) fn target(threshold: Fine) -> Score {
    (threshold + POINT - 1).div_euclid(POINT)
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Worker<'_, G, H, E> {
    pub(super) fn search(&mut self, state: &G::State, question: Question) -> Result<Fine, Halt> {
        if question.ply >= self.deep_from {
            return self.search_deep(state, question);
        }
        with_stack(|| self.search_accelerated(state, question))
    }

    pub(super) fn search_accelerated(
        &mut self,
        state: &G::State,
        question: Question,
    ) -> Result<Fine, Halt> {
        let (game, hints) = (self.game, self.hints);
        hints.accelerate(
            game,
            #[inline(always)]
            || self.visit(state, question),
        )
    }

    #[inline(always)]
    fn visit(&mut self, state: &G::State, question: Question) -> Result<Fine, Halt> {
        self.poll()?;
        let question = Question { reach: self.simplify(state, question.reach), ..question };
        let Question { threshold, reach, .. } = question;
        if reach.depth <= UNCACHED_DEPTH {
            return self.look_ahead(state, reach.depth.into(), threshold - 1, threshold);
        }
        let (nodes_before, work_before, size) = (self.nodes, self.work(), self.size);
        self.nodes += 1;
        if let Some(tablebase) = self.shared.knowledge.tablebase
            && reach == Reach::PROOF
            && let Some(score) = tablebase.score(state).map_err(|error| self.fail(error))?
        {
            return Ok(score * POINT);
        }
        let identity = self.identify(state);
        if let Some(identity) = &identity {
            self.shared.tables.of(reach).prefetch(identity, true);
        }
        if reach.depth == Reach::END
            && let Some(value) = self.bound(state, threshold)
        {
            return Ok(value);
        }
        let mut first = None;
        if let Some(identity) = &identity {
            match self.recall(state, identity, question) {
                Recalled::Answer(value) => return Ok(value),
                Recalled::Move(best) => first = best,
            }
        }
        let shortcut = match reach {
            Reach::PROOF => self.solve_leaf(state, threshold)?,
            _ => self.probcut(state, question)?,
        };
        let finding = match shortcut {
            Some(value) => Finding { value, best: Finding::NO_MOVE },
            None => self.try_moves(state, question, first)?,
        };
        self.pace.finish(question.ply);
        if self.guide.is_some() && reach == Reach::PROOF {
            let is_yes = finding.value >= threshold;
            self.note_subtree((state, question), size, is_yes, self.work() - work_before);
        }
        let nodes = self.nodes - nodes_before;
        if let Some(identity) = &identity {
            self.remember((state, identity), question, finding, nodes);
        } else if nodes > MOST_UNSTORED_NODES && reach == Reach::PROOF && shortcut.is_none() {
            self.shared.tables.start_storing_states();
        }
        Ok(finding.value)
    }

    /// Answers `question` from the children, starting with the move at `first`.
    #[inline(always)]
    fn try_moves(
        &mut self,
        state: &G::State,
        question: Question,
        first: Option<u32>,
    ) -> Result<Finding, Halt> {
        // An evaluator's shallow searches find the same, in time to rank the moves.
        let sees_threats = self.evaluator.is_none() && question.reach == Reach::PROOF;
        self.with_children(
            state,
            sees_threats.then_some(question),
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
                let is_forced = sees_threats && children.len() == 1;
                if may_probe && !is_forced && question.reach.depth > UNPROBED_DEPTH {
                    known =
                        known.or_better(worker.transposition_cutoffs(state, question, children));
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
        if question.ply < SHOWN_PLIES {
            let all = children.len() as u32;
            self.shared.watch.show_moves(question.ply, &|_| (0, all));
        }
        let mut order = self.start_order(unranked);
        let nodes_before = self.nodes;
        for tried in 0..children.len() {
            if best.value >= question.threshold {
                break;
            }
            let more_to_come = children.len() - tried > 1;
            self.bring_up(&mut order, (state, question), children, tried)?;
            // Young brothers wait: a position whose first move failed is likely to need them all.
            let is_large = self.nodes - nodes_before >= resources.share_after_nodes;
            if resources.threads > 1 && tried > 0 && more_to_come && is_large && question.ply < DEEP
            {
                self.finish_order(&mut order, question.ply, children);
                return self.share(question, left, children.split_off(tried), best);
            }
            let value = self.search_child(&children[tried].next, question, left)?;
            if value > best.value {
                best = Finding { value, best: children[tried].index };
            }
            if value >= question.threshold {
                self.note_cutoff(&order, question.ply, children, tried);
            }
        }
        Ok(best)
    }

    /// Answers by trying the moves, whatever is cached, so that a "yes" comes with its move.
    pub(super) fn search_root(
        &mut self,
        state: &G::State,
        question: Question,
        first: Option<u32>,
    ) -> Result<Finding, Halt> {
        if question.reach.depth == 0 {
            return Ok(Finding { value: self.search(state, question)?, best: Finding::NO_MOVE });
        }
        let question = Question { reach: self.simplify(state, question.reach), ..question };
        let nodes_before = self.nodes;
        self.nodes += 1;
        let identity = self.identify(state);
        let cached =
            || self.shared.tables.of(question.reach).get(identity.as_ref()?, state)?.best();
        let finding = self.try_moves(state, question, first.or_else(cached))?;
        if let Some(identity) = &identity {
            self.remember((state, identity), question, finding, self.nodes - nodes_before);
        }
        Ok(finding)
    }

    /// A search that can neither stop short nor skip a line is a proof, and is run as one.
    #[inline(always)]
    pub(super) fn simplify(&self, state: &G::State, reach: Reach) -> Reach {
        if reach == Reach::PROOF {
            return reach;
        }
        match self.hints.plies_left(self.game, state) {
            Some(left) if left <= reach.depth.into() => {
                if self.forecast(state, reach).is_some() {
                    Reach { depth: Reach::END, ..reach }
                } else {
                    Reach::PROOF
                }
            }
            _ => reach,
        }
    }

    /// The plies that a search of `reach` will look ahead.
    #[inline(always)]
    pub(super) fn plies_ahead(&self, state: &G::State, reach: Reach) -> u32 {
        self.hints.plies_left(self.game, state).unwrap_or(u32::MAX).min(reach.depth.into())
    }

    #[inline(always)]
    fn solve_leaf(&mut self, state: &G::State, threshold: Fine) -> Result<Option<Fine>, Halt> {
        let (memory, watch) = (self.shared.knowledge.resources.leaf_memory, self.shared.watch);
        let mut leaf = Leaf { target: target(threshold), nodes: 0, memory, watch };
        match self.hints.solve_leaf(self.game, state, &mut self.context, &mut leaf) {
            Ok(None) => Ok(None),
            Ok(Some(score)) if (-MAX_SCORE..=MAX_SCORE).contains(&score) => {
                self.nodes += leaf.nodes.saturating_sub(1);
                Ok(Some(score * POINT))
            }
            Ok(Some(score)) => Err(self.fail(Error::ScoreRange(score))),
            Err(error) => {
                self.nodes += leaf.nodes.saturating_sub(1);
                Err(self.fail(error))
            }
        }
    }

    #[inline(always)]
    pub(super) fn bound(&self, state: &G::State, threshold: Fine) -> Option<Fine> {
        let target = target(threshold);
        let bounds = self.hints.bounds(self.game, state, target);
        if bounds.lower >= target {
            Some(bounds.lower.min(MAX_SCORE) * POINT)
        } else {
            (bounds.upper < target).then(|| bounds.upper.max(-MAX_SCORE) * POINT)
        }
    }
}
