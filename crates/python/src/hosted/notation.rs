//! How a game written in Python is written down.

use std::sync::Arc;

use bestmove_solver_core::{Game, Notation, NotationError};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use super::game::{Hosted, Spelling};
use super::graph::{Graph, Id, Move, ROOT};
use crate::errors::GameError;

/// The option in a proof's header that stands for [`Hosted::needs_position`].
pub(super) const NEEDS_POSITION: &str = "needs_position";

/// Stands for a state that is no literal, and that no moves from the root are known to lead to.
const UNNAMED: &str = "?";

/// Calls a function of `_notation.py`.
pub(super) fn helper<'py>(name: &str, argument: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    argument.py().import("bestmove._notation")?.call_method1(name, (argument,))
}

fn text(object: &Bound<'_, PyAny>) -> PyResult<String> {
    Ok(object.str()?.to_string_lossy().into_owned())
}

/// The names of one position's moves.
pub(super) struct Names {
    of: (Id, Spelling),
    names: Arc<[String]>,
}

impl Graph {
    /// For each move of a position, a name that no other of them has.
    pub(super) fn names(
        &mut self,
        py: Python<'_>,
        id: Id,
        spelling: Spelling,
    ) -> PyResult<Arc<[String]>> {
        if let Some(known) = self.names.as_ref().filter(|it| it.of == (id, spelling)) {
            return Ok(known.names.clone());
        }
        let moves = PyList::new(py, self.edges(py, id)?.map(|edge| self.object(py, edge)))?;
        let namer = if spelling == Spelling::Typed { "typed_names" } else { "move_names" };
        let names = Arc::<[String]>::from(helper(namer, &moves)?.extract::<Vec<String>>()?);
        self.names = Some(Names { of: (id, spelling), names: names.clone() });
        Ok(names)
    }

    fn name(&mut self, py: Python<'_>, edge: u32, spelling: Spelling) -> PyResult<String> {
        let place = edge - self.edges(py, self.source(edge))?.start;
        Ok(self.names(py, self.source(edge), spelling)?[place as usize].clone())
    }

    /// The move of this name. A proof may have been written in either spelling.
    fn named(
        &mut self,
        py: Python<'_>,
        id: Id,
        name: &str,
        first: Spelling,
    ) -> PyResult<Option<u32>> {
        for spelling in [first, Spelling::Words, Spelling::Typed] {
            if let Some(place) = self.names(py, id, spelling)?.iter().position(|it| it == name) {
                return Ok(self.edges(py, id)?.nth(place));
            }
        }
        Ok(None)
    }

    /// The one move that a person means: by its name in any case and with any brackets, or by its
    /// squares.
    fn meant(&mut self, py: Python<'_>, id: Id, text: &str) -> PyResult<Option<u32>> {
        if let Some(edge) = self.named(py, id, text, Spelling::Typed)? {
            return Ok(Some(edge));
        }
        let typed: String = helper("typed", PyString::new(py, text).as_any())?.extract()?;
        let names = self.names(py, id, Spelling::Typed)?;
        let mut matches = Vec::new();
        for (edge, name) in self.edges(py, id)?.zip(&*names) {
            let squares = self.clicks(py, edge)?.unwrap_or_default();
            if [&squares.join("-"), &squares.join(":"), name]
                .iter()
                .any(|it| it.eq_ignore_ascii_case(&typed))
            {
                matches.push(edge);
            }
        }
        Ok(matches.pop().filter(|_| matches.is_empty()))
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
    fn write(&mut self, py: Python<'_>, id: Id, spelling: Spelling) -> PyResult<String> {
        if self.is_literal(py, id)? {
            return text(self.state(py, id).repr()?.as_any());
        }
        let (mut names, mut id) = (Vec::new(), id);
        while let Some(edge) = self.origin(id) {
            names.push(self.name(py, edge, spelling)?);
            id = self.source(edge);
        }
        if id != ROOT {
            return Ok(UNNAMED.to_owned());
        }
        text(PyList::new(py, names.into_iter().rev())?.as_any())
    }

    fn read(&mut self, py: Python<'_>, text: &str, spelling: Spelling) -> PyResult<Option<Id>> {
        let (state, path): (Bound<'_, PyAny>, Option<Vec<String>>) =
            match helper("read", PyString::new(py, text).as_any())?.extract()? {
                Some(parts) => parts,
                None => return Ok(None),
            };
        let Some(path) = path else { return self.id("the proof has", &state, None).map(Some) };
        let mut id = ROOT;
        for name in path {
            let Some(edge) = self.named(py, id, &name, spelling)? else { return Ok(None) };
            id = self.play(py, edge)?.into_state();
        }
        Ok(Some(id))
    }

    /// The first position of a database, which may be that of another game.
    fn read_stored(&mut self, py: Python<'_>, text: &str, spelling: Spelling) -> PyResult<Id> {
        let id = self.read(py, text, spelling)?;
        let id = id.ok_or_else(|| GameError::new_err("this is no position of the game"))?;
        let edges = self.edges(py, id)?;
        if edges.is_empty() {
            self.final_score(py, id)?;
        }
        for edge in edges {
            self.play(py, edge)?;
        }
        Ok(id)
    }

    /// The position that a person typed. The game's methods need not be ready for such a one.
    fn read_typed(&mut self, py: Python<'_>, text: &str) -> PyResult<Id> {
        let arguments = (text, self.state(py, ROOT));
        let literal = py.import("bestmove._notation")?.call_method1("spelt_out", arguments)?;
        let id = self.read(py, literal.extract()?, Spelling::Typed)?;
        let id = id.ok_or_else(|| GameError::new_err("those moves cannot be played"))?;
        if self.edges(py, id)?.is_empty() {
            self.final_score(py, id)?;
        }
        self.side(py, id)?;
        self.picture(py, id).map(|_| id)
    }
}

impl Notation for Hosted {
    fn format_move(&self, mv: Move) -> String {
        match self.spelling {
            Spelling::Numbers => mv.edge.to_string(),
            spelling => self.with(|graph, py| graph.name(py, mv.edge, spelling)),
        }
    }

    fn parse_move(&self, &id: &Id, text: &str) -> Result<Move, NotationError> {
        let edge = match self.spelling {
            Spelling::Numbers => {
                self.moves(&id).map(|mv| mv.edge).find(|&it| text.parse() == Ok(it))
            }
            Spelling::Words => self.with(|graph, py| graph.named(py, id, text, Spelling::Words)),
            Spelling::Typed => self.with(|graph, py| graph.meant(py, id, text)),
        };
        let edge = edge.ok_or_else(|| NotationError::new("the game has no such move there"))?;
        Ok(self.read(|graph| graph.move_of(edge)))
    }

    fn format_position(&self, &id: &Id) -> String {
        match self.spelling {
            Spelling::Numbers => id.to_string(),
            spelling => self.with(|graph, py| graph.write(py, id, spelling)),
        }
    }

    fn parse_position(&self, text: &str) -> Result<Id, NotationError> {
        if self.spelling != Spelling::Typed && !self.doubts_positions {
            let id = self.with(|graph, py| graph.read(py, text, self.spelling));
            return id.ok_or_else(|| NotationError::new("this is no position of the game"));
        }
        self.with(|graph, py| {
            let id = match self.spelling {
                Spelling::Typed => graph.read_typed(py, text),
                spelling => graph.read_stored(py, text, spelling),
            };
            match id {
                Err(error) if error.is_instance_of::<GameError>(py) => {
                    Ok(Err(NotationError::new(error.value(py))))
                }
                Err(error) if error.is_instance_of::<PyException>(py) => {
                    Ok(Err(NotationError::new(format_args!("the game fails on it with {error}"))))
                }
                id => id.map(Ok),
            }
        })
    }
}
