//! What a solver asks of a database.

use std::sync::atomic::Ordering::Relaxed;

use super::{Database, Plan, Shelf};
use crate::limits::{Crew, Watch};
use crate::model::{Error, Score, Value};
use crate::tablebase::Probe;
use crate::tablebase::index::{Indexed, Slot, Verdict};

/// So many slots take a few seconds.
const MOST_SLOTS_ON_THE_SPOT: u64 = 50_000_000;

impl<G: Indexed> Database<G> {
    /// The subspaces that a proof of `state` reads, along with those that they lead to.
    pub fn needed_for(&self, state: &G::State) -> Vec<usize> {
        self.game
            .subspace_of(state)
            .map_or_else(|| self.game.subspaces_after(state), |subspace| vec![subspace])
    }

    /// Whether a solver can prove `state` without a [`build`](Self::build).
    pub fn can_prove(&self, state: &G::State) -> Result<bool, Error> {
        Ok(self.game.is_over(state) || self.plan_on_the_spot(state)?.is_some())
    }

    /// What a proof of `state` lacks; `None` if that is too much to solve on the spot.
    fn plan_on_the_spot(&self, state: &G::State) -> Result<Option<Plan>, Error> {
        let is_solved = |subspace| Ok(self.shelf(subspace)?.is_some());
        let plan = self.plan_without(&self.needed_for(state), is_solved)?;
        Ok((plan.slots <= MOST_SLOTS_ON_THE_SPOT).then_some(plan))
    }
}

impl<G: Indexed + Send> Probe<G> for Database<G> {
    fn prepare(
        &self,
        state: &G::State,
        threads: usize,
        memory: usize,
        watch: &Watch,
    ) -> Result<(), Error> {
        let plan = self.plan_on_the_spot(state)?.ok_or(Error::Unsolved)?;
        self.solve_in_memory(&plan, memory, Crew { threads, watch })
    }

    fn claim(&self, memory: usize) -> usize {
        let shelved = self.shelved_bytes.load(Relaxed);
        self.room.set_limit((memory / 2).saturating_sub(shelved));
        self.held_bytes().max(memory / 2)
    }

    fn value(&self, state: &G::State) -> Result<Option<Value>, Error> {
        Ok(self.verdict(state)?.map(Verdict::value))
    }

    fn score(&self, state: &G::State) -> Result<Option<Score>, Error> {
        let Some(Slot { subspace, index }) = self.game.rank(state) else { return Ok(None) };
        match self.shelf(subspace)? {
            Some(Shelf::Memory(tabulation)) => {
                Ok(Some(tabulation.table.cells().get(index as usize).score()))
            }
            Some(Shelf::File(reader)) => reader.score(index as usize, &self.room).map(Some),
            None => {
                Err(Error::Hint("play reaches a subspace that `subspaces_after` leaves out".into()))
            }
        }
    }
}
