//! Running out of memory.

use std::fmt;

use super::Solver;
use super::plan::Task;
use crate::limits::Watch;
use crate::model::{Error, Evaluator, Game, Hints};

/// What the answer and the engine keep for each move of the root, beside its position.
const MOVE_BYTES: usize = 128;

/// The figures behind an [`Error::Memory`]. It displays as a sentence, with advice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortage {
    /// The bytes that the solver was allowed.
    pub budget: usize,
    /// The positions that it had visited when they ran out.
    pub nodes: u64,
}

impl fmt::Display for Shortage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { budget, nodes } = *self;
        let (count, unit) =
            if budget >= 1 << 20 { (budget >> 20, "MiB") } else { (budget, "bytes") };
        write!(f, "{count} {unit} of memory were not enough, after {nodes} positions; ")?;
        f.write_str(
            "allow more, start later in the game, or ask for less with `Query::outcome_only`",
        )
    }
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Solver<G, H, E> {
    /// How far the latest query came, if it ran out of memory.
    pub fn shortage(&self) -> Option<Shortage> {
        self.settings.shortage
    }

    pub(super) fn note_shortage(&mut self, is_short: bool, watch: &Watch) {
        let budget = self.settings.resources.memory;
        self.settings.shortage = is_short.then(|| Shortage { budget, nodes: watch.nodes() });
    }

    /// Fails if the query asks for the values of more moves than fit in the memory or the time.
    pub(super) fn make_room_for_moves(
        &self,
        &Task { state, query, watch, .. }: &Task<'_, G>,
    ) -> Result<(), Error> {
        let bytes = MOVE_BYTES + size_of::<G::State>() + self.game.heap_bytes(state);
        let room = self.settings.resources.path_memory() / bytes;
        let mut meter = watch.meter();
        for (count, _) in self.game.moves(state).take_while(|_| query.all_moves).enumerate() {
            meter.step()?;
            if count == room {
                return Err(Error::Memory);
            }
        }
        Ok(())
    }
}
