//! One file for each subspace, and one for a whole game. `docs/database.md` has the format.

mod blocks;
mod catalogue;
mod format;
mod numbers;
mod origin;
mod page;
mod reader;
mod writer;

pub(crate) use catalogue::{Catalogue, Cataloguer};
pub(crate) use origin::Origin;
pub(super) use reader::{Reader, Room};
pub(crate) use writer::FolderLock;
