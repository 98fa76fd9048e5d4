//! All that Python has said of a game's rules, so that nothing is asked twice.

use std::ops::Range;

use bestmove_analysis::Budget;
use bestmove_solver_core::{Bounds, Next, Score, Side};
use hashbrown::HashMap;
use pyo3::exceptions::{PyMemoryError, PyRuntimeWarning};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use super::changes::{Snapshots, is_frozen, require_unchanged};
use super::interner::Interner;
use super::lookout::Lookout;
use super::notation::Names;
use super::{answers, turns};
use crate::errors::GameError;

/// A position's number. The one that the search begins in is [`ROOT`].
pub(super) type Id = u32;
pub(super) const ROOT: Id = 0;
/// Each position but the root is made by a move, so this keeps all numbers within 32 bits.
const MOST_EDGES: usize = 1 << 31;
/// So many states that cannot be compared are no tree that was built by hand, but a mistake.
const MOST_INCOMPARABLE: Id = 10_000;

const AGAIN_BESIDE_TO_MOVE: &str = "play() returned Again, but to_move() says whose turn it is, and \
    makes scores count for the first player; return the plain state, or else name it _to_move";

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
pub(super) struct Node {
    /// The edge by which it was first reached.
    pub(super) origin: Option<u32>,
    pub(super) edges: Option<Range<u32>>,
    /// For the player to move.
    pub(super) score: Option<Score>,
    pub(super) side: Option<Side>,
    /// Whether its state cannot change, once a move has been played there.
    is_frozen: Option<bool>,
}

struct Edge {
    /// `None` if the first move of its kind can stand for it, which saves most of the memory.
    mv: Option<Py<PyAny>>,
    kind: u32,
    from: Id,
    next: Option<Next<Id>>,
}

pub(super) struct Graph {
    pub(super) game: Py<PyAny>,
    again: Py<PyAny>,
    /// The game's `play`, which is called too often to be looked up each time.
    play: Py<PyAny>,
    states: Interner,
    kinds: Interner,
    pub(super) keys: Interner,
    snapshots: Snapshots,
    pub(super) nodes: Vec<Node>,
    edges: Vec<Edge>,
    pub(super) pictures: HashMap<Id, String>,
    /// Those of the position that was last asked about.
    pub(super) names: Option<Names>,
    /// What `to_move` has returned, with the first player first. It is empty without that method.
    pub(super) players: Vec<Py<PyAny>>,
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
            play: game.getattr("play")?.unbind(),
            states: Interner::default(),
            kinds: Interner::default(),
            keys: Interner::default(),
            snapshots: Snapshots::new(),
            nodes: Vec::new(),
            edges: Vec::new(),
            pictures: HashMap::new(),
            names: None,
            players: Vec::from_iter(turns::first_player(game)?),
            score_range: Bounds::ANY,
            is_doubting: false,
            lookout: Lookout::new(budget),
        })
    }

    /// A graph that has only this one's root.
    pub(super) fn afresh(&self, py: Python<'_>) -> PyResult<Self> {
        let mut graph = Self::new(self.game.bind(py), self.lookout.budget)?;
        graph.id("the position is", &self.state(py, ROOT), None)?;
        Ok(graph)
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
        let Edge { mv, kind, .. } = &self.edges[edge as usize];
        mv.as_ref().map_or_else(|| self.kinds.object(py, *kind), |mv| mv.bind(py).clone())
    }

    /// The position in which a move is made.
    pub(super) fn source(&self, edge: u32) -> Id {
        self.edges[edge as usize].from
    }

    /// Where a move leads, if it has been played.
    #[inline]
    pub(super) fn played(&self, edge: u32) -> Option<Next<Id>> {
        self.edges[edge as usize].next
    }

    pub(super) fn edge_count(&self) -> usize {
        self.edges.len()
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
        // Games list their moves in one order, so a move is often of the kind after the last one's.
        let mut likely = 0;
        answers::moves(&self.ask(intern!(py, "moves"), from)?, |place, mv| {
            self.lookout.step(py)?;
            let (kind, is_kept) = if self.kinds.has_copy(likely, &mv) {
                (likely, true)
            } else if let Ok(hash) = answers::try_hash(&mv)? {
                self.kinds.look_up(&mv, hash)?
            } else {
                (u32::MAX - place as u32, false)
            };
            likely = kind.wrapping_add(1);
            self.edges.push(Edge { mv: (!is_kept).then(|| mv.unbind()), kind, from, next: None });
            Ok(())
        })?;
        let edges = first as u32..self.edges.len() as u32;
        Ok(self.nodes[from as usize].edges.insert(edges).clone())
    }

    #[inline]
    pub(super) fn play(&mut self, py: Python<'_>, edge: u32) -> PyResult<Next<Id>> {
        let known = self.played(edge).filter(|_| !self.is_doubting);
        known.map_or_else(|| self.ask_play(py, edge), Ok)
    }

    fn ask_play(&mut self, py: Python<'_>, edge: u32) -> PyResult<Next<Id>> {
        let (from, before) = (self.source(edge), self.state(py, self.source(edge)));
        let may_change =
            !*self.nodes[from as usize].is_frozen.get_or_insert_with(|| is_frozen(&before));
        let snapshot =
            may_change.then(|| self.snapshots.take(self.game.bind(py), &before)).transpose()?;
        self.lookout.look(py)?;
        let answer = self.play.bind(py).call1((&before, self.object(py, edge)))?;
        let is_again = !answer.is_exact_instance_of::<PyTuple>()
            && answer.get_type().is_subclass(self.again.bind(py))?;
        let state = if is_again { answer.getattr(intern!(py, "state"))? } else { answer };
        if let Some(snapshot) = snapshot {
            require_unchanged(&before, self.states.hash(from), snapshot, &state)?;
        }
        let id = self.id("play() returned", &state, Some(edge))?;
        let is_again = match self.side(py, from)? {
            None => is_again,
            Some(_) if is_again => return Err(GameError::new_err(AGAIN_BESIDE_TO_MOVE)),
            mover => self.side(py, id)? == mover,
        };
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
        let score = if self.is_reversed(py, id)? { -score } else { score };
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
