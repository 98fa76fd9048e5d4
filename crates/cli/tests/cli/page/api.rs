//! What the JSON API answers.

use serde_json::{Value, json};

use super::server::Server;
use crate::run::{fields, json, run};

#[test]
fn a_solve_gives_the_report_of_the_command_line() {
    let server = Server::serve();
    let cases = [
        (
            "takeaway 30 --take 1,3,4 --last-wins",
            json!({"game": "takeaway", "position": "30",
                   "options": {"take": "1,3,4", "last_wins": true}}),
        ),
        (
            "nim 3 4 5 --misere",
            json!({"game": "nim", "position": "3 4 5", "options": {"misere": true}}),
        ),
        ("tictactoe --moves b2,b1", json!({"game": "tictactoe", "moves": ["b2", "b1"]})),
        (
            "othello --rules free --size 3x3",
            json!({"game": "othello", "options": {"rules": "free", "size": "3x3"}}),
        ),
        (
            "morris --rules achi --bar-center",
            json!({"game": "morris", "options": {"rules": "achi", "bar_center": true}}),
        ),
    ];
    for (line, mut request) in cases {
        (request["all"], request["seconds"]) = (json!(true), json!(60));
        let mut reports = [server.ask("solve", request), json(&format!("{line} --all"))];
        for report in &mut reports {
            (report["nodes"], report["seconds"]) = (Value::Null, Value::Null);
        }
        assert_eq!(reports[0], reports[1], "{line}");
    }
}

#[test]
fn a_search_that_meets_a_limit_gives_an_estimate() {
    let server = Server::serve();
    let nine = json!({"game": "morris", "options": {"rules": "nine"}, "seconds": 0.4});
    for (request, limit) in
        [(json!({"game": "othello", "seconds": 0.4}), "time"), (nine, "database")]
    {
        let report = server.ask("solve", request);
        assert_eq!(fields(&report, "exact outcome stopped_by"), json!([false, null, limit]));
    }
}

#[test]
fn the_advice_for_typed_rules_names_a_file_for_them() {
    let options = json!({"rules_text": run("morris rules nine").exits(0).stdout});
    let request = json!({"game": "morris", "options": options, "seconds": 0.1});
    let advice = Server::serve().ask("solve", request)["advice"].to_string();
    assert!(
        advice.contains("as rules.toml, `bestmove morris build --rules rules.toml`"),
        "{advice}"
    );
}

#[test]
fn a_position_has_its_board_its_moves_and_its_result() {
    let server = Server::serve();
    let view = |game: &str, moves: &str| {
        server.ask("position", json!({"game": game, "moves": Vec::from_iter(moves.split(' '))}))
    };

    let sliding = view("morris", "B2 a1 c3 a3 a2 c2");
    assert_eq!(sliding["moves"][0], "b2");
    assert_eq!(sliding["legal"][0], json!({"move": "b2-b1", "clicks": ["b2", "b1"]}));
    assert_eq!(sliding["board"]["points"][0], json!({"name": "a1", "spot": [0, 2], "piece": 1}));
    let lengths = ["edges", "lines"].map(|it| sliding["board"][it].as_array().unwrap().len());
    assert_eq!(lengths, [12, 8]);

    let mill = "white:a1,d1,g4,b4 black:a7,d6,e3";
    let nine = json!({"game": "morris", "options": {"rules": "nine"}, "position": mill});
    let capture = json!({"move": "g4-g1xd6", "clicks": ["g4", "g1", "d6"]});
    assert!(server.ask("position", nine)["legal"].as_array().unwrap().contains(&capture));

    let won = view("tictactoe", "a1 b2 b1 c1 a2 a3");
    assert_eq!(won["result"], json!({"winner": 1, "margin": null, "repetition": false}));
    assert_eq!(won["board"]["filled"], json!([[2, 4, 6]]));
    assert_eq!(view("othello", "e6 f4 e3 f6 g5 d6 e7 f5 c5")["result"]["margin"], 64);

    let circle = " c3-b3 c2-c1 b3-c3 c1-c2";
    let circled = |times| view("morris", &format!("b2 a1 c3 a3 a2 c2{}", circle.repeat(times)));
    assert_eq!(circled(1)["result"], Value::Null);
    assert_eq!(circled(2)["result"], json!({"winner": null, "margin": null, "repetition": true}));
}

#[test]
fn every_one_of_huge_piles_offers_moves() {
    let most = u64::MAX.to_string();
    let view =
        Server::serve().ask("position", json!({"game": "nim", "position": format!("{most} 7")}));
    assert_eq!(
        (&view["board"]["heaps"], &view["legal_complete"]),
        (&json!([most, "7"]), &json!(false))
    );
    assert_eq!(view["legal"].as_array().unwrap().last().unwrap()["move"], "1:7");
}

#[test]
fn pasted_text_is_told_apart_by_its_looks() {
    let server = Server::serve();
    for (game, text, position, moves) in [
        ("takeaway", " 30\r\n", json!("30"), json!([])),
        ("takeaway", "1, 3", json!("9"), json!(["1", "3"])),
        ("nim", "0:2", json!("9"), json!(["0:2"])),
        ("tictactoe", "\u{FEFF}X.O/.X./...", json!("X.O/.X./..."), json!([])),
        ("tictactoe", "1. B2 2. a1", json!(null), json!(["b2", "a1"])),
        ("morris", "white:a1 black:c3", json!("white:a1 black:c3"), json!([])),
    ] {
        let record = server.ask("read", json!({"game": game, "position": "9", "text": text}));
        assert_eq!(fields(&record, "position moves"), json!([position, moves]), "{text}");
    }
}

#[test]
fn a_pasted_othello_game_brings_its_board_and_gets_its_review() {
    let server = Server::serve();
    let read = |size, text| {
        server.ask("read", json!({"game": "othello", "options": {"size": size}, "text": text}))
    };
    assert_eq!(read("6", "1. F5 d6")["options"]["size"], "8x8");
    assert_eq!(read("8", "1 -1")["position"], json("othello 1 -1 --depth 1")["position"]);
    assert_eq!(read("6", "c2")["options"]["size"], "6x6");
    assert!(read("8", "----\n-OX-\n-XO-\n----")["note"].as_str().unwrap().ends_with("be X."));

    let review = server.ask("review", read("4", "b1 c1"));
    let after =
        |moves| json(&format!("othello --size 4 --moves {moves}"))["score"].as_i64().unwrap();
    let (best, played) = (after("b1"), -after("b1,c1"));
    assert!(played < best);
    let judged = fields(&review["moves"][1], "move side score best_score exact");
    assert_eq!(judged, json!(["c1", 1, played, best, true]));
    assert_eq!(review["losses"][1], json!({"exact": best - played, "estimated": 0}));
}

#[test]
fn only_a_weaker_computer_misses_the_winning_move() {
    let server = Server::serve();
    let finds_it = |level: &str| {
        let request = json!({"game": "nim", "position": "3 4 5", "level": level});
        (0..60).filter(|_| server.ask("reply", request.clone())["move"] == "0:2").count()
    };
    assert_eq!(finds_it("perfect"), 60);
    assert!((1..60).contains(&finds_it("beginner")));
    let reply = server.ask("reply", json!({"game": "othello", "level": "casual"}));
    assert_eq!(fields(&reply["report"], "exact depth"), json!([false, 1]));
}
