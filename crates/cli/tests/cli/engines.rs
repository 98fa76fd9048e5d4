//! The engine behind a GUI.

use std::io::{BufRead, BufReader, Write};

use insta::assert_snapshot;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::run::{command, feed};

/// On 4x4. X must pass after these, and O then has b4.
const BEFORE_PASS: [&str; 10] = ["a2", "a1", "c4", "d2", "d1", "d4", "d3", "a3", "b1", "c1"];

/// The answer to each command.
fn gtp(script: impl AsRef<[u8]>) -> Vec<String> {
    let stdout = feed("othello gtp --threads 1", script).exits(0).stdout;
    stdout.split_terminator("\n\n").map(|answer| answer.trim_end().to_owned()).collect()
}

fn nboard(script: &str) -> Vec<String> {
    let stdout = feed("othello nboard --threads 1", script).exits(0).stdout;
    stdout.lines().filter(|line| !line.starts_with("nodestats")).map(str::to_owned).collect()
}

#[test]
fn gtp_answers_each_command_and_goes_on_after_a_bad_one() {
    let script = "protocol_version|7 name # mine|known_command undo|known_command fly|list_games|\
        set_game Othello|set_game Go|boardsize 19|boardsize x|boardsize 4|clear_board|komi 0.0|undo|\
        8 fly|play|play red a1|play black é|play black a1|play black z9|play black pass|play white a3|\
        genmove white|time_settings 60 0 0|time_left b 10 0|time_left b nan 0|PLAY B\tB1\r|final_score|\
        reg_genmove w|showboard|genmove w|undo|undo|undo|quit";
    let commands: Vec<_> = script.split('|').collect();
    let answers = gtp(format!("\n# hello\n{}\nname\n", commands.join("\n")));
    assert_eq!(answers.len(), commands.len());
    let pairs = commands
        .iter()
        .zip(answers)
        .map(|(command, answer)| format!("{}\n{answer}\n", command.trim()));
    assert_snapshot!(pairs.collect::<String>());
}

#[test]
fn gtp_takes_a_pass_spoken_or_implied() {
    let moves = BEFORE_PASS.iter().zip(["b", "w"].iter().cycle());
    let opening: String = moves.map(|(mv, colour)| format!("play {colour} {mv}\n")).collect();
    for (script, expected) in [
        ("genmove b|play w b4|genmove b|genmove w|final_score", "= pass|=|= A4|= pass|= W+2"),
        ("play b pass|play w b4|undo|undo|reg_genmove b", "=|=|=|=|= pass"),
        ("play w b4|undo|reg_genmove b|undo|play w c1", "=|=|= pass|=|="),
    ] {
        let answers = gtp(format!("boardsize 4\n{opening}{}", script.replace('|', "\n")));
        assert_eq!(answers[11..].join("|"), expected);
    }
}

#[test]
fn any_bytes_get_an_answer_and_no_panic() {
    let words = "play genmove undo boardsize time_left time_settings b w 4 0 -1 1e99 a2 a1 pass é set \
        game depth move hint go analyze ping (;TY[4]B[b1];) PA / \0";
    let (words, mut rng): (Vec<_>, _) = (words.split(' ').collect(), ChaCha8Rng::seed_from_u64(1));
    let mut script =
        format!("boardsize 4\nset game (;TY[4];)\n{}\n", "x".repeat(70_000)).into_bytes();
    for _ in 0..2000 {
        let count = rng.random_range(1..5);
        script.extend(words.sample(&mut rng, count).flat_map(|word| word.bytes().chain([b' '])));
        script.extend(rng.random_bool(0.1).then(|| rng.random::<u8>()).into_iter().chain([b'\n']));
    }
    script.extend(b"9 name\nping 9\n");
    for (verb, last) in [("gtp", "=9 bestmove"), ("nboard", "pong 9")] {
        let stdout = feed(&format!("othello {verb} --depth 2"), &script).exits(0).stdout;
        assert!(stdout.contains("longer than the limit") && stdout.contains(last), "{stdout}");
    }
}

#[test]
fn a_search_of_hours_is_interrupted() {
    for (verb, search, interruption, answer) in [
        ("gtp --time 9999", "name\ngenmove b", "# interrupt\n9 name", "=9 bestmove"),
        ("nboard", "set depth 60\nhint 2\ngo", "ping 9", "pong 9"),
    ] {
        let mut child = command(&format!("othello {verb} --threads 1")).spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
        writeln!(input, "{search}").unwrap();
        lines.next().unwrap();
        writeln!(input, "{interruption}").unwrap();
        assert!(lines.any(|line| line == answer));
        drop(input);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn nboard_proposes_a_move_and_does_not_play_it() {
    let moves: String = BEFORE_PASS.iter().map(|mv| format!("move {mv}/0.0/1.5\n")).collect();
    let lines = nboard(&format!(
        "nboard 2\nset game (;GM[Othello]TI[1:00]TY[4];)\n{moves}go\ngo\nmove PA\nmove B4\ngo\nmove a4\ngo\nlearn"
    ));
    let starts: Vec<_> = lines.iter().map(|line| line.split('/').next().unwrap()).collect();
    assert_eq!(starts, ["set myname bestmove", "=== PA", "=== PA", "=== A4", "=== PA", "learned"]);
    assert!(lines[3].starts_with("=== A4/-2.00/"), "{lines:?}");
}

#[test]
fn nboard_marks_only_proofs_with_100_percent() {
    let hints = |script: &str| {
        let lines = nboard(script).into_iter().filter(|line| line.starts_with("search "));
        lines.map(|line| line.splitn(3, ' ').last().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(hints("set game (;TY[4];)\nhint 3"), ["-10.00 0 100%"; 3]);
    let estimates = hints("set depth 5\nhint 1");
    assert!(
        matches!(&estimates[..], [one, other] if one.ends_with(" 0 4") && other.ends_with(" 0 5"))
    );
}

#[test]
fn nboard_analyses_a_game_and_shows_faults() {
    let lines = nboard(
        "set game (;TY[4]B[b1];)\nset contempt 0\nfly\nmove b2\nset game (;TY[8a];)\nhint x\nanalyze",
    );
    assert!(lines[..3].iter().all(|line| line.starts_with("status error: ")), "{lines:?}");
    assert_eq!(lines[3..], ["analysis 1 -10.00", "analysis 0 -10.00"]);
}

#[test]
fn nboard_analyses_from_blacks_view_with_or_without_moves() {
    let analysis = |game: &str| nboard(&format!("set game (;TY[4]{game};)\nanalyze"));
    let moves: String = BEFORE_PASS.iter().map(|mv| format!("move {mv}\n")).collect();
    let lines = nboard(&format!("set game (;TY[4];)\n{moves}move PA\nmove b4\nmove a4\nanalyze"));
    assert_eq!(lines[..4], [13, 12, 11, 10].map(|ply| format!("analysis {ply} -2.00")));

    assert_eq!(analysis(""), ["analysis 0 -10.00"]);
    let white_starts = "BO[4 -*---**--*O----- O]";
    assert_eq!(analysis(white_starts), ["analysis 0 -10.00"]);
    assert_eq!(analysis(&format!("{white_starts}W[a1]"))[1], "analysis 0 -10.00");
    assert_eq!(analysis("BO[4 **************** O]"), ["analysis 0 16.00"]);
    assert!(nboard("set depth 2\nanalyze")[0].starts_with("analysis 0 "));
}
