//! Opening a file of games.

use serde_json::{Value, json};

use super::chromium::Chromium;
use super::server::Server;

/// The status and the answer for a file's `bytes`.
fn open(server: &Server, head: Value, bytes: &[u8]) -> (u16, Value) {
    server.post_bytes("file", [format!("{head}\n").as_bytes(), bytes].concat())
}

#[test]
fn a_game_is_picked_from_a_file() {
    let Some(page) = Chromium::start() else { return };
    let server = Server::serve();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("club.ggf");
    let board = "BO[8 ---------------------------O*------*O--------------------------- *]";
    let games = [
        format!("(;GM[Othello]PB[Club]PW[<b>Guest</b>]TY[8]{board}B[f5]W[d6]B[c3];)\n")
            .into_bytes(),
        b"f5f5\n(;GM[Othello]PB[Caf\xE9]".to_vec(),
        format!("PW[Club]TY[8]{board}B[d3];)\n").into_bytes(),
    ];
    std::fs::write(&file, games.concat()).unwrap();

    page.visit(&server, "othello?size=4x4&moves=b1&vs=person");
    page.choose_file("#file", &file);
    page.wait_for("#file-games span", "^Line 1: Club – <b>Guest</b> · 3 moves$");
    page.wait_for("#file-games .error", "^Line 2: move 2, f5");
    page.click("#file-encoding [value=windows-1252]");
    page.wait_for("#file-games button", "Café");
    page.fill("#file-filter", "café");
    page.wait_for_all("#file-games li > * > *", "Line 3: Café – Club · 1 move, d3");
    page.fill("#file-filter", "d6 c3");
    page.wait_for_all("#file-games small", "f5 d6 c3");
    page.fill("#file-filter", "café");
    page.click("#file-games button");
    page.wait_for_all("#record button", "1. d3");
    page.go_back();
    page.wait_for_all("#record button", "1. b1");

    // The next file starts from UTF-8, and is read again under other rules.
    std::fs::write(&file, "d2 f4 d6\n").unwrap();
    page.click("#tabs [href^='#morris']");
    page.wait_for("#position", "hand:3,3");
    page.choose_file("#file", &file);
    page.wait_for("#file-note", "^1 record cannot be read. Other rules");
    assert_eq!(page.evaluate("document.getElementById('file-encoding').value"), "");
    page.click("#setup [value=nine]");
    page.wait_for_all("#file-games small", "d2 f4 d6");
    page.assert_no_errors();

    std::fs::write(&file, vec![b' '; 8 << 20]).unwrap();
    page.choose_file("#file", &file);
    page.wait_for("#file-error", "^The file is larger than");
}

#[test]
fn a_file_is_read_by_its_games_reader_within_limits() {
    let server = Server::serve();
    let achi = json!({"game": "morris", "options": {"rules": "achi"}});
    let (_, contents) = open(&server, achi.clone(), b"b2 a1\n");
    let record = &contents["entries"][0]["record"];
    assert_eq!((&record["options"], &record["moves"]), (&achi["options"], &json!(["b2", "a1"])));

    let six = json!({"game": "othello", "options": {"size": "6x6"}});
    let (_, mixed) = open(&server, six, b"c2b4\nf5d6c3\n");
    let options = [0, 1].map(|index| &mixed["entries"][index]["record"]["options"]);
    assert_eq!(options, [&json!({"size": "6x6"}), &json!({})], "{mixed}");

    let tictactoe = json!({"game": "tictactoe"});
    let (_, long) = open(&server, tictactoe.clone(), &b"b2\n".repeat(30_000));
    assert_eq!(long["entries"].as_array().unwrap().len(), 20_000);
    assert_eq!(long["complete"], false);
    let (_, empty) = open(&server, tictactoe.clone(), b"");
    assert_eq!(empty["entries"][0]["error"], "the file: it holds no position and no game");
    assert_eq!(open(&server, tictactoe, &vec![b' '; 8 << 20]).0, 413);
    assert_eq!(open(&server, json!({"game": "tictactoe", "encoding": "morse"}), b"b2").0, 400);
    assert_eq!(open(&server, json!({"game": "morris", "options": {"db": "x"}}), b"b2").0, 400);
    assert_eq!(server.post("file", "no line").0, 400);
}

#[test]
fn long_rules_are_not_repeated_without_end() {
    let rules = bestmove_games::morris::Morris::preset_text("nodiag").unwrap();
    let rules = format!("{rules}# {}\n", "x".repeat(60_000));
    let head = json!({"game": "morris", "options": {"rules_text": rules}});
    let (status, answer) = open(&Server::serve(), head, "b2 a1\n".repeat(1000).as_bytes());
    assert_eq!((status, &answer["complete"]), (200, &json!(false)));
    assert!((1..600).contains(&answer["entries"].as_array().unwrap().len()));
}
