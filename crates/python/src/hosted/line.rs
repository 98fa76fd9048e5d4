//! The moves that a user gives, found among the game's own.

use bestmove_solver_core::Game;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;

use super::answers::{has_only_identity, quoted};
use super::game::Hosted;
use super::graph::{Id, Move};

type Object<'py> = Bound<'py, PyAny>;

/// The legal moves from `start` on that are equal to the `wanted` ones, and where they lead.
pub(super) fn follow(game: &Hosted, start: Id, wanted: &[Object<'_>]) -> PyResult<(Vec<Move>, Id)> {
    let (mut id, mut line) = (start, Vec::new());
    for (number, wanted) in (1..).zip(wanted) {
        let wanted_move = wanted.as_unbound();
        let is_wanted = |mv: &Move| {
            game.with(|graph, py| {
                comparable(&graph.object(py, mv.edge))?.eq(comparable(wanted_move.bind(py))?)
            })
        };
        let Some(mv) = game.moves(&id).find(is_wanted) else {
            let (mv, cause) = (quoted(wanted), why_not(game, id, wanted)?);
            let message = format!("moves: move {number}, {mv}, is not legal; {cause}");
            return Err(PyValueError::new_err(message));
        };
        id = game.play(&id, mv).into_state();
        line.push(mv);
    }
    Ok((line, id))
}

/// An array's `==` gives another array, so it is compared as a list.
fn comparable<'py>(mv: &Object<'py>) -> PyResult<Object<'py>> {
    mv.getattr_opt("tolist")?.map_or_else(|| Ok(mv.clone()), |method| method.call0())
}

fn why_not(game: &Hosted, id: Id, wanted: &Object<'_>) -> PyResult<String> {
    Ok(if game.is_over(&id) {
        "the game is over".to_owned()
    } else if has_only_identity(wanted)? {
        "it equals no other object, so give its class __eq__, or make that a dataclass".to_owned()
    } else {
        game.with(|graph, py| {
            let legal = graph.edges(py, id)?.map(|edge| graph.object(py, edge));
            Ok(format!("give one of {}", quoted(PyList::new(py, legal)?.as_any())))
        })
    })
}
