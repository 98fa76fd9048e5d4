use bestmove_solver_core::Game;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::*;

const START: &str = "-----OX--XO----- X";

/// Each record as `line: position = score (moves)`, or its error.
fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let show = |record: Result<Record, ReadError>| match record {
        Ok(it) => {
            let position = it.game.format_position(&it.position);
            format!("{}: {position} = {:?} ({})", it.line, it.score, it.move_scores.len())
        }
        Err(error) => error.to_string(),
    };
    Reader::new(bytes.as_ref(), Rules::Standard).map(show).collect()
}

#[test]
fn scores_are_listed_bare_or_absent() {
    for (ending, expected) in [
        ("", "None (0)"),
        ("; +18;", "Some(18) (0)"),
        ("; B1:-10; a2 : -8; --:-127;", "Some(-8) (2)"),
        (";--:-127; % none", "None (0)"),
    ] {
        assert_eq!(read(format!("{START}{ending}")), [format!("1: {START} = {expected}")]);
    }
}

#[test]
fn every_way_to_save_a_file_reads_alike() {
    let clean = format!("% café\n\n{START}; -10;\n.... .wb. .*o. .... x\n");
    let expected = [format!("3: {START} = Some(-10) (0)"), format!("4: {START} = None (0)")];
    let marked = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
    let utf16 = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
    let latin1 = clean.chars().map(|c| c as u8).collect();
    let files: [Vec<u8>; 7] = [
        clean.clone().into(),
        clean.trim_end().into(),
        clean.replace('\n', "\r").into(),
        marked.clone().into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        latin1,
    ];
    for file in files {
        assert_eq!(read(&file), expected, "{file:?}");
    }
}

#[test]
fn a_bad_line_is_named_and_the_rest_is_read() {
    let overlong = "-".repeat(100_000);
    for (bad, cause) in [
        ("-----OX--XO---- X", "squares"),
        ("-----OX--XO-----", "the side to move is missing"),
        ("----X---- O", "4, 6 or 8"),
        (&format!("{START}; b2:+2;"), "'b2:+2': the square is taken"),
        (&format!("{START}; b1:many;"), "'b1:many': write a move and its score"),
        (&format!("{START}; +2; +4"), "another score"),
        (&overlong, "longer than 16384 bytes"),
    ] {
        let records = read(format!("{bad}\n{START}"));
        assert!(records[0].starts_with("line 1: ") && records[0].contains(cause), "{records:?}");
        assert_eq!(records[1..], [format!("2: {START} = None (0)")]);
    }
}

#[test]
fn an_endless_binary_source_is_refused_once() {
    assert_eq!(Reader::new(io::repeat(0), Rules::Standard).filter(Result::is_err).count(), 1);
}

#[test]
fn a_given_game_sets_the_size() {
    let game = Othello::new(Rules::Free, 3, 4).unwrap();
    let file = format!("------------ X\n{START}");
    let mut reader = Reader::for_game(file.as_bytes(), game);
    assert_eq!(reader.next().unwrap().unwrap().position, game.start());
    assert!(matches!(reader.next(), Some(Err(ReadError::Line { line: 2, .. }))));
}

#[test]
fn damage_to_one_line_costs_no_other() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for _ in 0..5000 {
        let mut damaged = format!("{START}; b1:-10; --:-127;").into_bytes();
        for _ in 0..3 {
            let at = rng.random_range(0..damaged.len());
            damaged[at] = rng.random();
        }
        let records = read([b"\n", &damaged[..], b"\n", START.as_bytes()].concat());
        assert!(records.last().unwrap().ends_with(&format!("{START} = None (0)")), "{damaged:?}");
    }
}
