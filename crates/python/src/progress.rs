//! Tells `_progress.py` how far a long job is.

use std::time::Instant;

use bestmove::system::progress::effort;
use bestmove_solver_core::query::Control;
use pyo3::prelude::*;

pub(crate) struct Meter {
    /// A `Progress`, which decides when and where to show the text.
    show: Py<PyAny>,
    /// What the job is to be given.
    pub(crate) control: Control,
    started: Instant,
}

impl<'py> FromPyObject<'_, 'py> for Meter {
    type Error = PyErr;

    fn extract(show: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(Self {
            show: show.to_owned().unbind(),
            control: Control::new(),
            started: Instant::now(),
        })
    }
}

impl Meter {
    pub(crate) fn tick(&self, py: Python<'_>) -> PyResult<()> {
        let text = format!("{} s: {}", self.started.elapsed().as_secs(), effort(&self.control));
        self.show.call1(py, (text,)).map(drop)
    }
}
