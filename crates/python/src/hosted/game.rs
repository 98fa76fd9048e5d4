//! A game written in Python, as the solver sees it: its positions and moves are numbers.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex};

use bestmove_analysis::system::lock;
use bestmove_solver_core::{Game, Next, Score};
use pyo3::prelude::*;

use super::graph::{Graph, Id, Move, ROOT};
use super::stacks::at_home;

/// About how many times as long a move takes in Python as in Rust.
const MOVE_COST: usize = 256;

/// Runs `job`, and gives the exception with which a game's method may end it.
///
/// The methods of [`Game`] cannot fail, and no answer could stand in for a missing one. So an
/// exception unwinds the search as a panic would, but past the hook that prints a message.
pub(super) fn catching<T>(job: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    panic::catch_unwind(AssertUnwindSafe(job)).unwrap_or_else(|payload| {
        Err(*payload.downcast::<PyErr>().unwrap_or_else(|other| panic::resume_unwind(other)))
    })
}

/// The value, or else the exception on its way to [`catching`].
#[inline]
pub(super) fn unwinding<T>(result: PyResult<T>) -> T {
    result.unwrap_or_else(|error| panic::resume_unwind(Box::new(error)))
}

/// How positions and moves are written.
#[derive(Clone, Copy)]
pub(super) enum Spelling {
    /// As their numbers, for an answer in which they become the game's own objects again.
    Numbers,
    /// In words that another process can read back, for a proof.
    Words,
}

/// Only use it inside [`catching`], and on one thread.
#[derive(Clone)]
pub(super) struct Hosted {
    graph: Arc<Mutex<Graph>>,
    /// The JSON field `rules`.
    pub(super) name: String,
    pub(super) spelling: Spelling,
    pub(super) uses_hints: bool,
    /// Whether a proof's lists of moves begin at a position that only its maker can give.
    pub(super) needs_position: bool,
}

impl Hosted {
    pub(super) fn new(graph: Graph, name: String, spelling: Spelling) -> Self {
        let graph = Arc::new(Mutex::new(graph));
        Self { graph, name, spelling, uses_hints: true, needs_position: false }
    }

    /// Lends `job` the graph. An exception unwinds to [`catching`].
    #[inline]
    pub(super) fn with<T>(
        &self,
        job: impl FnOnce(&mut Graph, Python<'_>) -> PyResult<T> + Send,
    ) -> T {
        unwinding(at_home(|| {
            Python::attach(|py| {
                let graph = &mut *lock(&self.graph);
                graph.lookout.step(py)?;
                job(graph, py)
            })
        }))
    }

    pub(super) fn move_of(&self, edge: u32) -> Move {
        lock(&self.graph).move_of(edge)
    }
}

impl Game for Hosted {
    type State = Id;
    type Move = Move;

    fn start(&self) -> Id {
        ROOT
    }

    fn moves(&self, &id: &Id) -> impl Iterator<Item = Move> {
        self.with(|graph, py| graph.edges(py, id)).map(|edge| self.move_of(edge))
    }

    fn play(&self, _: &Id, mv: Move) -> Next<Id> {
        self.with(|graph, py| graph.play(py, mv.edge))
    }

    fn final_score(&self, &id: &Id) -> Score {
        self.with(|graph, py| graph.final_score(py, id))
    }

    fn is_over(&self, &id: &Id) -> bool {
        self.with(|graph, py| graph.edges(py, id)).is_empty()
    }

    fn move_cost(&self, _: &Id) -> usize {
        MOVE_COST
    }
}
