//! The example `connect_four`, raced against the crate `minimax` and on sets of positions.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::process::{Cost, build_release, command_line, measure_fed, median};
use super::row::{Row, Table};

/// Each program runs so many times, in turn with the other, and the median counts.
const RUNS: usize = 3;

#[derive(Debug, clap::Args)]
#[group(id = "connect-four-options")]
#[command(next_help_heading = "Engine")]
pub(super) struct Args {
    /// Run only the race against the crate `minimax`
    #[arg(long, conflicts_with = "sets")]
    pub(super) minimax: bool,
    /// Solve only these Connect Four sets: files of `MOVES SCORE` lines, or folders of them
    #[arg(long, value_name = "PATH", num_args = 1..)]
    pub(super) sets: Vec<PathBuf>,
    /// A command that reads a set's moves and prints them with their scores, to run in turn with ours
    #[arg(long, value_name = "COMMAND", requires = "sets")]
    sets_rival: Option<String>,
}

fn ours() -> Result<PathBuf> {
    build_release(&["--package", "bestmove-solver-core", "--example", "connect_four"])
}

/// The empty 6x5 board, which is a draw, with no knowledge of the game on either side.
pub(super) fn race_minimax(table: &mut Table) -> Result<()> {
    let rival = build_release(&["--package", "xtask", "--example", "minimax_connect_four"])?;
    let mut plain = Command::new(ours()?);
    plain.args(["--width", "6", "--height", "5", "--plain"]);
    table.add(&race("Connect Four 6x5, --plain", " 0\n", plain, Some(Command::new(rival)))?)
}

pub(super) fn race_sets(args: &Args, table: &mut Table) -> Result<()> {
    let files = args.sets.iter().map(|path| files_in(path)).collect::<Result<Vec<_>>>()?;
    let ours = ours()?;
    for file in files.concat() {
        let set = fs::read_to_string(&file).with_context(|| cannot_read(&file))?;
        let name = format!("Connect Four {}", file.file_name().unwrap_or_default().display());
        let rival = args.sets_rival.as_deref().map(|line| command_line("--sets-rival", line));
        table.add(&race(&name, &set, Command::new(&ours), rival.transpose()?)?)?;
    }
    Ok(())
}

fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", path.display())
}

fn files_in(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = fs::read_dir(path).with_context(|| cannot_read(path))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    ensure!(!files.is_empty(), "{} holds no sets", path.display());
    files.sort();
    Ok(files)
}

fn race(name: &str, set: &str, mut ours: Command, mut rival: Option<Command>) -> Result<Row> {
    let (mut our_costs, mut rival_costs) = (Vec::new(), Vec::new());
    for _ in 0..RUNS {
        our_costs.push(solve(&mut ours, set).with_context(|| name.to_owned())?);
        if let Some(rival) = &mut rival {
            rival_costs.push(solve(rival, set).with_context(|| format!("{name}, the rival"))?);
        }
    }
    let cost = median(our_costs).context("it ran at least once")?;
    Ok(Row::of_process(name, cost, None).against_process(median(rival_costs)))
}

/// Gives `solver` the moves of `set`, and checks that it prints the set's scores.
fn solve(solver: &mut Command, set: &str) -> Result<Cost> {
    let mut questions = tempfile::tempfile()?;
    for (number, line) in (1..).zip(set.lines()) {
        let (moves, _) =
            line.split_once(' ').with_context(|| format!("line {number} has no score"))?;
        writeln!(questions, "{moves}")?;
    }
    questions.rewind()?;
    let (cost, output) = measure_fed(solver, questions.into())?;
    let mut answers = output.lines();
    for (number, line) in (1..).zip(set.lines()) {
        let answer = answers.next().unwrap_or_default();
        let is_right = answer.split_whitespace().eq(line.split_whitespace());
        ensure!(is_right, "line {number} is {line:?}, but the answer is {answer:?}");
    }
    Ok(cost)
}
