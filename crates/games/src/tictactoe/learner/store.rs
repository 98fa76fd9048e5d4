//! The dictionary's file, shared safely between runs.
//!
//! A run saves only what it has added: it takes a lock, reads the file afresh, adds its own games, and
//! renames a new file into place. A reader sees the old file or the new, never a part of one.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::tictactoe::{Experience, ExperienceError, Symmetry};
use bestmove_records::text::Encoding;
use bestmove_solver_core::disk::{self, LockFile, Replacement};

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
        self.locked("use", |stored, old| {
            if self.path.exists() {
                drop(Replacement::begin(&self.path)?)
            } else {
                self.write(&stored, old)?
            }
            Ok(stored)
        })
    }

    /// Adds the games that made `after` out of `before`.
    pub(super) fn add(&self, before: &Experience, after: &Experience) -> Result<(), StoreError> {
        self.locked("save", |mut stored, old| {
            stored.dictionary.catch_up(&before.dictionary, &after.dictionary);
            self.write(&stored, old)
        })
    }

    /// Gives `job` what the file means and its bytes, and keeps other runs from changing that meanwhile.
    fn locked<T>(
        &self,
        action: &'static str,
        job: impl FnOnce(Experience, &[u8]) -> io::Result<T>,
    ) -> Result<T, StoreError> {
        let attempt = || {
            if fs::metadata(&self.path).is_ok_and(|it| !it.is_file()) {
                return Err(io::Error::other("it is not a regular file").into());
            }
            let _lock =
                LockFile::beside(&disk::follow_links(&self.path)?).map_err(|why| {
                    match why.kind() {
                        io::ErrorKind::ResourceBusy => why,
                        kind => {
                            io::Error::new(kind, format!("its folder takes no new file: {why}"))
                        }
                    }
                })?;
            let mut bytes = Vec::new();
            Ok(job(self.read(&mut bytes)?, &bytes)?)
        };
        attempt().map_err(|fault| StoreError { path: self.path.clone(), fault, action })
    }

    fn write(&self, experience: &Experience, old: &[u8]) -> io::Result<()> {
        // The new file is UTF-8. Its mark lets the same command, `--encoding` and all, read it again.
        let mark = if self.encoding == Encoding::default() { "" } else { "\u{FEFF}" };
        let text = experience.to_bytes_replacing(old, self.encoding);
        disk::replace(&self.path, &[mark.as_bytes(), &text].concat())
    }

    fn read(&self, bytes: &mut Vec<u8>) -> Result<Experience, StoreFault> {
        match File::open(&self.path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            file => _ = file?.take(MOST_BYTES + 1).read_to_end(bytes)?,
        }
        if bytes.len() as u64 > MOST_BYTES {
            return Err(StoreFault::TooLarge);
        }
        // An empty file, as `touch` or `mktemp` makes, holds nothing to lose.
        if bytes.trim_ascii().is_empty() {
            return Ok(Experience::new(self.symmetry));
        }
        let stored = Experience::from_encoded(bytes, self.encoding)?;
        if stored.symmetry != self.symmetry {
            return Err(StoreFault::OtherSymmetry(stored.symmetry));
        }
        Ok(stored)
    }
}
