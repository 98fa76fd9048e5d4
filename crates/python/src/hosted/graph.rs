//! All that Python has said of a game's rules, so that nothing is asked twice.

use std::ops::Range;

use bestmove_analysis::Budget;
use bestmove_solver_core::{Bounds, Next, Score};
use hashbrown::HashMap;
use pyo3::exceptions::{PyMemoryError, PyRuntimeWarning};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyString;

use super::answers;
use super::changes::{Snapshots, is_frozen, require_unchanged};
use super::interner::Interner;
use super::lookout::Lookout;

/// A position's number. The one that the search begins in is [`ROOT`].
pub(super) type Id = u32;
pub(super) const ROOT: Id = 0;
/// Each position but the root is made by a move, so this keeps all numbers within 32 bits.
const MOST_EDGES: usize = 1 << 31;
/// So many states that cannot be compared are no tree that was built by hand, but a mistake.
const MOST_INCOMPARABLE: Id = 10_000;

/// A move in one position.
#[derive(Clone, Copy, Debug, Eq)]
pub(super) struct Move {
    pub(super) edge: u32,
    /// Shared by equal moves in all positions, which lets the search learn what to try first.
    kind: u32,
}

impl PartialEq for Move {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind
    }
}

#[derive(Default)]
struct Node {
    /// The edge by which it was first reached.
    origin: Option<u32>,
    edges: Option<Range<u32>>,
    score: Option<Score>,
    /// Whether its state cannot change, once a move has been played there.
    is_frozen: Option<bool>,
}

struct Edge {
    mv: Py<PyAny>,
    kind: u32,
    from: Id,
    next: Option<Next<Id>>,
}

pub(super) struct Graph {
    pub(super) game: Py<PyAny>,
    again: Py<PyAny>,
    states: Interner,
    kinds: Interner,
    pub(super) keys: Interner,
    snapshots: Snapshots,
    nodes: Vec<Node>,
    edges: Vec<Edge>,
    pub(super) pictures: HashMap<Id, String>,
    /// What the search was promised of all final scores.
    pub(super) score_range: Bounds,
    /// Whether `play` is asked each time after all, to see whether it gives the same.
    pub(super) is_doubting: bool,
    pub(super) lookout: Lookout,
}

impl Graph {
    pub(super) fn new(game: &Bound<'_, PyAny>, budget: Budget) -> PyResult<Self> {
        Ok(Self {
            game: game.clone().unbind(),
            again: game.py().import("bestmove._game")?.getattr("Again")?.unbind(),
            states: Interner::default(),
            kinds: Interner::default(),
            keys: Interner::default(),
            snapshots: Snapshots::new(),
            nodes: Vec::new(),
            edges: Vec::new(),
            pictures: HashMap::new(),
            score_range: Bounds::ANY,
            is_doubting: false,
            lookout: Lookout::new(budget),
        })
    }

    /// The number of `state`. `source` says where that came from, as in `play() returned`.
    pub(super) fn id(
        &mut self,
        source: &str,
        state: &Bound<'_, PyAny>,
        origin: Option<u32>,
    ) -> PyResult<Id> {
        let id = self.states.number(state, answers::hash(source, state)?)?;
        if id as usize == self.nodes.len() {
            self.nodes.push(Node { origin, ..Node::default() });
            if id == MOST_INCOMPARABLE && answers::has_only_identity(state)? {
                warn_of_identity(state)?;
            }
        }
        Ok(id)
    }

    pub(super) fn state<'py>(&self, py: Python<'py>, id: Id) -> Bound<'py, PyAny> {
        self.states.object(py, id)
    }

    pub(super) fn move_of(&self, edge: u32) -> Move {
        Move { edge, kind: self.edges[edge as usize].kind }
    }

    /// The move as the game gave it.
    pub(super) fn object<'py>(&self, py: Python<'py>, edge: u32) -> Bound<'py, PyAny> {
        self.edges[edge as usize].mv.bind(py).clone()
    }

    /// The position in which a move is made.
    pub(super) fn source(&self, edge: u32) -> Id {
        self.edges[edge as usize].from
    }

    pub(super) fn origin(&self, id: Id) -> Option<u32> {
        self.nodes[id as usize].origin
    }

    /// Calls the game's `method` with a state.
    pub(super) fn ask<'py>(
        &mut self,
        method: &Bound<'py, PyString>,
        id: Id,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = method.py();
        self.lookout.look(py)?;
        self.game.bind(py).call_method1(method, (self.state(py, id),))
    }

    /// Calls the game's `method` with a state and a move.
    pub(super) fn ask_of_move<'py>(
        &mut self,
        method: &Bound<'py, PyString>,
        edge: u32,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = method.py();
        self.lookout.look(py)?;
        let arguments = (self.state(py, self.source(edge)), self.object(py, edge));
        self.game.bind(py).call_method1(method, arguments)
    }

    #[inline]
    pub(super) fn edges(&mut self, py: Python<'_>, id: Id) -> PyResult<Range<u32>> {
        self.nodes[id as usize].edges.clone().map_or_else(|| self.ask_moves(py, id), Ok)
    }

    fn ask_moves(&mut self, py: Python<'_>, from: Id) -> PyResult<Range<u32>> {
        let first = self.edges.len();
        if first > MOST_EDGES {
            return Err(PyMemoryError::new_err("the game has too many moves to keep"));
        }
        answers::moves(&self.ask(intern!(py, "moves"), from)?, |place, mv| {
            self.lookout.step(py)?;
            let kind = match answers::try_hash(&mv)? {
                Ok(hash) => self.kinds.number(&mv, hash)?,
                Err(_) => u32::MAX - place as u32,
            };
            self.edges.push(Edge { mv: mv.unbind(), kind, from, next: None });
            Ok(())
        })?;
        let edges = first as u32..self.edges.len() as u32;
        Ok(self.nodes[from as usize].edges.insert(edges).clone())
    }

    #[inline]
    pub(super) fn play(&mut self, py: Python<'_>, edge: u32) -> PyResult<Next<Id>> {
        let known = self.edges[edge as usize].next.filter(|_| !self.is_doubting);
        known.map_or_else(|| self.ask_play(py, edge), Ok)
    }

    fn ask_play(&mut self, py: Python<'_>, edge: u32) -> PyResult<Next<Id>> {
        let (from, before) = (self.source(edge), self.state(py, self.source(edge)));
        let may_change =
            !*self.nodes[from as usize].is_frozen.get_or_insert_with(|| is_frozen(&before));
        let snapshot =
            may_change.then(|| self.snapshots.take(self.game.bind(py), &before)).transpose()?;
        let answer = self.ask_of_move(intern!(py, "play"), edge)?;
        let is_again = answer.get_type().is_subclass(self.again.bind(py))?;
        let state = if is_again { answer.getattr(intern!(py, "state"))? } else { answer };
        if let Some(snapshot) = snapshot {
            require_unchanged(&before, self.states.hash(from), snapshot, &state)?;
        }
        let id = self.id("play() returned", &state, Some(edge))?;
        let next = if is_again { Next::Again(id) } else { Next::Opponent(id) };
        Ok(*self.edges[edge as usize].next.insert(next))
    }

    pub(super) fn final_score(&mut self, py: Python<'_>, id: Id) -> PyResult<Score> {
        if let Some(score) = self.nodes[id as usize].score {
            return Ok(score);
        }
        let answer = self.ask(intern!(py, "final_score"), id)?;
        // The conformance checker tests the range itself, and says how to get there.
        let range = if self.is_doubting { Bounds::ANY } else { self.score_range };
        let score = answers::score(&answer, range)?;
        Ok(*self.nodes[id as usize].score.insert(score))
    }
}

fn warn_of_identity(state: &Bound<'_, PyAny>) -> PyResult<()> {
    /// Past `ask` and the verb, to the user's own line.
    const STACK_LEVEL: u32 = 3;
    let message = format!(
        "states of the class {} are never equal, so the search is slow, and endless if play can \
         loop; give it __eq__ and __hash__, or make it a frozen dataclass",
        state.get_type().name()?
    );
    let arguments = (message, state.py().get_type::<PyRuntimeWarning>(), STACK_LEVEL);
    state.py().import("warnings")?.call_method1("warn", arguments).map(drop)
}
