//! A command that talks through Python's `print` and `input`, and leaves the signals to Python.
//!
//! It runs on a thread of its own. The caller's thread does the talking, as only that hears Ctrl-C.

use std::ffi::OsString;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};

use bestmove::system::host::Host;
use bestmove::{anyhow, clap};
use bestmove_solver_core::query::Control;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use super::Games;
use crate::errors::exception;
use crate::waiting::{Errand, attend};

/// Has the caller's thread call the methods of a `Console` of `_program.py`.
struct Relay {
    console: Arc<Py<PyAny>>,
    errands: Sender<Errand>,
    control: Control,
}

impl Relay {
    /// The method's answer. There is none if it raises an exception, which ends the command.
    fn call(&self, method: &'static str, text: Option<&str>) -> io::Result<Option<String>> {
        let (console, text) = (self.console.clone(), text.map(str::to_owned));
        let (sender, answer) = mpsc::channel();
        _ = self.errands.send(Box::new(move |py| {
            _ = sender.send(console.call_method1(py, method, (text,))?.extract(py)?);
            Ok(())
        }));
        answer.recv().map_err(|_| io::ErrorKind::Interrupted.into())
    }
}

impl Host for Relay {
    fn print(&self, text: &str) -> io::Result<()> {
        self.call("print", Some(text)).map(drop)
    }

    fn note(&self, text: &str) {
        _ = self.call("note", Some(text));
    }

    fn ask(&self, prompt: &str) -> io::Result<Option<String>> {
        self.call("ask", Some(prompt))
    }

    fn show_progress(&self, text: Option<&str>) {
        _ = self.call("show_progress", text);
    }

    fn control(&self) -> Control {
        self.control.clone()
    }
}

/// Does what `words` say, with the built-in games or else with `game` alone.
#[pyfunction]
pub(crate) fn run_as_guest<'py>(
    console: Bound<'py, PyAny>,
    mut words: Vec<OsString>,
    game: Option<&Bound<'py, PyAny>>,
    position: Option<&Bound<'py, PyAny>>,
    moves: Vec<Bound<'py, PyAny>>,
) -> PyResult<()> {
    let hosting = |game| Games::hosting((game, position, &moves), &words);
    let games = game.map_or_else(|| Ok(Games::built_in()), hosting)?;
    if !games.moves.is_empty() {
        words.push(format!("--moves={}", games.moves.join(" ")).into());
    }
    let (py, console, control) = (console.py(), Arc::new(console.unbind()), Control::new());
    let its_control = control.clone();
    let command = move |errands| {
        let host = Arc::new(Relay { console, errands, control: its_control });
        // Staying known to Python makes each of the game's calls cheaper.
        Python::attach(|py| games.run(py, |registry| bestmove::run_as_guest(registry, words, host)))
    };
    attend(py, &control, &|_| Ok(()), command)??.map(drop).map_err(refusal)
}

fn refusal(error: anyhow::Error) -> PyErr {
    if let Some(usage) = error.downcast_ref::<clap::Error>() {
        let text = usage.to_string();
        let cause = text.split("\n\n").next().unwrap_or_default();
        return PyValueError::new_err(cause.trim_start_matches("error: ").to_owned());
    }
    let text = format!("{error:#}");
    exception(error.downcast().unwrap_or(bestmove::Error::Failed(text)))
}
