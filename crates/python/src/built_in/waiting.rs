//! Work that leaves the GIL free, and stops on Ctrl-C.

use std::sync::Mutex;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{panic, thread};

use bestmove_analysis::system::lock;
use bestmove_solver_core::query::Control;
use pyo3::prelude::*;

/// The time between two looks for a signal.
const PATIENCE: Duration = Duration::from_millis(50);
/// That of a program's main thread.
const STACK_BYTES: usize = 8 << 20;

/// Runs `job` on a new thread. Only Python's main thread hears of signals, so this one stays to
/// listen. A handler's exception cancels the job, and is raised once that has ended. A second one
/// is raised at once, since a job that waits for a pipe may never end.
pub(super) fn interruptible<T: Send + 'static>(
    py: Python<'_>,
    job: impl FnOnce(&Control) -> T + Send + 'static,
) -> PyResult<T> {
    let (control, (sender, receiver)) = (Control::new(), mpsc::channel());
    let (its_control, receiver) = (control.clone(), Mutex::new(receiver));
    let worker = thread::Builder::new().stack_size(STACK_BYTES);
    let worker = worker.spawn(move || _ = sender.send(job(&its_control)))?;
    let mut interruption = None;
    loop {
        match py.detach(|| lock(&receiver).recv_timeout(PATIENCE)) {
            Ok(result) => return interruption.map_or(Ok(result), Err),
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => {
                panic::resume_unwind(worker.join().expect_err("only a panic sends nothing"));
            }
        }
        if let Err(error) = py.check_signals() {
            control.cancel();
            if let Some(first) = interruption.replace(error) {
                return Err(first);
            }
        }
    }
}
