//! A game written in Python, as the solver sees it: its positions and moves are numbers.

use std::error::Error;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use bestmove_analysis::Budget;
use bestmove_solver_core::{Game, Next, Score};
use pyo3::prelude::*;

use super::graph::{Graph, Id, Move, ROOT};
use super::sharing::{SharedGraph, Witness};
use super::stacks::at_home;
use super::{notation, turns};
use crate::progress::Meter;

/// About how many times as long a move takes in Python as in Rust.
const MOVE_COST: usize = 256;
/// The moves that are read from the graph at a time, since each reading takes its lock.
const BATCH: usize = 16;

/// An exception as it unwinds, in the form in which the page's server can tell of it.
type Failure = Box<dyn Error + Send + Sync>;

/// Runs `job`, and gives the exception with which a game's method may end it.
///
/// The methods of [`Game`] cannot fail, and no answer could stand in for a missing one. So an
/// exception unwinds the search as a panic would, but past the hook that prints a message.
pub(super) fn catching<T>(job: impl FnOnce() -> PyResult<T>) -> PyResult<T> {
    panic::catch_unwind(AssertUnwindSafe(job)).unwrap_or_else(|payload| {
        let failure = payload.downcast::<Failure>().unwrap_or_else(|it| panic::resume_unwind(it));
        Err(*(*failure).downcast::<PyErr>().unwrap_or_else(|other| panic!("{other}")))
    })
}

/// The value, or else the exception on its way to [`catching`].
#[inline]
pub(super) fn unwinding<T>(result: PyResult<T>) -> T {
    result.unwrap_or_else(|error| panic::resume_unwind(Box::new(Failure::from(error))))
}

/// How positions and moves are written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spelling {
    /// As their numbers, for an answer in which they become the game's own objects again.
    Numbers,
    /// In words that another process can read back, for a proof.
    Words,
    /// The same, as they can be typed on the command line, where a move has no space or comma.
    Typed,
}

/// Its methods unwind with any exception, so use it inside [`catching`], or give it a [`Witness`].
#[derive(Clone)]
pub(super) struct Hosted {
    graph: Arc<SharedGraph>,
    /// The JSON field `rules`.
    pub(super) name: String,
    /// The names of the players, in a game that has `to_move`.
    pub(super) sides: Option<[String; 2]>,
    pub(super) spelling: Spelling,
    pub(super) uses_hints: bool,
    /// Whether a proof's lists of moves begin at a position that only its maker can give.
    pub(super) needs_position: bool,
    /// Whether a position that it reads may be another game's, and so is tried first.
    pub(super) doubts_positions: bool,
}

impl Hosted {
    /// The game from `position`, or else from its start.
    pub(super) fn new(
        game: &Bound<'_, PyAny>,
        position: Option<&Bound<'_, PyAny>>,
        budget: Budget,
        spelling: Spelling,
    ) -> PyResult<Self> {
        let mut graph = Graph::new(game, budget)?;
        match position {
            Some(state) => graph.id("the position is", state, None)?,
            None => graph.id("start() returned", &game.call_method0("start")?, None)?,
        };
        let has_turns = !graph.players.is_empty();
        let mut hosted = Self {
            graph: Arc::new(SharedGraph::new(graph)),
            name: notation::helper("rules", game)?.extract()?,
            sides: None,
            spelling,
            uses_hints: true,
            needs_position: false,
            doubts_positions: false,
        };
        hosted.sides = match position {
            _ if !has_turns => None,
            None => Some(turns::side_names(&hosted)),
            Some(_) => Self::new(game, None, budget, spelling)?.sides,
        };
        Ok(hosted)
    }

    /// The same game with an empty graph, whose numbers mean nothing to this one.
    pub(super) fn afresh(&self, py: Python<'_>) -> PyResult<Self> {
        let graph = self.graph.without_looking(py).afresh(py)?;
        Ok(Self { graph: Arc::new(SharedGraph::new(graph)), ..self.clone() })
    }

    /// Whether the graph has run out of memory, or has more than so many moves.
    pub(super) fn is_spent(&self, most_moves: usize) -> bool {
        self.graph.is_out_of_memory() || self.read(Graph::edge_count) > most_moves
    }

    pub(super) fn report_to(&self, witness: Witness) {
        _ = self.graph.witness.set(witness);
    }

    pub(super) fn show_progress(&self, meter: Meter) {
        self.with(|graph, _| {
            graph.lookout.meter = Some(meter);
            Ok(())
        });
    }

    pub(super) fn shares_graph_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.graph, &other.graph)
    }

    /// Lends `job` the graph. An exception unwinds to [`catching`].
    #[inline]
    pub(super) fn with<T>(
        &self,
        job: impl FnOnce(&mut Graph, Python<'_>) -> PyResult<T> + Send,
    ) -> T {
        unwinding(at_home(|| Python::attach(|py| self.graph.lend(py, |graph| job(graph, py)))))
    }

    /// Something that the graph is sure to know.
    #[inline]
    pub(super) fn read<T>(&self, read: impl Fn(&Graph) -> T + Sync) -> T {
        let known = self.graph.peek(|graph| Some(read(graph)));
        known.unwrap_or_else(|| self.with(|graph, _| Ok(read(graph))))
    }

    #[inline]
    fn edges(&self, id: Id) -> Range<u32> {
        let known = self.graph.peek(|graph| graph.nodes[id as usize].edges.clone());
        known.unwrap_or_else(|| self.with(|graph, py| graph.edges(py, id)))
    }
}

impl Game for Hosted {
    type State = Id;
    type Move = Move;

    fn start(&self) -> Id {
        ROOT
    }

    fn moves(&self, &id: &Id) -> impl Iterator<Item = Move> {
        let edges = self.edges(id);
        edges.clone().step_by(BATCH).flat_map(move |first| {
            let length = BATCH.min((edges.end - first) as usize);
            let read = |graph: &Graph| -> [Move; BATCH] {
                std::array::from_fn(|at| graph.move_of(first + at.min(length - 1) as u32))
            };
            self.read(read).into_iter().take(length)
        })
    }

    fn play(&self, _: &Id, mv: Move) -> Next<Id> {
        let known = self.graph.peek(|graph| graph.played(mv.edge).filter(|_| !graph.is_doubting));
        known.unwrap_or_else(|| self.with(|graph, py| graph.play(py, mv.edge)))
    }

    fn final_score(&self, &id: &Id) -> Score {
        self.with(|graph, py| graph.final_score(py, id))
    }

    fn is_over(&self, &id: &Id) -> bool {
        self.edges(id).is_empty()
    }

    fn move_cost(&self, _: &Id) -> usize {
        MOVE_COST
    }
}
