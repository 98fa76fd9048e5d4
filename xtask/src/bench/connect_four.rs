//! The example `connect_four`, raced against the crate `minimax` and on sets of positions.

use std::fs;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

use super::process::{Cost, command_line, measure_fed, median, read};
use super::row::{Row, Table};
use super::size::Size;

/// Each program runs so many times, in turn with the other, and the median counts.
const RUNS: usize = 3;
/// How much of each set a small run solves.
const SMALL_SET: usize = 200;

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

fn ours(size: Size) -> Result<PathBuf> {
    size.build("bestmove-solver-core", "example", "connect_four", None)
}

/// An empty board that is a draw, with no knowledge of the game on either side. The rival plays
/// only on the full size.
pub(super) fn race_minimax(size: Size, table: &mut Table) -> Result<()> {
    let build_rival = || size.build("xtask", "example", "minimax_connect_four", Some("minimax"));
    let rival = (size == Size::Full).then(build_rival).transpose()?.map(Command::new);
    let (width, height) = size.pick(("4", "4"), ("6", "5"));
    let mut plain = Command::new(ours(size)?);
    plain.args(["--width", width, "--height", height, "--plain"]);
    table.add(&race(
        &format!("Connect Four {width}x{height}, --plain"),
        &[" 0"],
        size,
        plain,
        rival,
    )?)
}

pub(super) fn race_sets(args: &Args, size: Size, table: &mut Table) -> Result<()> {
    let files = args.sets.iter().map(|path| files_in(path)).collect::<Result<Vec<_>>>()?;
    let ours = ours(size)?;
    for file in files.concat() {
        let set = read(&file)?;
        let set: Vec<_> = set.lines().take(size.pick(SMALL_SET, usize::MAX)).collect();
        let name = format!("Connect Four {}", file.file_name().unwrap_or_default().display());
        let rival = args.sets_rival.as_deref().map(|line| command_line("--sets-rival", line));
        table.add(&race(&name, &set, size, Command::new(&ours), rival.transpose()?)?)?;
    }
    Ok(())
}

fn files_in(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let entries = fs::read_dir(path).with_context(|| format!("cannot read {}", path.display()))?;
    let mut files = entries.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    ensure!(!files.is_empty(), "{} holds no sets", path.display());
    files.sort();
    Ok(files)
}

fn race(
    name: &str,
    set: &[&str],
    size: Size,
    mut ours: Command,
    mut rival: Option<Command>,
) -> Result<Row> {
    let (mut our_costs, mut rival_costs) = (Vec::new(), Vec::new());
    for _ in 0..size.pick(1, RUNS) {
        our_costs.push(solve(&mut ours, set).with_context(|| name.to_owned())?);
        if let Some(rival) = &mut rival {
            rival_costs.push(solve(rival, set).with_context(|| format!("{name}, the rival"))?);
        }
    }
    let cost = median(our_costs).context("it ran at least once")?;
    Ok(Row::of_process(name, cost, None).against_process(median(rival_costs)))
}

/// Gives `solver` the moves of `set`, and checks that it prints the set's scores.
fn solve(solver: &mut Command, set: &[&str]) -> Result<Cost> {
    let mut questions = tempfile::tempfile()?;
    for (number, line) in (1..).zip(set) {
        let (moves, _) =
            line.split_once(' ').with_context(|| format!("line {number} has no score"))?;
        writeln!(questions, "{moves}")?;
    }
    questions.rewind()?;
    let (cost, output) = measure_fed(solver, questions.into())?;
    let mut answers = output.lines();
    for (number, line) in (1..).zip(set) {
        let answer = answers.next().unwrap_or_default();
        let is_right = answer.split_whitespace().eq(line.split_whitespace());
        ensure!(is_right, "line {number} is {line:?}, but the answer is {answer:?}");
    }
    Ok(cost)
}
