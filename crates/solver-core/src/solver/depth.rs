//! Queries whose depth may hide the end of the game.

use super::plan::{Lineup, Plan, Task};
use super::{Solver, Strategy, Tables};
use crate::engines::alphabeta::AS_IF_UNLIMITED;
use crate::engines::retrograde;
use crate::model::{Answer, Error, Evaluator, Game, Hints, Solution};

/// From this depth on, a proof may well fit within it.
const GENEROUS_DEPTH: u32 = 10;
/// Alpha-beta looks so many plies beyond its path, for moves that end the game.
const THREAT_PLIES: u32 = 2;
/// The memory for a graph that takes a few milliseconds.
const SMALL_GRAPH_BYTES: usize = 1 << 20;

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Solver<G, H, E> {
    /// The query's depth, if that may hide the end of the game.
    pub(super) fn horizon(&self, task: &Task<'_, G>) -> Option<u32> {
        let plies_left = self.hints.plies_left(&self.game, task.state);
        task.query.depth.filter(|&depth| plies_left.is_none_or(|left| depth < left))
    }

    pub(super) fn answer_within(
        &mut self,
        task @ &Task { state, query, watch, .. }: &Task<'_, G>,
        depth: u32,
    ) -> Result<Solution<G::Move>, Error> {
        let strategy = self.settings.strategy;
        let is_exhaustive = matches!(strategy, Strategy::Memo | Strategy::Retrograde);
        if !is_exhaustive && self.may_fit(state, depth) {
            match watch.turn(AS_IF_UNLIMITED, || self.prove_within(task, depth)) {
                Ok(Some(solution)) => return Ok(solution),
                Ok(None) | Err(Error::Depth | Error::Loop | Error::Memory) => {}
                // The search below has a move to offer at once.
                Err(Error::Cancelled | Error::Deadline) => {}
                Err(error) => return Err(error),
            }
        }
        if is_exhaustive || (strategy == Strategy::Auto && !self.is_informed()) {
            self.tables = Tables::Empty;
            return task.proof(self.exhaust(task, depth, self.settings.resources.memory)?);
        }
        self.tables.start_root();
        match task.proof(self.alpha_beta(watch)?.answer(state, query, Some(depth))?) {
            Err(Error::Depth) if self.plan(task).lineup == Lineup::Hinted => {
                self.exhaust_for_proof(task, depth, SMALL_GRAPH_BYTES)
            }
            result => result,
        }
    }

    /// Whether to try for a whole proof. Where the hints expect a longer game, a sample must end sooner.
    fn may_fit(&self, state: &G::State, depth: u32) -> bool {
        let game = &self.game;
        let step = |from: &G::State| Some(game.play(from, game.moves(from).next()?).into_state());
        let ends =
            || std::iter::successors(Some(state.clone()), step).nth(depth as usize).is_none();
        depth >= GENEROUS_DEPTH
            && self.tablebase.is_none()
            && (self.hints.plies_left(game, state).is_none() || ends())
    }

    /// The proof that would be found without the limit, if it and its line keep within `depth`.
    fn prove_within(&mut self, task: &Task<'_, G>, depth: u32) -> Result<Solution<G::Move>, Error> {
        let (usual, query) = (self.plan(task), task.query.clone().line_limit(depth as usize));
        let plan = Plan { lineup: Lineup::Alone { most_plies: depth - THREAT_PLIES }, ..usual };
        let may_enumerate = matches!(usual.lineup, Lineup::Hinted | Lineup::Evaluated);
        match self.prove(&Task::new(task.state, &query, task.watch), plan) {
            Ok(mut solution) if solution.line_complete => {
                let limit = task.query.line_limit.unwrap_or(usize::MAX);
                solution.line_complete = solution.line.len() <= limit;
                solution.line.truncate(limit);
                Ok(solution)
            }
            Err(Error::Loop) if may_enumerate => self.exhaust_for_proof(task, depth, usize::MAX),
            Ok(_) | Err(Error::Depth) if usual.lineup == Lineup::Evaluated => {
                self.exhaust_for_proof(task, depth, SMALL_GRAPH_BYTES)
            }
            unproved => unproved.and(Err(Error::Depth)),
        }
    }

    /// What the rules alone would have found, if that is a proof and fits in `memory`.
    fn exhaust_for_proof(
        &self,
        task: &Task<'_, G>,
        depth: u32,
        memory: usize,
    ) -> Result<Solution<G::Move>, Error> {
        match self.exhaust(task, depth, memory.min(self.spare_memory())) {
            Ok(Answer::Proved(solution)) => Ok(solution),
            _ => Err(Error::Depth),
        }
    }

    /// Answers from all positions within `depth`.
    fn exhaust(
        &self,
        &Task { state, query, watch, .. }: &Task<'_, G>,
        depth: u32,
        memory: usize,
    ) -> Result<Answer<G::Move>, Error> {
        retrograde::answer_within((&self.game, &self.hints), state, query, (depth, memory), watch)
    }
}
