//! Locks and replaces files, so that a kill or a power cut leaves each one whole.
//!
//! Everything that this workspace stores goes through here.

mod claim;
mod lock;
mod replacement;

use std::path::{Path, PathBuf};
use std::{fs, io};

pub(crate) use claim::Claim;
pub use lock::LockFile;
pub(crate) use lock::wait_for_lock;
pub use replacement::{Replacement, replace};

/// As many as Linux follows.
const MOST_LINKS: usize = 40;

/// Where the symbolic links from `path` end. No file need be there yet.
pub fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = fs::read_link(&path) else { return Ok(path) };
        path = folder_of(&path).join(target);
    }
    Err(io::Error::other("its symbolic links form a loop"))
}

/// The one spelling of `path` that has no link and no `..` in it. Only its folder need exist.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    let path = follow_links(path)?;
    Ok(folder_of(&path).canonicalize()?.join(path.file_name().unwrap_or_default()))
}

/// Whether the name ends in a dot and `extension`, in capitals or not.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes a folder and those above it, for good.
pub fn create_folder(folder: &Path) -> io::Result<()> {
    let is_missing = |path: &&Path| !path.as_os_str().is_empty() && !path.exists();
    let missing: Vec<_> = folder.ancestors().take_while(is_missing).collect();
    fs::create_dir_all(folder)?;
    missing.into_iter().for_each(sync_name);
    Ok(())
}

/// Forces the name of a new or renamed file to disk, by syncing its folder.
///
/// Windows and some file systems cannot. That is no failure, since the file is already in place.
pub(crate) fn sync_name(path: &Path) {
    let _ = fs::File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}
