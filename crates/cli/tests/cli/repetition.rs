//! Values that know which positions have stood twice.

use serde_json::{Value, json};

use crate::run::{feed, fields, json, run};

/// White wins soonest by b2-c2 in the position alone, but then Black repeats for the third time.
const SHUFFLE: &str = "b2 a1 c2 a2 a3 b1 b2-b3 b1-c1 c2-b2 c1-b1 b2-c2 b1-c1 c2-b2 c1-b1";
const LET_GO: &str = "b2 a1 c2 a2 a3 c1 b2-b3 c1-b1 b3-b2 b1-c1 b2-b3 c1-b1 b3-b2 b1-c1";

fn named<'a>(list: &'a Value, mv: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|it| it["move"] == mv).unwrap()
}

#[test]
fn a_move_that_allows_a_third_repetition_is_a_draw() {
    let report = json(&format!("morris --all --moves '{SHUFFLE}'"));
    assert_eq!(fields(&report, "exact outcome best_move"), json!([true, "win", "b3-c3"]));
    assert_eq!(named(&report["moves"], "b2-c2")["outcome"], "draw");

    let alone = json(&format!("morris '{}'", report["position"].as_str().unwrap()));
    assert_eq!(alone["best_move"], "b2-c2");
    let tree = json(&format!("morris tree --depth 1 --moves '{SHUFFLE}'"));
    assert_eq!(named(&tree["children"], "b2-c2")["outcome"], "draw");

    let talk = feed(&format!("morris play --moves '{SHUFFLE}'"), "hint\nhelp\n").exits(0).stdout;
    assert!(talk.contains("b2-c2  draw") && talk.contains("stood twice"), "{talk}");
}

#[test]
fn the_third_repetition_leaves_no_move() {
    let report = json(&format!("morris --moves '{LET_GO}'"));
    assert_eq!(fields(&report, "over exact outcome best_move"), json!([true, true, "draw", null]));
    assert!(run(&format!("morris --moves '{LET_GO}'")).stderr.contains("stood three times"));
}

#[test]
fn a_review_blames_the_move_that_let_the_game_repeat() {
    let review = json(&format!("morris review --moves '{LET_GO}'"));
    assert_eq!(fields(&review["deciding_move"], "player best_score score"), json!(["white", 1, 0]));
    assert_eq!(review["missed_wins"], json!([review["deciding_move"]["number"]]));
}

#[test]
fn a_loser_who_can_force_a_repetition_draws_in_a_tablebase() {
    let start = "white:c2,d3,b3,a3 black:b2,c1,e3,e1 hand:0,0 turn:white";
    let ask = |moves| json(&format!("morris --rules six '{start}' --all --moves '{moves}'"));
    let first_time = ask("b3-b4 c1-a1 b4-b3");
    let second_time = ask("b3-b4 c1-a1 b4-b3 a1-c1 b3-b4 c1-a1 b4-b3");
    assert_eq!(first_time["position"], second_time["position"]);
    assert_eq!(named(&first_time["moves"], "e3-e5")["outcome"], "loss");
    assert_eq!(named(&second_time["moves"], "e3-e5")["outcome"], "draw");
}

#[test]
fn an_estimate_takes_the_draw_where_it_is_behind() {
    let position = "--white a1,d1,g4,b4,d3,f2,c5 --black a7,d6,e4,g7 --hand 0,0";
    let moves = "b4-b2 e4-e5 b2-b4 e5-e4 b4-b2 e4-e5 b2-b4";
    let report = json(&format!("morris --rules nine {position} --moves '{moves}' --depth 2"));
    assert_eq!(fields(&report, "exact best_move estimate"), json!([false, "e5-e4", 0.0]));
}

#[test]
fn no_move_decides_a_game_that_was_lost_before_it() {
    // X is a little behind from the start, slips at move 7, and gives away most at move 23.
    let moves = "d3c5f6f5e6e3e2f4f3c2c6d6b5f2c4e1c7c3d1d2f1d7b1c1b4a1b3e7f8e8c8g8d8b8b7a8b6a7a6a5\
                 a4g1g2h1g3h4h3h2g4b2a3h5a2g6g5h6f7g7h8h7";
    let text = run(&format!("othello review --size 8 --moves {moves} --depth 2 --empties 4"));
    assert!(text.stdout.contains("Decided:  move 7,"), "{}", text.stdout);
}
