//! From the errors of `analysis` to Python's exceptions.

use bestmove_analysis::Error;
use bestmove_solver_core::Error as SolverError;
use pyo3::exceptions::{PyMemoryError, PyValueError};
use pyo3::{PyErr, import_exception};

mod own {
    pyo3::import_exception!(bestmove._errors, Error);
}
import_exception!(bestmove._errors, GameError);
import_exception!(bestmove._errors, ProofError);

/// The flags that messages name, and what Python has in their place.
const KEYWORDS: [(&str, &str); 12] = [
    ("--all:", "all:"),
    ("--db:", "db:"),
    ("--depth", "depth="),
    ("--encoding", "encoding="),
    ("--exact", "exact=True"),
    ("--format", "format="),
    ("--game", "record="),
    ("--memory", "memory="),
    ("--moves:", "moves:"),
    ("--size", "size="),
    ("--time", "time="),
    ("--turn", "turn="),
];

/// `message` with keywords for flags, except in the commands that it quotes.
pub(crate) fn reworded(message: &str) -> String {
    let reword = |(index, part): (usize, &str)| {
        let keywords = KEYWORDS.iter().filter(|_| index % 2 == 0);
        keywords.fold(part.to_owned(), |text, (flag, keyword)| text.replace(flag, keyword))
    };
    let parts: Vec<_> = message.split('`').enumerate().map(reword).collect();
    parts.join("`").replace("= N", "=N")
}

pub(crate) fn exception(error: Error) -> PyErr {
    let message = reworded(&error.to_string());
    match error {
        Error::BadInput { .. } => PyValueError::new_err(message),
        Error::Solver(SolverError::Hint(_)) => GameError::new_err(message),
        Error::Solver(SolverError::Memory) => PyMemoryError::new_err(message),
        _ if message.contains("out of memory") => PyMemoryError::new_err(message),
        _ => own::Error::new_err(message),
    }
}

/// As [`exception`] for a check, in which all that goes wrong but a limit is the proof's fault.
pub(crate) fn refusal(error: Error) -> PyErr {
    match error {
        Error::Failed(cause) if cause.contains("game: give one of") => ProofError::new_err(
            format!("{cause}; a proof of a game written in Python needs that game"),
        ),
        Error::Failed(cause) if !cause.starts_with("out of ") => ProofError::new_err(cause),
        error => exception(error),
    }
}
