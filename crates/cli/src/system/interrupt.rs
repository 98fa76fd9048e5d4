//! Ctrl-C: it cancels the job at hand, so that the job can say what it knows.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::{LazyLock, Once};
use std::time::{Duration, Instant};

use bestmove_solver_core::Control;

use crate::status::Status;

/// Tools such as `timeout` signal the process and then its group. That is one Ctrl-C, not two.
const ECHO: Duration = Duration::from_millis(100);

static CONTROL: LazyLock<Control> = LazyLock::new(Control::new);
static CATCHERS: AtomicUsize = AtomicUsize::new(0);

/// While one of these lives, Ctrl-C only cancels its [`control`](Self::control). At other times,
/// and when it is pressed again, it ends the process with status 130.
#[derive(Debug)]
pub(crate) struct Interrupt(&'static Control);

impl Interrupt {
    pub(crate) fn catch() -> Self {
        static HANDLER: Once = Once::new();
        CATCHERS.fetch_add(1, SeqCst);
        HANDLER.call_once(install_handler);
        Self(&CONTROL)
    }

    pub(crate) fn control(&self) -> &Control {
        self.0
    }

    /// The status of a job that has printed its result.
    pub(crate) fn status(&self) -> Status {
        if self.0.is_cancelled() { Status::Interrupted } else { Status::Answered }
    }
}

impl Drop for Interrupt {
    fn drop(&mut self) {
        CATCHERS.fetch_sub(1, SeqCst);
    }
}

fn install_handler() {
    let mut first_press = None;
    // Without a handler Ctrl-C still stops the process, only with less to say.
    let _ = ctrlc::set_handler(move || {
        let is_repeat = first_press.get_or_insert_with(Instant::now).elapsed() > ECHO;
        if is_repeat || CATCHERS.load(SeqCst) == 0 {
            std::process::exit(Status::Interrupted as i32);
        }
        CONTROL.cancel();
    });
}
