//! How a command ends: its exit status, and the one message that a failure gets.

use std::fmt::Display;
use std::io;
use std::sync::OnceLock;
use std::time::Instant;

use bestmove_analysis::Error;
use bestmove_solver_core::Error::Cancelled;

use super::output;

/// The exit statuses. Where a run earns several, the greatest stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Status {
    Answered = 0,
    Failed = 1,
    BadInput = 2,
    Interrupted = 130,
}

/// When the first signal came, and the exit code that it gives to [`Status::Interrupted`].
pub(super) static INTERRUPTION: OnceLock<(Instant, u8)> = OnceLock::new();

/// An error with exit status 2. `culprit` names the argument, or the file and line, and `cause`
/// says what would be right.
pub fn bad_input(culprit: impl Display, cause: impl Display) -> anyhow::Error {
    Error::bad_input(culprit, cause).into()
}

/// Prints the error's message, and gives the status that it calls for.
pub fn complain(error: &anyhow::Error) -> Status {
    output::error(format_args!("{error:#}"));
    if is_bad_input(error) { Status::BadInput } else { Status::Failed }
}

pub(crate) fn is_bad_input(error: &anyhow::Error) -> bool {
    matches!(error.downcast_ref(), Some(Error::BadInput { .. }))
}

/// The exit code for a command's result.
pub(crate) fn conclude(result: anyhow::Result<Status>) -> u8 {
    let status = match result {
        Ok(status) => status,
        Err(ref error) if let Some(usage) = error.downcast_ref::<clap::Error>() => {
            let _ = usage.print();
            if usage.use_stderr() { Status::BadInput } else { Status::Answered }
        }
        // The reader has all that it wanted, as with `| head`.
        Err(error) if is_closed_pipe(&error) => Status::Answered,
        Err(error) if matches!(error.downcast_ref(), Some(Error::Solver(Cancelled))) => {
            output::note("Interrupted before the job was done.");
            Status::Interrupted
        }
        Err(error) => complain(&error),
    };
    let signal = INTERRUPTION.get().filter(|_| status == Status::Interrupted);
    signal.map_or(status as u8, |&(_, exit_code)| exit_code)
}

fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
