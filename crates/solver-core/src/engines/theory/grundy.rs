//! Sprague-Grundy values.

use std::fmt;

use bestmove_hashtable::Map;

use super::Work;
use crate::limits::{Budget, DEFAULT_MEMORY, Watch};
use crate::model::{Error, Game, Next};

/// The Sprague-Grundy values of an impartial game in which the last player to move wins.
///
/// A position of value `n` plays like a nim pile of `n` stones, so it is lost exactly at 0. Games
/// played side by side, of the same kind or not, are worth the XOR of their values. [`Sum`](super::Sum) solves
/// such games by that rule.
///
/// ```
/// use bestmove_solver_core::theory::Grundy;
#[doc = include_str!("../../matches.txt")]
///
/// let mut grundy = Grundy::new(Matches);
/// assert_eq!(grundy.value(&10)?, 1);
/// assert_eq!(grundy.value(&10)? ^ grundy.value(&8)?, 3);
/// # Ok::<(), bestmove_solver_core::Error>(())
/// ```
pub struct Grundy<G: Game> {
    game: G,
    table: GrundyValues<G>,
    memory: usize,
}

impl<G: Game> Grundy<G> {
    /// An empty table of values, with a budget of 1 GiB.
    pub fn new(game: G) -> Self {
        Self { game, table: GrundyValues::new(), memory: DEFAULT_MEMORY }
    }

    /// Sets the budget for the table.
    pub fn memory(mut self, bytes: usize) -> Self {
        self.memory = bytes;
        self
    }

    /// The value of `state`: the least number that is not the value of one of its moves.
    ///
    /// It fails with [`Error::NotImpartial`] or [`Error::Loop`] if the theory does not apply.
    pub fn value(&mut self, state: &G::State) -> Result<u64, Error> {
        let watch = Watch::default();
        let mut work = Work { meter: watch.meter(), budget: Budget::new(self.memory) };
        self.table.fill(&self.game, std::slice::from_ref(state), &mut work)?;
        Ok(self.table.value(state).into())
    }
}

impl<G: Game> fmt::Debug for Grundy<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grundy")
            .field("positions", &self.table.values.len())
            .finish_non_exhaustive()
    }
}

/// With each position, the table holds all that can follow it.
pub(crate) struct GrundyValues<G: Game> {
    values: Map<G::State, u32>,
    state_heap_bytes: usize,
}

/// A position on the path. Its moves are at the top of one stack, and their values of another.
struct Frame<S> {
    state: S,
    moves_from: usize,
    values_from: usize,
}

impl<G: Game> GrundyValues<G> {
    pub(crate) fn new() -> Self {
        Self { values: Map::new(), state_heap_bytes: 0 }
    }

    pub(super) fn value(&self, state: &G::State) -> u32 {
        *self.values.get(state).expect("the table was filled from there or before")
    }

    pub(super) fn fill(
        &mut self,
        game: &G,
        roots: &[G::State],
        work: &mut Work<'_>,
    ) -> Result<(), Error> {
        let Work { meter, budget } = work;
        budget.take(self.values.allocated_bytes() + self.state_heap_bytes)?;
        let (mut path, mut moves, mut values) = (Vec::<Frame<_>>::new(), Vec::new(), Vec::new());
        let mut roots = roots.iter();
        loop {
            meter.step()?;
            let state = match path.last() {
                None => match roots.next() {
                    Some(root) => root.clone(),
                    None => return Ok(()),
                },
                Some(frame) if moves.len() > frame.moves_from => {
                    match game.play(&frame.state, moves.pop().expect("there is one")) {
                        Next::Opponent(state) => state,
                        Next::Again(_) => return Err(Error::NotImpartial),
                    }
                }
                Some(_) => {
                    let Frame { state, values_from, .. } = path.pop().expect("there is one");
                    let value = least_missing(&mut values[values_from..]);
                    values.truncate(values_from);
                    budget.push(&mut values, value)?;
                    budget.make_room(&mut self.values)?;
                    self.state_heap_bytes += game.heap_bytes(&state);
                    self.values.insert(state, value);
                    continue;
                }
            };
            if let Some(&value) = self.values.get(&state) {
                budget.push(&mut values, value)?;
                continue;
            }
            // Brent's test, as in the memo.
            if path.len().checked_ilog2().is_some_and(|power| path[(1 << power) - 1].state == state)
            {
                return Err(Error::Loop);
            }
            meter.node()?;
            let (moves_from, values_from) = (moves.len(), values.len());
            for mv in game.moves(&state) {
                meter.step()?;
                budget.push(&mut moves, mv)?;
            }
            if moves.len() == moves_from && game.final_score(&state) != -1 {
                return Err(Error::NotImpartial);
            }
            budget.take(game.heap_bytes(&state))?;
            budget.push(&mut path, Frame { state, moves_from, values_from })?;
        }
    }
}

fn least_missing(values: &mut [u32]) -> u32 {
    values.sort_unstable();
    values.iter().fold(0, |least, &value| least + u32::from(value == least))
}
