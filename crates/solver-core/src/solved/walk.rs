//! Every position that can follow the root, found by playing.

use std::collections::VecDeque;

use super::SolvedGame;
use crate::engines::retrograde::{Numbering, hash_of};
use crate::limits::{Budget, Crew, Measure};
use crate::model::{Error, Game};
use crate::tablebase::Counts;

/// The sets of positions that some symmetries of a game turn into each other, numbered.
pub trait Orbits<S> {
    /// A bound on their numbers.
    fn count(&self) -> u64;

    /// The number of the set that holds `state`, which may be finished.
    fn number(&self, state: &S) -> u64;

    /// How many positions that set has.
    fn size(&self, state: &S) -> u64;
}

/// Breadth first, with nothing folded.
pub(super) struct Walk<'a, G: Game> {
    game: &'a G,
    found: Numbering<G::State>,
    passed: usize,
    children: Vec<(u64, G::State)>,
    budget: Budget,
}

impl<'a, G: Game> Walk<'a, G> {
    pub(super) fn new(game: &'a G, root: &G::State, memory: usize) -> Self {
        let (found, children) = (Numbering::new(), vec![(hash_of(root), root.clone())]);
        Self { game, found, passed: 0, children, budget: Budget::new(memory) }
    }

    pub(super) fn next_position(&mut self) -> Result<Option<G::State>, Error> {
        for (hash, child) in self.children.drain(..) {
            if self.found.find(hash, &child).is_none() {
                self.budget.take(self.game.heap_bytes(&child))?;
                self.found.add(hash, child, &mut self.budget)?;
            }
        }
        if self.passed == self.found.len() {
            return Ok(None);
        }
        let state = self.found.member(self.passed);
        self.passed += 1;
        for mv in self.game.moves(state) {
            let child = self.game.play(state, mv).into_state();
            let hash = hash_of(&child);
            self.found.warm(hash);
            self.budget.push(&mut self.children, (hash, child))?;
        }
        Ok(Some(state.clone()))
    }
}

impl<G: Game> SolvedGame<G> {
    /// Counts the positions that it holds, and adds the others to `missed`.
    pub(super) fn count(
        &self,
        root: &G::State,
        (memory, crew): (usize, Crew<'_>),
        missed: &mut Vec<G::State>,
    ) -> Result<Counts, Error> {
        let game = self.game();
        let _phase = crew.watch.phase("counting", Measure::Nodes);
        let memory =
            memory - self.ranked().map_or(Ok(0), |it| it.load(self.root(), (memory, crew)))?;
        let (mut counts, mut meter) = (Counts::default(), crew.watch.meter());
        let mut record = |state: &G::State, positions| {
            match self.held(state)? {
                Some(value) => counts.record(value, positions),
                None => missed.push(state.clone()),
            }
            meter.node()
        };
        match self.ranked().and(self.whole.orbits.as_ref()).and_then(|of_root| of_root(root)) {
            Some(orbits) => walk_orbits((game, root), &*orbits, Budget::new(memory), &mut record)?,
            None => {
                let mut walk = Walk::new(game, root, memory);
                while let Some(state) = walk.next_position()? {
                    record(&state, 1)?;
                }
            }
        }
        Ok(counts)
    }
}

/// Shows `visit` one position of each orbit that can follow `root`, and the orbit's size.
fn walk_orbits<G: Game>(
    (game, root): (&G, &G::State),
    orbits: &dyn Orbits<G::State>,
    mut budget: Budget,
    mut visit: impl FnMut(&G::State, u64) -> Result<(), Error>,
) -> Result<(), Error> {
    /// The queue is in pieces, so that it takes little more than its positions do.
    const PIECE: usize = 4096;
    let mut is_found = budget.filled_table(orbits.count().div_ceil(64) as usize, || 0_u64)?;
    let mut is_new = |state: &G::State| {
        let number = orbits.number(state);
        let (word, bit) = (&mut is_found[(number / 64) as usize], 1 << (number % 64));
        std::mem::replace(word, *word | bit) & bit == 0
    };
    is_new(root);
    let mut queue = VecDeque::from([vec![root.clone()]]);
    while let Some(piece) = queue.pop_front() {
        for state in &piece {
            visit(state, orbits.size(state))?;
            let children = game.moves(state).map(|mv| game.play(state, mv).into_state());
            for child in children.filter(&mut is_new) {
                match queue.back_mut().filter(|last| last.len() < PIECE) {
                    Some(last) => last.push(child),
                    None => {
                        queue.push_back(budget.table(PIECE)?);
                        queue.back_mut().expect("it was just added").push(child);
                    }
                }
            }
        }
        budget.free(piece);
    }
    Ok(())
}
