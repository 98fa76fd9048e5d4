//! Files of Othello positions.

use insta::assert_snapshot;
use serde_json::json;

use crate::run::{Run, command, feed, fields, without_cost};

/// It scores -10, by any of b1, a2, d3 and c4.
const START: &str = "-----OX--XO----- X";

fn solve(options: &str, file: &str) -> Run {
    feed(&format!("othello --file - --json {options}"), file.replace("START", START))
}

#[test]
fn answers_come_in_order_whatever_the_size() {
    let nearly_full = format!("{}XO- X; +36;", "X".repeat(33));
    let run = solve("", &format!("\u{FEFF}% suite\r\nSTART; -10;\r\n\r\n{nearly_full}\r\nSTART"));
    let rows = run.exits(0).objects();
    let rows: Vec<_> = rows.iter().map(|row| fields(row, "file_line score as_expected")).collect();
    assert_eq!(rows, [json!([2, -10, true]), json!([4, 36, true]), json!([5, -10, null])]);
}

#[test]
fn a_wrong_score_is_a_failure() {
    for (options, scores, status) in [
        ("", "b1:-10", 0),
        ("", "b1:-8", 1),
        ("--wld", "-8", 0),
        ("--wld", "+0", 1),
        ("--all", "b1:-10; c4:-10", 0),
        ("--all", "b1:-10; c4:-12", 1),
        ("--moves b1", "-10", 0),
    ] {
        let run = solve(options, &format!("START; {scores};\nSTART")).exits(status);
        assert_eq!(run.objects().len(), 2);
        assert_eq!(run.stderr.contains("standard input, line 1: the file expects"), status == 1);
    }
}

#[test]
fn an_estimate_is_not_checked_and_says_so() {
    let run = solve("--depth 1", "START; +16;").exits(0);
    assert_eq!(fields(&run.objects()[0], "exact expected as_expected"), json!([false, 16, null]));
    assert!(run.stderr.contains("line 1: this is an estimate, so the score is not checked"));
}

#[test]
fn a_bad_line_is_named_and_the_others_are_solved() {
    let file = [b"--XO Q\n\xFF\xC0\n", START.as_bytes(), b"; -12;"].concat();
    let run = feed("othello - --threads 1", file).exits(2);
    // The four first moves are equally good, and any of them may be named.
    let is_fixed =
        |line: &&str| ["Value:", "From ", "In all:"].iter().any(|it| line.starts_with(it));
    let stdout: String = run.stdout.split_inclusive('\n').filter(is_fixed).collect();
    assert_snapshot!(without_cost(&stdout) + &run.stderr);
}

#[test]
fn a_file_with_no_position_is_bad_input() {
    assert!(solve("", "% nothing\n").exits(2).stderr.contains("holds no position"));
}

#[test]
fn a_file_needs_no_flag() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("f5.obf"), START).unwrap();
    for (line, field, expected) in [
        ("othello f5.obf --json", "score", -10),
        ("othello perft f5.obf --depth 1 --json", "nodes", 4),
    ] {
        let run = Run::from(command(line).current_dir(&folder).output().unwrap());
        assert_eq!(run.exits(0).objects()[0][field], expected);
    }
}

#[test]
fn a_file_of_games_gets_one_message() {
    for (file, format) in [
        ("f5d6c3\nF5F6\n", "transcripts"),
        ("1 (;GM[Othello]B[d3];)\n(;GM[Othello];)\n", "GGF"),
        ("\x14\x01\x01\x01\x02\0\0\0\n\x38\n", "WTHOR"),
    ] {
        let stderr = solve("", file).exits(2).stderr;
        assert!(stderr.contains(format) && stderr.lines().count() == 1, "{stderr}");
    }
    let utf16: Vec<_> =
        format!("\u{FEFF}{START}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(feed("othello - --json", utf16).exits(0).objects()[0]["score"], -10);
}
