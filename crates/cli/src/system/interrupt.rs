//! Ctrl-C cancels the job at hand, so that the job can save and say what it knows. SIGTERM and
//! SIGHUP count as Ctrl-C, with exit codes of their own.

use std::sync::{LazyLock, Mutex, MutexGuard, Once};
use std::time::{Duration, Instant};

use bestmove_analysis::system::lock;
use bestmove_solver_core::query::Control;

use super::status::{self, Status};
use super::{host, progress};

/// Tools such as `timeout` signal the process and then its group. That is one Ctrl-C, not two.
const ECHO: Duration = Duration::from_millis(100);

static CONTROL: LazyLock<Control> = LazyLock::new(Control::new);

/// How many [`Interrupt`]s live. The handler holds the lock while it decides and cancels.
fn catchers() -> MutexGuard<'static, usize> {
    static CATCHERS: Mutex<usize> = Mutex::new(0);
    lock(&CATCHERS)
}

/// While one of these lives, Ctrl-C only cancels its [`control`](Self::control). At other times,
/// and when it is pressed again, it ends the process with status 130.
#[derive(Debug)]
pub struct Interrupt(Control);

impl Interrupt {
    /// Starts to catch it.
    pub fn catch() -> Self {
        *catchers() += 1;
        install();
        Self(host::current().map_or_else(|| CONTROL.clone(), |host| host.control()))
    }

    /// What a job is to watch.
    pub fn control(&self) -> &Control {
        &self.0
    }

    /// The status of a job that has printed its result. It stops catching before it looks, so
    /// that no Ctrl-C falls between the two and is lost.
    pub fn status(self) -> Status {
        let control = self.0.clone();
        drop(self);
        if control.is_cancelled() { Status::Interrupted } else { Status::Answered }
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        *catchers() -= 1;
    }
}

/// Makes Ctrl-C end the process with status 130, also while it waits for input. A guest leaves
/// the signals to its host.
pub fn install() {
    static HANDLER: Once = Once::new();
    if host::current().is_none() {
        HANDLER.call_once(set_handler);
    }
}

fn set_handler() {
    // Without a handler a signal still stops the process, only with less to say.
    let _ = ctrlc::set_handler(|| stop(Status::Interrupted as u8, true));
    #[cfg(unix)]
    let _ = catch_termination();
}

/// Cancels the job. With none to cancel, or at a second request that `may_insist`, it exits.
fn stop(exit_code: u8, may_insist: bool) {
    let (first, exit_code) = *status::INTERRUPTION.get_or_init(|| (Instant::now(), exit_code));
    let catchers = catchers();
    if (may_insist && first.elapsed() > ECHO) || *catchers == 0 {
        progress::aside(|| std::process::exit(exit_code.into()));
    }
    CONTROL.cancel();
}

#[cfg(unix)]
fn catch_termination() -> std::io::Result<()> {
    use signal_hook::consts::{SIGHUP, SIGTERM};

    let wanted = [SIGTERM, SIGHUP].into_iter().filter(|&signal| !is_ignored(signal));
    let mut signals = signal_hook::iterator::Signals::new(wanted)?;
    // A terminal that closes may send its signal twice, and nobody is there to insist.
    let listen = move || signals.forever().for_each(|it| stop(128 + it as u8, it != SIGHUP));
    std::thread::Builder::new().spawn(listen).map(drop)
}

/// Whether this process was told to outlive `signal`, as by `nohup`. Only Linux says so. Elsewhere
/// the sign of `nohup` is that standard output is no terminal.
#[cfg(unix)]
fn is_ignored(signal: i32) -> bool {
    use std::io::IsTerminal;

    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    match mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()) {
        Some(mask) => mask >> (signal - 1) & 1 == 1,
        None => signal == signal_hook::consts::SIGHUP && !std::io::stdout().is_terminal(),
    }
}
