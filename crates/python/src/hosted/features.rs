//! A game's method `features`. Each feature is numbered when it is first seen.
//!
//! The answers are not kept, since they would take more memory than the states themselves.

use bestmove_solver_core::Game;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyString};

use super::answers;
use super::game::Hosted;
use super::graph::Id;
use crate::errors::GameError;

/// The solver tells no more features apart, so any later ones are left out.
const MOST_FEATURES: usize = 65_000;

pub(super) struct Features {
    numbers: Py<PyDict>,
}

impl Features {
    /// It asks about the start, so that a mistake shows at once and not only in a long solve.
    pub(super) fn of(game: &Hosted) -> Self {
        let features = Self { numbers: game.with(|_, py| Ok(PyDict::new(py).unbind())) };
        features.list(game, game.start(), &mut Vec::new());
        features
    }

    pub(super) fn list(&self, game: &Hosted, id: Id, list: &mut Vec<u32>) {
        game.with(|graph, py| {
            let (answer, numbers) =
                (graph.ask(intern!(py, "features"), id)?, self.numbers.bind(py));
            // The letters of a board would not say where they stand.
            let is_text = answer.is_instance_of::<PyString>() || answer.is_instance_of::<PyBytes>();
            let features = answer.try_iter().ok().filter(|_| !is_text).ok_or_else(|| {
                answers::wrong("features", &answer, "give a list, such as `list(enumerate(board))`")
            })?;
            for (place, feature) in features.enumerate() {
                if place == MOST_FEATURES {
                    return Err(GameError::new_err("features() gives too many for one state"));
                }
                let feature = feature?;
                answers::hash("features() gave", &feature)?;
                if let Some(number) = numbers.get_item(&feature)? {
                    list.push(number.extract()?);
                } else if numbers.len() < MOST_FEATURES {
                    list.push(numbers.len() as u32);
                    numbers.set_item(feature, numbers.len())?;
                }
            }
            Ok(())
        });
    }
}
