//! The brief check that a solver makes of its hints.

use super::Solver;
use crate::conformance::check_briefly;
use crate::limits::{Allowance, Watch};
use crate::model::{Error, Evaluator, Game, Hints, Shortfall};

/// The moves that the first check tries, in a few milliseconds, and the most that any one does.
const FIRST_EFFORT: usize = 2048;
const MOST_EFFORT: usize = 200_000;
/// So many nodes on each thread earn one more move, which keeps the checks under 2% of the time.
const NODES_FOR_A_MOVE: u64 = 4096;
/// The same in a slow game, where the search and the check both wait for the game.
const SLOW_NODES_FOR_A_MOVE: u64 = 256;
/// About the memory that a move takes, beside its position.
const MOVE_BYTES: usize = 1 << 10;
/// A check before a timed search leaves it nearly all the time.
pub(super) const BEFORE_SEARCH: Allowance = Allowance::Share(0.1);

type Check<G, H> = fn((&G, &H), &<G as Game>::State, (u64, usize), &Watch) -> Result<usize, Error>;

pub(super) struct Audit<G: Game, H> {
    /// A pointer, so that the checker is not compiled for hints that are trusted.
    check: Check<G, H>,
    /// The moves that checks may still try.
    credit: usize,
    /// The nodes that have not yet earned a move.
    nodes: u64,
    seed: u64,
}

impl<G: Game, H: Hints<G>> Audit<G, H> {
    pub(super) fn new() -> Self {
        Self { check: check_briefly, credit: FIRST_EFFORT, nodes: 0, seed: 0 }
    }
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Solver<G, H, E> {
    /// Checks the hints from `state` on, if a check is due. One that a limit cuts short stays due.
    pub(super) fn audit(
        &mut self,
        state: &G::State,
        (watch, allowance): (&Watch, Allowance),
    ) -> Result<(), Error> {
        let Some(audit) = self.audit.as_mut().filter(|it| it.credit > FIRST_EFFORT / 2) else {
            return Ok(());
        };
        let most = (self.settings.resources.memory / MOVE_BYTES).clamp(FIRST_EFFORT, MOST_EFFORT);
        let bytes = size_of::<G::State>() + self.game.heap_bytes(state);
        let (effort, weight) = (audit.credit.min(most), 1 + bytes / MOVE_BYTES);
        let check = || {
            (audit.check)((&self.game, &self.hints), state, (audit.seed, effort / weight), watch)
        };
        match watch.turn(allowance, check) {
            Ok(Some(work)) => {
                audit.credit -= (work * weight).max(FIRST_EFFORT / 8).min(effort);
                audit.seed += 1;
                Ok(())
            }
            Ok(None) => Ok(()),
            Err(error) => Shortfall::of(error).map(drop),
        }
    }

    /// Lets a search pay for a further check, and makes that before its answer is given.
    pub(crate) fn audit_after(&mut self, state: &G::State, watch: &Watch) -> Result<(), Error> {
        if let Some(audit) = &mut self.audit {
            let price = if watch.is_game_slow() { SLOW_NODES_FOR_A_MOVE } else { NODES_FOR_A_MOVE };
            audit.nodes += watch.nodes() / self.settings.resources.threads as u64;
            audit.credit =
                audit.credit.saturating_add((audit.nodes / price) as usize).min(MOST_EFFORT);
            audit.nodes %= price;
        }
        self.audit(state, (watch, Allowance::UNLIMITED))
    }
}
