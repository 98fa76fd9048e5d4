//! Long paths: the stack that they need, and the loops that they may be.

use super::entry::{Question, Reach};
use super::worker::{Halt, Worker};
use crate::model::{Error, Evaluator, Fine, Game, Hints};

/// From this ply on, the stack is extended as needed and the path is checked for loops.
pub(super) const DEEP: u32 = 96;
/// About what one ply takes of the stack and the path.
const DEEP_PLY_BYTES: usize = 1 << 10;
const STACK_RESERVE: usize = 256 << 10;
const STACK_SEGMENT: usize = 4 << 20;

/// Runs a ply before [`DEEP`]. Only the frames of an unoptimised build can fill a stack that early.
#[inline(always)]
pub(super) fn with_stack<T>(job: impl FnOnce() -> T) -> T {
    match cfg!(debug_assertions) {
        true => stacker::maybe_grow(STACK_RESERVE, STACK_SEGMENT, job),
        false => job(),
    }
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Worker<'_, G, H, E> {
    /// Endless play must pass any depth, so loops need only be looked for down here.
    #[cold]
    pub(super) fn search_deep(
        &mut self,
        state: &G::State,
        question: Question,
    ) -> Result<Fine, Halt> {
        let unbounded = question.reach.depth == Reach::END;
        if unbounded && self.deep_path.insert(state.clone(), ()).is_some() {
            return Err(self.fail(Error::Loop));
        }
        let result =
            self.deep(state, question.ply, |worker| worker.search_accelerated(state, question));
        if unbounded {
            self.deep_path.remove(state);
        }
        result
    }

    /// Runs `job` one ply further down, if there is memory for that.
    #[cold]
    pub(super) fn deep<T>(
        &mut self,
        state: &G::State,
        ply: u32,
        job: impl FnOnce(&mut Self) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let resources = self.shared.knowledge.resources;
        let bytes = DEEP_PLY_BYTES + 4 * (size_of::<G::State>() + self.game.heap_bytes(state));
        self.deep_bytes += bytes;
        let result = if ply > resources.most_plies {
            Err(self.fail(Error::Depth))
        } else if self.deep_bytes > resources.path_memory() {
            Err(self.fail(Error::Memory))
        } else {
            stacker::maybe_grow(STACK_RESERVE, STACK_SEGMENT, || job(self))
        };
        self.deep_bytes -= bytes;
        result
    }
}
