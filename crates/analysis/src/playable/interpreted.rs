//! The solver of a game whose rules run in an interpreter, such as Python.

use bestmove_solver_core::cluster::{Coordinator, Job, Report};
use bestmove_solver_core::hints::Likeness;
use bestmove_solver_core::query::{Answer, Control};
use bestmove_solver_core::solved::WholeGame;
use bestmove_solver_core::{Bounds, Error, Game, Query};

use super::engine::{AnySolver, Engine};
use crate::limits::Resources;

/// Calls its argument once, with the interpreter ready on this thread.
type Enter = fn(&mut dyn FnMut());

struct Interpreted<G: Game> {
    solver: Box<dyn AnySolver<G>>,
    enter: Enter,
}

impl<G: Game + 'static> Engine<G> {
    /// The same solver on one thread. Each search runs inside `enter`, which must call it once, so
    /// that an interpreter is not entered anew for each move.
    pub fn interpreted(self, enter: fn(&mut dyn FnMut())) -> Self {
        Self(Box::new(Interpreted { solver: self.0, enter }))
    }
}

fn inside<T>(enter: Enter, job: impl FnOnce() -> T) -> T {
    let (mut job, mut result) = (Some(job), None);
    enter(&mut || result = job.take().map(|job| job()));
    result.expect("the search was called once")
}

impl<G: Game + 'static> AnySolver<G> for Interpreted<G> {
    fn within(self: Box<Self>, resources: Resources) -> Box<dyn AnySolver<G>> {
        let solver = self.solver.within(Resources::new(1, resources.budget));
        Box::new(Self { solver, enter: self.enter })
    }

    fn solve_within(
        &mut self,
        state: &G::State,
        window: Bounds,
        query: &Query,
    ) -> Result<Bounds, Error> {
        inside(self.enter, || self.solver.solve_within(state, window, query))
    }

    fn analyse(&mut self, state: &G::State, query: &Query) -> Result<Answer<G::Move>, Error> {
        inside(self.enter, || self.solver.analyse(state, query))
    }

    fn whole(self: Box<Self>) -> WholeGame<G> {
        self.solver.whole()
    }

    fn likeness(&self, state: &G::State) -> Likeness<G::State> {
        self.solver.likeness(state)
    }

    fn play_ends(&self, state: &G::State) -> bool {
        self.solver.play_ends(state)
    }

    fn work(
        &mut self,
        job: Job<G::State>,
        control: &Control,
    ) -> Result<Report<G::State, G::Move>, Error> {
        inside(self.enter, || self.solver.work(job, control))
    }

    fn coordinator(
        self: Box<Self>,
        root: G::State,
        query: &Query,
        workers: usize,
    ) -> Result<Coordinator<G>, Error> {
        self.solver.coordinator(root, query, workers)
    }
}
