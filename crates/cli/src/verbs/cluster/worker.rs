//! An analyst on a thread of its own, so that its rank can listen while it works.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use anyhow::{Context, bail};
use bestmove_analysis::{Analyst, Error};
use bestmove_solver_core::query::Control;

/// Jobs and reports are lines of text.
pub(super) struct Worker {
    jobs: Sender<(String, Control)>,
    reports: Receiver<Result<String, Error>>,
    /// That of the latest job.
    control: Control,
}

impl Worker {
    pub(super) fn spawn(mut analyst: Box<dyn Analyst>) -> anyhow::Result<Self> {
        let ((jobs, inbox), (outbox, reports)) = (mpsc::channel(), mpsc::channel());
        let work = move || {
            inbox.iter().try_for_each(|(job, control): (String, Control)| {
                outbox.send(analyst.work(&job, &control)).ok()
            })
        };
        std::thread::Builder::new().spawn(work).context("cannot start a thread")?;
        Ok(Self { jobs, reports, control: Control::new() })
    }

    pub(super) fn start(&mut self, job: String) {
        self.control = Control::new();
        // If the thread has died, `report` says so.
        let _ = self.jobs.send((job, self.control.clone()));
    }

    pub(super) fn cancel(&self) {
        self.control.cancel();
    }

    /// The report of the job in hand, if that ends within `wait`.
    pub(super) fn report(&self, wait: Duration) -> anyhow::Result<Option<String>> {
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
