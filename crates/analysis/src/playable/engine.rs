//! A solver without the types of its hints and its evaluator.

use std::fmt;

use bestmove_solver_core::cluster::{Coordinator, Job, Report};
use bestmove_solver_core::hints::{Evaluator, Hints, Likeness};
use bestmove_solver_core::query::{Answer, Control};
use bestmove_solver_core::solved::WholeGame;
use bestmove_solver_core::{Bounds, Error, Game, Query, Solver};

use crate::limits::Resources;

/// A [`Solver`] with any hints and any evaluator. Make one with `.into()`.
pub struct Engine<G: Game>(pub(crate) Box<dyn AnySolver<G>>);

impl<G: Game + 'static, H, E> From<Solver<G, H, E>> for Engine<G>
where
    H: Hints<G> + Send + 'static,
    E: Evaluator<G> + Send + 'static,
    G: Send,
{
    fn from(solver: Solver<G, H, E>) -> Self {
        Self(Box::new(solver))
    }
}

impl<G: Game> Engine<G> {
    /// The same solver, with these threads and this memory.
    pub fn within(self, resources: Resources) -> Self {
        Self(self.0.within(resources))
    }

    /// As [`Solver::analyse`].
    pub fn analyse(&mut self, state: &G::State, query: &Query) -> Result<Answer<G::Move>, Error> {
        self.0.analyse(state, query)
    }
}

impl<G: Game> fmt::Debug for Engine<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Engine").finish_non_exhaustive()
    }
}

type JobReport<G> = Report<<G as Game>::State, <G as Game>::Move>;

/// The methods of [`Solver`] that this crate calls.
pub(crate) trait AnySolver<G: Game>: Send {
    fn within(self: Box<Self>, resources: Resources) -> Box<dyn AnySolver<G>>;

    fn solve_within(
        &mut self,
        state: &G::State,
        window: Bounds,
        query: &Query,
    ) -> Result<Bounds, Error>;

    fn analyse(&mut self, state: &G::State, query: &Query) -> Result<Answer<G::Move>, Error>;

    fn likeness(&self, state: &G::State) -> Likeness<G::State>;

    fn play_ends(&self, state: &G::State) -> bool;

    fn work(&mut self, job: Job<G::State>, control: &Control) -> Result<JobReport<G>, Error>;

    fn coordinator(
        self: Box<Self>,
        root: G::State,
        query: &Query,
        workers: usize,
    ) -> Result<Coordinator<G>, Error>;

    fn whole(self: Box<Self>) -> WholeGame<G>;
}

impl<G, H, E> AnySolver<G> for Solver<G, H, E>
where
    G: Game + Send + 'static,
    H: Hints<G> + Send + 'static,
    E: Evaluator<G> + Send + 'static,
{
    fn within(self: Box<Self>, resources: Resources) -> Box<dyn AnySolver<G>> {
        Box::new(self.threads(resources.threads).memory(resources.budget.bytes()))
    }

    fn analyse(&mut self, state: &G::State, query: &Query) -> Result<Answer<G::Move>, Error> {
        Solver::analyse(self, state, query)
    }

    fn solve_within(
        &mut self,
        state: &G::State,
        window: Bounds,
        query: &Query,
    ) -> Result<Bounds, Error> {
        Solver::solve_within(self, state, window, query)
    }

    fn likeness(&self, state: &G::State) -> Likeness<G::State> {
        Solver::likeness(self, state)
    }

    fn play_ends(&self, state: &G::State) -> bool {
        Solver::play_ends(self, state)
    }

    fn work(&mut self, job: Job<G::State>, control: &Control) -> Result<JobReport<G>, Error> {
        Solver::work(self, job, control)
    }

    fn coordinator(
        self: Box<Self>,
        root: G::State,
        query: &Query,
        workers: usize,
    ) -> Result<Coordinator<G>, Error> {
        self.into_coordinator(root, query, workers)
    }

    fn whole(self: Box<Self>) -> WholeGame<G> {
        WholeGame::new(*self)
    }
}
