//! The files that a verb writes beside its answer.
//!
//! A path is checked before the work is done, so that a slip costs neither the work nor a file.
//! `option` is the name under which the user gave it.

use std::ffi::OsString;
use std::ops::Deref;
use std::path::{Path, PathBuf};

use bestmove_solver_core::disk::{self, has_extension};
use same_file::Handle;

use crate::error::Error;
use crate::proof::is_proof;
use crate::tree::Tree;

/// A file that a run writes. The command line and Python keep every argument of this type apart
/// from all their other arguments.
#[derive(Clone, Debug, Default)]
pub struct Output(PathBuf);

impl From<OsString> for Output {
    fn from(path: OsString) -> Self {
        Self(path.into())
    }
}

impl Deref for Output {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

impl Output {
    /// Fails if one of the `others` is this file, under any spelling. Neither need exist yet.
    pub fn keep_apart<'a>(
        &self,
        option: &str,
        mut others: impl Iterator<Item = &'a Path>,
    ) -> Result<(), Error> {
        let (place, file) = (disk::resolve(self).ok(), identity(self));
        let is_same = |other: &&Path| {
            (file.is_some() && file == identity(other))
                || (!self.exists() && place.is_some() && place == disk::resolve(other).ok())
        };
        others.find(is_same).map_or(Ok(()), |other| Err(self.clash(option, other.display())))
    }

    /// Fails if standard input comes from this file, or standard output goes to it.
    pub fn keep_from_streams(&self, option: &str) -> Result<(), Error> {
        let Some(file) = identity(self) else { return Ok(()) };
        let streams = [("standard input", Handle::stdin()), ("standard output", Handle::stdout())];
        let same = streams.into_iter().find(|(_, it)| it.as_ref().is_ok_and(|it| *it == file));
        same.map_or(Ok(()), |(stream, _)| Err(self.clash(option, stream)))
    }

    fn clash(&self, option: &str, other: impl std::fmt::Display) -> Error {
        let cause = format_args!(
            "it would replace a file that this run uses, as {other}; give another name"
        );
        Error::bad_input(format_args!("{option} '{}'", self.display()), cause)
    }

    /// Replaces the file in one step, or fails and leaves it as it was.
    pub fn write(&self, text: &str) -> Result<(), Error> {
        disk::replace(self, text.as_bytes())
            .map_err(|why| Error::Failed(format!("cannot write {}: {why}", self.display())))
    }
}

/// Only a regular file has contents to lose, and to open a pipe might wait for ever.
fn identity(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}

/// Refuses a path that cannot be written. A file that exists must have the `extension`, since
/// `--plot games.ggf` is an easy slip. So must the file behind a link, which protects those that a run
/// finds by itself, such as a database.
pub fn check_path(option: &str, path: &Path, extension: &str) -> Result<(), Error> {
    check(option, path, extension, |file| has_extension(file, extension))
}

/// As [`check_path`], where an earlier proof may be replaced under any name.
pub fn check_proof_path(option: &str, path: &Path) -> Result<(), Error> {
    check(option, path, "proof", |file| has_extension(file, "proof") || is_proof(file))
}

fn check(
    option: &str,
    path: &Path,
    extension: &str,
    may_replace: impl FnOnce(&Path) -> bool,
) -> Result<(), Error> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let cause = if path == "" {
        format!("give a file's name, such as a.{extension}")
    } else if path == "-" {
        format!("standard output is for the answer; give a file's name, such as a.{extension}")
    } else if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        "this is a folder; give a file's name".to_owned()
    } else if let Some(folder) = folder.filter(|folder| !folder.is_dir()) {
        let fault = if folder.exists() {
            "this is a file, and no folder"
        } else {
            "there is no such folder"
        };
        format!("{fault}: {}", folder.display())
    } else if path.metadata().is_ok_and(|file| file.len() > 0)
        && !may_replace(&disk::follow_links(path).unwrap_or_default())
    {
        format!(
            "it would replace a file that may be of another kind; give a new name, or one that \
             ends in .{extension}"
        )
    } else {
        return Ok(());
    };
    Err(Error::bad_input(format_args!("{option} '{}'", path.display()), cause))
}

/// A file for the picture of a game tree.
#[derive(Debug)]
pub struct TreeFile {
    path: Output,
    draw: fn(&Tree) -> String,
}

impl TreeFile {
    /// Checks `path`, whose extension chooses the format.
    pub fn new(option: &str, path: Output) -> Result<Self, Error> {
        let (extension, draw): (_, fn(&Tree) -> String) = if has_extension(&path, "svg") {
            ("svg", Tree::to_svg)
        } else if has_extension(&path, "dot") {
            ("dot", Tree::to_dot)
        } else {
            return Err(Error::bad_input(option, "give a name that ends in .svg or .dot"));
        };
        check_path(option, &path, extension)?;
        Ok(Self { path, draw })
    }

    /// Draws `tree` into the file.
    pub fn write(&self, tree: &Tree) -> Result<(), Error> {
        self.path.write(&(self.draw)(tree))
    }
}
