//! Each kind of bad input gets one message, and exit status 2.

use insta::assert_snapshot;

use crate::run::{run, transcript};

fn refusals(lines: &[&str]) -> String {
    for line in lines {
        let run = run(line).exits(2);
        assert!(run.stdout.is_empty() && run.stderr.matches("error:").count() == 1, "{run:?}");
    }
    transcript(lines)
}

#[test]
fn options() {
    let lines = [
        "nim 3 --threads 0",
        "nim 3 --threads 99999",
        "nim 3 --memory lots",
        "nim 3 --memory -1G",
        "nim 3 --time -1",
        "nim 3 --time nan",
        "nim 3 --time 1e300",
        "nim 3 --depth 0",
        "nim 3 --seed x",
        "nim 3 --exact --time 1",
        "nim 3 --jsno",
        "nim 3 --position 4",
        "nim 100001 --all",
        "nim 18446744073709551615 --all",
        "nim perft 3",
        "nim play 3 --level master",
        "othello play --level god",
        "othello match discs nobody",
        "othello match discs random --games 0",
    ];
    assert_snapshot!(refusals(&lines));
}

#[test]
fn positions_and_moves() {
    let lines = [
        "takeaway",
        "takeaway -1",
        "takeaway 18446744073709551616",
        "takeaway 5 --take 0",
        "takeaway 2 --moves 1,3",
        "nim",
        "nim 3 four",
        "nim 3 --moves '0:3 0:1'",
        "tictactoe XX-------",
        "tictactoe --X-Q----",
        "tictactoe --moves b2,b2",
        "morris --rules nowhere",
        "morris --white a1 --black a1",
        "morris --turn red",
        "morris --moves z9",
    ];
    assert_snapshot!(refusals(&lines));
}

#[test]
fn othello_positions() {
    let lines = [
        "othello 1 2",
        "othello 1 1 1 1 1 --size 2",
        "othello 1 --rules standard",
        "othello --size 9",
        "othello --size 5",
        "othello --rules reversi",
        "othello f5f5",
        "othello --moves f5,a1",
        "othello f5 --turn O",
        "othello -----OX--XQ----- X",
        "othello --board '-----OX--XO-----'",
        "othello --board '-----OX--XO----- X' --size 6",
        "othello missing.obf",
        "othello --file .",
    ];
    assert_snapshot!(refusals(&lines));
    assert!(run("othello --file missing.obf").exits(2).stderr.contains("--file 'missing.obf'"));
}

#[test]
fn an_unknown_option_is_not_offered_as_a_position() {
    let stderr = run("nim perft 3 --depth 1 --wld").exits(2).stderr;
    assert!(stderr.contains("'--wld'") && !stderr.contains("-- --wld"), "{stderr}");
}

#[cfg(unix)]
#[test]
fn arguments_that_are_not_utf8() {
    use std::os::unix::ffi::OsStrExt;

    for line in ["", "nim", "othello", "othello --file", "othello --moves", "morris --rules"] {
        let argument = std::ffi::OsStr::from_bytes(b"-\xFF\xFE");
        let output = crate::run::command(line).arg(argument).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{line}: {output:?}");
    }
}
