//! Solving a whole game, and storing it.

use std::path::Path;

use super::journal::{self, JournalFile};
use super::{FILE, SolvedGame, WholeGame};
use crate::engines::retrograde::journal::Journal;
use crate::engines::retrograde::unsteady_key;
use crate::limits::{Crew, Measure, Query, outnumbers};
use crate::model::{Error, Fault, Game};
use crate::tablebase::{Catalogue, Cataloguer, FolderLock, Origin, Step};

const JOURNAL: &str = "game.journal";
/// Ranks are used if they are few, or if play reaches one position for so many of them.
const FEW_RANKS: u64 = 1 << 16;
const SPARSEST_RANKS: u64 = 16;
/// Up to so many stored positions are counted at once, in so much memory: it takes a few seconds.
const COUNTED_POSITIONS: u64 = 2_000_000;
const COUNTING_BYTES: usize = 256 << 20;

impl<G: Game> WholeGame<G> {
    /// Solves every position that can follow the root, in memory. Of the query, only the time and
    /// the control apply.
    pub fn solve(mut self, query: &Query) -> Result<SolvedGame<G>, Error> {
        let watch = query.start_watch(self.game(), &self.root);
        let crew = Crew { threads: self.threads, watch: &watch };
        self.prepare(crew)?;
        let catalogue = self.solve_ranked(crew, &mut drop)?;
        self.finish(catalogue, crew, None)
    }

    /// The same, and stores them in `folder`. If that holds this game already, its checksums are
    /// checked, and nothing is solved.
    ///
    /// Whatever stops it, the next call goes on from what was done.
    pub fn build(
        mut self,
        folder: impl AsRef<Path>,
        query: &Query,
        tell: &mut dyn FnMut(Step),
    ) -> Result<SolvedGame<G>, Error> {
        let (folder, watch) = (folder.as_ref(), query.start_watch(self.game(), &self.root));
        let (crew, wanted) = (Crew { threads: self.threads, watch: &watch }, self.root.clone());
        if let Some(catalogue) = self.stored_in(folder)? {
            return self.complete(catalogue, (folder, &wanted), crew, tell);
        }
        self.prepare(crew)?;
        let lock = FolderLock::take(folder, &watch, || tell(Step::Waiting))?;
        if let Some(catalogue) = self.stored_in(folder)? {
            drop(lock);
            return self.complete(catalogue, (folder, &wanted), crew, tell);
        }
        // The journal claims the folder, also for a build by ranks, which records nothing in it.
        let path = folder.join(JOURNAL);
        let journal = JournalFile::open(&path, &self.origin, |found| self.accept(found))?;
        let (_lock, ranked, mut journal) = if self.origin.is_ranked {
            // The subspaces take the lock for themselves.
            drop((lock, journal));
            let ranked = self.solve_ranked(crew, tell)?;
            (FolderLock::take(folder, &watch, || tell(Step::Waiting))?, ranked, None)
        } else {
            (lock, None, Some(journal))
        };
        if journal.as_ref().is_some_and(JournalFile::has_entries) {
            tell(Step::Resumed);
        }
        let solved = self.finish(ranked, crew, journal.as_mut().map(|it| it as _));
        let flushed = journal.map_or(Ok(()), |mut journal| journal.flush());
        let solved = solved.and_then(|solved| flushed.map(|()| solved))?;
        solved.catalogue.write(&folder.join(FILE), &solved.whole.origin, solved.counts.as_ref())?;
        journal::remove(&path);
        Ok(solved)
    }

    /// Refuses a journal that was begun under other rules, or from another root.
    fn accept(&self, found: Origin) -> Result<(), Fault> {
        let is_own = found.signature == self.origin.signature && found.rules == self.origin.rules;
        if is_own { Ok(()) } else { Err(self.other_than(found)) }
    }

    /// Checks a game that is stored, and builds any of its subspaces that were deleted.
    fn complete(
        self,
        catalogue: Catalogue,
        (folder, wanted): (&Path, &G::State),
        crew: Crew<'_>,
        tell: &mut dyn FnMut(Step),
    ) -> Result<SolvedGame<G>, Error> {
        let _phase = crew.watch.phase("checking", Measure::Nodes);
        catalogue.check(crew.watch)?;
        self.solve_ranked(crew, tell)?;
        let solved = SolvedGame::new(self, catalogue)?;
        if solved.held(wanted)?.is_none() {
            return Err(Fault::OtherRoot.in_file(&folder.join(FILE)));
        }
        journal::remove(&folder.join(JOURNAL));
        tell(Step::Found);
        Ok(solved)
    }

    /// Chooses between ranks and names, and refuses a game that is plainly too large.
    fn prepare(&mut self, crew: Crew<'_>) -> Result<(), Error> {
        self.sign()?;
        let exceeds = |count| outnumbers(self.game(), &self.root, count, crew.watch);
        let plan = self.ranked.as_ref().and_then(|ranked| ranked.plan(&self.root));
        let is_ranked = match plan {
            Some(plan) if plan.memory <= self.memory as u64 => {
                plan.slots <= FEW_RANKS || exceeds(plan.slots / SPARSEST_RANKS)?
            }
            _ => false,
        };
        if !is_ranked && exceeds(1 << 32)? {
            return Err(Error::OutOfReach);
        }
        self.origin.is_ranked = is_ranked;
        Ok(())
    }

    /// If it goes by ranks, solves the subspaces, and gives the empty catalogue that goes with them.
    fn solve_ranked(
        &self,
        crew: Crew<'_>,
        tell: &mut dyn FnMut(Step),
    ) -> Result<Option<Catalogue>, Error> {
        let Some(ranked) = self.ranked.as_ref().filter(|_| self.origin.is_ranked) else {
            return Ok(None);
        };
        ranked.build(&self.root, (self.memory, crew), tell)?;
        Cataloguer::default().finish(0).map(Some)
    }

    /// Solves it by names unless it is `ranked`, checks a sample, and counts it if it is small.
    fn finish(
        self,
        ranked: Option<Catalogue>,
        crew: Crew<'_>,
        journal: Option<&mut dyn Journal>,
    ) -> Result<SolvedGame<G>, Error> {
        let (mut roots, means) = (vec![self.root.clone()], (self.memory, crew));
        let catalogue = match ranked {
            Some(catalogue) => catalogue,
            None => self.namer.catalogue(&self.spelling, roots.clone(), means, journal)?,
        };
        let mut solved = SolvedGame::new(self, catalogue)?;
        solved
            .whole
            .sample(solved.whole.origin.sampled_moves, &mut |it| solved.check(it).map(drop))?;
        while solved.stored <= COUNTED_POSITIONS {
            let (memory, mut missed) = (COUNTING_BYTES.min(means.0 / 2), Vec::new());
            match solved.count(solved.root(), (memory, crew), &mut missed) {
                Err(Error::Memory) => break,
                Ok(_) if missed.first().is_some_and(|it| roots.contains(it)) => {
                    return Err(unsteady_key());
                }
                // A key may fold two positions and not those that follow them.
                Ok(_) if !missed.is_empty() => roots.append(&mut missed),
                counts => return counts.map(|it| SolvedGame { counts: it.into(), ..solved }),
            }
            let whole = solved.whole;
            drop(solved.catalogue);
            let catalogue = whole.namer.catalogue(&whole.spelling, roots.clone(), means, None)?;
            solved = SolvedGame::new(whole, catalogue)?;
        }
        Ok(solved)
    }
}

impl<G: Game> SolvedGame<G> {
    /// Stores it in `folder`, which may hold no other game.
    pub fn save(&self, folder: impl AsRef<Path>) -> Result<(), Error> {
        let (folder, whole, watch) = (folder.as_ref(), &self.whole, Default::default());
        let (lock, path) = (FolderLock::take(folder, &watch, || ())?, folder.join(FILE));
        if let Some((found, _)) = Catalogue::open(&path, 0)?.filter(|it| it.0 != whole.origin) {
            return Err(whole.other_than(found).in_file(&path));
        }
        let crew = Crew { threads: whole.threads, watch: &watch };
        self.ranked().map_or(Ok(()), |it| it.save(&whole.root, (&lock, folder), crew))?;
        self.catalogue.write(&path, &whole.origin, self.known_counts()?.as_ref())
    }
}
