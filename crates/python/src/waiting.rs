//! Work that leaves the GIL free, and stops on Ctrl-C.

use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;
use std::{panic, thread};

use bestmove_analysis::system::lock;
use bestmove_solver_core::query::Control;
use pyo3::prelude::*;

use crate::progress::Meter;

/// The time between two looks for a signal.
const PATIENCE: Duration = Duration::from_millis(50);
/// That of a program's main thread.
const STACK_BYTES: usize = 8 << 20;

/// What a job wants done on the caller's thread.
pub(crate) type Errand = Box<dyn FnOnce(Python<'_>) -> PyResult<()> + Send>;

/// Runs `job` as [`attend`] does, and shows its progress.
pub(crate) fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    meter: Meter,
    job: impl FnOnce(&Control) -> T + Send + 'static,
) -> PyResult<T> {
    let control = meter.control.clone();
    attend(py, &meter.control, &|py| meter.tick(py), move |_| job(&control))
}

/// Runs `job` on a new thread. Only Python's main thread hears of signals, so this one stays to
/// listen, to run errands, and otherwise to `idle`. An exception cancels the job, and is raised once
/// that has ended. A second one is raised at once, since a job that waits for a pipe may never end.
pub(crate) fn attend<T: Send + 'static>(
    py: Python<'_>,
    control: &Control,
    idle: &dyn Fn(Python<'_>) -> PyResult<()>,
    job: impl FnOnce(Sender<Errand>) -> T + Send + 'static,
) -> PyResult<T> {
    let (sender, errands) = mpsc::channel::<Errand>();
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
        let _is_at_work = sender.clone();
        job(sender)
    })?;
    let (errands, mut interruption) = (Mutex::new(errands), None);
    loop {
        let done = match py.detach(|| lock(&errands).recv_timeout(PATIENCE)) {
            Err(RecvTimeoutError::Disconnected) => break,
            _ if interruption.is_some() => Ok(()),
            Ok(errand) => errand(py),
            Err(RecvTimeoutError::Timeout) => idle(py),
        };
        if let Err(error) = done.and_then(|()| py.check_signals()) {
            control.cancel();
            if let Some(first) = interruption.replace(error) {
                return Err(first);
            }
        }
    }
    let result = py.detach(|| worker.join()).unwrap_or_else(|panic| panic::resume_unwind(panic));
    interruption.map_or(Ok(result), Err)
}
