//! Files as people save and type them give the clean file's records.

use std::io::Read;

use bestmove_solver_core::Game;

use super::{START_4X4, meaning, read, records, writers};
use crate::othello::records::{Place, Reader};
use crate::othello::tests::random_record;
use crate::othello::{Othello, Rules, Side};

fn clean_files() -> [String; 4] {
    let [one, other] = [1, 2].map(|seed| random_record(8, 0, seed));
    let board = writers::rows(&random_record(8, 30, 3), |_, row| row.into());
    [
        format!("{START_4X4}; b1:-10; a2:-10; --:-127;\n{START_4X4}; -10;\n"),
        format!("{}\n{}\n", writers::plain(&one), writers::plain(&other)),
        format!("{}\n{}\n", writers::ggf(&one), writers::ggf(&other)),
        format!("{board}O\n{board}X\n"),
    ]
}

#[test]
fn every_way_to_save_a_file_reads_alike() {
    for clean in clean_files() {
        let expected: Vec<_> = records(&clean).iter().flatten().map(meaning).collect();
        assert_eq!(expected.len(), 2);
        let marked = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
        let utf16 =
            |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
        let files: [Vec<u8>; 12] = [
            clean.trim_end().into(),
            clean.replace('\n', "\r").into(),
            clean.to_lowercase().into(),
            clean.to_uppercase().into(),
            clean.replace(';', "").into(),
            clean.replace(' ', "\u{A0}\t").into(),
            clean.replace('\n', " % f5\n\n \t\n# (;GM[Go];)\n// c\n;;\n").into(),
            format!("```\n{clean}```\n\x1A").into(),
            format!("Café\n{clean}").into(),
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            marked.into(),
        ];
        for file in files {
            assert_eq!(read(&file), expected, "{}", String::from_utf8_lossy(&file));
        }
    }
}

#[test]
fn a_name_in_another_encoding_needs_it_named() {
    let file = b"(;GM[Othello]PB[Z\xFCrich]PW[b]B[f5];)";
    assert!(read(file)[0].contains("--encoding"));
    let mut named = Reader::new(&file[..], Rules::Standard).encoding("latin1".parse().unwrap());
    let record = named.next().unwrap().unwrap();
    assert_eq!(
        (record.heading.players.unwrap()[0].as_str(), record.heading.notes.len()),
        ("Zürich", 0)
    );
    assert!(read(b"f5\xA0d6")[0].contains("--encoding"));
}

#[test]
fn a_title_is_passed_over() {
    for clean in clean_files() {
        for title in [
            "Othello",
            "World Championship 1980, round 3 (Box, Wow)\nExported 2024-03-01 12:00",
            "A1 Othello club\n===============",
            "Group B2: Black to lose...\n--------------------------\n",
            "*** FFO 40-59 [hard] ***",
            "1. Openings",
            "Book\n\nオセロの棋譜",
        ] {
            assert_eq!(read(format!("{title}\n{clean}")), read(&clean), "{title}");
        }
    }
}

#[test]
fn lines_are_counted_whatever_ends_them() {
    let file = "Title\r\n\r\nf5\rf5\n\n\rf5";
    let one_by_one =
        file.bytes().fold(Box::new(std::io::empty()) as Box<dyn Read + Send>, |source, byte| {
            Box::new(source.chain(std::io::repeat(byte).take(1)))
        });
    for found in [records(file), Reader::new(one_by_one, Rules::Standard).collect()] {
        let places: Vec<_> = found.iter().flatten().map(|record| record.place).collect();
        assert_eq!(places, [3, 4, 7].map(Place::Line));
    }
}

#[test]
fn scores_and_moves_may_follow_a_board() {
    for (ending, expected) in [
        ("; +18;", " = 18 (0)"),
        (" -18", " = -18 (0)"),
        ("; B1:-10; a2 : -8; --:-127;", " = -8 (2)"),
        (" B1:-10 a2:- 8,--:-127", " = -8 (2)"),
        (" B1:-10A2:−8", " = -8 (2)"),
        (" --:-127 % none", ""),
        (" b1 a1", " b1 a1"),
        ("; 1. B1 a1", " b1 a1"),
    ] {
        assert_eq!(read(format!("{START_4X4}{ending}")), [format!("{START_4X4}{expected}")]);
    }
}

#[test]
fn a_board_in_rows_needs_no_side_to_move() {
    let record =
        super::super::parse("1 . X . .\n2 * X X .\n3 . X O .\n4 . . . .", Rules::Standard).unwrap();
    assert_eq!(meaning(&record), "-X---XX--XO----- O", "beside X, a star marks a move");
    assert!(record.heading.is_turn_guessed);
    let must_pass = super::super::parse("OX--\n----\n----\n----", Rules::Standard).unwrap();
    assert_eq!(must_pass.start.to_move(), Side::O);
}

#[test]
fn a_given_game_sets_the_size() {
    let game = Othello::new(Rules::Free, 3, 4).unwrap();
    let file = format!("------------ X\n----\n----\n----\nX\na1\n{START_4X4}");
    let found: Vec<_> = Reader::for_game(file.as_bytes(), game).collect();
    assert!(found[..3].iter().all(|record| record.as_ref().unwrap().start == game.start()));
    assert!(found[3].as_ref().unwrap_err().to_string().starts_with("line 7: the position is 4x4"));
}

#[test]
fn a_pasted_game_may_run_over_lines() {
    let parse =
        |text| super::super::parse(text, Rules::Standard).map_err(|error| error.to_string());
    assert_eq!(parse("Mine\nf5 d6 # so far\nc3\nd3").unwrap().moves.len(), 4);
    assert_eq!(parse("f5 d6\nc3 c3").unwrap_err(), "move 4, c3: the square is taken (in line 2)");
    assert_eq!(parse("f5f5").unwrap_err(), "move 2, f5: the square is taken");
    assert!(parse("f5d6\nf5f6").unwrap_err().contains("several"));
    assert!(parse("hello").unwrap_err().contains("no board"));
}
