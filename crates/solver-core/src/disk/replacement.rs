//! A new file that is written beside the old one, and takes its place when it is whole.

use std::fs::{self, File, TryLockError};
use std::hash::{BuildHasher, RandomState};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{folder_of, follow_links, sync_name};

/// A draft is named with these around two numbers: one for the file that it is to replace, and a
/// random one.
const DRAFT_PREFIX: &str = ".bestmove-";
const DRAFT_SUFFIX: &str = ".part";
/// Nobody is still writing a draft that has not changed for so long.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// Makes `bytes` the contents of `path`, in one step.
pub fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut replacement = Replacement::begin(path)?;
    replacement.write_all(bytes)?;
    replacement.finish()
}

/// The next contents of a file. Dropped before [`finish`](Self::finish), it changes nothing.
#[derive(Debug)]
pub struct Replacement {
    /// A draft is locked for as long as its writer lives.
    file: File,
    /// `None` once it is renamed, and for a pipe or a device, which is written directly.
    draft: Option<PathBuf>,
    target: PathBuf,
}

impl Replacement {
    /// Starts a draft, and clears those that killed processes have left in its folder. The file
    /// keeps its permissions and the symbolic links to it, and a read-only one is refused.
    pub fn begin(path: &Path) -> io::Result<Self> {
        let permissions = match File::options().write(true).open(path) {
            Ok(old) if old.metadata()?.is_file() => Some(old.metadata()?.permissions()),
            Ok(file) => return Ok(Self { file, draft: None, target: path.to_owned() }),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let target = follow_links(path)?;
        let name = target.file_name().unwrap_or_default().as_encoded_bytes();
        let own_prefix = format!("{DRAFT_PREFIX}{:08x}-", crc32fast::hash(name));
        clear_leftovers(folder_of(&target), &own_prefix);
        let (file, draft) = new_draft(folder_of(&target), &own_prefix)?;
        if let Some(permissions) = permissions {
            // Some file systems have no permissions to set.
            let _ = file.set_permissions(permissions);
        }
        Ok(Self { file, draft: Some(draft), target })
    }

    /// Forces the draft to disk, and renames it into place.
    pub fn finish(mut self) -> io::Result<()> {
        let Some(draft) = &self.draft else { return Ok(()) };
        self.file.sync_all()?;
        fs::rename(draft, &self.target)?;
        self.draft = None;
        sync_name(&self.target);
        Ok(())
    }
}

impl Write for Replacement {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for Replacement {
    fn drop(&mut self) {
        let _ = self.draft.as_ref().map(fs::remove_file);
    }
}

fn new_draft(folder: &Path, own_prefix: &str) -> io::Result<(File, PathBuf)> {
    loop {
        let random = RandomState::new().hash_one(std::process::id());
        let path = folder.join(format!("{own_prefix}{random:016x}{DRAFT_SUFFIX}"));
        let file = File::create_new(&path)?;
        // Until it is locked, another process can take it for a leftover.
        if !matches!(file.try_lock(), Err(TryLockError::WouldBlock)) && path.try_exists()? {
            return Ok((file, path));
        }
    }
}

/// A free lock shows that a draft's writer is dead, but some file systems have no locks, and on
/// others they hold within one machine only. So that is trusted just for drafts of the same file,
/// and all others must also be old.
fn clear_leftovers(folder: &Path, own_prefix: &str) {
    let clear = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let is_draft = name.starts_with(DRAFT_PREFIX) && name.ends_with(DRAFT_SUFFIX);
        let metadata = is_draft.then(|| entry.metadata())?.ok().filter(fs::Metadata::is_file)?;
        let is_old = metadata.modified().ok()?.elapsed().is_ok_and(|age| age > ABANDONED_AFTER);
        let file = File::options().write(true).open(entry.path()).ok()?;
        let is_dead = (is_old || name.starts_with(own_prefix))
            && match file.try_lock() {
                Ok(()) => true,
                Err(TryLockError::WouldBlock) => false,
                Err(TryLockError::Error(_)) => is_old,
            };
        is_dead.then(|| fs::remove_file(entry.path()))
    };
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        // A leftover that cannot be removed is no reason not to save.
        let _ = clear(entry);
    }
}
