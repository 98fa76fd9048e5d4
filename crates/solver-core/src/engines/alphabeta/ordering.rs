//! Move ordering: the table's move, then by the `guide` or the game's priority, and among equals by
//! `history`.

use std::ops::Range;
use std::time::{Duration, Instant};

use super::children::Child;
use super::entry::{INFINITE, Question, Reach};
use super::search::target;
use super::sorting::sort_descending;
use super::worker::{Halt, Worker};
use crate::model::{Candidate, Estimate, Evaluator, Game, Hints};

/// If one priority takes so long, those of a whole position can outlast a short time limit.
const SLOW_PRIORITY: Duration = Duration::from_micros(10);
/// After such a priority, so many more positions have their first one timed.
const SLOW_RANKINGS: u32 = 1024;

/// How far the moves of a position are sorted. Most searches end early, so it is done as they go.
pub(super) struct Order {
    /// So many go first as they stand.
    unranked: usize,
    /// The latest run of moves with one priority that the history has sorted.
    run: Range<usize>,
    /// The count of nodes when it did.
    nodes_before: u64,
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Worker<'_, G, H, E> {
    #[inline(always)]
    pub(super) fn start_order(&self, unranked: usize) -> Order {
        Order { unranked, run: 0..0, nodes_before: self.nodes }
    }

    /// Puts the move to try next at `at`, once those before it are tried.
    #[inline(always)]
    pub(super) fn bring_up(
        &mut self,
        order: &mut Order,
        (state, question): (&G::State, Question),
        children: &mut [Child<G>],
        at: usize,
    ) -> Result<(), Halt> {
        if at == order.unranked && children.len() - at > 1 {
            self.rank(state, question, &mut children[at..])?;
        }
        if self.history.is_some() && at == order.run.end {
            self.sort_next_run(order, question.ply, children);
        }
        if let Some(history) = &mut self.history {
            history.descend(question.ply, &children[at]);
        }
        self.size = children[at].size;
        Ok(())
    }

    /// Sorts the rest of the moves, which are ranked already.
    pub(super) fn finish_order(&mut self, order: &mut Order, ply: u32, children: &mut [Child<G>]) {
        while self.history.is_some() && order.run.end < children.len() {
            self.sort_next_run(order, ply, children);
        }
    }

    #[inline(always)]
    fn sort_next_run(&mut self, order: &mut Order, ply: u32, children: &mut [Child<G>]) {
        let start = order.run.end;
        let equals =
            children[start..].iter().take_while(|it| it.priority == children[start].priority);
        order.run = start..start + if start < order.unranked { 1 } else { equals.count() };
        order.nodes_before = self.nodes;
        if let Some(history) = &mut self.history {
            self.steps += history.sort(self.game, ply, &mut children[order.run.clone()]);
        }
    }

    /// Learns that the move at `at` has ended the search of its position.
    #[inline(always)]
    pub(super) fn note_cutoff(
        &mut self,
        order: &Order,
        ply: u32,
        children: &[Child<G>],
        at: usize,
    ) {
        if let Some(history) = &mut self.history {
            let Order { run, nodes_before, .. } = order;
            history.reward(ply, &children[run.clone()], at - run.start, self.nodes - nodes_before);
        }
    }

    /// Whether the hints rank all moves at once in a search of this `reach`. Their order then beats
    /// the move of a search with a horizon, which scores most but need not be soonest proved.
    #[inline(always)]
    pub(super) fn ranks_together(&self, reach: Reach) -> bool {
        reach.depth == Reach::END && self.hints.ranks_together(self.game)
    }

    #[inline(always)]
    fn rank_together(&mut self, state: &G::State, question: Question, children: &mut [Child<G>]) {
        let (asked, after) =
            ((state, target(question.threshold)), children.iter().map(|it| &it.next));
        self.nodes +=
            self.hints.priorities(self.game, asked, after, &mut self.context, &mut self.priorities);
        for (child, priority) in children.iter_mut().zip(self.priorities.drain(..)) {
            child.priority = priority;
        }
        sort_descending(children, |child| child.priority);
    }

    #[inline(always)]
    fn rank(
        &mut self,
        state: &G::State,
        question: Question,
        children: &mut [Child<G>],
    ) -> Result<(), Halt> {
        if question.reach == Reach::PROOF && self.is_guided(children[0].size) {
            self.rank_by_guide(question, children);
            return Ok(());
        }
        if self.ranks_together(question.reach) {
            self.rank_together(state, question, children);
            return Ok(());
        }
        let ahead = self.plies_ahead(state, question.reach);
        let mut depth = None;
        if let Some(evaluator) = self.evaluator {
            depth = evaluator.ordering_depth(self.game, state, ahead);
        }
        let (mut started, mut is_slow) = (None, false);
        if self.timed_rankings > 0 && self.evaluator.is_none() {
            (started, self.timed_rankings) = (Some(Instant::now()), self.timed_rankings - 1);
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
            if let Some(started) = started.take() {
                is_slow = started.elapsed() > SLOW_PRIORITY;
            }
            if is_slow {
                self.timed_rankings = SLOW_RANKINGS;
                self.shared.watch.check().map_err(|error| self.fail(error))?;
            }
        }
        sort_descending(children, |child| child.priority);
        Ok(())
    }
}
