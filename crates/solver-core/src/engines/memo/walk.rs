//! The memo's depth-first walk. The path is a vector, so only memory limits its depth.
//!
//! In a large table each look-up waits for memory, so the walk arranges for many to wait together.
//! `docs/hashtable.md` has the measurements.

use super::Memo;
use super::table::MemoTable;
use crate::engines::folding::{self, play};
use crate::limits::{Budget, Meter};
use crate::model::{Error, Game, Hints, Next, Score, Value, checked_score};

/// Worse than any move.
const NO_MOVE_YET: Value = Value { score: Score::MIN + 1, plies: 0 };

/// How many children are announced at once. A CPU can wait for only so many lines.
const BATCH: usize = 16;

/// A frame with so many above it has waited until the CPU's caches hold nothing of use to it.
const COLD_DEPTH: usize = 4096;
/// How many frames before its turn a cold frame is warmed, and for how many of its moves.
const WARMING_LEAD: usize = 4;
const WARMED_MOVES: usize = 4;

struct Frame<S> {
    state: S,
    best: Value,
    /// How many moves at the top of the shared stack are this frame's.
    untried: u32,
    /// The sign of the move that led here.
    sign: i8,
}

/// A position, and its key if the hints give one.
type Child<S, K> = (Next<S>, Option<K>);

pub(super) struct Walk<'a, G: Game, H: Hints<G>, T> {
    game: &'a G,
    hints: &'a H,
    memo: &'a mut Memo<G, H, T>,
    budget: Budget,
    meter: Meter<'a>,
    path: Vec<Frame<G::State>>,
    /// The untried moves of all frames.
    moves: Vec<G::Move>,
    /// Children that are announced, and not yet looked up.
    batch: Vec<Child<G::State, H::Key>>,
    cold_frames: usize,
}

impl<'a, G: Game, H: Hints<G>, T: MemoTable<G::State>> Walk<'a, G, H, T> {
    pub(super) fn new(
        (game, hints): (&'a G, &'a H),
        memo: &'a mut Memo<G, H, T>,
        budget: Budget,
        meter: Meter<'a>,
    ) -> Self {
        let (path, moves, batch) = (Vec::new(), Vec::new(), Vec::new());
        Self { game, hints, memo, budget, meter, path, moves, batch, cold_frames: 0 }
    }

    pub(super) fn solve(mut self, root: G::State) -> Result<(), Error> {
        self.budget.take(BATCH.saturating_mul(self.game.heap_bytes(&root)))?;
        let mut unsolved = Some(Next::Again(root));
        while let Some(next) = unsolved {
            unsolved = match self.enter(next)? {
                None => self.back_up()?,
                child => child,
            };
        }
        Ok(())
    }

    /// Adds a frame, looks up all its children, and returns the last one that is unsolved.
    #[inline(always)]
    fn enter(&mut self, next: Next<G::State>) -> Result<Option<Next<G::State>>, Error> {
        let (game, sign, state) = (self.game, next.sign() as i8, next.into_state());
        self.meter.node()?;
        if self.closes_loop(&state) {
            return Err(Error::Loop);
        }
        let first = self.moves.len();
        for mv in game.moves(&state) {
            self.meter.step()?;
            self.budget.push(&mut self.moves, mv)?;
        }
        let end = self.moves.len();
        let mut best =
            if first == end { Value::at_end(checked_score(game, &state)?) } else { NO_MOVE_YET };

        let prefetches = T::PREFETCHES && self.memo.outgrows_caches();
        let (mut start, mut kept, mut unsolved) = (first, first, None);
        loop {
            let stop = end.min(start + BATCH);
            for &mv in &self.moves[start..stop] {
                self.meter.step()?;
                let child = play(game, self.hints, &state, mv);
                let key = folding::key(game, self.hints, child.state());
                if prefetches {
                    self.memo.prefetch(key, child.state());
                }
                self.batch.push((child, key));
            }
            if prefetches && start == first {
                self.look_ahead(first);
            }
            for (index, (child, key)) in (start..).zip(self.batch.drain(..)) {
                if let Some(value) = self.memo.get(key, child.state()) {
                    best = best.max(value.before_move(child.sign()));
                } else {
                    self.moves[kept] = self.moves[index];
                    kept += 1;
                    unsolved = Some(child);
                }
            }
            if stop == end {
                break;
            }
            start = stop;
        }
        self.moves.truncate(kept - usize::from(unsolved.is_some()));

        let untried = u32::try_from(self.moves.len() - first).map_err(|_| Error::Memory)?;
        self.budget.take(game.heap_bytes(&state))?;
        self.budget.push(&mut self.path, Frame { state, best, untried, sign })?;
        self.cold_frames = self.cold_frames.max(self.path.len().saturating_sub(COLD_DEPTH));
        Ok(unsolved)
    }

    /// Stores frames as they are solved, until one has an unsolved child or the root is done.
    #[inline(always)]
    fn back_up(&mut self) -> Result<Option<Next<G::State>>, Error> {
        loop {
            let frame = self.path.last_mut().expect("the root stays until it is solved");
            while frame.untried > 0 {
                frame.untried -= 1;
                self.meter.step()?;
                let mv = self.moves.pop().expect("the frame counted it");
                let child = play(self.game, self.hints, &frame.state, mv);
                // The search of a sibling may have solved it.
                match self
                    .memo
                    .get(folding::key(self.game, self.hints, child.state()), child.state())
                {
                    Some(value) => frame.best = frame.best.max(value.before_move(child.sign())),
                    None => return Ok(Some(child)),
                }
            }
            let Frame { state, best, sign, .. } = self.path.pop().expect("it was just read");
            if self.cold_frames > 0 && self.path.len() < self.cold_frames + WARMING_LEAD {
                self.warm();
            }
            self.memo.store((self.game, self.hints), state, best, &mut self.budget)?;
            let Some(parent) = self.path.last_mut() else { return Ok(None) };
            parent.best = parent.best.max(best.before_move(sign.into()));
        }
    }

    /// Announces the children of the position that the top frame will try next, whose move ends
    /// at `moves_end`. This costs little while the CPU waits anyway, and saves that position a wait.
    #[inline(always)]
    fn look_ahead(&self, moves_end: usize) {
        let Some(parent) = self.path.last().filter(|parent| parent.untried > 0) else { return };
        let sibling =
            play(self.game, self.hints, &parent.state, self.moves[moves_end - 1]).into_state();
        for mv in self.game.moves(&sibling).take(BATCH) {
            self.prefetch(play(self.game, self.hints, &sibling, mv).state());
        }
    }

    /// Announces what the topmost cold frames will soon need.
    #[inline(never)]
    fn warm(&mut self) {
        let (cold, warm) = self.path.split_at(self.cold_frames);
        self.cold_frames = self.cold_frames.saturating_sub(T::WARMED_FRAMES);
        if !self.memo.outgrows_caches() {
            return;
        }
        let warm_moves: usize = warm.iter().map(|frame| frame.untried as usize).sum();
        let mut moves = &self.moves[..self.moves.len() - warm_moves];
        for frame in cold[self.cold_frames..].iter().rev() {
            let (below, untried) = moves.split_at(moves.len() - frame.untried as usize);
            self.prefetch(&frame.state);
            for &mv in untried.iter().rev().take(WARMED_MOVES) {
                self.prefetch(play(self.game, self.hints, &frame.state, mv).state());
            }
            moves = below;
        }
    }

    #[inline(always)]
    fn prefetch(&self, state: &G::State) {
        self.memo.prefetch(folding::key(self.game, self.hints, state), state);
    }

    /// Brent's test, which needs no marks in the table: `state` is compared with one earlier
    /// position, the last whose depth is a power of two.
    ///
    /// A position that can reach a loop is never solved, so the search always leaves it by the same
    /// move. The path thus goes round one loop, and is caught within three times its length at the
    /// first repetition.
    #[inline]
    fn closes_loop(&self, state: &G::State) -> bool {
        let Some(power) = self.path.len().checked_ilog2() else { return false };
        let earlier = &self.path[(1 << power) - 1].state;
        match folding::key(self.game, self.hints, state) {
            Some(key) => folding::key(self.game, self.hints, earlier) == Some(key),
            None => state == earlier,
        }
    }
}
