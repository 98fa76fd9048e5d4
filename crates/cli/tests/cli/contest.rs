//! Matches between Othello programs.

use serde_json::json;

use crate::run::{BINARY, fields, json};
#[cfg(unix)]
use crate::run::{Run, run};

#[test]
fn perfect_play_beats_random_play() {
    let result = json("othello match corners random --size 4 --games 201 --depth 20 --seed 1");
    let [wins, losses, draws] = ["wins", "losses", "draws"].map(|it| result[it].as_u64().unwrap());
    assert_eq!(wins + losses + draws, 201);
    assert!(result["interval"][0].as_f64().unwrap() > 0.5, "{result}");
}

#[test]
fn swapped_colours_even_out_perfect_players() {
    let result = json("othello match discs patterns --size 4 --depth 20 --games 20");
    assert_eq!(result["score"], 0.5);
}

#[test]
fn a_seed_gives_the_same_match_on_any_number_of_threads() {
    let result = |threads: u32| {
        let line = format!("othello match discs random --depth 1 --seed 7 --threads {threads}");
        fields(&json(&line), "games wins losses draws")
    };
    assert_eq!(result(1), result(3));
}

#[test]
fn a_gtp_program_plays_as_well_as_the_same_solver_within() {
    let engine = format!("\"gtp:'{BINARY}' othello gtp --depth 20 --threads 1\"");
    let result = json(&format!(
        "othello match {engine} patterns --size 4 --depth 20 --games 40 --timeout 600"
    ));
    assert_eq!(fields(&result, "games score"), json!([40, 0.5]));
}

#[test]
fn an_nboard_program_plays_as_well_as_the_same_solver_within() {
    let engine = format!("\"nboard:'{BINARY}' othello nboard --threads 1\"");
    let result =
        json(&format!("othello match {engine} best --size 4 --depth 20 --games 40 --timeout 600"));
    assert_eq!(fields(&result, "games score"), json!([40, 0.5]));
    let is_timed = |player: usize| result["cpu_seconds_per_move"][player].is_number();
    assert_eq!([0, 1].map(is_timed), [cfg!(target_os = "linux"); 2], "{result}");
}

#[test]
fn the_network_beats_the_patterns() {
    let result = json("othello match best patterns --depth 2 --games 60 --seed 1");
    assert!(result["interval"][0].as_f64().unwrap() > 0.5, "{result}");
}

#[cfg(unix)]
#[test]
fn a_faulty_nboard_opponent_is_reported() {
    for (on_go, timeout, cause) in [
        ("echo status thinking", 1, "gave no answer to"),
        ("exit 3", 600, "died at 'go'"),
        ("echo === D4/0.00/0.1", 600, "made the illegal move 'D4': the square is taken"),
    ] {
        let script = format!(
            "while read word rest; do case $word in go) {on_go};; ping) echo pong $rest;; esac; done"
        );
        let line = format!("othello match random \"nboard:sh -c '{script}'\" --timeout {timeout}");
        let run = run(&line).exits(1);
        assert!(run.stderr.contains(cause), "{run:?}");
    }
}

/// A program that agrees to everything, and runs `on_genmove` when it is asked for a move.
#[cfg(unix)]
fn against_script(on_genmove: &str, timeout: u32) -> Run {
    let script = format!(
        "while read word rest; do case $word in genmove) {on_genmove};; *) echo =; echo;; esac; done"
    );
    run(&format!(
        "othello match random \"gtp:sh -c '{script}'\" --games 4 --timeout {timeout} --json"
    ))
}

#[cfg(unix)]
#[test]
fn a_faulty_opponent_is_reported() {
    for (on_genmove, timeout, cause) in [
        ("sleep 1000", 1, "gave no answer to"),
        ("echo no book >&2; exit 3", 600, "died at 'genmove"),
        ("echo = d4; echo", 600, "made the illegal move 'd4': the square is taken"),
        ("echo = pass; echo", 600, "made the illegal move 'pass'"),
        ("echo ? tired; echo", 600, "refused 'genmove"),
        ("yes", 600, "with 'y', which is not GTP"),
    ] {
        let run = against_script(on_genmove, timeout).exits(1);
        assert!(run.stderr.contains("error: game ") && run.stderr.contains(cause), "{run:?}");
        assert_eq!(run.objects()[0]["games"], 0);
    }
    assert!(run("othello match random gtp:./missing").exits(2).stderr.contains("cannot start it"));
}

#[cfg(unix)]
#[test]
fn resigning_loses() {
    assert_eq!(against_script("echo = resign; echo", 600).exits(0).objects()[0]["wins"], 4);
}

#[cfg(unix)]
#[test]
fn the_time_is_sent_as_main_time_and_as_overtime() {
    let script = "while read word rest; do case $word in \
        time_settings) echo $rest;; *) echo =; echo;; esac; done";
    let run = run(&format!("othello match random \"gtp:sh -c '{script}'\" --time 99.5")).exits(1);
    assert!(run.stderr.contains("with '100 100 1'"), "{run:?}");
}
