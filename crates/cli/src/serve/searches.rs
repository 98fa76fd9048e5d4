//! Searches that run side by side, in bounded memory.
//!
//! A search first gets a short try with small tables. Only if that proves nothing does it queue
//! for one of the few benches, which have large tables and keep them. So no small search ever
//! waits for a long one.

use std::any::Any;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use axum::http::StatusCode;
use bestmove_solver_core::Shortfall;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::json::{Refusal, aside};
use super::limits::{
    DEFAULT_SEARCH_TIME, LONG_SEARCHES, QUICK_MEMORY, QUICK_SEARCHES, QUICK_TIME, WAITING_TIME,
};
use super::replay::Replayed;
use super::tickets::Ticket;
use crate::args::options::Limits;
use crate::report::Report;
use crate::solve::Request;
use crate::system::memory::Budget;
use crate::system::threads::{cores, lock};

/// What one search works with.
pub(super) struct Bench {
    pub(super) threads: usize,
    pub(super) budget: Budget,
    /// The solver of an earlier search under the same rules.
    pub(super) kept: Option<Box<dyn Any + Send>>,
}

/// A solver that a long search left behind, with the key of its rules.
type Kept = (String, Box<dyn Any + Send>);

pub(super) struct Searches {
    quick_turns: Arc<Semaphore>,
    quick_budget: Budget,
    long_turns: Arc<Semaphore>,
    long_budget: Budget,
    threads: usize,
    /// The oldest is first. These and the long searches at work never outnumber the benches.
    shelf: Arc<Mutex<VecDeque<Kept>>>,
}

impl Searches {
    pub(super) fn new(threads: Option<usize>, memory: u64) -> Self {
        Self {
            quick_turns: Arc::new(Semaphore::new(QUICK_SEARCHES)),
            quick_budget: Budget::new(Some(QUICK_MEMORY)),
            long_turns: Arc::new(Semaphore::new(LONG_SEARCHES)),
            long_budget: Budget::new(Some(memory)).share(1, LONG_SEARCHES as u64),
            threads: threads.unwrap_or_else(cores),
            shelf: Arc::default(),
        }
    }

    /// Answers for the last position of `game`, whose rules have this `key`.
    pub(super) async fn report(
        &self,
        game: Arc<dyn Replayed>,
        key: String,
        request: Request,
        ticket: &Ticket,
    ) -> Result<Report, Refusal> {
        let search = |time| {
            let (game, control) = (game.clone(), ticket.control().clone());
            let request =
                Request { limits: Limits { time: Some(time), ..request.limits }, ..request };
            move |bench: &mut Bench| game.report(&request, bench, &control)
        };
        let time = request.limits.time.unwrap_or(DEFAULT_SEARCH_TIME);
        if lock(&self.shelf).iter().any(|(kept, _)| *kept == key)
            && let Ok(turn) = self.long_turns.clone().try_acquire_owned()
        {
            return self.on_bench(turn, key, search(time)).await;
        }

        let turn = wait(&self.quick_turns, ticket).await?;
        let (started, first_try) = (Instant::now(), search(time.min(QUICK_TIME)));
        let budget = self.quick_budget;
        let report = aside(move || {
            let _turn = turn;
            first_try(&mut Bench { threads: 1, budget, kept: None })
        })
        .await?;
        let time_left = time.saturating_sub(started.elapsed());
        let needs_more =
            !matches!(report.stopped_by(), None | Some(Shortfall::Depth | Shortfall::Cancelled));
        if !needs_more || time_left < QUICK_TIME {
            return Ok(report);
        }
        self.long(key, ticket, search(time_left)).await
    }

    /// Does `work` on a bench, as soon as one is free.
    pub(super) async fn long<T: Send + 'static>(
        &self,
        key: String,
        ticket: &Ticket,
        work: impl FnOnce(&mut Bench) -> anyhow::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.on_bench(wait(&self.long_turns, ticket).await?, key, work).await
    }

    /// The turn goes with the work, which may outlive a request that was dropped.
    async fn on_bench<T: Send + 'static>(
        &self,
        turn: OwnedSemaphorePermit,
        key: String,
        work: impl FnOnce(&mut Bench) -> anyhow::Result<T> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (shelf, threads, budget) = (self.shelf.clone(), self.threads, self.long_budget);
        aside(move || {
            let mut kept = lock(&shelf);
            let same_rules = kept.iter().rposition(|(kept, _)| *kept == key);
            let solver = same_rules.and_then(|index| kept.remove(index)).map(|(_, solver)| solver);
            let surplus = kept.len().saturating_sub(turn.semaphore().available_permits());
            let dropped: Vec<_> = kept.drain(..surplus).collect();
            // Freeing large tables takes time, so the lock goes first.
            drop((kept, dropped));

            let mut bench = Bench { threads, budget, kept: solver };
            let result = work(&mut bench);
            lock(&shelf).extend(bench.kept.map(|solver| (key, solver)));
            result
        })
        .await
    }
}

async fn wait(turns: &Arc<Semaphore>, ticket: &Ticket) -> Result<OwnedSemaphorePermit, Refusal> {
    ticket.set_waiting(true);
    let turn = timeout(WAITING_TIME, turns.clone().acquire_owned()).await;
    ticket.set_waiting(false);
    turn.ok().and_then(Result::ok).ok_or_else(|| {
        let cause = format_args!("other searches kept the server busy for {WAITING_TIME:?}");
        Refusal::new(StatusCode::TOO_MANY_REQUESTS, cause)
    })
}
