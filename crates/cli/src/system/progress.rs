//! Signs of life on standard error while a long job runs.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use super::{output, spinner};

/// A job that is done sooner shows nothing.
const SPINNER_DELAY: Duration = Duration::from_millis(500);
const SPINNER_STEP: Duration = Duration::from_millis(100);
/// The time between two lines where standard error is a file or a pipe.
const LINE_STEP: Duration = Duration::from_secs(10);

/// Runs `job`. Should it take long, shows the time and what `describe` says of it.
pub(crate) fn show<T>(describe: impl Fn() -> String + Send, job: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let describe = move || format!("{} s: {}", started.elapsed().as_secs(), describe());
    std::thread::scope(|scope| {
        // Dropping the sender wakes the watcher, so a quick job does not wait for it.
        let (_running, done) = mpsc::channel();
        // The job matters more than its progress, so a thread that cannot start is no error.
        let _ = std::thread::Builder::new().spawn_scoped(scope, move || watch(&done, describe));
        job()
    })
}

/// Lets a job `print` a line without running into the spinner.
pub(crate) fn aside<T>(print: impl FnOnce() -> T) -> T {
    let _stays_erased = spinner::erase();
    print()
}

fn watch(done: &Receiver<()>, describe: impl Fn() -> String) {
    let outlasts = |time| done.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    if !spinner::is_possible() {
        while outlasts(LINE_STEP) {
            output::note(describe());
        }
    } else if outlasts(SPINNER_DELAY) {
        for step in (0..).take_while(|_| outlasts(SPINNER_STEP)) {
            spinner::draw(step, &describe());
        }
        spinner::erase();
    }
}
