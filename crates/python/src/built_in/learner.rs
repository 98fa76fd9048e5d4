//! The tic-tac-toe learner.

use bestmove_analysis::Error;
use bestmove_analysis::words::whole;
use bestmove_games::tictactoe::learner::curve::Sample;
use bestmove_games::tictactoe::learner::{Course, Report, StoreError, StoreFault, Symmetry};
use bestmove_solver_core::query::Control;
use pyo3::prelude::*;
use serde::Serialize;

use crate::errors::exception;
use crate::keywords::Keywords;
use crate::verbs::{from_json, to_json};
use crate::waiting::attend;

#[derive(Serialize)]
struct Lesson {
    #[serde(flatten)]
    report: Report,
    curve: Vec<Sample>,
}

/// The report of one run. Its games are saved even if it is interrupted.
#[pyfunction]
pub(crate) fn learn(py: Python<'_>, mut keywords: Keywords) -> PyResult<Bound<'_, PyAny>> {
    let control = Control::new();
    let its_control = control.clone();
    let answer = attend(py, &control, &|_| Ok(()), move |_| run(&mut keywords, &its_control))?;
    from_json(py, &answer.map_err(exception)?)
}

fn run(keywords: &mut Keywords, control: &Control) -> Result<String, Error> {
    let games = keywords.parsed("games", whole(0..=u64::MAX))?.unwrap_or(1);
    let symmetry = if keywords.flag("no_symmetry")? { Symmetry::Plain } else { Symmetry::Folded };
    let (seed, encoding) = (keywords.seed()?.unwrap_or(0), keywords.encoding()?);
    let mut course = match keywords.path("store")? {
        Some(path) => Course::open(path, encoding, symmetry, seed).map_err(refuse)?,
        None => Course::new(symmetry, seed),
    };
    course.train(games, control);
    course.save().map_err(|why| Error::Failed(why.to_string()))?;
    to_json(&Lesson { report: course.report(), curve: course.curve().samples() })
}

fn refuse(error: StoreError) -> Error {
    let remedy = match error.fault {
        StoreFault::OtherSymmetry(Symmetry::Plain) => ", so give no_symmetry=True",
        StoreFault::OtherSymmetry(Symmetry::Folded) => ", so leave out no_symmetry",
        _ => "",
    };
    Error::bad_input("store", format_args!("{error}{remedy}"))
}
