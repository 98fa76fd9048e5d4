//! Solving and counting, in every game.

use insta::assert_snapshot;
use serde_json::json;

use crate::run::{fields, json, run, transcript};

const SAMPLES: [&str; 8] = [
    "takeaway 7 --all",
    "takeaway 0",
    "nim 3 4 5",
    "nim 2 1 --misere --all",
    "tictactoe X.O/.X./... --all",
    "morris --white a1,b2 --black c3 --turn black",
    "othello 1 -1 0 0 0 1",
    "takeaway 100 --depth 3 --all",
];

#[test]
fn text_for_people() {
    assert_snapshot!(transcript(&SAMPLES));
}

#[test]
fn json_for_scripts() {
    let lines = SAMPLES.map(|line| format!("{line} --json"));
    assert_snapshot!(transcript(&lines.each_ref().map(String::as_str)));
}

#[test]
fn known_values() {
    for (line, expected) in [
        ("takeaway 21", json!(["loss", -1, 11])),
        ("takeaway 0", json!(["win", 1, 0])),
        ("takeaway 7 --take 1,3,4 --last-wins", json!(["loss", -1, 4])),
        ("nim 1 1 1 --misere", json!(["loss", -1, 3])),
        ("tictactoe", json!(["draw", 0, null])),
        ("morris", json!(["win", 1, 9])),
        ("morris --bar-center", json!(["draw", 0, null])),
        ("morris --rules achi", json!(["win", 1, 11])),
        ("morris --rules pendus", json!(["draw", 0, null])),
        ("othello", json!(["draw", 0, null])),
        ("othello --size 4", json!(["loss", -10, null])),
        ("othello --size 4 --moves b1,a1,a2,c1,d4,a3,d1,b4,a4,c4", json!(["loss", -10, null])),
    ] {
        assert_eq!(fields(&json(line), "outcome score plies"), expected, "{line}");
    }
}

#[test]
fn a_position_comes_back_under_the_same_rules() {
    for (rules, position) in [
        ("takeaway --take 2,5", "30 --moves 5"),
        ("nim --misere", "5 0 2 --moves '0:1, 2:2'"),
        ("tictactoe", "--moves b2,a1"),
        ("morris --rules achi", "--white a1 --black b2 --moves c3"),
        ("othello", "1 -1 0 --turn O"),
        ("othello --rules free", "0 1 --size 1x4"),
        ("othello --rules free", "-1 1 --size 3"),
        ("othello --rules standard", "--size 4 --moves b1"),
        ("othello --depth 2", "--size 4x6"),
        ("othello --depth 2", "f5d6c3"),
    ] {
        let first = json(&format!("{rules} {position}"));
        let again = json(&format!("{rules} --position '{}'", first["position"].as_str().unwrap()));
        let names = "rules position to_move outcome score";
        assert_eq!(fields(&first, names), fields(&again, names), "{rules} {position}");
    }
}

#[test]
fn a_complete_line_plays_out_to_its_score() {
    for game in ["takeaway 30", "nim 3 4 5", "tictactoe .O./.X./...", "morris", "othello --size 4"]
    {
        let answer = json(game);
        let line: Vec<String> = serde_json::from_value(answer["line"].clone()).unwrap();
        let end = json(&format!("{game} --moves {}", line.join(",")));
        let sign = if line.len().is_multiple_of(2) { 1 } else { -1 };
        assert_eq!(answer["line_complete"], true, "{game}");
        let expected = json!([true, null, answer["score"].as_i64().unwrap() * sign]);
        assert_eq!(fields(&end, "over best_move score"), expected, "{game}");
    }
}

#[test]
fn a_long_line_is_cut_at_a_thousand_plies() {
    let answer = json("takeaway 100003");
    assert_eq!(fields(&answer, "best_move plies line_complete"), json!(["2", 50_002, false]));
    assert_eq!(answer["line"].as_array().unwrap().len(), 1000);
}

#[test]
fn a_seed_varies_ties_and_repeats_them() {
    let opening = |seed: u32| json(&format!("tictactoe --seed {seed}"))["best_move"].clone();
    let openings: Vec<_> = (0..6).map(opening).collect();
    assert_eq!(openings, (0..6).map(opening).collect::<Vec<_>>());
    assert!(openings.iter().any(|mv| *mv != openings[0]));
}

#[test]
fn a_limit_gives_an_estimate_and_never_a_value() {
    let huge = "takeaway 18446744073709551615 --take 1,1000000000000";
    for line in [format!("{huge} --time 0.01"), format!("{huge} --time 1000 --memory 1M")] {
        let answer = json(&line);
        assert_eq!(fields(&answer, "exact outcome score plies"), json!([false, null, null, null]));
        assert!(answer["best_move"].is_string());
    }
}

#[test]
fn running_out_of_memory_is_a_failure_that_names_the_option() {
    for line in [
        "takeaway 100000000 --take 1,10000000 --memory 1M --json",
        "morris --memory 10K",
        "nim perft 5000 --depth 2 --memory 10K",
        "nim perft 900 --depth 3 --memory 10K --threads 2",
    ] {
        let run = run(line).exits(1);
        assert!(run.stdout.is_empty() && run.stderr.contains("--memory"), "{run:?}");
    }
    assert_eq!(json("nim 3 4 5 --memory 1000T")["best_move"], "0:2");
}

#[test]
fn perft_counts_on_any_number_of_threads() {
    for (line, nodes) in [
        ("othello perft --size 8 --depth 8", 390_216),
        ("othello perft --size 6 --depth 8 --threads 1", 308_716),
        ("othello --depth 2 perft -1", 110),
        ("tictactoe perft --depth 9 --threads 5", 127_872),
        ("morris perft --depth 3 --bar-center", 448),
        ("takeaway perft 0 --depth 3", 0),
        ("nim perft 900 --depth 2 --memory 1M", 404_550),
        ("takeaway perft 3 --depth 2", 3),
        ("nim perft 3 4 5 --depth 0", 1),
    ] {
        assert_eq!(json(line)["nodes"], nodes, "{line}");
    }
}

#[test]
fn the_last_of_a_repeated_option_stands() {
    assert_eq!(json("nim 3 4 5 --json --depth 1 --depth 12")["exact"], true);
    assert_eq!(json("nim perft 3 --depth 2 --depth 1")["nodes"], 3);
}
