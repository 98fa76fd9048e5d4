//! Threads that each solve small positions alone.

use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::sync::{Arc, Mutex};

use anyhow::Context;
use bestmove_analysis::report::Report;
use bestmove_analysis::{Replay, Request, Resources};
use bestmove_solver_core::query::Control;

use crate::verbs::desk::Desk;

type Order = (Box<dyn Replay>, SyncSender<anyhow::Result<Report>>);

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
    each: Resources,
    request: Request,
}

impl Crew {
    pub(super) fn new(most_threads: usize, each: Resources, request: Request) -> Self {
        let (orders, queue) = mpsc::channel();
        let queue = Arc::new(Mutex::new(queue));
        Self { orders, queue, threads: 0, most_threads, each, request }
    }

    /// `None` if the system gives the crew no thread.
    pub(super) fn take_on(&mut self, replay: &dyn Replay) -> Option<Ticket> {
        if self.threads < self.most_threads {
            let (queue, each, request) = (Arc::clone(&self.queue), self.each, self.request);
            let thread = std::thread::Builder::new().spawn(move || work(&queue, each, &request));
            self.threads += usize::from(thread.is_ok());
        }
        let (answer, ticket) = mpsc::sync_channel(1);
        let order = (self.threads > 0).then(|| (replay.branch(), answer))?;
        self.orders.send(order).ok().map(|()| Ticket(ticket))
    }
}

fn work(queue: &Mutex<Receiver<Order>>, resources: Resources, request: &Request) {
    let (mut desk, control) = (Desk::new(resources), Control::new());
    let next = || queue.lock().ok()?.recv().ok();
    while let Some((replay, answer)) = next() {
        let report = desk.analyst(&*replay).report(&*replay, request, &control);
        if answer.send(report.map_err(Into::into)).is_err() {
            return;
        }
    }
}
