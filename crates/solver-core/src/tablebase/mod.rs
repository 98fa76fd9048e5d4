//! Endgame tablebases: every late position of a game, solved backwards and stored.
//!
//! With the cargo feature `database`, a game numbers its positions through `Indexed`, and a
//! `Database` solves them, writes them to files and reads them back.

#[cfg(feature = "database")]
mod audit;
#[cfg(feature = "database")]
mod counts;
#[cfg(feature = "database")]
mod database;
#[cfg(feature = "database")]
mod files;
#[cfg(feature = "database")]
mod index;
mod probe;
#[cfg(feature = "database")]
mod sweep;

#[cfg(feature = "database")]
pub(crate) use audit::first_wrong_row;
#[cfg(feature = "database")]
pub use counts::Counts;
#[cfg(feature = "database")]
pub(crate) use database::ranked::{Ranked, Subspaces};
#[cfg(feature = "database")]
pub use database::{BuildOptions, Database, Plan, Step};
#[cfg(feature = "database")]
pub(crate) use files::{Catalogue, Cataloguer, FolderLock, Origin};
#[cfg(feature = "database")]
pub(crate) use index::groups::in_reach;
#[cfg(feature = "database")]
pub use index::{Address, Cells, Census, Indexed, Row, Rows, Slot, Solved, Subspace, Verdict};
pub(crate) use probe::Probe;

#[cfg(feature = "database")]
pub use crate::model::FileError;
