//! `bestmove._native`, the compiled half of the Python package.
//!
//! A question comes as a verb, a game and keywords, and its answer goes back as the command line's
//! JSON, parsed. `python/bestmove/` gives those their signatures, types and pictures.

#![cfg(feature = "extension")]

// The floors, from the ground up.
mod errors;
mod keywords;
mod progress;
mod verbs;
mod waiting;

mod built_in;
mod hosted;

mod program;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use bestmove_analysis::words;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::built_in::{ask_built_in, check_built_in, learn};
    #[pymodule_export]
    use crate::hosted::{ask_hosted, check_hosted, conformance, stop_hosted};
    #[pymodule_export]
    use crate::program::{is_rules_file, run_as_guest, run_built_in, run_hosted};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// `text` as the content of an XML element.
    #[pyfunction]
    fn markup(text: &Bound<'_, pyo3::types::PyString>) -> String {
        words::markup(&text.to_string_lossy())
    }
}
