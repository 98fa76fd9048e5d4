//! Games against the computer, with the moves piped in.

use insta::assert_snapshot;
use serde_json::json;

use crate::run::{feed, fields};

#[test]
fn a_session_with_every_command() {
    let input = "help\nundo\nhint\n9:1\n\n1 1\nundo\nboard\n 1:2 \n0:1\nmaybe\ny\nquit\n";
    assert_snapshot!(feed("nim play 1 3 --seed 1", input).exits(0).stdout);
}

#[test]
fn every_game_takes_moves_as_people_type_them() {
    for (game, input) in [
        ("takeaway play 21", " 2 \r\n"),
        ("nim play 3 4 5", "0 2\n"),
        ("tictactoe play", "\u{FEFF}A1"),
        ("othello play", " a1 \n"),
        ("othello play --size 8 --level casual", "F5\n"),
        ("morris play --white a1,b2,c1 --black b1,c3,a3", "a1a2\n"),
    ] {
        let stdout = feed(game, input).exits(0).stdout;
        assert!(stdout.contains("Computer: ") && !stdout.contains("Illegal"), "{stdout}");
        assert_eq!(stdout.contains("(an estimate)"), game.contains("--level"), "{stdout}");
    }
}

#[test]
fn bytes_that_are_not_text_are_an_illegal_move() {
    let stdout = feed("tictactoe play", b"\xFF\x1B[2J\nb2\n").exits(0).stdout;
    assert!(stdout.contains("Illegal move") && stdout.contains("Computer: "), "{stdout}");
    assert!(!stdout.contains('\x1B'));
}

#[test]
fn a_series_keeps_the_score() {
    let games = feed("takeaway play 4 --games 3 --json", "3\n2\n1\n3\n").exits(0).objects();
    let rows: Vec<_> = games.iter().map(|it| fields(it, "line outcome wins losses")).collect();
    let (won, lost) = (["3", "1"], ["2", "1", "1"]);
    assert_eq!(
        rows,
        [json!([won, "win", 1, 0]), json!([lost, "loss", 1, 1]), json!([won, "win", 2, 1])]
    );
}

#[test]
fn the_computer_hurries_a_win_and_drags_out_a_loss() {
    for seed in 0..8 {
        let reply =
            |position| feed(&format!("{position} --computer-first --seed {seed}"), "").stdout;
        assert!(reply("tictactoe play XX./O../O..").contains("Computer: c1"));
        assert!(reply("nim play 4 4").contains("Computer: take 1 stone from"));
    }
}

#[test]
fn a_seed_repeats_the_choice_among_equal_moves() {
    let opening =
        |seed: u32| feed(&format!("tictactoe play --computer-first --seed {seed}"), "").stdout;
    assert_eq!(opening(3), opening(3));
    assert!((0..6).any(|seed| opening(seed) != opening(3)));
}

#[test]
fn the_third_repetition_draws() {
    let folder = tempfile::tempdir().unwrap();
    let rules = folder.path().join("shuttle.toml");
    let text = r#"points = ["a", "b", "c", "d", "e"]
                  edges = [["a", "b"], ["c", "d"]]
                  lines = [["a", "e"]]
                  pieces = 2"#;
    std::fs::write(&rules, text).unwrap();
    let line = format!("morris play --rules '{}' --white a --black c --hand 0,0", rules.display());
    let stdout = feed(&line, "a-b\nb-a\n".repeat(2)).exits(0).stdout;
    assert!(stdout.contains("A draw by repetition"), "{stdout}");
}

#[test]
fn a_forced_pass_is_typed_and_the_margin_is_given() {
    let stdout = feed("othello play --board 'OX-------------- X'", "pass\n").exits(0).stdout;
    assert!(
        stdout.contains("Legal moves: pass") && stdout.contains("The computer wins by 16 discs.")
    );
}

#[test]
fn a_finished_position_ends_at_once() {
    let stdout = feed("takeaway play 0", "y\ny\n").exits(0).stdout;
    assert!(stdout.ends_with("You win.\nScore: you 1, computer 0, drawn 0.\n"), "{stdout}");
}

#[test]
fn a_game_too_large_for_the_memory_is_played_by_estimates() {
    let run = feed("takeaway play 100000000 --take 1,10000000 --memory 1M", "1\n").exits(0);
    assert!(run.stdout.contains("(an estimate)") && run.stderr.contains("memory were too little"));
}
