//! Negamax with a memo. The path is a vector, so only memory limits its depth.

use std::hint::black_box;

use bestmove_hashtable::Map;

use super::key_hasher::KeyHashBuilder;
use super::{Budget, Value};
use crate::control::Watch;
use crate::game::checked_score;
use crate::{Error, Game, Hints, Score};

/// Worse than any move.
const NO_MOVE_YET: Value = Value { score: Score::MIN + 1, plies: 0 };

/// A frame with so many above it has waited until the CPU's caches hold nothing of use to it.
const COLD_DEPTH: usize = 4096;
/// How many cold frames are warmed at once, and how many moves of each.
const WARMED_FRAMES: usize = 32;
const WARMED_MOVES: usize = 4;

/// The values of all positions below those solved so far.
pub(crate) struct Memo<G: Game, H: Hints<G>> {
    by_key: Map<H::Key, Value, KeyHashBuilder>,
    by_state: Map<G::State, Value>,
    state_heap_bytes: usize,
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
        Self { by_key: Map::default(), by_state: Map::new(), state_heap_bytes: 0 }
    }
}

impl<G: Game, H: Hints<G>> Memo<G, H> {
    pub(crate) fn bytes(&self) -> usize {
        self.by_key.allocated_bytes() + self.by_state.allocated_bytes() + self.state_heap_bytes
    }

    #[inline]
    pub(crate) fn value(&self, game: &G, hints: &H, state: &G::State) -> Option<Value> {
        match hints.key(game, state) {
            Some(key) => self.by_key.get(&key).copied(),
            None => self.by_state.get(state).copied(),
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
        if let Some(key) = hints.key(game, &state) {
            budget.make_room(&mut self.by_key)?;
            budget.give_back(game.heap_bytes(&state));
            self.by_key.insert(key, value);
        } else {
            budget.make_room(&mut self.by_state)?;
            self.state_heap_bytes += game.heap_bytes(&state);
            self.by_state.insert(state, value);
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
        let mut budget = Budget::new(memory.saturating_sub(self.bytes()));
        let mut meter = watch.meter();
        let mut path: Vec<Frame<G::State>> = Vec::new();
        let mut moves = Vec::new();
        let mut cold_frames = 0;
        let mut entering = Some((root.clone(), 1));
        loop {
            if let Some((state, sign)) = entering.take() {
                meter.node()?;
                if closes_loop((game, hints), &path, &state) {
                    return Err(Error::Loop);
                }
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
                budget.take(game.heap_bytes(&state))?;
                budget.push(&mut path, Frame { state, best, untried, sign: sign as i8 })?;
                cold_frames = cold_frames.max(path.len().saturating_sub(COLD_DEPTH));
            }
            let frame = path.last_mut().expect("the root stays until it is solved");
            let value = if frame.untried > 0 {
                frame.untried -= 1;
                meter.step()?;
                let next = game.play(&frame.state, moves.pop().expect("the frame counted it"));
                match self.value(game, hints, next.state()) {
                    Some(value) => value.before_move(next.sign()),
                    None => {
                        let sign = next.sign();
                        entering = Some((next.into_state(), sign));
                        continue;
                    }
                }
            } else {
                let solved = path.pop().expect("it was just read");
                if path.len() == cold_frames {
                    cold_frames = cold_frames.saturating_sub(WARMED_FRAMES);
                    self.warm((game, hints), &path[cold_frames..], &moves);
                }
                self.store((game, hints), solved.state, solved.best, &mut budget)?;
                solved.best.before_move(solved.sign.into())
            };
            let Some(parent) = path.last_mut() else { return Ok(()) };
            if value.rank() > parent.best.rank() {
                parent.best = value;
            }
        }
    }

    /// Looks up what the top `frames` will soon need. Back to back, the look-ups wait for memory
    /// together; within the search each would wait alone.
    #[inline(never)]
    fn warm(&self, (game, hints): (&G, &H), frames: &[Frame<G::State>], mut moves: &[G::Move]) {
        for frame in frames.iter().rev() {
            let (below, untried) = moves.split_at(moves.len() - frame.untried as usize);
            black_box(self.value(game, hints, &frame.state));
            for &mv in untried.iter().rev().take(WARMED_MOVES) {
                black_box(self.value(game, hints, game.play(&frame.state, mv).state()));
            }
            moves = below;
        }
    }
}

/// Brent's test, which needs no marks in the table: `state` is compared with one earlier position,
/// the last whose depth is a power of two.
///
/// A position that can reach a loop is never solved, so the search always leaves it by the same
/// move. The path thus goes round one loop, and is caught within three times its length at the
/// first repetition.
#[inline]
fn closes_loop<G: Game, H: Hints<G>>(
    (game, hints): (&G, &H),
    path: &[Frame<G::State>],
    state: &G::State,
) -> bool {
    let Some(power) = path.len().checked_ilog2() else { return false };
    let earlier = &path[(1 << power) - 1].state;
    match hints.key(game, state) {
        Some(key) => hints.key(game, earlier) == Some(key),
        None => state == earlier,
    }
}
