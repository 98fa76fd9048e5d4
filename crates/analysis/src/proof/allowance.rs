//! What a check may spend, from the opening of its file on.

use std::io::{self, Read};
use std::time::{Duration, Instant};

use bestmove_solver_core::query::Control;

use crate::error::Error;
use crate::limits::Budget;

#[derive(Clone)]
pub(crate) struct Allowance {
    pub(super) budget: Budget,
    pub(super) started: Instant,
    time: Option<Duration>,
    control: Control,
}

impl Allowance {
    pub(crate) fn new(budget: Budget, time: Option<Duration>, control: &Control) -> Self {
        Self { budget, started: Instant::now(), time, control: control.clone() }
    }

    /// Fails once the check is cancelled or late.
    pub(super) fn go_on(&self) -> Result<(), Error> {
        if self.control.is_cancelled() {
            Err(bestmove_solver_core::Error::Cancelled.into())
        } else if self.time.is_some_and(|time| self.started.elapsed() >= time) {
            Err(Error::OutOfTime("out of time: the proof is neither confirmed nor refuted".into()))
        } else {
            Ok(())
        }
    }

    /// `source`, which fails when [`go_on`](Self::go_on) does.
    pub(super) fn watching<R: Read>(&self, source: R) -> impl Read + use<R> {
        Watched(source, self.clone())
    }
}

struct Watched<R>(R, Allowance);

impl<R: Read> Read for Watched<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1.go_on().map_err(io::Error::other)?;
        self.0.read(buffer)
    }
}
