//! The dictionary's file, shared safely between runs.
//!
//! A run saves only what it has added: it locks the file, reads it afresh, adds its own games, and
//! renames a new file into place. A reader sees the old file or the new, never a part of one.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use bestmove_games::text::Encoding;
use bestmove_games::tictactoe::{Experience, ExperienceError, Symmetry};
use same_file::Handle;
use tempfile::NamedTempFile;

/// Every position with the longest of counts would fill a tenth of this.
const MOST_BYTES: u64 = 8 << 20;

/// Why a dictionary's file could not be read or saved. The file is left as it was.
#[derive(Debug, thiserror::Error)]
#[error("cannot {action} {}: {fault}", path.display())]
#[non_exhaustive]
pub struct StoreError {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub fault: StoreFault,
    action: &'static str,
}

/// The cause of a [`StoreError`].
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum StoreFault {
    /// The system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The file is damaged, of a newer version, or no dictionary at all.
    #[error(transparent)]
    Unreadable(#[from] ExperienceError),
    /// No dictionary is as large as this file.
    #[error("it is too large for a dictionary")]
    TooLarge,
    /// The file was saved under this setting, which is not the one asked for.
    #[error("it was saved {}", in_words(*.0))]
    OtherSymmetry(Symmetry),
}

fn in_words(symmetry: Symmetry) -> &'static str {
    match symmetry {
        Symmetry::Plain => "without symmetry",
        Symmetry::Folded => "with symmetry folded",
    }
}

#[derive(Debug)]
pub(super) struct Store {
    path: PathBuf,
    symmetry: Symmetry,
    encoding: Encoding,
}

impl Store {
    pub(super) fn new(path: &Path, symmetry: Symmetry, encoding: Encoding) -> Self {
        Self { path: path.to_owned(), symmetry, encoding }
    }

    /// Reads the file, or creates it, and checks that it could be replaced.
    pub(super) fn open(&self) -> Result<Experience, StoreError> {
        let open = || {
            let (file, path) = self.lock()?;
            temporary_beside(&path).map_err(|why| {
                io::Error::new(why.kind(), format!("its folder takes no new file: {why}"))
            })?;
            self.read(&file)
        };
        open().map_err(|fault| StoreError { path: self.path.clone(), fault, action: "use" })
    }

    /// Adds the games that made `after` out of `before`.
    pub(super) fn add(&self, before: &Experience, after: &Experience) -> Result<(), StoreError> {
        let add = || -> Result<(), StoreFault> {
            let (file, path) = self.lock()?;
            let mut stored = self.read(&file)?;
            stored.dictionary.catch_up(&before.dictionary, &after.dictionary);
            let replacement = self.write_beside(&path, &stored)?;
            replacement.as_file().set_permissions(file.metadata()?.permissions())?;
            replacement.persist(&path).map_err(|failure| failure.error)?;
            Ok(())
        };
        add().map_err(|fault| StoreError { path: self.path.clone(), fault, action: "save" })
    }

    /// The file, created if need be and locked until it is dropped, and its path without links.
    fn lock(&self) -> io::Result<(File, PathBuf)> {
        if !self.path.try_exists()? {
            let created = self.write_beside(&self.path, &Experience::new(self.symmetry))?;
            match created.persist_noclobber(&self.path) {
                Err(failure) if failure.error.kind() != io::ErrorKind::AlreadyExists => {
                    return Err(failure.error);
                }
                // Either this run or another has made it.
                _ => {}
            }
        }
        let path = fs::canonicalize(&self.path)?;
        if !path.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        loop {
            let file = OpenOptions::new().read(true).write(true).open(&path)?;
            file.lock()?;
            // Another run may have replaced the file while this one waited for the lock.
            if Handle::from_file(file.try_clone()?)? == Handle::from_path(&path)? {
                return Ok((file, path));
            }
        }
    }

    fn write_beside(&self, path: &Path, experience: &Experience) -> io::Result<NamedTempFile> {
        // The new file is UTF-8. Its mark lets the same command, `--encoding` and all, read it again.
        let mark = if self.encoding == Encoding::default() { "" } else { "\u{FEFF}" };
        let mut file = temporary_beside(path)?;
        write!(file, "{mark}{}", experience.to_text())?;
        file.as_file().sync_all()?;
        Ok(file)
    }

    fn read(&self, file: &File) -> Result<Experience, StoreFault> {
        if file.metadata()?.len() > MOST_BYTES {
            return Err(StoreFault::TooLarge);
        }
        let mut bytes = Vec::new();
        file.take(MOST_BYTES).read_to_end(&mut bytes)?;
        // An empty file, as `touch` or `mktemp` makes, holds nothing to lose.
        if bytes.trim_ascii().is_empty() {
            return Ok(Experience::new(self.symmetry));
        }
        let stored = Experience::from_encoded(&bytes, self.encoding)?;
        if stored.symmetry != self.symmetry {
            return Err(StoreFault::OtherSymmetry(stored.symmetry));
        }
        Ok(stored)
    }
}

/// A new file in the folder of `path`, with the permissions that any new file gets.
fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let create = |path: &Path| File::create_new(path);
    tempfile::Builder::new().prefix(".configs-").make_in(folder.unwrap_or(Path::new(".")), create)
}
