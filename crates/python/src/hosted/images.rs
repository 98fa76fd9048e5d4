//! A game's method `images`. They become a key, so no image is ever searched, or needs a number.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::answers;
use super::graph::{Graph, Id};
use crate::errors::GameError;

/// No board has more symmetries, so a longer list is taken to be endless.
const MOST_IMAGES: usize = 100_000;

/// The one of a state and its images that stands for them all. A state has no order, but its hash
/// has. If two tie, either is a true image.
pub(super) fn least<'py>(
    graph: &mut Graph,
    py: Python<'py>,
    id: Id,
) -> PyResult<Bound<'py, PyAny>> {
    let (state, answer) = (graph.state(py, id), graph.ask(intern!(py, "images"), id)?);
    // Such a state can be iterated too, and its parts would be taken for images.
    if answer.get_type().is(state.get_type()) && !holds_states(&answer, &state) {
        return Err(refusal(&answer));
    }
    let mut least = (state.hash()?, state);
    for (place, image) in answer.try_iter().map_err(|_| refusal(&answer))?.enumerate() {
        if place == MOST_IMAGES {
            return Err(refusal(&answer));
        }
        let image = image?;
        let hash = answers::hash("images() gave", &image)?;
        if hash < least.0 {
            least = (hash, image);
        }
    }
    Ok(least.1)
}

/// Whether `answer` is a tuple of tuples like `state`, and not one state.
fn holds_states(answer: &Bound<'_, PyAny>, state: &Bound<'_, PyAny>) -> bool {
    let (Ok(images), Ok(state)) = (answer.cast::<PyTuple>(), state.len()) else {
        return false;
    };
    images.iter().all(|it| it.get_type().is(answer.get_type()) && it.len().ok() == Some(state))
}

fn refusal(answer: &Bound<'_, PyAny>) -> PyErr {
    GameError::new_err(format!(
        "images() returned {}; give a list of states",
        answers::quoted(answer)
    ))
}
