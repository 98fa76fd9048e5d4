//! What the server refuses, and how it bears long searches.

use std::io::{BufRead, BufReader};
use std::net::{Ipv4Addr, TcpListener};

use serde_json::json;

use super::server::{Server, eventually};
use crate::run::run;

fn status_of(server: &Server, head: &str) -> String {
    let mut line = String::new();
    BufReader::new(server.send(&format!("{head}\r\n\r\n"))).read_line(&mut line).unwrap();
    line.split(' ').nth(1).unwrap_or_default().to_owned()
}

#[test]
fn only_its_own_host_and_origin_get_in() {
    let server = Server::serve();
    for (headers, status) in [
        ("Host: OWN", "200"),
        ("Host: OWN\r\nOrigin: http://OWN", "200"),
        ("Host: localhost:9\r\nOrigin: http://localhost:9", "200"),
        ("Accept: */*", "403"),
        ("Host: example.com", "403"),
        ("Host: localhost.example.com", "403"),
        ("Host: example.com@OWN", "403"),
        ("Host: OWN\r\nHost: example.com", "403"),
        ("Host: OWN\r\nOrigin: http://example.com", "403"),
        ("Host: OWN\r\nOrigin: http://127.0.0.1:9", "403"),
        ("Host: OWN\r\nOrigin: null", "403"),
    ] {
        for path in ["/", "/api/games"] {
            let head = format!("GET {path} HTTP/1.1\r\n{}", headers.replace("OWN", &server.host));
            assert_eq!(status_of(&server, &head), status, "{head}");
        }
    }
}

#[test]
fn too_large_a_head_is_refused() {
    let server = Server::serve();
    let head =
        format!("GET / HTTP/1.1\r\nHost: {}\r\nCookie: {}", server.host, "a".repeat(64 << 10));
    assert_eq!(status_of(&server, &head), "431");
}

#[test]
fn no_request_reaches_a_file() {
    let server = Server::serve();
    for path in ["/Cargo.toml", "/../Cargo.toml", "/page/src/main.js", "/api"] {
        let head = format!("GET {path} HTTP/1.1\r\nHost: {}", server.host);
        assert_eq!(status_of(&server, &head), "404", "{path}");
    }
    let folder = tempfile::tempdir().unwrap();
    let (rules, board) = (folder.path().join("rules.toml"), folder.path().join("board.obf"));
    std::fs::write(&rules, run("morris rules achi").exits(0).stdout).unwrap();
    std::fs::write(&board, "-----OX--XO----- X").unwrap();
    assert_eq!(server.post("solve", json!({"game": "morris", "options": {"rules": rules}})).0, 400);
    assert_eq!(server.post("read", json!({"game": "othello", "text": board})).0, 400);
}

#[test]
fn a_bad_request_is_told_its_fault() {
    let server = Server::serve();
    let long_game = json!({"game": "takeaway", "position": "9999", "moves": vec!["1"; 2001]});
    let long_position = json!({"game": "nim", "position": "1 ".repeat(600)});
    let (long_game, long_position) = (long_game.to_string(), long_position.to_string());
    let huge = " ".repeat(1 << 20);
    for (path, body, status, cause) in [
        ("solve", "{", 400, "the request's JSON: EOF"),
        ("solve", "{}", 400, "missing field `game`"),
        ("solve", r#"{"game":"chess"}"#, 400, "game: give one of takeaway, nim"),
        ("solve", r#"{"game":"nim","piles":"3"}"#, 400, "unknown field `piles`"),
        ("solve", r#"{"game":"nim"}"#, 400, "position: give the piles"),
        ("solve", r#"{"game":"nim","position":"3000","all":true}"#, 400, "all: there are more"),
        ("solve", r#"{"game":"tictactoe","seconds":61}"#, 400, "seconds: give more than 0"),
        ("solve", r#"{"game":"tictactoe","seconds":-1}"#, 400, "seconds: give more than 0"),
        ("solve", r#"{"game":"tictactoe","options":{"size":"4"}}"#, 400, "unknown field `size`"),
        ("solve", r#"{"game":"othello","options":{"size":"5"}}"#, 400, "size: standard rules"),
        ("solve", r#"{"game":"takeaway","options":{"take":"0"}}"#, 400, "take: give a whole"),
        ("solve", r#"{"game":"morris","options":{"rules_text":"x"}}"#, 400, "rules: "),
        ("solve", &huge, 413, "larger than 64 KiB"),
        ("position", r#"{"game":"othello","moves":["f5","f5"]}"#, 400, "move 2, f5: the square is"),
        ("position", &long_game, 400, "moves: there are more than 2000"),
        ("position", &long_position, 400, "position: it is longer than 1024 bytes"),
        ("read", r#"{"game":"nim","text":" "}"#, 400, "text: give a position"),
        ("reply", r#"{"game":"nim","position":"0"}"#, 400, "the game is already over"),
        ("reply", r#"{"game":"tictactoe","level":"master"}"#, 400, "level: give one of beginner"),
        ("learner/train", r#"{"games":100001}"#, 400, "games: give from 1 to 100000"),
        ("learner/play", r#"{"moves":["a1","b2"]}"#, 400, "the last must be X's"),
        ("games", "{}", 405, "/api/games does not take POST"),
    ] {
        let (given, answer) = server.post(path, body);
        let error = answer["error"].as_str().unwrap_or_default();
        assert!(given == status && error.contains(cause), "{cause}: {given} {answer}");
    }
}

#[test]
fn long_searches_block_no_small_one_and_stop_when_their_clients_leave() {
    let server = Server::serve();
    let begin = |ticket: u64| {
        let body = json!({"game": "othello", "seconds": 60, "ticket": ticket}).to_string();
        let (host, length) = (&server.host, body.len());
        server.send(&format!(
            "POST /api/solve HTTP/1.1\r\nHost: {host}\r\nContent-Length: {length}\r\n\r\n{body}"
        ))
    };
    let waiting_among = |tickets: &[u64]| {
        let progress = |ticket| server.ask("progress", json!({"ticket": ticket}));
        let all: Vec<_> = tickets.iter().map(progress).collect();
        let have_begun = all.iter().all(|it| it["nodes"].as_u64() > Some(0));
        let waiting = tickets.iter().zip(&all).find(|(_, it)| it["waiting"] == true);
        have_begun.then(|| waiting.map(|(&ticket, _)| ticket)).ok_or(format!("{all:?}"))
    };
    let mut clients = Vec::from([1, 2, 3, 4, 5].map(|ticket| (ticket, begin(ticket))));
    let last = eventually(|| waiting_among(&[1, 2, 3, 4, 5])?.ok_or("none waits".into()));

    assert_eq!(
        server.ask("solve", json!({"game": "nim", "position": "3 4 5"}))["best_move"],
        "0:2"
    );
    assert_eq!(waiting_among(&[last]), Ok(Some(last)));

    clients.retain(|&(ticket, _)| ticket == last);
    eventually(|| waiting_among(&[last])?.map_or(Ok(()), |_| Err("it still waits".into())));
    server.ask("quit", json!({}));
    assert_eq!(server.end().exits(0).stderr, "");
}

#[test]
fn a_port_in_use_is_named() {
    let taken = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    let port = taken.local_addr().unwrap().port();
    for command in ["serve", "tictactoe learn -d"] {
        let stderr = run(&format!("{command} --port {port}")).exits(1).stderr;
        assert!(stderr.contains(&format!("port {port} is in use by another program")), "{stderr}");
    }
}
