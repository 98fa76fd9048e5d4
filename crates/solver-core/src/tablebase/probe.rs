use crate::limits::Watch;
use crate::model::{Error, Game, Score, Value};

/// A tablebase as the engines see it, whatever its type. It holds the values of a game's late
/// positions, and of the others it says `None`.
pub(crate) trait Probe<G: Game>: Send + Sync {
    /// Makes sure that it holds all that can follow from `state`, or fails with
    /// [`Error::Unsolved`]. What it holds already counts against `memory`.
    fn prepare(
        &self,
        state: &G::State,
        threads: usize,
        memory: usize,
        watch: &Watch,
    ) -> Result<(), Error>;

    /// Its part of `memory` from now on: half, or what it has solved on the spot if that is more.
    fn claim(&self, memory: usize) -> usize;

    fn value(&self, state: &G::State) -> Result<Option<Value>, Error>;

    /// The score alone, which is quick enough for a search.
    fn score(&self, state: &G::State) -> Result<Option<Score>, Error>;
}
