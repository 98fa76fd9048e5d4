//! A database as the store of a whole solved game, whatever its type.

use std::path::Path;
use std::sync::OnceLock;

use super::{Database, Plan, Shelf, Step};
use crate::limits::{Budget, Crew};
use crate::model::{Error, Fault, Value};
use crate::tablebase::Probe;
use crate::tablebase::files::FolderLock;
use crate::tablebase::index::{Indexed, Tabulation, Verdicts, groups};

/// The subspaces that can follow a root, whose type is `S`.
pub(crate) trait Ranked<S>: Send + Sync {
    fn set_folder(&mut self, folder: &Path);

    /// What it takes to solve them all; `None` if `root` has no rank.
    fn plan(&self, root: &S) -> Option<Plan>;

    fn build(
        &self,
        root: &S,
        means: (usize, Crew<'_>),
        tell: &mut dyn FnMut(Step),
    ) -> Result<(), Error>;

    /// Fails unless each has its file. Gives the number of their positions.
    fn require(&self, root: &S) -> Result<u64, Error>;

    /// Reads them whole, so that positions can be looked up in any order. Gives their bytes.
    fn load(&self, root: &S, means: (usize, Crew<'_>)) -> Result<usize, Error>;

    fn value(&self, state: &S) -> Result<Option<Value>, Error>;

    fn save(&self, root: &S, to: (&FolderLock, &Path), crew: Crew<'_>) -> Result<(), Error>;
}

pub(crate) struct Subspaces<G> {
    database: Database<G>,
    loaded: Vec<OnceLock<Verdicts>>,
}

impl<G: Indexed> Subspaces<G> {
    pub(crate) fn new(game: G) -> Self {
        let loaded = game.subspaces().iter().map(|_| OnceLock::new()).collect();
        Self { database: Database::in_memory(game), loaded }
    }

    fn shelves(&self, root: &G::State) -> impl Iterator<Item = Result<(usize, &Shelf), Error>> {
        let database = &self.database;
        let in_reach = groups::in_reach(database.game.subspaces(), &database.needed_for(root));
        (0..in_reach.len()).filter(move |&at| in_reach[at]).map(move |at| {
            Ok((at, database.shelf(at)?.ok_or_else(|| Fault::Absent.in_file(&database.path(at)))?))
        })
    }
}

impl<G: Indexed + Send> Ranked<G::State> for Subspaces<G> {
    fn set_folder(&mut self, folder: &Path) {
        self.database.folder = Some(folder.into());
    }

    fn plan(&self, root: &G::State) -> Option<Plan> {
        self.database.plan_without(&[self.database.game.subspace_of(root)?], |_| Ok(false)).ok()
    }

    fn build(
        &self,
        root: &G::State,
        means: (usize, Crew<'_>),
        tell: &mut dyn FnMut(Step),
    ) -> Result<(), Error> {
        self.database.build_with(&self.database.needed_for(root), means, tell)
    }

    fn require(&self, root: &G::State) -> Result<u64, Error> {
        self.shelves(root).map(|shelf| Ok(shelf?.1.census().tally.total())).sum()
    }

    fn load(&self, root: &G::State, (memory, crew): (usize, Crew<'_>)) -> Result<usize, Error> {
        let mut budget = Budget::new(memory);
        budget.take(self.database.held_bytes())?;
        for shelf in self.shelves(root) {
            let (at, Shelf::File(reader)) = shelf? else { continue };
            match self.loaded[at].get() {
                Some(table) => budget.take(table.bytes())?,
                None => _ = self.loaded[at].set(reader.whole(&mut budget, crew)?),
            }
        }
        Ok(memory - budget.left())
    }

    fn value(&self, state: &G::State) -> Result<Option<Value>, Error> {
        let Some(slot) = self.database.game.rank(state) else { return Ok(None) };
        match self.loaded[slot.subspace].get() {
            Some(table) => Ok(Some(table.cells().get(slot.index as usize).value())),
            None => self.database.value(state),
        }
    }

    fn save(
        &self,
        root: &G::State,
        (lock, folder): (&FolderLock, &Path),
        crew: Crew<'_>,
    ) -> Result<(), Error> {
        let Database { game, fingerprint, .. } = &self.database;
        for shelf in self.shelves(root) {
            let (at, shelf) = shelf?;
            let subspace = &game.subspaces()[at];
            let path = super::file_in(folder, subspace);
            if super::Reader::open(&path, subspace, fingerprint)?.is_some() {
                continue;
            }
            let tabulation = match shelf {
                Shelf::Memory(tabulation) => tabulation,
                Shelf::File(reader) => &Tabulation {
                    table: reader.whole(&mut Budget::new(usize::MAX), crew)?,
                    census: shelf.census(),
                },
            };
            lock.write(&path, (subspace, fingerprint), tabulation, crew)?;
        }
        Ok(())
    }
}
