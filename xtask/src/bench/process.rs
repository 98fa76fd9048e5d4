//! Runs a program as a user would, and measures it from outside, start-up included.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use wait4::Wait4;

use super::row::Row;
use super::size::Size;

/// Short jobs are repeated until they have taken this long, and the median run counts.
const ENOUGH_SECONDS: f64 = 2.0;
const MOST_RUNS: usize = 21;

#[derive(Clone, Copy, Debug)]
pub(super) struct Cost {
    pub(super) cpu: f64,
    pub(super) wall: f64,
    pub(super) peak_bytes: u64,
}

pub(super) fn median(mut costs: Vec<Cost>) -> Option<Cost> {
    costs.sort_by(|a, b| a.wall.total_cmp(&b.wall));
    costs.get(costs.len() / 2).copied()
}

/// Runs `command` to its successful end, and returns its standard output.
pub(super) fn measure(command: &mut Command) -> Result<(Cost, String)> {
    measure_fed(command, Stdio::null())
}

/// As [`measure`], with `input` as its standard input.
pub(super) fn measure_fed(command: &mut Command, input: Stdio) -> Result<(Cost, String)> {
    measure_between(command, input, Stdio::piped())
}

fn measure_between(command: &mut Command, input: Stdio, output: Stdio) -> Result<(Cost, String)> {
    let started = Instant::now();
    let spawned = command.stdin(input).stdout(output).spawn();
    let mut child = spawned.with_context(|| format!("cannot run {command:?}"))?;
    let mut output = Vec::new();
    child.stdout.take().map(|mut pipe| pipe.read_to_end(&mut output)).transpose()?;
    let ended = child.wait4()?;
    let wall = started.elapsed().as_secs_f64();
    ensure!(ended.status.success(), "{command:?} failed: {}", ended.status);
    let cpu = (ended.rusage.utime + ended.rusage.stime).as_secs_f64();
    Ok((
        Cost { cpu, wall, peak_bytes: ended.rusage.maxrss },
        String::from_utf8_lossy(&output).into_owned(),
    ))
}

fn answers(command: &mut Command) -> Result<(Cost, Vec<Value>)> {
    let (cost, output) = measure(command.arg("--json"))?;
    Ok((cost, output.lines().map(serde_json::from_str).collect::<Result<_, _>>()?))
}

/// A path as an argument among others that are text.
pub(super) fn text(path: &Path) -> Result<&str> {
    path.to_str().with_context(|| format!("the name {} is not UTF-8", path.display()))
}

pub(super) fn read(path: &Path) -> Result<String> {
    std::fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

/// The command that the user gave as the value of `option`, split as a shell would.
pub(super) fn command_line(option: &str, line: &str) -> Result<Command> {
    let words = shlex::split(line).with_context(|| format!("{option} has an unclosed quote"))?;
    let (program, arguments) = words.split_first().with_context(|| format!("{option} is empty"))?;
    let mut command = Command::new(program);
    command.args(arguments);
    Ok(command)
}

/// A build of the command line, and the size at which to run it.
pub(super) struct Bestmove {
    path: PathBuf,
    pub(super) size: Size,
}

impl Bestmove {
    /// The `given` program, or else a fresh one.
    pub(super) fn new(given: Option<&Path>, size: Size, feature: Option<&str>) -> Result<Self> {
        let build = || size.build("bestmove", "bin", "bestmove", feature);
        Ok(Self { path: given.map_or_else(build, |path| Ok(path.to_owned()))?, size })
    }

    pub(super) fn command(&self) -> Command {
        Command::new(&self.path)
    }

    /// One run, and the JSON objects that it printed.
    pub(super) fn run(&self, arguments: &[&str]) -> Result<(Cost, Vec<Value>)> {
        answers(self.command().args(arguments))
    }

    /// The same under `mpiexec`.
    pub(super) fn run_on_ranks(
        &self,
        ranks: usize,
        arguments: &[&str],
    ) -> Result<(Cost, Vec<Value>)> {
        let mut mpiexec = Command::new("mpiexec");
        answers(mpiexec.args(["-n", &ranks.to_string()]).arg(&self.path).args(arguments))
    }

    /// One run, with its JSON written to `file`.
    pub(super) fn run_into(&self, arguments: &[&str], file: File) -> Result<Cost> {
        let mut command = self.command();
        Ok(measure_between(command.args(arguments).arg("--json"), Stdio::null(), file.into())?.0)
    }

    /// Measures a command with one answer, which must have every field of `expected`.
    pub(super) fn row(&self, command: &str, expected: &Value) -> Result<Row> {
        self.named_row(command, &command.split(' ').collect::<Vec<_>>(), expected)
    }

    /// As [`row`](Self::row), where the `command` to show is not the `arguments` to run.
    pub(super) fn named_row(
        &self,
        command: &str,
        arguments: &[&str],
        expected: &Value,
    ) -> Result<Row> {
        let (mut costs, mut nodes) = (Vec::<Cost>::new(), None);
        while costs.len() < self.size.pick(1, MOST_RUNS)
            && costs.iter().map(|cost| cost.wall).sum::<f64>() < ENOUGH_SECONDS
        {
            let (cost, answers) = self.run(arguments)?;
            let answer = answers.first().with_context(|| format!("{command} printed nothing"))?;
            for (field, value) in expected.as_object().context("fields are expected")? {
                ensure!(
                    answer[field] == *value,
                    "{command}: {field} is {}, not {value}",
                    answer[field]
                );
            }
            nodes = answer["nodes"].as_u64();
            costs.push(cost);
        }
        Ok(Row::of_process(command, median(costs).context("it ran at least once")?, nodes))
    }
}
