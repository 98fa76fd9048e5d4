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
    let cause = if path == "-" {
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
    } else if !has_extension && path.metadata().is_ok_and(|file| file.len() > 0) {
        format!(
            "it would replace a file that may be of another kind; give a new name, or one that \
             ends in .{extension}"
        )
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
