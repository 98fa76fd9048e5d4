//! Play without a proof and without an evaluator, and matches in every game.

use serde_json::json;

use crate::run::{feed, fields, json, run};

#[test]
fn the_tree_search_beats_weaker_players() {
    for line in [
        "hex match mcts:200 random --size 5",
        "breakthrough match mcts:200 flat:1 --size 5",
        "morris match mcts:100 random --rules achi",
        "othello match mcts:100 random --size 6 --opening 0",
    ] {
        let result = json(&format!("{line} --games 10 --seed 1"));
        assert!(result["score"].as_f64() >= Some(0.8), "{line}: {result}");
    }
}

#[test]
fn a_match_takes_levels_a_position_and_a_seed() {
    let score = |line: &str| fields(&json(line), "games wins losses draws");
    assert_eq!(score("nim match perfect perfect 3 4 5 --games 4"), json!([4, 2, 2, 0]));
    assert_eq!(score("tictactoe match perfect Casual --games 20 --seed 1")[2], 0);
    assert_eq!(score("takeaway match random random 999 --games 2 --max-plies 9")[3], 2);
    let on =
        |threads| score(&format!("hex match mcts:20 flat:2 --size 4 --seed 3 --threads {threads}"));
    assert_eq!(on(1), on(3));
    for (player, cause) in [("best", "give one of beginner"), ("flat:0", "give a whole number")] {
        assert!(run(&format!("hex match random {player}")).exits(2).stderr.contains(cause));
    }
}

#[test]
fn playouts_give_an_estimate_that_says_so() {
    let report = json("hex --size 9 --time 0.05");
    assert_eq!(fields(&report, "exact outcome stopped_by"), json!([false, null, "time"]));
    let is_open = report["estimate"].as_f64().is_some_and(|it| it.abs() < 1.0);
    assert!(is_open && report["playouts"].is_number(), "{report}");
    let text = run("hex --size 9 --time 0.05").exits(0).stdout;
    assert!(text.contains("% chance to win (an estimate)") && text.contains(" playouts"), "{text}");
    let game = feed("hex play --size 9 --time 0.05 --computer-first", "").exits(0).stdout;
    assert!(game.contains("(an estimate)"), "{game}");
}
