use std::fs::{File, TryLockError};
use std::io;
use std::time::Duration;

const POLL: Duration = Duration::from_millis(50);

/// Locks `file`, and while another process has it, waits for as long as `patience` does not fail.
/// The inner error says that the file cannot be locked at all.
pub(crate) fn wait_for_lock<E>(
    file: &File,
    mut patience: impl FnMut() -> Result<(), E>,
) -> Result<io::Result<()>, E> {
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(Ok(())),
            Err(TryLockError::Error(error)) => return Ok(Err(error)),
            Err(TryLockError::WouldBlock) => patience()?,
        }
        std::thread::sleep(POLL);
    }
}
