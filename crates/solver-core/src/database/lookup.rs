//! What a [`Solver`] asks of a database.

use std::sync::Arc;

use super::{Database, Plan, Shelf};
use crate::control::Watch;
use crate::indexed::parallel::Crew;
use crate::stored::Store;
use crate::tabled::Value;
use crate::{Error, Evaluator, Hints, Indexed, Score, Slot, Solver, Verdict};

/// So many slots take a few seconds.
const MOST_SLOTS_ON_THE_SPOT: u64 = 50_000_000;

impl<G: Indexed + Send + 'static, H: Hints<G>, E: Evaluator<G>> Solver<G, H, E> {
    /// Reads numbered positions from `database`, and searches from the others down to those.
    ///
    /// Where it lacks too much to solve on the spot, there is no proof, but
    /// [`Error::Unsolved`], or a guess if the query has a limit.
    pub fn database(self, database: impl Into<Arc<Database<G>>>) -> Self {
        self.with_store(database.into())
    }
}

impl<G: Indexed> Database<G> {
    /// The subspaces that a proof of `state` reads, along with those that they lead to.
    pub fn needed_for(&self, state: &G::State) -> Vec<usize> {
        self.game
            .rank(state)
            .map_or_else(|| self.game.subspaces_after(state), |slot| vec![slot.subspace])
    }

    /// Whether a solver can prove `state` without a [`build`](Self::build).
    pub fn can_prove(&self, state: &G::State) -> Result<bool, Error> {
        Ok(self.game.is_over(state) || self.missing_for(state)?.slots <= MOST_SLOTS_ON_THE_SPOT)
    }

    fn missing_for(&self, state: &G::State) -> Result<Plan, Error> {
        self.plan_without(&self.needed_for(state), |subspace| Ok(self.shelf(subspace)?.is_some()))
    }
}

impl<G: Indexed + Send> Store<G> for Database<G> {
    fn prepare(
        &self,
        state: &G::State,
        threads: usize,
        memory: usize,
        watch: &Watch,
    ) -> Result<(), Error> {
        self.room.set_limit(memory / 2);
        let plan = self.missing_for(state)?;
        if plan.slots > MOST_SLOTS_ON_THE_SPOT {
            return Err(Error::Unsolved);
        }
        self.solve_in_memory(&plan, memory, Crew { threads, watch })
    }

    fn value(&self, state: &G::State) -> Result<Option<Value>, Error> {
        let value = |it: Verdict| Value { score: it.score(), plies: it.plies().unwrap_or(0) };
        Ok(self.verdict(state)?.map(value))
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
