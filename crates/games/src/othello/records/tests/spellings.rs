//! The many ways in which servers, apps and people write one game or one board.

use std::io::{self, Read};

use super::{read, records, writers};
use crate::othello::Rules;
use crate::othello::records::{Reader, Record};
use crate::othello::tests::random_record;

fn only(text: &str) -> Record {
    let mut found = records(text);
    assert_eq!(found.len(), 1, "{text}: {found:?}");
    found.remove(0).unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn one_game_in_many_spellings() {
    for text in [
        "1. f5 d6 2. c3\nd3 3. c4",
        "1. f5 d6 2.\nc3 d3 3.\nc4 1-0",
        "1. f5 {a\nb} d6 (1... f6\n2. e6) 2. c3! d3?\n3. c4",
        "1 f5 d6\n2 c3 d3\n3 c4",
        "1) f5; 2) d6; 3) c3\n4) d3 # so far\n5) c4",
        "[Event \"a\"]\n\n[Round \"b\"]\n\n1. f5 d6 2. c3\n\nd3\n\nc4",
        "[Event\n\"a\"][Site Rome]\n[Result \"4-5\"]\nF5D6\nC3D3 C4 4-5 {over}\n; the end",
        "{Before}\n[Variant \"Othello\"]\n1. f5 {as in\n[Event \"b\"]\n} d6 2. c3 d3 3. c4 33-31 1-0",
        "[FEN \"8/8/8/3pP3/3Pp3/8/8/8 b - - 0 1\"]\n%skip\n1.f5 1...d6 2.c3 d3 3.c4",
        "(\n;GM[2]\n;B[fe];W[df]\n(;B[cc];W[dc];B[cd])\n(;B[ce]))",
        "(;GaMe[2]PB[Club [SWE]];Black[f5];W[d6];B[c3];W[d3];B[c4];)",
        "(;GM[2]AB[ed][de]AW[dd][ee];B[fe];W[df];B[cc];W[dc];B[cd])",
        "7;f5d6c3d3c4;Ann, Bob",
        "Season;;\nid;Opening;Game\n1;f5d6;\"f5, d6, c3, d3, c4\"\nid;Opening;Game",
        "moves\tscore\n1. f5 d6 2. c3 d3 3. c4\t33",
        "Tiger: f5d6c3d3c4",
        "Tiger f5d6c3d3c4",
        "Ann - Bob f5d6c3d3c4 6-3",
        "f5d6c3d3c4 = Ox",
        "f5d6c3d3c4;Ann;Bob",
        "Moves = f5d6\nc3d3c4\nSent on 3. June\nhttps://example.org",
        "(;GM[Othello]PB[a]b]PW[[c]B[f5]W[d6]B[c3]W[d3]B[c4];)",
        "My games, best moves\nf5, d6, c3, d3, c4",
        "Tiger (d3 line) = f5 d6 c3 d3 c4",
        "f5d6c3d3c4 Tiger",
        "f5 d6 c3 d3 c4 - Tiger",
        "Black: Ann\nMoves: 1. f5 d6\n2. c3 d3\n3. c4\nResult: 6-3\nSent from my phone",
        "f5d6c3d3c4\nAnn 6 - 3 Bob",
    ] {
        assert_eq!(read(text), read("f5d6c3d3c4"), "{text}");
    }
    assert_eq!(only("Black: Ann\nf5").heading.players.unwrap(), ["Ann", "?"]);
    assert_eq!(only("Tiger\tf5d6").heading.name.unwrap(), "Tiger");
}

#[test]
fn one_board_in_many_spellings() {
    let edax =
        "  A B C D\n1 - * . - 1\n2 - * * - 2 O to move\n3 - * O - 3\n4 - - . - 4 *: discs =  4";
    let console = "1 - * - - 1   BLACK   1 |  | 1|  |  | 1\n2 - * * - 2   4 discs\n3 - * O - 3  White's turn (O)\n4 - - - - 4";
    for text in [
        edax,
        console,
        ". X . .   X 4\n. X X .   O 1\n. X O .\n. . . .   WHITE to move",
        "-X---XX--XO-----\nO",
        "White to move\n-X---XX--XO-----",
        "Puzzle 3: White to play\n-X---XX--XO-----",
        "Problem 1: -X---XX--XO----- O",
        "BO[4 -*-- -**- -*O- ---- O]",
        "4/1pP1/1pp1/1p2 w - - 0 1",
        "[FEN \"-X---XX--XO----- O\"]",
        "(;GM[2]SZ[4]AB[ba:bc][cb]AW[cc]PL[W])",
        "(;GM[2]SZ[4];B[ba])",
        "{\"game\":\"othello\",\"position\":\"-X---XX--XO----- O\"}",
        "id,position\n1,-X---XX--XO----- O",
    ] {
        let record = only(text);
        assert_eq!(
            (record.end(), record.heading.is_turn_guessed),
            (only("-X---XX--XO----- O").start, false),
            "{text}"
        );
    }
    assert_eq!(only("(;GM[2]SZ[4]HA[1]AB[aa])").start, only("X----OX--XO----- X").start);
}

#[test]
fn a_bad_game_is_named_and_the_next_is_read() {
    for (bad, cause) in [
        ("[Variant \"Anti\"]\n1. f5", "Variant \"Anti\": this changes the game"),
        ("[Board \"-----OX--XO----- X\"] *", "Board \"-----OX--XO----- X\": this holds a"),
        ("[SetUp \"1\"]\n1. f5", "no FEN"),
        ("[Handicap \"2\"]\n1. f5", "no FEN"),
        ("[FEN \"8/8/3pP3 b\"]\n1. f5", "FEN \"8/8/3pP3 b\": "),
        ("[Event \"a\"]\n1. f5 {d6\n", "no } closes it"),
        ("[Event \"a\"]\n1. f5 (d6\n", "no ) closes it"),
        ("[Event \"a\"]\n1. f5 d6} c3", "a } closes nothing"),
        ("[Event \"a\"]\n[Black \"Ann]\n1. f5", "is no PGN tag"),
        ("[Event \"a\"]\n1. f5 d6 2. c3\nc3 3. c4 *", "move 4, c3: the square is taken"),
        ("(;GM[1]SZ[8];B[fe])", "GM \"1\""),
        ("(;GM[2]SZ[10];B[fe])", "SZ \"10\": "),
        ("(;GM[2];B[fe];AB[aa])", "after the first move"),
        ("(;GM[2]AB[zz])", "no such square"),
        ("(;GM[2];B[fe];B[df])", "it is White's turn"),
        ("(;GM[2];B[fe]", "cut off"),
        ("f5d6, c3zz", "move 4, zz"),
        ("f5d6c3, 44", "move 4, 44"),
        ("f5 d6  oops c3 d3", "move 3, oops"),
    ] {
        let found = read(format!("{bad}\n[Event \"b\"]\n1. f5 *"));
        assert!(found[0].starts_with("line 1: ") && found[0].contains(cause), "{bad}: {found:?}");
        assert_eq!(found[1..], read("f5"), "{bad}");
    }
    let found = read("id,black,moves\n1,Ann,\n2,Bob,f5d6\n3,Doe, J,f5\n4,\"Eve,f5\n5,Flo,f5");
    for (found, expected) in found.iter().zip([
        "line 2: the row has no",
        "X f5 d6",
        "needs quotes",
        "none closes",
        "X f5",
    ]) {
        assert!(found.contains(expected), "{found}");
    }
    assert_eq!(found.len(), 5);
}

#[test]
fn games_with_no_line_breaks_are_streamed() {
    struct Silent;
    impl Read for Silent {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("a pipe would wait here");
        }
    }
    for game in [writers::ggf(&random_record(8, 0, 1)), "(;GM[2];B[fe](;W[df])(;W[ff]))".into()] {
        let (file, count) = (game.repeat(200_000 / game.len()), 200_000 / game.len());
        let found = Reader::new(file.as_bytes().chain(Silent), Rules::Standard).take(count);
        assert_eq!(found.flatten().count(), count);
    }
}

#[test]
fn wthor_has_its_names_beside_it_and_a_depth_of_22_by_default() {
    let folder = std::env::temp_dir().join(format!("bestmove-wthor-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    let list = |names: &[&[u8]], width| -> Vec<u8> {
        let padded = names.iter().flat_map(|name| name.iter().copied().chain([0; 26]).take(width));
        [0; 16].into_iter().chain(padded).collect()
    };
    std::fs::write(folder.join("WTH.JOU"), list(&[b"?", b"Al", b"Ren\xE9", b"Bo"], 20)).unwrap();
    std::fs::write(folder.join("wthor.trn"), list(&[b"?", b"Open"], 26)).unwrap();
    let mut file = writers::wthor(&[random_record(8, 0, 1)]);
    file[14] = 0;
    let record = Reader::new(&file[..], Rules::Standard).names_in(&folder).next();
    std::fs::remove_dir_all(folder).unwrap();
    let record = record.unwrap().unwrap();
    assert_eq!(record.game.empties(&record.expected.unwrap().position), 22);
    assert_eq!(
        (record.heading.players.unwrap(), record.heading.event.unwrap()),
        (["René", "Bo"].map(String::from), "Open".into())
    );
}
