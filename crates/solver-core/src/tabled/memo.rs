//! Negamax with a memo. The path is a vector, so only memory limits its depth.

use bestmove_hashtable::Map;

use super::{Budget, Value};
use crate::control::Watch;
use crate::game::checked_score;
use crate::{Error, Game, Hints, Score};

/// The score of a position that is still on the path. Its `plies` hold the number of the run,
/// so the marks of an interrupted run lapse without being visited.
const ON_PATH: Score = Score::MIN;
/// Worse than any move.
const NO_MOVE_YET: Value = Value { score: Score::MIN + 1, plies: 0 };

/// The values of all positions below those solved so far.
pub(crate) struct Memo<G: Game, H: Hints<G>> {
    by_key: Map<H::Key, Value>,
    by_state: Map<G::State, Value>,
    state_heap_bytes: usize,
    run: u32,
}

struct Frame<S> {
    state: S,
    best: Value,
    /// How many moves at the top of the shared stack are this frame's.
    untried: u32,
    /// The sign of the move that led here.
    sign: i8,
}

impl<G: Game, H: Hints<G>> Default for Memo<G, H> {
    fn default() -> Self {
        Self { by_key: Map::new(), by_state: Map::new(), state_heap_bytes: 0, run: 0 }
    }
}

impl<G: Game, H: Hints<G>> Memo<G, H> {
    pub(crate) fn bytes(&self) -> usize {
        self.by_key.allocated_bytes() + self.by_state.allocated_bytes() + self.state_heap_bytes
    }

    #[inline]
    fn stored(&self, game: &G, hints: &H, state: &G::State) -> Option<Value> {
        match hints.key(game, state) {
            Some(key) => self.by_key.get(&key).copied(),
            None => self.by_state.get(state).copied(),
        }
    }

    pub(crate) fn value(&self, game: &G, hints: &H, state: &G::State) -> Option<Value> {
        self.stored(game, hints, state).filter(|value| value.score != ON_PATH)
    }

    #[inline]
    fn store(
        &mut self,
        (game, hints): (&G, &H),
        state: &G::State,
        value: Value,
        budget: &mut Budget,
    ) -> Result<(), Error> {
        if let Some(key) = hints.key(game, state) {
            budget.make_room(&mut self.by_key)?;
            self.by_key.insert(key, value);
        } else if let Some(stored) = self.by_state.get_mut(state) {
            *stored = value;
        } else {
            budget.make_room(&mut self.by_state)?;
            budget.take(game.heap_bytes(state))?;
            self.state_heap_bytes += game.heap_bytes(state);
            self.by_state.insert(state.clone(), value);
        }
        Ok(())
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
        if self.run == u32::MAX {
            *self = Self::default();
        }
        self.run += 1;
        let on_path = Value { score: ON_PATH, plies: self.run };
        let mut budget = Budget::new(memory.saturating_sub(self.bytes()));
        let mut meter = watch.meter();
        let mut path: Vec<Frame<G::State>> = Vec::new();
        let mut moves = Vec::new();
        let mut entering = Some((root.clone(), 1));
        loop {
            if let Some((state, sign)) = entering.take() {
                meter.node()?;
                let mut untried = 0u32;
                for mv in game.moves(&state) {
                    meter.step()?;
                    budget.push(&mut moves, mv)?;
                    untried = untried.checked_add(1).ok_or(Error::Memory)?;
                }
                let best = match untried {
                    0 => Value::at_end(checked_score(game, &state)?),
                    _ => NO_MOVE_YET,
                };
                self.store((game, hints), &state, on_path, &mut budget)?;
                budget.take(game.heap_bytes(&state))?;
                budget.push(&mut path, Frame { state, best, untried, sign: sign as i8 })?;
            }
            let frame = path.last_mut().expect("the root stays until it is solved");
            let value = if frame.untried > 0 {
                frame.untried -= 1;
                meter.step()?;
                let next = game.play(&frame.state, moves.pop().expect("the frame counted it"));
                match self.stored(game, hints, next.state()) {
                    Some(value) if value == on_path => return Err(Error::Loop),
                    Some(value) if value.score != ON_PATH => value.before_move(next.sign()),
                    _ => {
                        let sign = next.sign();
                        entering = Some((next.into_state(), sign));
                        continue;
                    }
                }
            } else {
                let solved = path.pop().expect("it was just read");
                budget.give_back(game.heap_bytes(&solved.state));
                self.store((game, hints), &solved.state, solved.best, &mut budget)?;
                solved.best.before_move(solved.sign.into())
            };
            let Some(parent) = path.last_mut() else { return Ok(()) };
            if value.rank() > parent.best.rank() {
                parent.best = value;
            }
        }
    }
}
