//! The Python package, by its own script: against easyAI, and against the command line.

use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;

use super::process::{Bestmove, measure};
use super::row::{Row, Table};

#[derive(Debug, clap::Args)]
#[group(id = "python-area")]
pub(super) struct Args {
    /// In the area python, use this interpreter, which has bestmove and easyAI [default: a fresh
    /// virtual environment]
    #[arg(long, value_name = "FILE")]
    python: Option<PathBuf>,
}

pub(super) fn run(bestmove: &Bestmove, args: &Args, table: &mut Table) -> Result<()> {
    let (package, venv) = (crate::workspace_root().join("crates/python"), tempfile::tempdir()?);
    let python = args.python.clone().map_or_else(|| install(&package, venv.path()), Ok)?;
    let mut script = Command::new(python);
    script.arg(package.join("benches/bench.py")).arg(bestmove.command().get_program());
    script.args(bestmove.size.pick(Some("--small"), None));
    measure(&mut script)?.1.lines().try_for_each(|line| table.add(&Row::from_json(line)?))
}

/// Makes a virtual environment with the package and its rival, and gives its interpreter.
fn install(package: &Path, venv: &Path) -> Result<PathBuf> {
    let python = venv.join("bin/python");
    measure(Command::new("python3").args(["-m", "venv"]).arg(venv))?;
    measure(Command::new(&python).args(["-m", "pip", "install", "easyAI"]).arg(package))?;
    Ok(python)
}
