//! The solved subspaces of an [`Indexed`] game, in files or in memory.

mod build;
mod lookup;
pub(super) mod ranked;
mod verify;

use std::borrow::Cow;
use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

pub use build::{BuildOptions, Plan, Step};

use crate::limits::{Budget, Crew};
use crate::model::{Error, Fault};
use crate::tablebase::files::{Reader, Room};
use crate::tablebase::index::{
    Census, Indexed, Slot, Solved, Subspace, Tabulation, Verdict, Verdicts,
};

const EXTENSION: &str = "bmdb";

/// The verdict of every numbered position of a game, by retrograde analysis over arrays.
///
/// Give it to [`Solver::database`](crate::Solver::database). Small subspaces are then solved when
/// they are needed, and kept in memory. Large ones are read from the files that
/// [`build`](Self::build) writes. A file that is damaged, newer or made for other rules is an
/// error, and never gives a value.
#[doc(alias("tablebase", "endgame database"))]
pub struct Database<G> {
    game: G,
    folder: Option<PathBuf>,
    fingerprint: Vec<u8>,
    /// For each subspace, once it is known to be solved.
    shelves: Vec<OnceLock<Shelf>>,
    /// What the shelves in memory take.
    shelved_bytes: AtomicUsize,
    room: Room,
}

enum Shelf {
    Memory(Tabulation),
    File(Box<Reader>),
}

impl Shelf {
    fn census(&self) -> Census {
        match self {
            Self::Memory(tabulation) => tabulation.census,
            Self::File(reader) => reader.header.census,
        }
    }
}

fn file_in(folder: &Path, subspace: &Subspace) -> PathBuf {
    folder.join(format!("{}.{EXTENSION}", subspace.name))
}

impl<G: Indexed> Database<G> {
    /// A database without files.
    pub fn in_memory(game: G) -> Self {
        let shelves = game.subspaces().iter().map(|_| OnceLock::new()).collect();
        let (folder, shelved_bytes, room) = Default::default();
        Self { fingerprint: game.fingerprint(), game, folder, shelves, shelved_bytes, room }
    }

    /// The database in `folder`, which need not exist yet. Files are opened when they are needed.
    pub fn in_folder(game: G, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..Self::in_memory(game) }
    }

    /// The game that it holds.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Where its files are.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// What a subspace holds; `None` if it is not solved.
    pub fn census(&self, subspace: usize) -> Result<Option<Census>, Error> {
        Ok(self.shelf(subspace)?.map(Shelf::census))
    }

    /// The verdict of a position; `None` if it has no rank, or its subspace is not solved.
    pub fn verdict(&self, state: &G::State) -> Result<Option<Verdict>, Error> {
        let Some(subspace) = self.game.subspace_of(state) else { return Ok(None) };
        let Some(shelf) = self.shelf(subspace)? else { return Ok(None) };
        let verdict = self.game.rank(state).map(|Slot { index, .. }| match shelf {
            Shelf::Memory(tabulation) => Ok(tabulation.table.cells().get(index as usize)),
            Shelf::File(reader) => reader.verdict(index as usize),
        });
        verdict.transpose()
    }

    /// The memory that it keeps from one job to the next.
    fn held_bytes(&self) -> usize {
        self.shelved_bytes.load(Relaxed) + self.room.used()
    }

    /// The subspace's file, or its bare name if there are no files.
    fn path(&self, subspace: usize) -> PathBuf {
        let subspace = &self.game.subspaces()[subspace];
        self.folder().map_or_else(|| (&subspace.name).into(), |folder| file_in(folder, subspace))
    }

    #[inline]
    fn shelf(&self, subspace: usize) -> Result<Option<&Shelf>, Error> {
        let shelf = &self.shelves[subspace];
        if shelf.get().is_none()
            && let Some(reader) = self.open_file(subspace)?
        {
            shelf.get_or_init(|| Shelf::File(Box::new(reader)));
        }
        Ok(shelf.get())
    }

    fn open_file(&self, subspace: usize) -> Result<Option<Reader>, Error> {
        if self.folder.is_none() {
            return Ok(None);
        }
        Reader::open(&self.path(subspace), &self.game.subspaces()[subspace], &self.fingerprint)
    }

    /// Lends `job` these subspaces, each whole in memory, and what is then left of `memory`.
    fn with_tables<T>(
        &self,
        subspaces: &[usize],
        (memory, crew): (usize, Crew<'_>),
        job: impl FnOnce(&Solved<'_>, Budget) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let mut budget = Budget::new(memory);
        budget.take(self.held_bytes())?;
        let mut tables: Vec<Option<Cow<'_, Verdicts>>> = vec![None; self.shelves.len()];
        for &subspace in subspaces {
            tables[subspace] = Some(match self.shelf(subspace)? {
                Some(Shelf::Memory(tabulation)) => Cow::Borrowed(&tabulation.table),
                Some(Shelf::File(reader)) => Cow::Owned(reader.whole(&mut budget, crew)?),
                None => return Err(Fault::Absent.in_file(&self.path(subspace))),
            });
        }
        let cells = tables.iter().map(|table| table.as_deref().map(Verdicts::cells));
        job(&Solved(cells.collect()), budget)
    }

    fn slots(&self, subspaces: &[usize]) -> u64 {
        subspaces.iter().fold(0, |sum, &at| sum.saturating_add(self.game.subspaces()[at].size))
    }
}

impl<G> fmt::Debug for Database<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Database").field("folder", &self.folder).finish_non_exhaustive()
    }
}
