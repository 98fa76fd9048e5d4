//! A bad record gets its place and cause, and costs no other.

use std::io::{self, Read};

use super::{START_4X4, read, writers};
use crate::othello::Rules;
use crate::othello::records::Reader;
use crate::othello::tests::random_record;

/// Each is tried as the first record, where it must not pass for a title, and as a later one.
#[test]
fn a_bad_record_is_named_and_the_rest_is_read() {
    let long_game = format!("(;GM[Othello]C[{}])", ("x".repeat(40_000) + "\n").repeat(30));
    for (bad, cause) in [
        ("-----OX--XO---- X", "squares"),
        ("-----OX--XO-----", "the side to move is missing"),
        ("-----0X--XO----- X", "'0' is no square"),
        ("--XO", "the side to move is missing"),
        ("----X---- O", "4, 6 or 8"),
        ("1 -1 0 0", "is no square"),
        (&format!("{START_4X4}; b2:+2;"), "'b2:+2': the square is taken"),
        (&format!("{START_4X4}; b1:many;"), "'b1:many': write a move and its score"),
        (&format!("{START_4X4}; +2; +4"), "another score"),
        ("f5d6c3d3c4c4", "move 6, c4: the square is taken"),
        ("1. f5 d6\n2. c3 a1", "move 4, a1: it flips no disc"),
        ("f5 6 c3", "move 2, 6: there is no such square"),
        ("z9", "move 1, z9: there is no such square"),
        ("5d6c3", "move 1, 5d6c3"),
        ("Game one f5 d6", "move 1, Game"),
        ("----\n-OX-\n-XO\n----\nX", "row 3: it has 3 squares, and the others have 4"),
        ("------\n------\n--OQ--\n--XO--\n------\n------", "row 3: 'Q' is no square"),
        ("------\n--OX--\n--XO--\n------\nX", "4 of its 6 rows"),
        ("4 ----\n3 -OX-\n2 -XO-\n1 ----", "row 1: it is numbered 4"),
        ("(;GM[Othello]B[f5]B[d6];)", "move 2, d6: it is White's turn"),
        ("(;GM[Othello]B[f5]", "cut off"),
        ("(;GM[Othello]B[f5]W d6];)", "'W' is no property"),
        ("B[f5]W[d6];)", "the (; that opens a game is missing"),
        ("(;GM[Othello]BO[8 --- *];)", "BO \"8 --- *\": "),
        ("(;GM[Amazons];)", "GM \"Amazons\""),
        ("(;GM[Othello]TY[s8ra20];)", "anti-Othello"),
        ("(;GM[Othello]TY[88];)", "octagon"),
        ("(;GM[Othello]BO[10 - *];)", "10x10"),
        ("(;GM[Othello]TY[8z];)", "TY \"8z\""),
        (&"-".repeat(200_000), "the line is longer than the limit of 65536 bytes"),
        (&long_game, "the record is longer than the limit"),
    ] {
        for (before, line) in [(String::new(), 1), (format!("{START_4X4}\n"), 2)] {
            let found = read(format!("{before}{bad}\n{START_4X4}"));
            let error = &found[line - 1];
            assert!(
                error.starts_with(&format!("line {line}: ")) && error.contains(cause),
                "{cause}: {found:?}"
            );
            assert_eq!(found[line..], [START_4X4], "{bad}");
        }
    }
}

#[test]
fn prose_below_a_record_is_no_title() {
    assert!(read("f5\nRound two")[1].starts_with("line 2: 'Round two' is no board and no game"));
}

#[test]
fn a_damaged_wthor_file_gives_the_games_that_it_has() {
    let file = writers::wthor(&[random_record(8, 0, 1), random_record(8, 0, 2)]);
    let changed = |at: usize, byte| read([&file[..at], &[byte], &file[at + 1..]].concat());
    let good = read(&file);
    for (found, index, message) in [
        (changed(25, 44), 0, "game 1: move 2, d4: the square is taken"),
        (changed(25, 0), 0, "game 1: move 2, byte 0: "),
        (changed(92, 19), 1, "game 2: move 1, byte 19: "),
        (read(&file[..100]), 1, "game 2: the file is cut off here"),
        (changed(4, 1), 1, "game 2: the WTHOR header counts 1"),
    ] {
        assert!(found[index].starts_with(message), "{found:?}");
        assert_eq!((found.len(), &found[1 - index]), (2, &good[1 - index]));
    }
    for (found, cause) in [(changed(12, 10), "10x10"), (read(&file[..9]), "no whole WTHOR header")]
    {
        assert!(matches!(&found[..], [only] if only.contains(cause)), "{found:?}");
    }
}

#[test]
fn an_endless_source_is_given_up() {
    let errors = |source: &mut (dyn Read + Send)| {
        let found = Reader::new(source, Rules::Standard).take(9);
        found.map(|record| record.unwrap_err().to_string()).collect::<Vec<_>>()
    };
    assert_eq!(errors(&mut io::repeat(0)).len(), 1);
    assert_eq!(errors(&mut b"PK\x03\x04\x14\0\0\0\n".chain(io::repeat(b'\n'))).len(), 1);
    let found = errors(&mut io::repeat(b'-'));
    assert!(found.len() == 2 && found[1].contains("does not end"), "{found:?}");
}
