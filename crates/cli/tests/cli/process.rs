//! The binary as a process: help, links, pipes and signals.

use std::io::{BufRead, BufReader, Write};
use std::process::Command;

use serde_json::json;

use crate::run::{Run, command, fields, run};

#[test]
fn every_help_has_examples() {
    let games = ["takeaway", "nim", "othello", "tictactoe", "morris"];
    let verbs =
        games.iter().flat_map(|game| ["", "play", "perft"].map(|it| format!("{game} {it}")));
    for command in
        verbs.chain(["", "links", "completions", "man", "serve", "othello match"].map(String::from))
    {
        assert!(
            run(&format!("{command} --help")).exits(0).stdout.contains("Examples:"),
            "{command}"
        );
    }
}

#[test]
fn a_pipe_gets_no_colour() {
    assert!(!run("othello --size 4 --all").exits(0).stdout.contains('\x1B'));
}

#[test]
fn a_closed_pipe_is_no_error() {
    for line in ["nim 3 4 5", "nim 3 4 5 --json", "nim play 3 4 5", "--help"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let run = Run::from(command(line).stdout(writer).output().unwrap());
        assert_eq!(run.exits(0).stderr, "", "{line}");
    }
}

#[cfg(unix)]
#[test]
fn links_act_as_their_games() {
    let folder = tempfile::tempdir().unwrap();
    let bin = folder.path().join("bin");
    for _ in 0..2 {
        run(&format!("links '{}'", bin.display())).exits(0);
    }
    for (game, position) in [("takeaway", "4"), ("nim", "3"), ("othello", "-1")] {
        let output = Command::new(bin.join(game)).args([position, "--json"]).output().unwrap();
        assert_eq!(Run::from(output).exits(0).objects()[0]["game"], game);
    }
}

#[test]
fn links_replace_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let nim = folder.path().join("nim").with_extension(std::env::consts::EXE_EXTENSION);
    std::fs::write(&nim, "a compiler").unwrap();
    assert!(
        run(&format!("links '{}'", folder.path().display())).exits(1).stderr.contains("exists")
    );
    assert_eq!(std::fs::read_to_string(nim).unwrap(), "a compiler");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

/// Presses Ctrl-C once the command has printed a line on the stream that `ready` picks.
#[cfg(unix)]
pub(crate) fn interrupted(
    line: &str,
    input: &str,
    ready: fn(&mut std::process::Child) -> &mut dyn std::io::Read,
) -> Run {
    let mut child = command(line).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(input.as_bytes()).unwrap();
    BufReader::new(ready(&mut child)).read_line(&mut String::new()).unwrap();
    assert!(
        Command::new("sh")
            .arg("-c")
            .arg(format!("kill -INT {}", child.id()))
            .status()
            .unwrap()
            .success()
    );
    Run::from(child.wait_with_output().unwrap()).exits(130)
}

/// The first line on standard error is the progress, which shows that the search is under way.
#[cfg(unix)]
#[test]
fn ctrl_c_prints_what_is_known() {
    let line = "othello --size 8 --exact --threads 1 --memory 64M --json";
    let answer = &interrupted(line, "", |child| child.stderr.as_mut().unwrap()).objects()[0];
    assert_eq!(fields(answer, "exact outcome stopped_by"), json!([false, null, "interrupt"]));
    assert!(answer["best_move"].is_string() && answer["bounds"].is_array());
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_wait_for_input() {
    for (line, input) in [("nim play 3 4 5", ""), ("othello - --json", "-----OX--XO----- X\n")] {
        assert_eq!(interrupted(line, input, |child| child.stdout.as_mut().unwrap()).stderr, "");
    }
}
