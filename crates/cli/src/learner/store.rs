//! The dictionary's file, shared safely between runs.
//!
//! A run saves only what it has added: it locks the file, reads it afresh, adds its own games, and
//! renames a new file into place. A reader sees the old file or the new, never a part of one.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use bestmove_games::text::Encoding;
use bestmove_games::tictactoe::{Experience, Symmetry};
use same_file::Handle;
use tempfile::NamedTempFile;

/// Every position with the longest of counts would fill a tenth of this.
const MOST_BYTES: u64 = 8 << 20;

pub(super) struct Store {
    path: PathBuf,
    symmetry: Symmetry,
    encoding: Encoding,
}

impl Store {
    pub(super) fn new(path: &Path, symmetry: Symmetry, encoding: Encoding) -> Self {
        Self { path: path.to_owned(), symmetry, encoding }
    }

    /// Reads the file, or creates it. Whatever would keep a run from saving is found here, before
    /// there is anything to lose.
    pub(super) fn open(&self) -> anyhow::Result<Experience> {
        let open = || {
            let (file, path) = self.lock()?;
            temporary_beside(&path).context("its folder takes no new file")?;
            self.read(&file)
        };
        open().with_context(|| format!("cannot use {}", self.path.display()))
    }

    /// Adds the games that made `after` out of `before`.
    pub(super) fn add(&self, before: &Experience, after: &Experience) -> anyhow::Result<()> {
        let add = || -> anyhow::Result<()> {
            let (file, path) = self.lock()?;
            let mut stored = self.read(&file)?;
            stored.dictionary.catch_up(&before.dictionary, &after.dictionary);
            let replacement = self.write_beside(&path, &stored)?;
            replacement.as_file().set_permissions(file.metadata()?.permissions())?;
            replacement.persist(&path).map_err(|failure| failure.error)?;
            Ok(())
        };
        add().with_context(|| format!("cannot save {}", self.path.display()))
    }

    /// The file, created if need be and locked until it is dropped, and its path without links.
    fn lock(&self) -> anyhow::Result<(File, PathBuf)> {
        if !self.path.try_exists()? {
            let created = self.write_beside(&self.path, &Experience::new(self.symmetry))?;
            match created.persist_noclobber(&self.path) {
                Err(failure) if failure.error.kind() != io::ErrorKind::AlreadyExists => {
                    return Err(failure.error.into());
                }
                // Either this run or another has made it.
                _ => {}
            }
        }
        let path = fs::canonicalize(&self.path)?;
        ensure!(path.is_file(), "it is not a regular file");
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

    fn read(&self, file: &File) -> anyhow::Result<Experience> {
        const WAY_OUT: &str = "The file is left as it is; --store FILE uses another";
        ensure!(
            file.metadata()?.len() <= MOST_BYTES,
            "it is too large for a dictionary. {WAY_OUT}"
        );
        let mut bytes = Vec::new();
        file.take(MOST_BYTES).read_to_end(&mut bytes)?;
        // An empty file, as `touch` or `mktemp` makes, holds nothing to lose.
        if bytes.trim_ascii().is_empty() {
            return Ok(Experience::new(self.symmetry));
        }
        let stored = Experience::from_encoded(&bytes, self.encoding)
            .map_err(|why| anyhow!("{why}. {WAY_OUT}"))?;
        let (how, remedy) = match stored.symmetry {
            Symmetry::Plain => ("without symmetry", "add"),
            Symmetry::Folded => ("with symmetry folded", "leave out"),
        };
        ensure!(
            stored.symmetry == self.symmetry,
            "it was saved {how}, so {remedy} --no-symmetry. {WAY_OUT}"
        );
        Ok(stored)
    }
}

/// A new file in the folder of `path`, with the permissions that any new file gets.
fn temporary_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let create = |path: &Path| File::create_new(path);
    tempfile::Builder::new().prefix(".configs-").make_in(folder.unwrap_or(Path::new(".")), create)
}
