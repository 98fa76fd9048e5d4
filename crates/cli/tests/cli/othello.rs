//! Othello's many ways to give a position, and their defaults.

use serde_json::json;

use crate::run::{command, fields, json, pipe, run};

#[test]
fn each_kind_of_position_has_its_defaults() {
    let after_f5 = format!("{0}OX------XXX{1} O", "-".repeat(27), "-".repeat(26));
    for (arguments, rules, position) in [
        ("", "free", "----/----/---- X"),
        ("-1 1", "free", "OX--/----/---- X"),
        ("1,0,-1 --turn o --size 2", "free", "X-O- O"),
        ("0 --moves b1", "free", "-X--/----/---- O"),
        ("--rules free --size 2x3", "free", "---/--- X"),
        ("--size 4", "standard", "-----OX--XO----- X"),
        ("--size 4x6", "standard", "------/--OX--/--XO--/------ X"),
        ("--moves f5", "standard", &after_f5),
        ("F5", "standard", &after_f5),
        ("--rules standard --moves f5", "standard", &after_f5),
        ("b1 --size 4 --moves a1", "standard", "OX---OX--XO----- X"),
        ("-----OX--XO----- O", "standard", "-----OX--XO----- O"),
        ("--board '-----ox--xo----- x; b1:-10;'", "standard", "-----OX--XO----- X"),
        ("--board '--------- X' --rules free", "free", "--------- X"),
    ] {
        let answer = json(&format!("othello {arguments} --depth 1"));
        assert_eq!(fields(&answer, "rules position"), json!([rules, position]), "{arguments}");
    }
    assert_eq!(json("othello --rules standard --depth 1")["position"].as_str().unwrap().len(), 66);
}

#[test]
fn a_text_means_the_same_however_it_is_given() {
    for (text, count) in
        [("-X-/O--/--- X", 1), ("1 -1", 1), ("'-----OX--XO----- X", 1), ("f5d6\nf5f6", 2)]
    {
        let [bare, position, board] = ["", "--position", "--board"].map(|flag| {
            let answers =
                run(&format!("othello {flag} \"{text}\" --depth 1 --json")).exits(0).objects();
            Vec::from_iter(answers.iter().map(|it| fields(it, "rules position")))
        });
        assert_eq!((bare.len(), &position, &board), (count, &bare, &bare), "{text}");
    }
}

#[test]
fn options_stand_on_either_side_of_hyphens() {
    for line in ["tictactoe --json --X-O---- --all", "tictactoe --all --x-o---- --json"] {
        assert_eq!(run(line).exits(0).objects()[0]["position"], "..X/.O./...");
    }
    assert_eq!(json("othello --all -1 1 --wld -1")["position"], "OXO-/----/---- X");
}

#[test]
fn only_no_position_at_all_points_to_the_usual_game() {
    assert!(run("othello --json").exits(0).stderr.contains("--size 8"));
    assert_eq!(run("othello 0").exits(0).stderr, "");
}

#[test]
fn first_moves_on_the_empty_board() {
    for value in json("othello --all")["moves"].as_array().unwrap() {
        let is_outer = value["move"].as_str().unwrap().starts_with(['a', 'd']);
        assert_eq!(fields(value, "score plies"), json!([if is_outer { 0 } else { -2 }, null]));
    }
}

#[test]
fn an_estimate_has_a_score_but_no_outcome() {
    let answer = json("othello --size 8 --depth 3 --all");
    assert_eq!(fields(&answer, "exact outcome stopped_by"), json!([false, null, "depth"]));
    assert!(answer["score"].is_i64() && answer["moves"][3]["outcome"].is_null());
    assert!(run("othello --size 8 --depth 3").exits(0).stdout.contains("(an estimate)"));
}

#[test]
fn the_opening_is_answered_without_a_limit_being_given() {
    assert_eq!(
        fields(&json("othello --size 8 --threads 1"), "exact stopped_by"),
        json!([false, "time"])
    );
}

#[test]
fn wld_gives_no_score_that_it_has_not_proved() {
    let answer = json("othello --size 4 --wld");
    assert_eq!(fields(&answer, "exact outcome"), json!([true, "loss"]));
    assert!(answer["score"].is_null() || answer["score"] == -10);
    assert!(json("othello --size 8 --depth 2 --wld")["score"].is_null());
}

#[test]
fn a_kernel_can_be_chosen_and_changes_no_answer() {
    let solve = "othello --size 4x6 --threads 1";
    let with_kernel = |name: &str| {
        let mut command = command(&format!("{solve} --json"));
        command.env("BESTMOVE_KERNEL", name);
        pipe(command, "")
    };
    let usual = fields(&json(solve), "score line nodes");
    for name in ["portable", "Portable", ""] {
        assert_eq!(fields(&with_kernel(name).exits(0).objects()[0], "score line nodes"), usual);
    }
    for verb in ["gtp", "nboard"] {
        let mut engine = command(&format!("othello {verb}"));
        engine.env("BESTMOVE_KERNEL", "sse9");
        assert_eq!(pipe(engine, "").status, Some(2));
    }
    let refusal = with_kernel("sse9");
    let message = format!("{}{}", refusal.stdout, refusal.stderr);
    assert_eq!(refusal.status, Some(2));
    assert!(
        ["BESTMOVE_KERNEL", "sse9", "it has portable"].iter().all(|it| message.contains(it)),
        "{message}"
    );
}
