//! Locks between processes. The system takes a lock back from a process that dies.

use std::convert::Infallible;
use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::Claim;

const POLL: Duration = Duration::from_millis(20);

/// Locks `file`, and while another process has it, waits for as long as `patience` does not fail.
///
/// It gives `false` on a file system with no locks, where the caller needs a [`Claim`]. Windows locks
/// only a file that is open to read or to write; to append is not enough.
pub(crate) fn wait_for_lock<E>(
    file: &File,
    mut patience: impl FnMut() -> Result<(), E>,
) -> Result<bool, E> {
    loop {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => patience()?,
            locked => return Ok(locked.is_ok()),
        }
        std::thread::sleep(POLL);
    }
}

/// An empty file, whose holder may replace the files that it stands for.
///
/// They cannot be locked themselves: a rename would leave the lock on the old file, and Windows may
/// refuse to rename over a file that is open.
#[derive(Debug)]
pub struct LockFile {
    file: File,
    path: PathBuf,
    _claim: Option<Claim>,
}

impl LockFile {
    /// Takes the lock that stands for the one file at `path`, however long that takes.
    pub fn beside(path: &Path) -> io::Result<Self> {
        let name = path.file_name().unwrap_or_default().display();
        let path = path.with_file_name(format!(".{name}.lock"));
        let Ok(taken) = Self::take(&path, || Ok::<_, Infallible>(()));
        taken
    }

    /// Takes the lock at `path`, and waits for as long as `patience` does not fail. The inner error
    /// says that the file cannot be made, or that a claim to it does not go away.
    pub fn take<E>(
        path: &Path,
        mut patience: impl FnMut() -> Result<(), E>,
    ) -> Result<io::Result<Self>, E> {
        loop {
            let created = File::options().write(true).create(true).truncate(false).open(path);
            // In a shared folder it may be another user's, and then reading is enough.
            let file = match created.or_else(|error| File::open(path).map_err(|_| error)) {
                Ok(file) => file,
                Err(error) => return Ok(Err(error)),
            };
            let held = |file, claim| Self { file, path: path.to_owned(), _claim: claim };
            if !wait_for_lock(&file, &mut patience)? {
                return Ok(Claim::take(path, patience)?.map(|claim| held(file, Some(claim))));
            } else if !was_removed(&file, path) {
                return Ok(Ok(held(file, None)));
            }
        }
    }
}

/// Whether the last holder took `file` away from `path` while this process waited for it.
#[cfg(unix)]
fn was_removed(file: &File, path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;

    let identity = |metadata: fs::Metadata| (metadata.dev(), metadata.ino());
    fs::metadata(path).map(identity).ok() != file.metadata().map(identity).ok()
}

#[cfg(not(unix))]
fn was_removed(_: &File, _: &Path) -> bool {
    false
}

impl Drop for LockFile {
    /// Only on Unix can those who wait tell that the file is gone, so elsewhere it stays. One with
    /// contents is not ours to remove.
    fn drop(&mut self) {
        if cfg!(unix) && self.file.metadata().is_ok_and(|file| file.len() == 0) {
            let _ = fs::remove_file(&self.path);
        }
    }
}
