//! Checks stored verdicts forwards, with the game's own moves and none of the solver's rounds.

use super::{BuildOptions, Database};
use crate::limits::Crew;
use crate::model::{Error, Fault};
use crate::tablebase::index::{Census, Indexed, Slot, Verdict, groups};

/// Slots that a thread takes at a time.
const BATCH: u64 = 1 << 14;

fn in_words(verdict: Verdict) -> String {
    verdict.plies().map_or("a draw".into(), |plies| format!("a {} in {plies}", verdict.outcome()))
}

impl<G: Indexed> Database<G> {
    /// Checks the checksums in the files of these subspaces and of all that they lead to, as far as
    /// they are stored.
    pub(super) fn check_files(&self, wanted: &[usize], crew: Crew<'_>) -> Result<(), Error> {
        let in_reach = groups::in_reach(self.game.subspaces(), wanted);
        let check = |(): &mut (), subspace| {
            self.open_file(subspace)?.map_or(Ok(()), |file| file.check_blocks(crew.watch))
        };
        crew.share((0..in_reach.len()).filter(|&at| in_reach[at]), || (), check).map(drop)
    }

    /// Checks that each verdict of these subspaces is the best that its moves offer, and that the
    /// census is theirs. `tell` hears of each subspace that has passed.
    ///
    /// If all subspaces in reach pass, every verdict is proved: distances fall by one with each
    /// move, so none can rest on itself.
    pub fn verify(
        &self,
        subspaces: &[usize],
        options: &BuildOptions,
        mut tell: impl FnMut(usize),
    ) -> Result<(), Error> {
        let needed = |subspace| {
            let mut needed = groups::exits(self.game.subspaces(), &[subspace]);
            needed.push(subspace);
            needed
        };
        if subspaces.iter().any(|&subspace| self.slots(&needed(subspace)) > options.memory as u64) {
            return Err(Error::Memory);
        }
        options.run(|crew| {
            for &subspace in subspaces {
                let wrong = |cause| Fault::Wrong(cause).in_file(&self.path(subspace));
                let size = self.slots(&[subspace]);
                let counted = self.with_tables(&needed(subspace), (options.memory, crew), |tables, _| {
                    crew.share((0..size).step_by(BATCH as usize), Census::default, |census, start| {
                        crew.watch.count(BATCH.min(size - start));
                        for index in start..size.min(start + BATCH) {
                            let slot = Slot { subspace, index };
                            let (state, stored) = (self.game.unrank(slot), tables.verdict(slot)?);
                            let truth = Verdict::of_moves(&self.game, &state, |to| tables.verdict(to))?;
                            if stored != truth {
                                let (stored, truth) = (in_words(stored), in_words(truth));
                                return Err(wrong(format!("position {index} is stored as {stored}, but its moves give {truth}")));
                            }
                            census.record(stored, u64::from(self.game.rank(&state) == Some(slot)));
                        }
                        Ok(())
                    })
                })?;
                let mut census = Census::default();
                counted.into_iter().for_each(|part| census.merge(part));
                if self.census(subspace)? != Some(census) {
                    return Err(wrong("the counts in its header are not those of its positions".into()));
                }
                tell(subspace);
            }
            Ok(())
        })
    }
}
