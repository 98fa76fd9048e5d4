//! Runs the binary, and reads what it printed.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

pub(crate) const BINARY: &str = env!("CARGO_BIN_EXE_bestmove");

#[derive(Debug)]
pub(crate) struct Run {
    pub(crate) status: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// The command with these arguments, split as a shell would.
pub(crate) fn command(line: &str) -> Command {
    program(BINARY.as_ref(), line)
}

/// The same for the example `kalah`, which `cargo test` builds unless it is told to build less.
pub(crate) fn kalah(line: &str) -> Command {
    let example = Path::new(BINARY).with_file_name("examples/kalah");
    let example = example.with_extension(std::env::consts::EXE_EXTENSION);
    assert!(example.exists(), "first run `cargo build --example kalah`");
    program(&example, line)
}

fn program(path: &Path, line: &str) -> Command {
    let mut command = Command::new(path);
    command.args(shlex::split(line).expect("quotes are closed")).env_remove("CLICOLOR_FORCE");
    // A database that the user has built must not change an answer.
    let cache = concat!(env!("CARGO_TARGET_TMPDIR"), "/no-cache");
    command.env("XDG_CACHE_HOME", cache).env("HOME", cache);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub(crate) fn run(line: &str) -> Run {
    feed(line, "")
}

/// Runs the command with `input` on its standard input.
pub(crate) fn feed(line: &str, input: impl AsRef<[u8]>) -> Run {
    pipe(command(line), input)
}

pub(crate) fn pipe(mut command: Command, input: impl AsRef<[u8]>) -> Run {
    let mut child = command.spawn().unwrap();
    // It may rightly exit without reading it all.
    let _ = child.stdin.take().unwrap().write_all(input.as_ref());
    child.wait_with_output().unwrap().into()
}

/// The one object that the command prints with `--json`.
#[track_caller]
pub(crate) fn json(line: &str) -> Value {
    let [object] = run(&format!("{line} --json")).exits(0).objects().try_into().unwrap();
    object
}

/// Some fields of an object, as a list to compare.
pub(crate) fn fields(object: &Value, names: &str) -> Value {
    names.split(' ').map(|name| object.get(name).expect(name).clone()).collect()
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).expect("the output is UTF-8");
        Self {
            status: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }
}

impl Run {
    #[track_caller]
    pub(crate) fn exits(self, status: i32) -> Self {
        assert_eq!(self.status, Some(status), "{self:#?}");
        self
    }

    pub(crate) fn objects(&self) -> Vec<Value> {
        self.stdout.lines().map(|line| serde_json::from_str(line).expect(line)).collect()
    }
}

/// What the commands print, without the cost of the search, which is not fixed.
pub(crate) fn transcript(lines: &[&str]) -> String {
    let show = |line: &&str| {
        let Run { status, stdout, stderr } = run(line);
        let output = without_cost(&(stdout + &stderr));
        format!("$ bestmove {line}\n{output}[exit {}]\n", status.unwrap())
    };
    lines.iter().map(show).collect::<Vec<_>>().join("\n")
}

pub(crate) fn without_cost(output: &str) -> String {
    let cost =
        r#"[\d,]+ positions?, [\d.]+ s|after [\d,]+ positions|"nodes":\d+,"seconds":[\d.e-]+"#;
    regex::Regex::new(cost).unwrap().replace_all(output, "<cost>").into_owned()
}
