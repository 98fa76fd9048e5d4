//! A solver on a thread of its own, so that its rank can listen while it works.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use anyhow::{Context, bail};
use bestmove_games::othello::{Move, Othello, Position};
use bestmove_solver_core::{Control, Error, cluster};

use crate::args::options::Resources;

pub(super) type Job = cluster::Job<Position>;
pub(super) type JobReport = cluster::Report<Position, Move>;

pub(super) struct Worker {
    jobs: Sender<(Job, Control)>,
    reports: Receiver<Result<JobReport, Error>>,
    /// That of the latest job.
    control: Control,
}

impl Worker {
    pub(super) fn spawn(game: Othello, resources: &Resources) -> anyhow::Result<Self> {
        let mut solver =
            game.solver().threads(resources.threads()).memory(resources.budget().bytes());
        let ((jobs, inbox), (outbox, reports)) = (mpsc::channel(), mpsc::channel());
        let work = move || {
            inbox.iter().try_for_each(|(job, control)| outbox.send(solver.work(job, &control)).ok())
        };
        std::thread::Builder::new().spawn(work).context("cannot start a thread")?;
        Ok(Self { jobs, reports, control: Control::new() })
    }

    pub(super) fn start(&mut self, job: Job) {
        self.control = Control::new();
        // If the thread has died, `report` says so.
        let _ = self.jobs.send((job, self.control.clone()));
    }

    pub(super) fn cancel(&self) {
        self.control.cancel();
    }

    /// The report of the job in hand, if that ends within `wait`.
    pub(super) fn report(&self, wait: Duration) -> anyhow::Result<Option<JobReport>> {
        match self.reports.recv_timeout(wait) {
            Ok(report) => Ok(Some(report?)),
            Err(RecvTimeoutError::Timeout) => Ok(None),
            Err(RecvTimeoutError::Disconnected) => bail!("the solver's thread has died"),
        }
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.cancel();
    }
}
