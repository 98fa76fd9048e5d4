//! Files of Othello positions and games.

use std::io::{BufRead, BufReader, Write};

use insta::assert_snapshot;
use serde_json::json;

use crate::run::{Run, command, feed, fields, run, without_cost};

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
fn games_are_taken_at_their_end_or_at_so_many_empties() {
    let file = "START a2 a1 c4 d2 d1 d4 d3 a3 b1 c1 b4 a4\n(;GM[Othello]TY[4]B[b1];)";
    let rows = |options| {
        let run = solve(options, file).exits(0);
        let rows =
            run.objects().iter().map(|row| fields(row, "record over position")).collect::<Vec<_>>();
        (rows, run.stderr)
    };
    let (at_end, notes) = rows("");
    assert_eq!((&at_end[0][1], notes.as_str()), (&json!(true), ""));
    assert_eq!(at_end[1], json!([2, false, "-X---XX--XO----- O"]));
    let (at_ten, notes) = rows("--empties 10");
    assert_eq!(at_ten, [json!([1, false, "O---XOX--XO----- X"]), at_end[1].clone()]);
    assert!(notes.starts_with("standard input, line 2: it never has 10 squares left"), "{notes}");
    assert_eq!(rows("--game 2").0, at_end[1..]);
    assert!(solve("--game 3", file).exits(2).stderr.contains("it holds 2 records"));
}

#[test]
fn wthor_is_checked_at_its_own_depth_alone() {
    let moves = [56, 64, 33, 34, 43, 46, 53, 32];
    let header = [20, 26, 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 8, 0, 52, 0];
    let file = [&header[..], &[0, 0, 0, 0, 0, 0, 64, 64], &moves, &[0; 52]].concat();
    let row = |options: &str| {
        let run = feed(&format!("othello - --json --depth 1 {options}"), &file).exits(0);
        fields(&run.objects()[0], "record file_line expected")
    };
    assert_eq!(row("--empties 52"), json!([1, null, 64]));
    assert_eq!(row("--empties 53"), json!([1, null, null]));
}

#[test]
fn small_and_large_jobs_keep_their_order_on_any_number_of_threads() {
    let lines =
        ["START", "f5f5", "------/--OX--/--XO--/------ X", "START b1", "XXXX/XXXX/XXXX/XXX- O"];
    let large = "--------/---OX---/---XO---/XXXXXXX- X\n";
    let file = large.to_owned() + &(lines.join("\n") + "\n").repeat(30);
    let answers = |threads: u32| {
        let run = solve(&format!("--threads {threads}"), &file).exits(2);
        let rows: Vec<_> = run.objects().iter().map(|row| fields(row, "file_line score")).collect();
        (rows, run.stderr.matches("move 2, f5").count())
    };
    let alone = answers(1);
    assert_eq!((alone.0.len(), alone.1), (121, 30));
    assert_eq!(answers(3), alone);
}

#[test]
fn an_answer_does_not_wait_for_the_next_record() {
    let mut child = command("othello - --json").spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for record in [START, "(;GM[Othello]TY[4];)", "----\n-OX-\n-XO-\n----\nX"] {
        writeln!(input, "{record}").unwrap();
        assert!(output.next().unwrap().unwrap().contains(r#""score":-10"#));
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_pasted_argument_may_be_of_any_text_format() {
    let rows = "'  a b c d\n1 . X . .\n2 . X X .\n3 . X O .\n4 . . . .'";
    for (arguments, turn, has_note) in [
        ("--size 4 1. B1", "O", false),
        ("'(;GM[Othello]TY[4]B[b1];)'", "O", false),
        ("--size 4 --moves '1. b1 a1' --empties 11", "O", false),
        (rows, "O", true),
        (&format!("--board {rows} --turn X"), "X", false),
    ] {
        let run = run(&format!("othello {arguments} --json")).exits(0);
        assert_eq!(run.objects()[0]["position"], format!("-X---XX--XO----- {turn}"), "{arguments}");
        assert_eq!(run.stderr.contains("no side to move is given"), has_note);
    }
    assert_eq!(run(&format!("othello 'Two\n{START}\n{START}' --json")).exits(0).objects().len(), 2);
}
