//! A command that runs as a guest in another program, such as a notebook, and has no terminal.

use std::cell::RefCell;
use std::io;
use std::sync::Arc;

use bestmove_solver_core::query::Control;

/// What stands in for the terminal and the signals in [`run_as_guest`](crate::run_as_guest).
pub trait Host: Send + Sync {
    /// Shows `text` as standard output would.
    fn print(&self, text: &str) -> io::Result<()>;

    /// Shows `text` as standard error would.
    fn note(&self, text: &str);

    /// The user's answer, or `None` at the end of input.
    fn ask(&self, prompt: &str) -> io::Result<Option<String>>;

    /// Shows how far a long job is, or with `None` that it is over.
    fn show_progress(&self, text: Option<&str>);

    /// What the host cancels in place of Ctrl-C.
    fn control(&self) -> Control;
}

thread_local!(static HOST: RefCell<Option<Arc<dyn Host>>> = const { RefCell::new(None) });

/// That of the command on this thread, if it is a guest.
pub(crate) fn current() -> Option<Arc<dyn Host>> {
    HOST.with_borrow(Clone::clone)
}

/// Makes this thread's command a guest, until it is dropped.
pub(crate) struct Stay(Option<Arc<dyn Host>>);

impl Stay {
    pub(crate) fn with(host: Arc<dyn Host>) -> Self {
        Self(HOST.replace(Some(host)))
    }
}

impl Drop for Stay {
    fn drop(&mut self) {
        HOST.set(self.0.take());
    }
}
