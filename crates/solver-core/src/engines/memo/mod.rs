//! Negamax with a memo: where the values are kept, and the walk that finds them.

#[cfg(feature = "racing")]
pub mod racing;
mod table;
#[cfg(test)]
mod tests;
mod walk;

use std::cell::RefCell;

use table::{Maps, MemoTable};
use walk::Walk;

use super::folding::{self, stand_in};
use super::solution;
use crate::limits::{Budget, Query, Watch};
use crate::model::{Error, Game, Hints, Method, Solution, Value};

/// Tables with fewer entries stay in the CPU's caches, where a prefetch only costs time.
const CACHED_ENTRIES: usize = 1 << 18;

/// The values of all positions below those solved so far.
pub(crate) struct Memo<G: Game, H: Hints<G>, T = Maps<<G as Game>::State>> {
    by_key: Maps<Packed<H::Key>>,
    by_state: T,
    state_heap_bytes: usize,
}

/// A key that needs no padding beside a [`Value`], as a `u128` would.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(Rust, packed(8))]
struct Packed<K>(K);

const _: () = assert!(size_of::<(Packed<u128>, Value)>() == 24);

impl<G: Game, H: Hints<G>> Default for Memo<G, H> {
    fn default() -> Self {
        Self::over(Maps::new())
    }
}

impl<G: Game, H: Hints<G>, T: MemoTable<G::State>> Memo<G, H, T> {
    fn over(by_state: T) -> Self {
        Self { by_key: Maps::new(), by_state, state_heap_bytes: 0 }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.by_key.allocated_bytes() + self.by_state.allocated_bytes() + self.state_heap_bytes
    }

    #[inline]
    pub(crate) fn value(&self, game: &G, hints: &H, state: &G::State) -> Option<Value> {
        let image = stand_in(game, hints, state);
        let state = image.as_ref().unwrap_or(state);
        self.get(folding::key(game, hints, state), state)
    }

    /// Finds the value of `root`, and of every position that can follow it.
    pub(crate) fn fill(
        &mut self,
        (game, hints): (&G, &H),
        root: &G::State,
        memory: usize,
        watch: &Watch,
    ) -> Result<(), Error> {
        if self.value(game, hints, root).is_some() {
            return Ok(());
        }
        let budget = Budget::new(memory.saturating_sub(self.bytes()));
        let root = stand_in(game, hints, root).unwrap_or_else(|| root.clone());
        Walk::new((game, hints), self, budget, watch.meter()).solve(root)
    }

    /// The solution of `root`. Hints may fold two positions and not those that follow, so its line
    /// can leave the table, which is then filled further.
    pub(crate) fn solution(
        &mut self,
        (game, hints): (&G, &H),
        (root, query): (&G::State, &Query),
        (memory, watch): (usize, &Watch),
    ) -> Result<Solution<G::Move>, Error> {
        let memo = RefCell::new(self);
        solution::read(game, root, query, (Method::Search, watch), &|state: &G::State| {
            let memo = &mut *memo.borrow_mut();
            if let Some(value) = memo.value(game, hints, state) {
                return Ok(Some(value));
            }
            memo.fill((game, hints), state, memory, watch)?;
            Ok(memo.value(game, hints, state))
        })
    }

    #[inline]
    fn outgrows_caches(&self) -> bool {
        self.by_key.len() + self.by_state.len() > CACHED_ENTRIES
    }

    #[inline(always)]
    fn get(&self, key: Option<H::Key>, state: &G::State) -> Option<Value> {
        match key {
            Some(key) => self.by_key.get(&Packed(key)),
            None => self.by_state.get(state),
        }
    }

    #[inline(always)]
    fn prefetch(&self, key: Option<H::Key>, state: &G::State) {
        match key {
            Some(key) => self.by_key.prefetch(&Packed(key)),
            None => self.by_state.prefetch(state),
        }
    }

    /// The budget has already been charged for what `state` owns.
    #[inline]
    fn store(
        &mut self,
        (game, hints): (&G, &H),
        state: G::State,
        value: Value,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        let heap_bytes = game.heap_bytes(&state);
        if let Some(key) = folding::key(game, hints, &state) {
            self.by_key.insert(Packed(key), value, budget)?;
            budget.give_back(heap_bytes);
        } else {
            self.by_state.insert(state, value, budget)?;
            self.state_heap_bytes += heap_bytes;
        }
        Ok(())
    }
}
