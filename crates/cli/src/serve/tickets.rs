//! The searches at work, so that their clients can ask how far they have come.

use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex};

use bestmove_analysis::system::lock;
use bestmove_solver_core::Score;
use bestmove_solver_core::query::Control;
use serde::Serialize;

/// What a search shows of itself.
#[derive(Debug, Default)]
pub(super) struct Signs {
    pub(super) control: Control,
    /// The moves that a review has judged.
    pub(super) done: AtomicUsize,
    is_waiting: AtomicBool,
}

#[derive(Debug, Default, Serialize)]
pub(super) struct Progress {
    running: bool,
    waiting: bool,
    nodes: u64,
    phase: Option<String>,
    estimate: Option<Score>,
    bounds: Option<[Score; 2]>,
    done: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tickets(Arc<Mutex<HashMap<u64, Arc<Signs>>>>);

/// A request's hold on its search. A client that hangs up drops it, which stops the search.
#[derive(Debug)]
pub(super) struct Ticket {
    signs: Arc<Signs>,
    number: Option<u64>,
    office: Tickets,
}

impl Tickets {
    /// A ticket whose progress can be asked for, if its client chose a `number`.
    pub(super) fn issue(&self, number: Option<u64>) -> Ticket {
        let signs = Arc::<Signs>::default();
        lock(&self.0).extend(number.map(|number| (number, signs.clone())));
        Ticket { signs, number, office: self.clone() }
    }

    pub(super) fn progress(&self, number: u64) -> Progress {
        lock(&self.0).get(&number).map_or_else(Progress::default, |signs| {
            let progress = signs.control.progress();
            Progress {
                running: true,
                waiting: signs.is_waiting.load(Relaxed),
                nodes: progress.nodes,
                phase: progress.phase.map(|phase| phase.to_string()),
                estimate: progress.estimate.map(|it| it.points().round() as Score),
                bounds: progress.bounds.map(|bounds| [bounds.lower, bounds.upper]),
                done: signs.done.load(Relaxed),
            }
        })
    }
}

impl Ticket {
    pub(super) fn control(&self) -> &Control {
        &self.signs.control
    }

    pub(super) fn signs(&self) -> Arc<Signs> {
        self.signs.clone()
    }

    pub(super) fn set_waiting(&self, is_waiting: bool) {
        self.signs.is_waiting.store(is_waiting, Relaxed);
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        self.signs.control.cancel();
        let mut listed = lock(&self.office.0);
        // A later request may have taken the same number.
        let is_own =
            |number: &u64| listed.get(number).is_some_and(|it| Arc::ptr_eq(it, &self.signs));
        if let Some(number) = self.number.filter(is_own) {
            listed.remove(&number);
        }
    }
}
