//! A user's own game gets all that the built-in ones have.

use serde_json::{Value, json};

use crate::run::{Run, fields, kalah, pipe};

fn run(line: &str, input: &str) -> Run {
    pipe(kalah(&format!("kalah {line}")), input)
}

#[track_caller]
fn json(line: &str) -> Value {
    run(&format!("{line} --json"), "").exits(0).objects().remove(0)
}

fn line_of(report: &Value) -> Vec<&str> {
    report["line"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect()
}

#[test]
fn the_example_is_at_most_100_lines() {
    assert!(include_str!("../../examples/kalah.rs").lines().count() <= 100);
}

#[test]
fn it_is_solved_and_drawn() {
    let report = json("--all");
    assert_eq!(fields(&report, "game rules exact score"), json!(["kalah", "standard", true, 6]));
    assert_eq!(report["moves"].as_array().unwrap().len(), 4);
    let after = json("--moves 1");
    let again = json(&format!("--position '{}'", after["position"].as_str().unwrap()));
    assert_eq!(again["score"], -report["moves"][0]["score"].as_i64().unwrap());
    let text = run("", "").exits(0).stdout;
    assert!(text.contains("win by 6 seeds (+6), for South") && text.contains("S4:2*"), "{text}");
    assert_eq!(json("perft --depth 2")["nodes"], 15);
}

#[test]
fn its_option_is_a_flag() {
    assert_eq!(
        fields(&json("--seeds 1"), "rules position"),
        json!(["seeds 1", "1 1 1 1 0 1 1 1 1 0"])
    );
    let refusal = run("--seeds 9", "").exits(2).stderr;
    assert_eq!(refusal, "error: --seeds: give a whole number from 1 to 7\n");
    let script = pipe(kalah("completions bash"), "").exits(0).stdout;
    assert!(script.contains("--seeds") && script.contains("_kalah()"));
    assert!(run("play --help", "").exits(0).stdout.contains("  kalah kalah play"));
}

#[test]
fn it_is_played_with_double_moves() {
    // The third pit ends in the store, so South moves again, and takes back only the second move.
    let talk = run("play --seed 1", "3\n1\nundo\nquit\n").exits(0).stdout;
    let (before_reply, _) = talk.split_once("Computer: ").unwrap();
    assert_eq!(before_reply.matches("Your move as South> ").count(), 2);
    assert_eq!(talk.matches("S:1 ").count() + talk.matches("S:1\n").count(), 2, "{talk}");

    let any_legal_move = "1\n2\n3\n4\n".repeat(50);
    let game =
        &run("play --computer-first --games 1 --json", &any_legal_move).exits(0).objects()[0];
    assert!(game["score"].as_i64().unwrap() <= -6, "{game}");
    assert_eq!(json(&format!("--moves {}", line_of(game).join(",")))["over"], true);
}

#[test]
fn it_is_reviewed() {
    let perfect = json(&format!("review --exact --moves {}", line_of(&json("")).join(",")));
    assert_eq!(fields(&perfect, "result deciding_move"), json!([6, null]));
    assert_eq!(
        perfect["players"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| &it["exact_loss"])
            .collect::<Vec<_>>(),
        [0, 0]
    );

    let after_slip = json("--moves 3,1");
    let moves = format!("3 1 {}\n", line_of(&after_slip).join(" "));
    let review = &run("review --exact --file - --json", &moves).exits(0).objects()[0];
    let (slip, result) = (&review["moves"][1], -after_slip["score"].as_i64().unwrap());
    assert_eq!(
        fields(slip, "player score best_score exact"),
        json!(["South", result, json("--moves 3")["score"], true])
    );
    assert_eq!(fields(review, "result file_line"), json!([result, 1]));
}

#[test]
fn it_runs_as_a_cluster_with_a_journal_for_its_rules_alone() {
    let folder = tempfile::tempdir().unwrap();
    let line = format!("cluster --journal '{}'", folder.path().join("journal").display());
    let (first, second) = (json(&line), json(&line));
    assert_eq!(fields(&first, "exact score best_move"), json!([true, 6, json("")["best_move"]]));
    assert_eq!(fields(&second, "score jobs jobs_resumed"), json!([6, 0, first["jobs"]]));
    let other_rules = format!("{line} --seeds 3 '{}'", first["position"].as_str().unwrap());
    assert!(run(&other_rules, "").exits(2).stderr.contains("another position"));
}
