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

/// The flags that messages name, and what Python has in their place. A flag with a space
/// takes the next word for its value.
const KEYWORDS: [(&str, &str); 15] = [
    ("--all:", "all:"),
    ("--db:", "db:"),
    ("--depth", "depth="),
    ("--encoding", "encoding="),
    ("--exact", "exact=True"),
    ("--format", "format="),
    ("--game ", "record="),
    ("--memory", "memory="),
    ("--moves:", "moves:"),
    ("--player ", "player="),
    ("--rules ", "rules="),
    ("--size", "size="),
    ("--time", "time="),
    ("--trust-rules", "trust_rules=True"),
    ("--turn", "turn="),
];

/// `message` with keywords for flags, except inside a word and in the commands that it quotes.
pub(crate) fn reworded(message: &str) -> String {
    let reword = |word: &str| {
        let with_keyword = |(flag, keyword): &(&str, &str)| {
            let rest = word.strip_prefix(flag)?;
            (!rest.starts_with(char::is_alphanumeric)).then(|| format!("{keyword}{rest}"))
        };
        KEYWORDS.iter().find_map(with_keyword).unwrap_or_else(|| word.to_owned())
    };
    let parts = message.split('`').enumerate().map(|(index, part)| match index % 2 {
        0 => part.split_inclusive(' ').map(reword).collect(),
        _ => part.to_owned(),
    });
    parts.collect::<Vec<String>>().join("`")
}

pub(crate) fn exception(error: Error) -> PyErr {
    let message = reworded(&error.to_string());
    match error {
        Error::BadInput { .. } => PyValueError::new_err(message),
        Error::Solver(SolverError::Hint(_)) => {
            GameError::new_err(format!("{message}; bestmove.conformance(game) looks for the fault"))
        }
        Error::OutOfMemory(_) | Error::Solver(SolverError::Memory) => {
            PyMemoryError::new_err(message)
        }
        _ => own::Error::new_err(message),
    }
}

/// As [`exception`] for a check, in which all that goes wrong but a limit is the proof's fault.
pub(crate) fn refusal(error: Error) -> PyErr {
    match error {
        Error::Failed(cause) => ProofError::new_err(cause),
        error => exception(error),
    }
}
