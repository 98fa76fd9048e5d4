//! From the numbers in an answer back to the game's own states and moves, or to words for them.

use bestmove_analysis::tree::Tree;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};

use super::game::Spelling;
use super::graph::Graph;

/// The JSON fields that hold a move, or a list of them.
const MOVE_FIELDS: [&str; 4] = ["move", "best_move", "line", "legal"];

impl Graph {
    /// `value`, which is that of the JSON field of this name, with objects for numbers.
    pub(super) fn restored<'py>(
        &mut self,
        field: &str,
        value: Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = value.py();
        self.lookout.step(py)?;
        if let Ok(list) = value.cast::<PyList>() {
            for (index, item) in list.iter().enumerate() {
                list.set_item(index, self.restored(field, item)?)?;
            }
        } else if let Ok(fields) = value.cast::<PyDict>() {
            for (name, item) in fields.iter().collect::<Vec<_>>() {
                fields.set_item(&name, self.restored(name.extract()?, item)?)?;
            }
        } else if let Ok(text) = value.cast::<PyString>() {
            if field == "position" {
                return Ok(self.state(py, text.to_str()?.parse()?));
            } else if MOVE_FIELDS.contains(&field) {
                return Ok(self.object(py, text.to_str()?.parse()?));
            }
        }
        Ok(value)
    }

    /// Gives `tree` words for its numbers.
    pub(super) fn relabel(&mut self, py: Python<'_>, tree: &mut Tree) -> PyResult<()> {
        let id = tree.position.parse()?;
        tree.position = self.label(py, id)?;
        if tree.children.is_empty() {
            return Ok(());
        }
        for (child, name) in tree.children.iter_mut().zip(&*self.names(py, id, Spelling::Words)?) {
            child.mv = Some(name.clone());
            self.relabel(py, child)?;
        }
        Ok(())
    }
}
