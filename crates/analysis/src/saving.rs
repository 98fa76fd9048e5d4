//! The files that a verb writes beside its answer. This is not part of the stable API.
//!
//! A path is checked before the work is done, so that a slip costs neither the work nor a file.
//! `option` is the name under which the user gave it.

use std::io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
use std::path::{Path, PathBuf};

use bestmove_solver_core::disk;

use crate::error::Error;
use crate::proof::is_proof;
use crate::tree::Tree;

/// Refuses a path that cannot be written. A file that exists must have the `extension`, since
/// `--plot games.ggf` is an easy slip.
pub fn check_path(option: &str, path: &Path, extension: &str) -> Result<(), Error> {
    check(option, path, extension, || has_extension(path, extension))
}

/// As [`check_path`], where an earlier proof may be replaced under any name.
pub fn check_proof_path(option: &str, path: &Path) -> Result<(), Error> {
    check(option, path, "proof", || has_extension(path, "proof") || is_proof(path))
}

fn check(
    option: &str,
    path: &Path,
    extension: &str,
    may_replace: impl FnOnce() -> bool,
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
    } else if path.metadata().is_ok_and(|file| file.len() > 0) && !may_replace() {
        format!(
            "it would replace a file that may be of another kind; give a new name, or one that \
             ends in .{extension}"
        )
    } else {
        return Ok(());
    };
    Err(Error::bad_input(format_args!("{option} '{}'", path.display()), cause))
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

/// Replaces the file in one step. One that may be written but not replaced, as in another user's
/// folder or when it is mounted into a container, is overwritten.
pub fn write(path: &Path, text: &str) -> Result<(), Error> {
    let written = disk::replace(path, text.as_bytes()).or_else(|error| match error.kind() {
        PermissionDenied | ReadOnlyFilesystem | ResourceBusy => std::fs::write(path, text),
        _ => Err(error),
    });
    written.map_err(|why| Error::Failed(format!("cannot write {}: {why}", path.display())))
}

/// A file for the picture of a game tree.
#[derive(Debug)]
pub struct TreeFile {
    path: PathBuf,
    draw: fn(&Tree) -> String,
}

impl TreeFile {
    /// Checks `path`, whose extension chooses the format.
    pub fn new(option: &str, path: PathBuf) -> Result<Self, Error> {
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
        write(&self.path, &(self.draw)(tree))
    }
}
