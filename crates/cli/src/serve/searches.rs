//! Searches that run side by side, in bounded memory.
//!
//! A search first gets a short try with small tables. Only if that proves nothing does it queue
//! for one of the few benches, which have large tables and keep them. So no small search ever
//! waits for a long one.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use bestmove_analysis::report::Report;
use bestmove_analysis::system::{cores, lock};
use bestmove_analysis::{Analyst, Budget, Error, Replay, Request, Resources};
use bestmove_solver_core::query::{Shortfall, TreeSearch};
use hyper::StatusCode;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

use super::json::{Refusal, aside};
use super::limits::{
    DEFAULT_SEARCH_TIME, LONG_SEARCHES, QUICK_MEMORY, QUICK_SEARCHES, QUICK_TIME, WAITING_TIME,
};
use super::tickets::Ticket;

pub(super) struct Searches {
    quick_turns: Arc<Semaphore>,
    quick: Resources,
    long_turns: Arc<Semaphore>,
    long: Resources,
    /// The analysts that long searches left behind, the oldest first. These and the long searches
    /// at work never outnumber the benches.
    shelf: Arc<Mutex<VecDeque<Box<dyn Analyst>>>>,
}

impl Searches {
    pub(super) fn new(threads: Option<usize>, memory: u64) -> Self {
        let long_budget = Budget::new(Some(memory)).share(1, LONG_SEARCHES as u64);
        Self {
            quick_turns: Arc::new(Semaphore::new(QUICK_SEARCHES)),
            quick: Resources::new(1, Budget::new(Some(QUICK_MEMORY))),
            long_turns: Arc::new(Semaphore::new(LONG_SEARCHES)),
            long: Resources::new(threads.unwrap_or_else(cores), long_budget),
            shelf: Arc::default(),
        }
    }

    /// Answers for the last position of `game`.
    pub(super) async fn report(
        &self,
        game: Arc<dyn Replay>,
        request: Request,
        ticket: &Ticket,
    ) -> Result<Report, Refusal> {
        let search = |time: Duration, tree_search| {
            let (mut request, control) = (request, ticket.control().clone());
            (request.limits.time, request.tree_search) = (Some(time), tree_search);
            move |analyst: &mut dyn Analyst, game: &dyn Replay| {
                analyst.report(game, &request, &control)
            }
        };
        let time = request.limits.time.unwrap_or(DEFAULT_SEARCH_TIME);
        if lock(&self.shelf).iter().any(|analyst| analyst.serves(&*game))
            && let Ok(turn) = self.long_turns.clone().try_acquire_owned()
        {
            return self.on_bench(turn, game, search(time, TreeSearch::Fallback)).await;
        }

        let turn = wait(&self.quick_turns, ticket).await?;
        // A try that is sure of a sequel needs no estimate.
        let tree_search =
            if time > 10 * QUICK_TIME { TreeSearch::Never } else { TreeSearch::Fallback };
        let (started, first_try) = (Instant::now(), search(time.min(QUICK_TIME), tree_search));
        let (quick, same_game) = (self.quick, game.clone());
        let report = aside(move || {
            let _turn = turn;
            Ok(first_try(&mut *same_game.analyst(quick), &*same_game)?)
        })
        .await?;
        let time_left = time.saturating_sub(started.elapsed());
        let needs_more =
            !matches!(report.stopped_by(), None | Some(Shortfall::Depth | Shortfall::Cancelled));
        if !needs_more || time_left < QUICK_TIME {
            return Ok(report);
        }
        self.long(game, ticket, search(time_left, TreeSearch::Fallback)).await
    }

    /// Does `work` on a bench, as soon as one is free.
    pub(super) async fn long<T: Send + 'static>(
        &self,
        game: Arc<dyn Replay>,
        ticket: &Ticket,
        work: impl FnOnce(&mut dyn Analyst, &dyn Replay) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.on_bench(wait(&self.long_turns, ticket).await?, game, work).await
    }

    /// Does `work`, which brings its own solver, with the resources of a bench. It gives `None` if
    /// that takes longer than `time`; dropping the ticket then stops it.
    pub(super) async fn alone<T: Send + 'static>(
        &self,
        ticket: &Ticket,
        time: Duration,
        work: impl FnOnce(Resources) -> anyhow::Result<T> + Send + 'static,
    ) -> Result<Option<T>, Refusal> {
        let turn = wait(&self.long_turns, ticket).await?;
        let (shelf, resources) = (self.shelf.clone(), self.long);
        let done = aside(move || {
            make_room(lock(&shelf), &turn);
            work(resources)
        });
        timeout(time, done).await.ok().transpose()
    }

    /// The turn goes with the work, which may outlive a request that was dropped.
    async fn on_bench<T: Send + 'static>(
        &self,
        turn: OwnedSemaphorePermit,
        game: Arc<dyn Replay>,
        work: impl FnOnce(&mut dyn Analyst, &dyn Replay) -> Result<T, Error> + Send + 'static,
    ) -> Result<T, Refusal> {
        let (shelf, resources) = (self.shelf.clone(), self.long);
        aside(move || {
            let mut kept = lock(&shelf);
            let same_rules = kept.iter().rposition(|analyst| analyst.serves(&*game));
            let analyst = same_rules.and_then(|index| kept.remove(index));
            make_room(kept, &turn);

            let mut analyst = analyst.unwrap_or_else(|| game.analyst(resources));
            let result = work(&mut *analyst, &*game);
            lock(&shelf).push_back(analyst);
            Ok(result?)
        })
        .await
    }
}

/// Drops the oldest analysts, until the rest fit on the benches that are free.
fn make_room(mut kept: MutexGuard<'_, VecDeque<Box<dyn Analyst>>>, turn: &OwnedSemaphorePermit) {
    let surplus = kept.len().saturating_sub(turn.semaphore().available_permits());
    let dropped: Vec<_> = kept.drain(..surplus).collect();
    // Freeing large tables takes time, so the lock goes first.
    drop((kept, dropped));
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
