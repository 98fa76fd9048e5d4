//! `tictactoe learn -d`, and the learner's part of the API.

use serde_json::{Value, json};

use super::server::Server;
use crate::run::{fields, json};

/// The games in the learner's records of its replies to `first`.
fn games_after(server: &Server, first: &str) -> u64 {
    let records = server.ask("learner/records", json!({"moves": [first]}));
    let games = |it: &Value| ["wins", "losses", "ties"].map(|name| it[name].as_u64().unwrap());
    records.as_array().unwrap().iter().flat_map(games).sum()
}

#[test]
fn the_games_come_first_and_the_report_last() {
    let server = Server::display("-500 --seed 3");
    assert!(server.url.ends_with("/#learner"));
    let records = server.ask("learner/records", json!({"moves": ["b2"]}));
    assert_eq!(records.as_array().unwrap().len(), 8);
    let standing = server.ask("learner/train", json!({"games": 1500}));
    assert_eq!(standing["curve"].as_array().unwrap().last().unwrap()["games"], 2000);
    server.ask("quit", json!({}));
    assert!(server.end().exits(0).stdout.starts_with("Results of 2,000 games (seed 3):"));
}

#[test]
fn a_persons_games_are_learned_from_and_saved_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let store = format!("--no-symmetry --store '{}'", folder.path().join("saved.txt").display());
    let server = Server::display(&format!("-0 {store}"));

    let unfinished = server.ask("learner/play", json!({"moves": ["a1"]}));
    assert_eq!((unfinished["moves"].as_array().unwrap().len(), games_after(&server, "a1")), (2, 0));
    let lost = json!({"moves": ["a1", "b2", "b1", "c3", "c1"]});
    assert_eq!(server.ask("learner/play", lost.clone()), lost);
    assert_eq!(games_after(&server, "a1"), 1);
    let saved = json(&format!("tictactoe learn -0 {store}"));
    assert_eq!(fields(&saved["first_move"], "board losses games"), json!(["X../.O./...", 1, 1]));
    assert_eq!(saved["table"]["entries"], 2);

    server.ask("learner/train", json!({"games": 300}));
    server.ask("quit", json!({}));
    assert!(server.end().exits(0).stdout.contains("Against you, on the page:"));
    let again = Server::display(&format!("-0 {store}"));
    let firsts = ["a1", "b1", "c1", "a2", "b2", "c2", "a3", "b3", "c3"];
    assert_eq!(firsts.iter().map(|first| games_after(&again, first)).sum::<u64>(), 301);
}

#[cfg(unix)]
#[test]
fn the_browser_is_opened_and_ctrl_c_brings_the_report() {
    use std::os::unix::fs::PermissionsExt;

    let folder = tempfile::tempdir().unwrap();
    let (browser, opened) = (folder.path().join("browser"), folder.path().join("browser.url"));
    // A copy by another process, as a file that this one holds open for writing cannot be run.
    std::fs::write(&opened, "#!/bin/sh\nprintf %s \"$1\" > \"$0.url\"\n").unwrap();
    std::process::Command::new("cp").args([&opened, &browser]).status().unwrap();
    std::fs::set_permissions(&browser, PermissionsExt::from_mode(0o755)).unwrap();
    let mut command = crate::run::command("tictactoe learn -d -7 --port 0");
    command.env("BROWSER", browser);

    let server = Server::start(command);
    super::server::eventually(|| match std::fs::read_to_string(&opened).unwrap() {
        url if url == server.url => Ok(()),
        other => Err(other),
    });
    server.press_ctrl_c();
    assert!(server.end().exits(130).stdout.starts_with("Results of 7 games"));
}
