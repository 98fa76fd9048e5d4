//! Threads that share one position.
//!
//! A thread whose first move failed offers the other moves as a [`Split`], and goes on taking
//! them itself. Idle threads take from any split, so no thread ever waits to be given work.

use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicI64, AtomicUsize};
use std::sync::{Arc, Mutex};

use super::children::Child;
use super::entry::{Finding, Question};
use super::events::Events;
use super::worker::{Halt, Worker};
use crate::limits::lock;
use crate::model::{Evaluator, Fine, Game, Hints};

/// The untried moves of a position, open to every thread.
pub(super) struct Split<G: Game> {
    parent: Option<Arc<Self>>,
    question: Question,
    plies_left: Option<u32>,
    children: Vec<Child<G>>,
    claimed: AtomicUsize,
    answered: AtomicUsize,
    /// A [`Finding`], with the value in the top half.
    best: AtomicI64,
    /// A move reached the threshold, so the others do not matter.
    is_cut: AtomicBool,
}

impl<G: Game> Split<G> {
    fn ancestry(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |split| split.parent.as_deref())
    }

    pub(super) fn is_moot(&self) -> bool {
        self.ancestry().any(|split| split.is_cut.load(Relaxed))
    }

    fn has_work(&self) -> bool {
        self.claimed.load(Relaxed) < self.children.len() && !self.is_moot()
    }

    fn is_settled(&self) -> bool {
        self.is_cut.load(Acquire) || self.answered.load(Acquire) == self.children.len()
    }

    fn record(&self, finding: Finding) {
        self.best.fetch_max(i64::from(finding.value) << 32 | i64::from(finding.best), AcqRel);
        if finding.value >= self.question.threshold {
            self.is_cut.store(true, Release);
        }
    }

    fn best(&self) -> Finding {
        let bits = self.best.load(Acquire);
        Finding { value: (bits >> 32) as Fine, best: bits as u32 }
    }
}

pub(super) struct Team<G: Game> {
    open: Mutex<Vec<Arc<Split<G>>>>,
    /// A split was opened or settled, or the team stopped.
    events: Events,
    stopped: AtomicBool,
}

pub(super) struct StopOnDrop<'a, G: Game>(&'a Team<G>);

impl<G: Game> Drop for StopOnDrop<'_, G> {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl<G: Game> Team<G> {
    pub(super) fn new() -> Self {
        Self { open: Mutex::default(), events: Events::default(), stopped: AtomicBool::new(false) }
    }

    pub(super) fn stop(&self) {
        self.stopped.store(true, Release);
        self.events.announce();
    }

    pub(super) fn stop_on_drop(&self) -> StopOnDrop<'_, G> {
        StopOnDrop(self)
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.stopped.load(Acquire)
    }

    /// The split with work that is nearest the root, and at or below `within`.
    fn find_work(&self, within: Option<&Split<G>>) -> Option<Arc<Split<G>>> {
        let is_within = |split: &Split<G>| {
            within.is_none_or(|within| split.ancestry().any(|above| std::ptr::eq(above, within)))
        };
        let open = lock(&self.open);
        let useful = open.iter().filter(|split| split.has_work() && is_within(split));
        useful.min_by_key(|split| split.question.ply).cloned()
    }
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Worker<'_, G, H, E> {
    /// Searches `children` together with the other threads.
    pub(super) fn share(
        &mut self,
        question: Question,
        plies_left: Option<u32>,
        children: Vec<Child<G>>,
        best: Finding,
    ) -> Result<Finding, Halt> {
        let split = Arc::new(Split {
            parent: self.split.clone(),
            question,
            plies_left,
            children,
            claimed: AtomicUsize::new(0),
            answered: AtomicUsize::new(0),
            best: AtomicI64::new(i64::MIN),
            is_cut: AtomicBool::new(false),
        });
        split.record(best);
        let team = &self.shared.team;
        lock(&team.open).push(Arc::clone(&split));
        team.events.announce();
        if let Some(recruit) = self.recruit.take() {
            recruit();
        }
        while !split.is_settled() && self.is_needed() && self.take_a_move(&split) {}
        lock(&team.open).retain(|open| !Arc::ptr_eq(open, &split));
        self.help(Some(&split));
        if split.is_settled() { Ok(split.best()) } else { Err(Halt) }
    }

    /// Works for others until `awaited` is settled, or without one, until the team stops. A thread
    /// that waits takes only work below its own split, so it is free as soon as that is settled.
    pub(super) fn help(&mut self, awaited: Option<&Split<G>>) {
        let team = &self.shared.team;
        loop {
            let seen = team.events.count();
            if awaited.is_some_and(Split::is_settled) || !self.is_needed() {
                return;
            }
            match team.find_work(awaited) {
                Some(split) => _ = self.take_a_move(&split),
                None => team.events.wait(seen),
            }
        }
    }

    /// Searches the next unclaimed move of `split`, and says whether there was one.
    fn take_a_move(&mut self, split: &Arc<Split<G>>) -> bool {
        let Some(child) = split.children.get(split.claimed.fetch_add(1, Relaxed)) else {
            return false;
        };
        let outer = self.split.replace(Arc::clone(split));
        if let Some(history) = &mut self.history {
            history.descend(split.question.ply, child);
        }
        self.size = child.size;
        let result = self.search_child(&child.next, split.question, split.plies_left);
        self.split = outer;
        // A halted move stays unanswered. Whatever halted it reaches the split's owner too.
        if let Ok(value) = result {
            split.record(Finding { value, best: child.index });
            split.answered.fetch_add(1, AcqRel);
            if split.is_settled() {
                self.shared.team.events.announce();
            }
        }
        true
    }
}
