use std::sync::Arc;

use super::{Solver, Strategy};
use crate::model::{Evaluator, Game, Hints};
use crate::tablebase::{Database, Indexed};

impl<G: Game, H: Hints<G>, E> Solver<G, H, E> {
    /// Its threads and its memory.
    pub(crate) fn means(&self) -> (usize, usize) {
        (self.settings.resources.threads, self.settings.resources.memory)
    }
}

impl<G: Indexed + Send + 'static, H: Hints<G>, E: Evaluator<G>> Solver<G, H, E> {
    /// Reads numbered positions from `database`, and searches from the others down to those.
    /// Play must not be able to loop among the others.
    ///
    /// Where it lacks too much to solve on the spot, there is no proof, but
    /// [`Error::Unsolved`](crate::Error::Unsolved), or a guess if the query has a limit.
    pub fn database(self, database: impl Into<Arc<Database<G>>>) -> Self {
        Self { tablebase: Some(database.into()), ..self.strategy(Strategy::AlphaBeta) }
    }
}
