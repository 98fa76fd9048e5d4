//! Solving the subspaces that are missing.

use std::sync::atomic::Ordering::Relaxed;

use super::{Database, Shelf};
use crate::limits::{Control, Crew, Watch, cores, useful_threads};
use crate::model::Error;
use crate::tablebase::files::FolderLock;
use crate::tablebase::index::{Indexed, Tabulation, groups};
use crate::tablebase::sweep;
use crate::tablebase::sweep::plain;

/// What a slot takes of a file, on average in nine men's morris.
const STORED_BITS: u64 = 3;

/// What a [`Database`] may use to build or verify.
#[derive(Clone, Debug)]
pub struct BuildOptions {
    threads: usize,
    pub(super) memory: usize,
    control: Control,
}

impl Default for BuildOptions {
    fn default() -> Self {
        Self { threads: cores(), memory: usize::MAX, control: Control::new() }
    }
}

impl BuildOptions {
    /// All cores, and no limit on memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// Uses so many threads, but at most two for each core, or 8 if that is more.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: useful_threads(threads), ..self }
    }

    /// Keeps within so many bytes, or fails with [`Error::Memory`]. A build into a folder does not
    /// start with less than its [`Plan::memory`].
    pub fn memory(self, bytes: usize) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Lets `control` cancel the job, and watch its nodes rise to the number of slots.
    pub fn control(self, control: &Control) -> Self {
        Self { control: control.clone(), ..self }
    }

    pub(super) fn run<T>(&self, work: impl FnOnce(Crew<'_>) -> T) -> T {
        work(Crew { threads: self.threads, watch: &Watch::start(&self.control, None) })
    }
}

/// What is left to solve, and estimates of its cost.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// The subspaces, in groups that are solved together, in order.
    pub groups: Vec<Vec<usize>>,
    /// Their slots.
    pub slots: u64,
    /// The bytes of memory for the largest group, with the subspaces that it leads to.
    pub memory: u64,
    /// The bytes of their files.
    pub disk: u64,
}

/// News from a build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Step {
    /// Another build has the folder. This one goes on when that ends.
    Waiting,
    /// This subspace is solved and stored.
    Stored(usize),
    /// A whole game goes on from where an earlier build stopped.
    Resumed,
    /// The folder holds the whole game already, and its checksums are right.
    Found,
}

impl<G: Indexed> Database<G> {
    /// What it takes to [`build`](Self::build) these subspaces, and all that they lead to.
    pub fn plan(&self, wanted: &[usize]) -> Result<Plan, Error> {
        // What was solved on the spot has no file yet.
        self.plan_without(wanted, |subspace| match self.folder {
            Some(_) => Ok(self.open_file(subspace)?.is_some()),
            None => Ok(self.shelf(subspace)?.is_some()),
        })
    }

    pub(super) fn plan_without(
        &self,
        wanted: &[usize],
        is_done: impl Fn(usize) -> Result<bool, Error>,
    ) -> Result<Plan, Error> {
        let subspaces = self.game.subspaces();
        let mut missing = Vec::new();
        for (subspace, is_needed) in groups::in_reach(subspaces, wanted).into_iter().enumerate() {
            if is_needed && !is_done(subspace)? {
                missing.push(subspace);
            }
        }
        let groups = groups::ordered(subspaces, &missing);
        let memory = |group: &Vec<usize>| {
            let exits = self.slots(&groups::exits(subspaces, group));
            sweep::most_bytes(self.slots(group)).saturating_add(exits)
        };
        Ok(Plan {
            slots: self.slots(&groups.concat()),
            memory: groups.iter().map(memory).max().unwrap_or(0),
            disk: self.slots(&missing).div_ceil(8) * STORED_BITS,
            groups,
        })
    }

    /// Solves what [`plan`](Self::plan) finds missing, and stores it in the folder if there is one.
    ///
    /// Whatever stops it, the finished subspaces are whole, and the next call goes on from them.
    /// It first checks the checksums of the files that it keeps, and a damaged one is an error.
    pub fn build(
        &self,
        wanted: &[usize],
        options: &BuildOptions,
        mut tell: impl FnMut(Step),
    ) -> Result<(), Error> {
        options.run(|crew| self.build_with(wanted, (options.memory, crew), &mut tell))
    }

    pub(super) fn build_with(
        &self,
        wanted: &[usize],
        (memory, crew): (usize, Crew<'_>),
        tell: &mut dyn FnMut(Step),
    ) -> Result<(), Error> {
        let Some(folder) = self.folder() else {
            return self.solve_in_memory(&self.plan(wanted)?, memory, crew);
        };
        self.check_files(wanted, crew)?;
        // A complete database may be in a folder that cannot be written.
        if self.plan(wanted)?.groups.is_empty() {
            return Ok(());
        }
        let lock = FolderLock::take(folder, crew.watch, || tell(Step::Waiting))?;
        let plan = self.plan(wanted)?;
        if plan.memory > memory as u64 {
            return Err(Error::Memory);
        }
        for group in &plan.groups {
            for (&subspace, tabulation) in group.iter().zip(self.solve(group, memory, crew)?) {
                if self.open_file(subspace)?.is_none() {
                    let identity = (&self.game.subspaces()[subspace], &self.fingerprint[..]);
                    lock.write(&self.path(subspace), identity, &tabulation, crew)?;
                    tell(Step::Stored(subspace));
                }
            }
        }
        Ok(())
    }

    pub(super) fn solve_in_memory(
        &self,
        plan: &Plan,
        memory: usize,
        crew: Crew<'_>,
    ) -> Result<(), Error> {
        // It takes seconds, so it is tried unless it cannot fit.
        let mut held = self.held_bytes() as u64;
        for slots in plan.groups.iter().map(|group| self.slots(group)) {
            if held.saturating_add(sweep::least_bytes(slots)) > memory as u64 {
                return Err(Error::Memory);
            }
            held += slots;
        }
        for group in &plan.groups {
            for (&subspace, tabulation) in group.iter().zip(self.solve(group, memory, crew)?) {
                self.shelves[subspace].get_or_init(|| {
                    self.shelved_bytes.fetch_add(tabulation.table.bytes(), Relaxed);
                    Shelf::Memory(tabulation)
                });
            }
        }
        Ok(())
    }

    fn solve(
        &self,
        group: &[usize],
        memory: usize,
        crew: Crew<'_>,
    ) -> Result<Vec<Tabulation>, Error> {
        let subspaces = self.game.subspaces();
        crew.watch.check()?;
        self.with_tables(&groups::exits(subspaces, group), (memory, crew), |solved, budget| {
            match self.game.rows(group) {
                Some(rows) => sweep::solve(&*rows, subspaces, group, solved, (budget, crew)),
                None => plain::solve(&self.game, group, solved, (budget, crew)),
            }
        })
    }
}
