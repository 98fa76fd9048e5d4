//! The verbs and the files that every game has, in games other than Othello.

use serde_json::json;

use crate::run::{feed, fields, json, run};

#[test]
fn a_review_names_the_move_that_lost() {
    for (line, number, best) in [
        ("tictactoe review --moves b2,b1,a1,c3,a3,a2,c1", 2, "a1"),
        ("nim review 3 4 5 --moves 0:3,2:1", 1, "0:2"),
        ("takeaway review 8 --moves 3,1,1,2,1", 3, "3"),
    ] {
        let decider = &json(line)["deciding_move"];
        assert_eq!(
            fields(decider, "number best_move exact"),
            json!([number, best, true]),
            "{line}"
        );
    }
    let text = run("tictactoe review --moves b2,b1,a1,c3,a3,a2,c1").exits(0).stdout;
    assert!(
        text.contains("X wins\n") && text.contains("O's b1: it loses, where a1 draws"),
        "{text}"
    );
}

#[test]
fn sides_without_names_are_called_players() {
    let players = &json("nim review 3 4 5 --moves 0:3,2:1")["players"];
    assert_eq!([&players[0]["player"], &players[1]["player"]], ["Player 1", "Player 2"]);
}

#[test]
fn a_third_repetition_ends_a_reviewed_game_as_a_draw() {
    let moves = format!("b2 a1 c3 a3 a2 c2{}", " c3-b3 c2-c1 b3-c3 c1-c2".repeat(2));
    assert_eq!(json(&format!("morris review --moves '{moves}'"))["result"], 0);
}

#[test]
fn a_move_of_which_nothing_is_known_has_no_score() {
    let review = json("takeaway review 1000 --take 1,999 --moves 1,1 --depth 1");
    assert_eq!(fields(&review["moves"][1], "score exact loss"), json!([null, false, 0]));
}

#[test]
fn a_cluster_gives_the_plain_value_and_refuses_a_game_that_loops() {
    for (game, position) in [("tictactoe", "--moves b2,b1"), ("nim", "3 4 5"), ("takeaway", "21")] {
        let answer = |verb| fields(&json(&format!("{game} {verb} {position}")), "score best_move");
        assert_eq!(answer("cluster")[0], answer("")[0], "{game}");
    }
    for rules in ["nodiag", "six"] {
        let refusal = run(&format!("morris cluster --rules {rules}")).exits(2).stderr;
        assert!(refusal.contains("this game can repeat a position"), "{refusal}");
    }
}

#[test]
fn a_cluster_stops_when_a_worker_or_its_tree_outgrows_the_memory() {
    for line in ["takeaway cluster 1000000000", "nim cluster 20000 30000"] {
        let refusal = run(&format!("{line} --memory 8M")).exits(1).stderr;
        assert!(refusal.ends_with("more than 8.00 MiB; allow more with --memory\n"), "{refusal}");
    }
    assert_eq!(json("nim cluster 20000 30000 --memory 8M --time 1000")["stopped_by"], "memory");
}

#[test]
fn a_file_holds_a_position_or_a_game_on_each_line() {
    let file = "# club night\nX.O/.X./...\n1. b2 2. a1  # a draw\n\nb2 b2\n";
    let run = feed("tictactoe --file - --json", file).exits(2);
    let rows: Vec<_> = run.objects().iter().map(|it| fields(it, "file_line outcome")).collect();
    assert_eq!(rows, [json!([2, "draw"]), json!([3, "draw"])]);
    assert!(run.stderr.contains("line 5: move 2, b2: b2 is taken"), "{}", run.stderr);
    // These moves would fit the sheet above them, but for their numbers.
    for file in ["1. b2 2. a1\nc3 a3\n", "1. b2 a1\n\nc3 a3\n"] {
        assert_eq!(feed("tictactoe --file - --json", file).exits(0).objects().len(), 2, "{file}");
    }
}

#[test]
fn text_with_no_byte_order_mark_needs_its_encoding_named() {
    for (game, text) in [("nim", "3 4 5\n"), ("othello", "-----OX--XO----- X\n")] {
        let file: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        assert!(feed(&format!("{game} --file -"), &file).exits(2).stderr.contains("--encoding"));
        feed(&format!("{game} --file - --encoding utf-16le"), &file).exits(0);
        feed(&format!("{game} --file -"), [&[0xFF, 0xFE], &file[..]].concat()).exits(0);
    }
}

#[test]
fn the_terminal_has_the_levels_of_the_page() {
    let finds_it = |level: &str| {
        let line = |seed| format!("nim play 3 4 5 --computer-first --level {level} --seed {seed}");
        (0..20).filter(|&seed| run(&line(seed)).exits(0).stdout.contains("(0:2)")).count()
    };
    assert_eq!(finds_it("perfect"), 20);
    assert!((1..20).contains(&finds_it("beginner")));
}

#[test]
fn a_board_that_looks_like_an_option_is_still_a_board() {
    assert_eq!(json("tictactoe --xo-xo-x")["position"], json("tictactoe ..XO.XO.X")["position"]);
    assert!(run("tictactoe --jsno").exits(2).stderr.contains("--json"));
}

#[test]
fn the_games_of_a_file_begin_at_the_given_position() {
    let review = &feed("nim review 3 4 5 --file - --json", "0:3 2:1\n").exits(0).objects()[0];
    assert_eq!(review["position"], "3 4 5");
    assert_eq!(review["deciding_move"]["best_move"], "0:2");
    feed("morris white:a1 --file -", "b2\n").exits(2);
}

#[test]
fn a_cluster_with_no_evaluator_gives_no_estimate() {
    let report = json("nim cluster 300 400 500 700 900 --time 0.2");
    assert_eq!(fields(&report, "exact score"), json!([false, null]));
}

#[test]
fn a_store_in_another_encoding_can_be_used_again() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("store");
    let learn =
        |options: &str| run(&format!("tictactoe learn --store '{}' {options}", path.display()));
    learn("").exits(0);
    let text = std::fs::read_to_string(&path).unwrap();
    std::fs::write(&path, Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes))).unwrap();
    for options in ["--encoding utf-16le", "--encoding utf-16le", ""] {
        learn(options).exits(0);
    }
}
