//! Each file in `files/` stands for a kind that players really have.

use std::fs::File;

use std::sync::Arc;

use bestmove_solver_core::{Game, Notation, Outcome};

use crate::morris::Morris;
use crate::othello::records::{Reader, Record};
use crate::othello::{Rules, Side};
use crate::records::Source;

fn open(name: &str) -> File {
    File::open(format!("{}/src/tests/files/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn othello(name: &str) -> Vec<Record> {
    let records = Reader::new(open(name), Rules::Standard).collect::<Result<_, _>>();
    records.unwrap_or_else(|error| panic!("{name}: {error}"))
}

fn discs(record: &Record) -> [u32; 2] {
    [Side::X, Side::O].map(|side| record.end().discs(side))
}

#[test]
fn games_end_with_their_scores() {
    for (name, scores) in [
        ("handicap-fen.pgn", &[[6, 6]][..]),
        ("wrapped.pgn", &[[35, 29]]),
        ("two-games.pgn", &[[27, 37], [20, 44]]),
        ("comment.pgn", &[[20, 44]]),
        ("games.csv", &[[27, 37], [35, 29]]),
        ("game.sgf", &[[27, 37]]),
        ("game-letters.sgf", &[[27, 37]]),
        ("labelled-share.txt", &[[35, 29]]),
        ("first-move.txt", &[[6, 3]]),
    ] {
        assert_eq!(othello(name).iter().map(discs).collect::<Vec<_>>(), scores, "{name}");
    }
    let handicap = &othello("handicap-fen.pgn")[0];
    let board = handicap.game.format_position(&handicap.end());
    assert!(board.starts_with('X') && board.ends_with("X X"), "{board}");
}

#[test]
fn boards_are_read_however_they_are_drawn() {
    let reference = othello("reference.obf")[0].start;
    for name in ["side-on-next-line.pos", "ggs-board.txt", "notes-beside-rows.txt"] {
        let found: Vec<_> =
            othello(name).iter().map(|it| (it.start, it.heading.is_turn_guessed)).collect();
        assert_eq!(found, [(reference, false)], "{name}");
    }
}

#[test]
fn names_are_kept() {
    for (name, black) in [
        ("two-games.pgn", "Black player"),
        ("game.sgf", "Black player"),
        ("bracket-name.ggf", "Club [SWE]"),
        ("unprintable-name.ggf", "a\u{FFFF}b\u{202E}c"),
    ] {
        for record in othello(name) {
            assert_eq!(record.heading.players.unwrap(), [black, "White player"]);
        }
    }
    let openings =
        othello("named-lines.txt").into_iter().map(|it| (it.moves.len(), it.heading.name.unwrap()));
    assert!(openings.eq([(5, "Our main line".to_owned()), (4, "Second string".to_owned())]));

    let refused = Reader::new(open("latin1-name.ggf"), Rules::Standard).next().unwrap();
    assert!(refused.unwrap_err().to_string().contains("--encoding"));
    let latin1 = Reader::new(open("latin1-name.ggf"), Rules::Standard);
    let record = latin1.encoding("latin1".parse().unwrap()).next().unwrap().unwrap();
    assert_eq!(
        (record.heading.players.unwrap()[0].as_str(), record.heading.notes.len()),
        ("Équipe Zürich", 0)
    );
}

#[test]
fn mill_games_reach_their_positions() {
    let end = |game: &Morris, name| {
        let records: Vec<_> = Arc::new(game.clone()).records(Source::new(open(name))).collect();
        let [Ok(record)] = &records[..] else { panic!("{name}: {records:?}") };
        record.moves.iter().fold(record.start, |at, &mv| game.play(&at, mv).into_state())
    };
    let [nine, twelve] = ["nine", "morabaraba"].map(|name| Morris::preset(name).unwrap());
    for name in ["mill-numbered.txt", "mill-split-capture.txt", "mill-point-numbers.txt"] {
        let position = nine.format_position(&end(&nine, name));
        assert_eq!(position, "white:b2,d2,f2 black:f4,d6 hand:6,6 turn:white", "{name}");
    }
    let ending = end(&nine, "mill.fen");
    assert_eq!(Ok(ending), nine.parse_position("white:d5,e4,a4 black:f6,d2,d7"));
    assert_eq!(nine.solver().solve(&ending).unwrap().plies, Some(3));

    let full = end(&twelve, "mill-full-board.txt");
    assert!(twelve.is_over(&full));
    assert_eq!(twelve.solver().solve(&full).unwrap().outcome, Outcome::Draw);
}
