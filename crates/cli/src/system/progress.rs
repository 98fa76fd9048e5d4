//! Signs of life on standard error while a long job runs.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use bestmove_analysis::system::lock;
use bestmove_analysis::words::count;
use bestmove_solver_core::query::Control;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::host::{self, Host};
use super::margin::WithMargin;
use super::output;

/// A job that is done sooner shows nothing.
const SPINNER_DELAY: Duration = Duration::from_millis(500);
const SPINNER_STEP: Duration = Duration::from_millis(100);
/// The time between two lines where standard error is a file or a pipe.
const LINE_STEP: Duration = Duration::from_secs(10);

/// The spinner that is on the screen.
static SPINNER: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Runs `job`. Should it take long, shows the time and what `describe` says of it.
pub fn show<T>(describe: impl Fn() -> String + Send, job: impl FnOnce() -> T) -> T {
    let started = Instant::now();
    let describe = move || format!("{} s: {}", started.elapsed().as_secs(), describe());
    let host = host::current();
    std::thread::scope(|scope| {
        // Dropping the sender wakes the watcher, so a quick job does not wait for it.
        let (_running, done) = mpsc::channel();
        // The job matters more than its progress, so a thread that cannot start is no error.
        let watcher = move || watch(&done, host.as_deref(), describe);
        let _ = std::thread::Builder::new().spawn_scoped(scope, watcher);
        job()
    })
}

/// How far a search has come: its phase, and the positions that it has visited.
pub fn effort(control: &Control) -> String {
    let progress = control.progress();
    let phase = progress.phase.map(|phase| format!("{phase}, "));
    phase.unwrap_or_default() + &count(progress.nodes, "position")
}

/// Lets a job `print` a line without running into the spinner.
pub fn aside<T>(print: impl FnOnce() -> T) -> T {
    match &*lock(&SPINNER) {
        Some(spinner) => spinner.suspend(print),
        None => print(),
    }
}

fn watch(done: &Receiver<()>, host: Option<&dyn Host>, describe: impl Fn() -> String) {
    let outlasts = |time| done.recv_timeout(time) == Err(RecvTimeoutError::Timeout);
    if !outlasts(SPINNER_DELAY) {
        return;
    }
    if let Some(host) = host {
        while outlasts(SPINNER_STEP) {
            host.show_progress(Some(&describe()));
        }
        return host.show_progress(None);
    }
    let style = ProgressStyle::with_template("{spinner} {wide_msg}").expect("it is well formed");
    let spinner = ProgressBar::new_spinner().with_style(style.tick_chars(r"|/-\ "));
    if spinner.is_hidden() {
        while outlasts(LINE_STEP) {
            output::note(describe());
        }
        return;
    }
    let terminal = Box::new(WithMargin(console::Term::buffered_stderr()));
    spinner.set_draw_target(ProgressDrawTarget::term_like(terminal));
    *lock(&SPINNER) = Some(spinner.clone());
    while outlasts(SPINNER_STEP) {
        spinner.set_message(describe());
        spinner.tick();
    }
    spinner.finish_and_clear();
    *lock(&SPINNER) = None;
}
