//! One file for each subspace. `docs/database.md` has the format.

mod format;
mod reader;
mod writer;

pub(super) use reader::{Reader, Room};
pub(super) use writer::FolderLock;
