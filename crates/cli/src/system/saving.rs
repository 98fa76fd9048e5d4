//! The files that a verb writes beside its answer.

use std::io::ErrorKind::{PermissionDenied, ReadOnlyFilesystem, ResourceBusy};
use std::path::Path;

use anyhow::Context;
use bestmove_solver_core::disk;

use super::status::bad_input;

/// Refuses a path that cannot be written, before the work is done. A file that exists must have
/// the `extension`, since `--plot games.ggf` is an easy slip.
pub(crate) fn check_path(flag: &str, path: &Path, extension: &str) -> anyhow::Result<()> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let has_extension = path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension));
    let cause = if path.is_dir() {
        "this is a folder".to_owned()
    } else if folder.is_some_and(|folder| !folder.is_dir()) {
        "there is no such folder".to_owned()
    } else if !has_extension && path.metadata().is_ok_and(|file| file.len() > 0) {
        format!("it would replace this file; give a name that ends in .{extension}")
    } else {
        return Ok(());
    };
    Err(bad_input(format_args!("{flag} '{}'", path.display()), cause))
}

/// Replaces the file in one step. One that may be written but not replaced, as in another user's
/// folder or when it is mounted into a container, is overwritten.
pub(crate) fn write(path: &Path, text: &str) -> anyhow::Result<()> {
    let written = disk::replace(path, text.as_bytes()).or_else(|error| match error.kind() {
        PermissionDenied | ReadOnlyFilesystem | ResourceBusy => std::fs::write(path, text),
        _ => Err(error),
    });
    written.with_context(|| format!("cannot write {}", path.display()))
}
