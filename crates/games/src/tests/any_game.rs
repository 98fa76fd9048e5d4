//! Seeded round trips and damage, in games whose moves look quite unlike each other.

use std::sync::Arc;

use bestmove_solver_core::{Game, Notation};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::morris::Morris;
use crate::nim::Nim;
use crate::othello::records::Reader;
use crate::othello::{Othello, Rules};
use crate::records::{self, Format, Reading, Source};
use crate::tictactoe::TicTacToe;

const NAMES: [&str; 2] = ["Ann \"A1\" O'Neil, [x] \\ {y}; #1 (;b", "Björn 100%"];

/// What a reader found: the moves and the two players, or an error.
type Found = Result<(Vec<String>, Option<[String; 2]>), String>;

fn random_moves<G: Notation>(game: &G, mut state: G::State, rng: &mut ChaCha8Rng) -> Vec<String> {
    let next = || {
        let mv = game.moves(&state).choose(rng)?;
        state = game.play(&state, mv).into_state();
        Some(game.format_move(mv))
    };
    std::iter::from_fn(next).take(70).collect()
}

fn wrapped(text: &str, rng: &mut ChaCha8Rng) -> String {
    text.split(' ')
        .flat_map(|word| [word, [" ", " ", "\n", "\r\n", "\t"].choose(rng).unwrap()])
        .collect()
}

/// `colours` are those of the first player and of the second.
fn pgn(moves: &[String], colours: [&str; 2], tags: &str, rng: &mut ChaCha8Rng) -> String {
    let asides = [
        " ",
        " ",
        " ",
        "! ",
        "?! ",
        " $14 ",
        " {a (b] 1. [c} ",
        " (1... SAME (SAME {)}) 1-0) ",
        " ;(\n",
        " +- ",
    ];
    let mut text = String::new();
    for (index, mv) in moves.iter().enumerate() {
        let number = index / 2 + 1;
        text += &match (index % 2, rng.random_range(0..4)) {
            (0, 0) => format!("{number}."),
            (0, _) => format!("{number}. "),
            (_, 0) if number > 1 => format!("{number}... "),
            _ => String::new(),
        };
        text.extend([mv.clone(), asides.choose(rng).unwrap().replace("SAME", mv)]);
    }
    let tag = |side: usize| {
        format!(
            "[{} \"{}\"]",
            colours[side],
            NAMES[side].replace('\\', "\\\\").replace('"', "\\\"")
        )
    };
    let result = ["1-0", "1/2-1/2", "*", ""].choose(rng).unwrap();
    format!("[Event \"?\"]\n{} {}\n{tags}\n{} {result}\n", tag(0), tag(1), wrapped(&text, rng))
}

fn sgf(moves: &[String], colours: [char; 2], rng: &mut ChaCha8Rng) -> String {
    let (mut text, mut forks) = (String::new(), Vec::new());
    for (index, mv) in moves.iter().enumerate() {
        let is_fork = rng.random_range(0..9) == 0;
        forks.extend(is_fork.then(|| format!(")(;{}[{mv}])", colours[index % 2])));
        let comment = ["", "", "C[a [b\\]) ;) \\\\] ", "LB[aa:1][bb:2] "].choose(rng).unwrap();
        text +=
            &format!("{};{}[{mv}] {comment}", if is_fork { "( " } else { "" }, colours[index % 2]);
    }
    let name = |side: usize| {
        format!("P{}[{}]", colours[side], NAMES[side].replace('\\', "\\\\").replace(']', "\\]"))
    };
    let others = forks.into_iter().rev().collect::<String>();
    format!("(;FF[4]{}{}{}{others})", name(0), name(1), wrapped(&text, rng))
}

fn csv(games: &[Vec<String>], colours: [&str; 2], delimiter: char) -> String {
    let row = |cells: [&str; 5]| {
        cells.map(|cell| format!("\"{}\"", cell.replace('"', "\"\""))).join(&delimiter.to_string())
            + "\r\n"
    };
    let rows =
        games.iter().map(|moves| row(["7", NAMES[1], NAMES[0], &moves.join(" "), "two\nlines"]));
    let header = row(["#", colours[1], colours[0], "Moves", "Note"]);
    format!("Winter league{delimiter}{delimiter}\n\n{header}{}", rows.collect::<String>())
}

/// Each format's file of three games, and their moves.
fn files<G: Notation>(
    game: &G,
    start: Option<&str>,
    colours: [&str; 2],
    sgf_colours: [char; 2],
    seed: u64,
) -> (Vec<String>, Vec<Vec<String>>) {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let state = start.map_or_else(|| game.start(), |text| game.parse_position(text).unwrap());
    let games: Vec<_> = (0..3).map(|_| random_moves(game, state.clone(), rng)).collect();
    let tags = start.map_or(String::new(), |text| format!("[SetUp \"1\"]\n[FEN \"{text}\"]\n"));
    let mut files = vec![games.iter().map(|moves| pgn(moves, colours, &tags, rng)).collect()];
    if start.is_none() {
        files.push(games.iter().map(|moves| sgf(moves, sgf_colours, rng)).collect());
        files.push(csv(&games, colours, [',', ';', '\t'][seed as usize % 3]));
    }
    (files, games)
}

fn assert_round_trips<G: Notation>(
    game: &G,
    start: Option<&str>,
    colours: [&str; 2],
    sgf_colours: [char; 2],
    read: impl Fn(&[u8]) -> Vec<Found>,
) {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    for seed in 0..20 {
        let (files, games) = files(game, start, colours, sgf_colours, seed);
        let expected: Vec<_> =
            games.into_iter().map(|moves| Ok((moves, Some(NAMES.map(String::from))))).collect();
        for file in &files {
            assert_eq!(read(file.as_bytes()), expected, "{file}");
            for _ in 0..20 {
                let (mut bytes, donor) =
                    (file.clone().into_bytes(), files.choose(&mut rng).unwrap().as_bytes());
                for _ in 0..rng.random_range(1..5) {
                    let at = rng.random_range(0..bytes.len());
                    match rng.random_range(0..6) {
                        0 => bytes[at] = rng.random(),
                        1 => bytes.truncate(at + 1),
                        2 => drop(bytes.splice(at..at, "é".bytes())),
                        _ => bytes[at] = *donor.choose(&mut rng).unwrap(),
                    }
                }
                assert!(read(&bytes).len() <= bytes.len());
            }
        }
    }
}

fn found<G: Notation>(
    game: &G,
    records: impl Iterator<Item = Result<records::Record<G>, records::ReadError>>,
) -> Vec<Found> {
    let names = |moves: Vec<G::Move>| moves.into_iter().map(|mv| game.format_move(mv)).collect();
    records
        .map(|it| it.map(|it| (names(it.moves), it.heading.players)).map_err(|it| it.to_string()))
        .collect()
}

fn othello(bytes: &[u8], format: Option<Format>) -> Vec<Found> {
    let records = Reader::new(bytes, Rules::Standard).format(format);
    let names = |moves: &[_]| moves.iter().map(ToString::to_string).collect();
    records
        .map(|it| it.map(|it| (names(&it.moves), it.heading.players)).map_err(|it| it.to_string()))
        .collect()
}

#[test]
fn othello_round_trips() {
    assert_round_trips(&Othello::standard(), None, ["Black", "White"], ['B', 'W'], |bytes| {
        othello(bytes, None)
    });
}

#[test]
fn mill_round_trips() {
    let nine = Morris::preset("nine").unwrap();
    let fen = "O*O*****/*@**@*O*/@***@*O* b m s 4 0 4 0 0 0 -1 -1 -1 -1 0 0 1 ids:nodes";
    for start in [None, Some(fen)] {
        assert_round_trips(&nine, start, ["White", "Black"], ['W', 'B'], |bytes| {
            found(&nine, Arc::new(nine.clone()).records(Source::new(bytes)))
        });
    }
}

#[test]
fn round_trips_in_games_of_which_only_the_notation_is_known() {
    assert_round_trips(&TicTacToe, None, ["White", "Black"], ['B', 'W'], |bytes| {
        found(
            &TicTacToe,
            records::read(TicTacToe, TicTacToe.start(), "tictactoe", bytes, Reading::default()),
        )
    });
    let nim = Nim::new([1]);
    assert_round_trips(&nim, Some("3 4 5"), ["White", "Black"], ['B', 'W'], |bytes| {
        found(&nim, records::read(nim.clone(), nim.start(), "nim", bytes, Reading::default()))
    });
}

#[test]
fn a_format_that_is_asked_for_overrules_the_looks() {
    let lengths = |text: &str, format: &str| -> Vec<_> {
        othello(text.as_bytes(), format.parse().ok())
            .into_iter()
            .map(|it| it.ok().map(|it| it.0.len()))
            .collect()
    };
    assert_eq!(lengths("f5 d6\nc3 d3", ""), [Some(2), None]);
    assert_eq!(lengths("f5 d6\nc3 d3", "pgn"), [Some(4)]);
    assert_eq!(lengths("1. f5 d6\n2. f5 f6", "lines"), [Some(2), Some(2)]);
    assert_eq!(lengths("b2,f5d6c3", ""), [None]);
    assert_eq!(lengths("b2,f5d6c3", "csv"), [Some(3)]);
    assert_eq!(lengths("(;SZ[8]B[f5/1/2];)", "ggf"), [Some(1)]);
    assert_eq!(lengths("(;GM[Othello]B[fe]\nW[df])\nf5", "sgf"), [Some(2), None]);
    assert_eq!(lengths("f5d6", "wthor"), [None]);
}

#[test]
fn a_mill_tag_that_changes_the_game_is_never_dropped() {
    let nine = Morris::preset("nine").unwrap();
    let read =
        |text: &str| found(&nine, nine.clone().read(text.as_bytes(), Reading::default())).remove(0);
    for good in [
        "[Variant \"Nine Men's Morris\"] 1. d2 d6",
        "[GameType \"70,0\"]\n1. 20 5 1-0",
        "Club night 2024\n1 d2 d6",
        "(;GM[5];W[d2];B[d6])",
    ] {
        assert_eq!(read(good).unwrap().0, ["d2", "d6"]);
    }
    for (bad, cause) in [
        ("[Variant \"Morabaraba\"] 1. d2", "straight back"),
        ("[Variant \"Six Men's Morris\"] 1. d2", "needs --rules six"),
        ("[Variant \"Lasker Morris\"] 1. d2", "is not understood"),
        ("(;GM[5];W[d2];W[d6])", "move 2, d6: it is Black's turn"),
        ("1. d2 5", "move 2, 5: there is no point"),
        ("black:b2,d2", "fewer than 3"),
        ("white:b2,d2,f2 black:f4,d6,a1  turn:blak", "white or black"),
        ("O*O*****/*@**@***/@*****O* w m r 3 0 3 0 1 0 0 1", "in the middle of a move"),
        ("O*O*****/*@**@***/@*****O* w m s 4 0 3 0 0 0 0 1", "counts 4 and 3"),
        ("O*O*****/*@**@***/@*****O w m s 3 0 3 0 0 0 0 1", "three rings of eight"),
    ] {
        let error = read(bad).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
