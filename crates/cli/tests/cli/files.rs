//! What the command line adds to the readers, whose own tests are in `bestmove-games`.

use serde_json::json;

use crate::club::Club;
use crate::run::{feed, fields, json};

#[test]
fn several_files_are_read_in_turn_with_their_names() {
    let pgn = b"[Black \"Ann\"]\n[White \"Bob\"]\n1. b2 a1";
    let club = Club::with(&[("a.pgn", pgn), ("b.txt", b"b2 c3  Corner\nb2 b2")]);
    for files in ["a.pgn b.txt", "a.pgn --threads 1 b.txt"] {
        let run = club.run(&format!("tictactoe {files} --json")).exits(2);
        let [first, second] = run.objects().try_into().unwrap();
        assert_eq!(fields(&first, "file record players"), json!(["a.pgn", 1, ["Bob", "Ann"]]));
        assert_eq!(fields(&second, "file record name"), json!(["b.txt", 1, "Corner"]));
        assert!(run.stderr.contains("b.txt, line 2: move 2"), "{run:?}");
    }
    assert_eq!(club.run("tictactoe --file b.txt --file a.pgn --json").exits(0).objects().len(), 1);
    let refusal = club.run("othello a.pgn c.pgn").exits(2);
    assert!(refusal.stdout.is_empty() && refusal.stderr.contains("'c.pgn': cannot open"));
}

#[test]
fn the_format_and_the_encoding_can_be_named() {
    let wrapped =
        |options: &str| feed(&format!("othello - --depth 1 --json {options}"), "f5 d6\nc3 d3");
    wrapped("").exits(2);
    assert_eq!(wrapped("--format pgn").exits(0).objects().len(), 1);
    assert!(wrapped("--format pdf").exits(2).stderr.contains("give pgn, sgf"));

    let latin1 = |options: &str| {
        feed(&format!("othello - --depth 1 {options}"), b"(;GM[Othello]PB[Z\xFCrich]PW[b]B[f5];)")
    };
    assert!(latin1("").exits(2).stderr.contains("--encoding"));
    assert!(latin1("--encoding latin1").exits(0).stdout.contains("Zürich against b"));
}

#[test]
fn wthor_takes_its_names_from_the_same_folder() {
    let header = [20, 26, 1, 1, 1, 0, 0, 0, 0, 0, 234, 7, 8, 0, 0, 0];
    let games: Vec<u8> =
        header.into_iter().chain([0, 0, 1, 0, 0, 0, 4, 4, 56]).chain([0; 59]).collect();
    let players = [&[0; 16][..], b"Ann", &[0; 17], b"Bob", &[0; 17]].concat();
    let club = Club::with(&[("WTH_2026.wtb", &games), ("WTHOR.JOU", &players)]);
    let answer = club.run("othello WTH_2026.wtb --depth 1 --json").exits(0).objects().remove(0);
    assert_eq!(answer["players"], json!(["Bob", "Ann"]));
}

#[test]
fn a_mill_game_is_read_from_a_file_or_the_arguments() {
    let position = "white:b2,d2,f2 black:f4,d6 hand:6,6 turn:white";
    let nine = "morris --rules nine --depth 1";
    for game in ["1. d2 d6 2. b2 f4 3. f2 xd6 d6", "1. 20 5 2. 19 14 3. 21x5 5"] {
        assert_eq!(json(&format!("{nine} --moves '{game}'"))["position"], position);
        assert_eq!(
            feed(&format!("{nine} - --json"), game).exits(0).objects()[0]["position"],
            position
        );
    }
    let ending = json("morris --rules nine 'O*O*****/*@**@***/@*****O* w m s 3 0 3 0 0 0 0 1'");
    assert_eq!(fields(&ending, "outcome plies"), json!(["win", 3]));
}

#[test]
fn a_name_stays_text_everywhere() {
    let name = "<script>a\u{FFFF}b\u{202E}c\u{9B}&";
    let game = (0..9).map(|seed| crate::club::small_game([name, "Bob"], seed)).collect::<String>();
    let club = Club::with(&[("a.pgn", game.as_bytes())]);
    let runs = [
        "",
        "--json",
        "review --game 1 --plot a.svg",
        "review --json",
        "review --player bob",
        "review --player nobody",
        "puzzles --sheet a.html",
        "puzzles --json",
    ];
    let mut outputs: Vec<_> = runs
        .map(|line| club.run(&format!("othello {line} a.pgn")))
        .map(|run| run.stdout + &run.stderr)
        .into();
    let pages = [club.read("a.svg"), club.read("a.html")];
    assert!(pages.iter().all(|page| !page.contains("<script") && !page.contains("& ")));
    outputs.extend(pages);
    for output in outputs {
        assert!(
            output.contains("script") && !output.contains(['\u{FFFF}', '\u{202E}', '\u{9B}']),
            "{output}"
        );
    }
    assert_eq!(club.run("othello a.pgn --json").objects()[0]["players"][0], name);
}

#[test]
fn the_first_move_loses_nothing() {
    let review = json("othello review f5d6c3d3c4 --depth 4");
    assert_eq!(fields(&review["moves"][0], "move loss"), json!(["f5", 0]));
}

#[test]
fn the_chosen_rules_can_be_trusted() {
    let pgn = "[Variant \"Custom\"]\n1. d2 d6 *";
    let refusal = feed("morris --rules nine --depth 1 -", pgn).exits(2);
    assert!(refusal.stderr.contains("--trust-rules"), "{refusal:?}");
    feed("morris --rules nine --depth 1 --trust-rules -", pgn).exits(0);
}

#[test]
fn what_is_written_is_read() {
    let club = Club::with(&[]);
    for (game, position) in [
        ("othello --size 4", "--moves b1a1a2a3b4c1"),
        ("tictactoe", "--moves 'b2 a1 c3 a3'"),
        ("nim --misere", "1 2"),
        ("takeaway", "5"),
    ] {
        let rows = club.run(&format!("{game} table {position} --json")).exits(0).objects();
        let table = club.run(&format!("{game} table {position}")).exits(0).stdout;
        let answers = club.feed(&format!("{game} - --json"), &table).exits(0);
        let again = club.feed(&format!("{game} - --json"), &answers.stdout).exits(0);
        let values =
            |rows: &[_]| rows.iter().map(|it| fields(it, "position score")).collect::<Vec<_>>();
        assert_eq!(
            [values(&answers.objects()), values(&again.objects())],
            [values(&rows), values(&rows)]
        );
    }
    let normal = club.run("nim 1 2 --json").stdout;
    assert!(club.feed("nim --misere -", &normal).exits(2).stderr.contains("--trust-rules"));
}
