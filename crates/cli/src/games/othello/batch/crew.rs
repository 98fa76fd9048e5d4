//! Threads that each solve small positions alone.

use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};

use anyhow::Context;
use bestmove_games::othello::{Othello, Position};
use bestmove_solver_core::Control;

use crate::report::Report;
use crate::solve::{Analyst, Request};
use crate::system::memory::Budget;

/// An analyst that keeps its tables for as long as the boards keep their size.
pub(super) struct Desk<F> {
    hire: F,
    analyst: Option<Analyst<Othello>>,
}

impl<F: Fn(Othello) -> Analyst<Othello>> Desk<F> {
    pub(super) fn new(hire: F) -> Self {
        Self { hire, analyst: None }
    }

    pub(super) fn analyst(&mut self, game: Othello) -> &mut Analyst<Othello> {
        let size = |game: &Othello| (game.rows(), game.columns());
        self.analyst.take_if(|analyst| size(analyst.game()) != size(&game));
        self.analyst.get_or_insert_with(|| (self.hire)(game))
    }
}

struct Order {
    game: Othello,
    position: Position,
    answer: SyncSender<anyhow::Result<Report>>,
}

/// An answer that is on its way.
pub(super) struct Ticket(Receiver<anyhow::Result<Report>>);

impl Ticket {
    pub(super) fn wait(self) -> anyhow::Result<Report> {
        self.0.recv().context("a thread ended without its answer")?
    }
}

/// Its threads start as the work comes, and end when it is dropped and the work is done.
pub(super) struct Crew {
    orders: Sender<Order>,
    queue: Arc<Mutex<Receiver<Order>>>,
    threads: usize,
    most_threads: usize,
    budget_each: Budget,
    request: Request,
}

impl Crew {
    pub(super) fn new(most_threads: usize, budget_each: Budget, request: Request) -> Self {
        let (orders, queue) = mpsc::channel();
        let queue = Arc::new(Mutex::new(queue));
        Self { orders, queue, threads: 0, most_threads, budget_each, request }
    }

    /// `None` if the system gives the crew no thread.
    pub(super) fn take_on(&mut self, game: Othello, position: Position) -> Option<Ticket> {
        if self.threads < self.most_threads {
            let (queue, budget, request) =
                (Arc::clone(&self.queue), self.budget_each, self.request);
            let thread = std::thread::Builder::new().spawn(move || work(&queue, budget, &request));
            self.threads += usize::from(thread.is_ok());
        }
        let (answer, ticket) = mpsc::sync_channel(1);
        let order = (self.threads > 0).then_some(Order { game, position, answer })?;
        self.orders.send(order).ok().map(|()| Ticket(ticket))
    }
}

fn work(queue: &Mutex<Receiver<Order>>, budget: Budget, request: &Request) {
    let (mut desk, control) = (Desk::new(|game| Analyst::silent(game, 1, budget)), Control::new());
    let next = || queue.lock().ok()?.recv().ok();
    while let Some(Order { game, position, answer }) = next() {
        if answer.send(desk.analyst(game).report(&position, request, &control)).is_err() {
            return;
        }
    }
}
