//! The command line: as this process's own, and as a guest in a script or a notebook.

mod guest;

use std::ffi::OsString;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use bestmove::Registry;
use bestmove_analysis::system::lock;
use bestmove_analysis::{Budget, values};
pub(crate) use guest::run_as_guest;
use pyo3::exceptions::PySystemExit;
use pyo3::prelude::*;

use crate::errors::exception;
use crate::hosted::{Witness, listing};

/// A command's games, and the first exception of one that is written in Python.
struct Games {
    registry: Registry,
    failure: Arc<Mutex<Option<PyErr>>>,
    /// Those that the caller gave, by their names.
    moves: Vec<String>,
}

impl Games {
    fn built_in() -> Self {
        Self { registry: Registry::built_in(), failure: Arc::default(), moves: Vec::new() }
    }

    /// Only `game`, for the command line of these `words`.
    fn hosting(
        game: (&Bound<'_, PyAny>, Option<&Bound<'_, PyAny>>, &[Bound<'_, PyAny>]),
        words: &[OsString],
    ) -> PyResult<Self> {
        let failure = Arc::<Mutex<Option<PyErr>>>::default();
        let (first, is_server) = (failure.clone(), words.get(1).is_some_and(|it| it == "serve"));
        // An exception ends a command. In a server it ends only its request.
        let witness: Witness = Arc::new(move |py, error| {
            if !is_server {
                lock(&first).get_or_insert(error.clone_ref(py));
            } else if !error.is_instance_of::<PySystemExit>(py) {
                error.display(py);
            }
        });
        let (listing, moves) = listing(game, budget(words), witness)?;
        Ok(Self { registry: Registry::of_one_game(listing), failure, moves })
    }

    /// Runs a `command` without the GIL. A game's exception comes out, from whichever thread.
    fn run<T: Send>(
        self,
        py: Python<'_>,
        command: impl FnOnce(&Registry) -> T + Send,
    ) -> PyResult<T> {
        let Self { registry, failure, .. } = self;
        let ended = py.detach(|| panic::catch_unwind(AssertUnwindSafe(|| command(&registry))));
        let failure = lock(&failure).take();
        failure.map_or_else(|| Ok(ended.unwrap_or_else(|it| panic::resume_unwind(it))), Err)
    }
}

/// That of `--memory`, which also bounds the game's own states. The command refuses a bad one.
fn budget(words: &[OsString]) -> Budget {
    let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
    let words = words.iter().flat_map(|word| word.splitn(2, '='));
    let size = words.clone().zip(words.skip(1)).filter(|&(flag, _)| flag == "--memory").last();
    Budget::new(size.and_then(|(_, size)| values::bytes(size).ok()))
}

/// Runs the command line of the built-in games, and gives its exit status. `script` is the file
/// that `links` leads to.
#[pyfunction]
pub(crate) fn run_built_in(py: Python<'_>, words: Vec<OsString>, script: PathBuf) -> u8 {
    py.detach(|| bestmove::run_with(&Registry::built_in().with_executable(script), words))
}

/// The same for one game that is written in Python.
#[pyfunction]
pub(crate) fn run_hosted(words: Vec<OsString>, game: &Bound<'_, PyAny>) -> PyResult<u8> {
    let games = Games::hosting((game, None, &[]), &words)?;
    games.run(game.py(), |registry| bestmove::run_with(registry, words))
}

/// Whether `name` is the path of a rules file. If not, it must be that of a built-in game.
#[pyfunction]
pub(crate) fn is_rules_file(name: PathBuf) -> PyResult<bool> {
    let registry = bestmove_games::registry();
    if registry.is_rules_path(&name) {
        return Ok(true);
    }
    registry.named(&name.to_string_lossy()).map(|_| false).map_err(exception)
}
