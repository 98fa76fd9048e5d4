//! How a game written in Python is written down, which makes it one that `analysis` takes.

use bestmove_analysis::proof::Claim;
use bestmove_analysis::{Commentary, Effort, Engine, Facts, Options, Playable, Replay};
use bestmove_solver_core::{Game, Notation, NotationError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::game::{Hosted, Spelling};
use super::graph::{Graph, Id, Move, ROOT};
use super::hints;

/// The option in a proof's header that stands for [`Hosted::needs_position`].
pub(super) const NEEDS_POSITION: &str = "needs_position";

/// Calls a function of `_notation.py`.
pub(super) fn helper<'py>(name: &str, argument: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    argument.py().import("bestmove._notation")?.call_method1(name, (argument,))
}

fn text(object: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(object.str()?.to_string_lossy().into_owned())
}

impl Graph {
    /// Each move of a position, with a name that no other of them has.
    pub(super) fn names(&mut self, py: Python<'_>, id: Id) -> PyResult<Vec<(u32, String)>> {
        let edges = self.edges(py, id)?;
        let moves = PyList::new(py, edges.clone().map(|edge| self.object(py, edge)))?;
        Ok(edges.zip(helper("move_names", &moves)?.extract::<Vec<String>>()?).collect())
    }

    fn name(&mut self, py: Python<'_>, edge: u32) -> PyResult<String> {
        let mut names = self.names(py, self.source(edge))?.into_iter();
        Ok(names.find(|&(it, _)| it == edge).map(|(_, name)| name).unwrap_or_default())
    }

    fn named(&mut self, py: Python<'_>, id: Id, name: &str) -> PyResult<Option<u32>> {
        Ok(self.names(py, id)?.into_iter().find(|(_, it)| it == name).map(|(edge, _)| edge))
    }

    /// The state on one line, for people.
    pub(super) fn label(&self, py: Python<'_>, id: Id) -> PyResult<String> {
        text(&helper("label", &self.state(py, id))?)
    }

    /// The state as lines of text, for people.
    pub(super) fn picture(&mut self, py: Python<'_>, id: Id) -> PyResult<String> {
        if !self.pictures.contains_key(&id) {
            let notation = py.import("bestmove._notation")?;
            let picture = notation.call_method1("picture", (&self.game, self.state(py, id)))?;
            self.pictures.insert(id, text(&picture)?);
        }
        Ok(self.pictures[&id].clone())
    }

    pub(super) fn is_literal(&self, py: Python<'_>, id: Id) -> PyResult<bool> {
        helper("is_literal", &self.state(py, id))?.is_truthy()
    }

    /// A Python literal: the state itself if it is one, or else the list of the moves that lead to
    /// it. No state is a list.
    fn write(&mut self, py: Python<'_>, id: Id) -> PyResult<String> {
        if self.is_literal(py, id)? {
            return text(self.state(py, id).repr()?.as_any());
        }
        let (mut names, mut id) = (Vec::new(), id);
        while let Some(edge) = self.origin(id) {
            names.push(self.name(py, edge)?);
            id = self.source(edge);
        }
        text(PyList::new(py, names.into_iter().rev())?.as_any())
    }

    fn read(&mut self, py: Python<'_>, text: &str) -> PyResult<Option<Id>> {
        let (state, path): (Bound<'_, PyAny>, Option<Vec<String>>) =
            match helper("read", PyString::new(py, text).as_any())?.extract()? {
                Some(parts) => parts,
                None => return Ok(None),
            };
        let Some(path) = path else { return self.id("the proof has", &state, None).map(Some) };
        let mut id = ROOT;
        for name in path {
            let Some(edge) = self.named(py, id, &name)? else { return Ok(None) };
            id = self.play(py, edge)?.into_state();
        }
        Ok(Some(id))
    }
}

impl Notation for Hosted {
    fn format_move(&self, mv: Move) -> String {
        match self.spelling {
            Spelling::Numbers => mv.edge.to_string(),
            Spelling::Words => self.with(|graph, py| graph.name(py, mv.edge)),
        }
    }

    fn parse_move(&self, &id: &Id, text: &str) -> Result<Move, NotationError> {
        let edge = match self.spelling {
            Spelling::Numbers => {
                self.moves(&id).map(|mv| mv.edge).find(|&it| text.parse() == Ok(it))
            }
            Spelling::Words => self.with(|graph, py| graph.named(py, id, text)),
        };
        let edge = edge.ok_or_else(|| NotationError::new("the game has no such move there"))?;
        Ok(self.move_of(edge))
    }

    fn format_position(&self, &id: &Id) -> String {
        match self.spelling {
            Spelling::Numbers => id.to_string(),
            Spelling::Words => self.with(|graph, py| graph.write(py, id)),
        }
    }

    fn parse_position(&self, text: &str) -> Result<Id, NotationError> {
        let id = self.with(|graph, py| graph.read(py, text));
        id.ok_or_else(|| NotationError::new("this is no position of the game"))
    }
}

impl Playable for Hosted {
    fn engine(self) -> Engine<Self> {
        hints::engine(self)
    }

    fn picture(&self, &id: &Id, _: usize, _: &[Move]) -> String {
        self.with(|graph, py| graph.picture(py, id))
    }

    fn options(&self) -> Option<Options> {
        let options = Options::default();
        Some(if self.needs_position { options.with(NEEDS_POSITION, true) } else { options })
    }

    fn commentary(&self) -> &dyn Commentary<Self> {
        self
    }

    fn effort(&self) -> &dyn Effort<Self> {
        self
    }
}

impl Commentary<Self> for Hosted {
    fn rules_name(&self) -> Option<String> {
        Some(self.name.clone())
    }
}

impl Effort<Self> for Hosted {
    fn insists_on_distance(&self) -> bool {
        true
    }
}

impl Hosted {
    /// This game, in the position of this `id`.
    pub(super) fn replay(&self, id: Id) -> Box<dyn Replay> {
        <dyn Replay>::new(Facts::named(Claim::PYTHON), self.clone(), id)
    }
}
