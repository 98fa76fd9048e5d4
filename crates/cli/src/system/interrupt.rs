//! Ctrl-C: it cancels the job at hand, so that the job can say what it knows.

use std::sync::{LazyLock, Mutex, MutexGuard, Once};
use std::time::{Duration, Instant};

use bestmove_analysis::system::lock;
use bestmove_solver_core::query::Control;

use super::progress;
use super::status::Status;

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
pub(crate) struct Interrupt(&'static Control);

impl Interrupt {
    pub(crate) fn catch() -> Self {
        *catchers() += 1;
        install();
        Self(&CONTROL)
    }

    pub(crate) fn control(&self) -> &Control {
        self.0
    }

    /// The status of a job that has printed its result. It stops catching before it looks, so
    /// that no Ctrl-C falls between the two and is lost.
    pub(crate) fn status(self) -> Status {
        drop(self);
        if CONTROL.is_cancelled() { Status::Interrupted } else { Status::Answered }
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        *catchers() -= 1;
    }
}

/// Makes Ctrl-C end the process with status 130, also while it waits for input.
pub(crate) fn install() {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(set_handler);
}

fn set_handler() {
    let mut first_press = None;
    // Without a handler Ctrl-C still stops the process, only with less to say.
    let _ = ctrlc::set_handler(move || {
        let is_repeat = first_press.get_or_insert_with(Instant::now).elapsed() > ECHO;
        let catchers = catchers();
        if is_repeat || *catchers == 0 {
            progress::aside(|| std::process::exit(Status::Interrupted as i32));
        }
        CONTROL.cancel();
    });
}
