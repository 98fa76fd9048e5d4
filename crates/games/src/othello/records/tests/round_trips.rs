//! Seeded: what is written is read back, and no bytes cause a panic.

use std::time::Duration;

use bestmove_solver_core::{Game, Notation};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{START_4X4, meaning, read, records, writers};
use crate::othello::records::Place;
use crate::othello::tests::random_record;
use crate::othello::{Move, Position, Rules, Side};

#[test]
fn transcripts() {
    let mut passes = 0;
    for seed in 0..100 {
        let record = random_record(8, 0, seed);
        let by_pairs = |gap: &'static str| {
            writers::transcript(&record, move |index, square| match index % 2 {
                0 => format!("{gap}{}. {square}", index / 2 + 1),
                _ => format!(" {square}"),
            })
        };
        let spelt: Vec<_> = record.moves.iter().map(Move::to_string).collect();
        for text in [
            writers::plain(&record),
            writers::plain(&record) + " 33-31",
            writers::transcript(&record, |index, square| format!("{}.{square}\n", index + 1)),
            writers::transcript(&record, |index, square| format!("{} {square} ", index + 1)),
            by_pairs(" "),
            by_pairs("\n").to_uppercase(),
            spelt.join(", "),
            spelt.join("-"),
            spelt.concat().replace("pass", "--") + "----",
            spelt.concat().replace("pass", "PA"),
        ] {
            assert_eq!(read(&text), [meaning(&record)], "{text}");
        }
        passes += usize::from(record.moves.contains(&Move::Pass));
    }
    assert!(passes > 10);
}

#[test]
fn a_numbered_list_of_games_is_no_score_sheet() {
    let games: Vec<_> = (0..70).map(|seed| random_record(8, 0, seed)).collect();
    let line = |(game, number)| format!("{number}. {}\n", writers::plain(game));
    let file: String = games.iter().zip(1..).map(line).collect();
    assert_eq!(read(file), games.iter().map(meaning).collect::<Vec<_>>());
}

#[test]
fn ggf_of_every_size_and_start() {
    for seed in 0..150 {
        let record = random_record([4, 6, 8][seed as usize % 3], 20, seed);
        let text = writers::ggf(&record);
        let wrapped: Vec<_> = text.as_bytes().chunks(20 + seed as usize).collect();
        for text in [
            text.clone().into_bytes(),
            text.to_lowercase().replace(';', "").into(),
            text.replace(']', "] % note\n").into(),
            text.replace("B[pass/-1.5/2.00]", "").into(),
            wrapped.join(&b'\n'),
        ] {
            assert_eq!(read(&text), [meaning(&record)], "{}", String::from_utf8_lossy(&text));
        }
        assert_eq!(read(format!("2 {text}{text}")), [meaning(&record), meaning(&record)]);
    }
}

#[test]
fn ggf_gives_the_players_and_their_clocks() {
    let text = "(;GM[Othello]PB[a]PW[b]TB[1:00:00]TW[0:30/5/]B[f5//1.5]W[d6/2/0:10]B[c3];)";
    let record = super::super::parse(text, Rules::Standard).unwrap();
    assert_eq!(record.heading.players, Some(["a".into(), "b".into()]));
    assert_eq!(record.heading.time_left, Some([3598.5, 20.0].map(Duration::from_secs_f64)));
}

#[test]
fn wthor_with_its_perfect_scores() {
    let games: Vec<_> = (0..100).map(|seed| random_record(8, 0, seed)).collect();
    let found: Vec<_> = records(writers::wthor(&games)).into_iter().flatten().collect();
    assert_eq!(found.len(), games.len());
    for ((record, game), number) in found.into_iter().zip(&games).zip(1..) {
        assert_eq!((record.place, &record.moves), (Place::Game(number), &game.moves));
        let score = |at: Position| (at, if at.to_move() == Side::X { 16 } else { -16 });
        assert_eq!(
            record.expected.map(|it| (it.position, it.score)),
            super::super::at_empties(game, 24).map(score)
        );
    }
}

#[test]
fn boards_on_a_line_and_in_rows() {
    let spaced =
        |row: &str, gap: &str| row.chars().map(|c| format!("{gap}{c}")).collect::<String>();
    for seed in 0..150 {
        let mut record = random_record([4, 6, 8][seed as usize % 3], 70, seed);
        record.moves.clear();
        let (side, size) = (record.start.to_move(), record.game.rows());
        let name = if side == Side::X { "Black" } else { "White" };
        let (letters, border) = (spaced(&"ABCDEFGH"[..size], " "), "+-".repeat(size) + "+");
        let bare = writers::rows(&record, |_, row| row.into());
        let numbered =
            writers::rows(&record, |number, row| format!("{number}{}", spaced(row, " ")));
        let grid = |number, row: &str| format!("{number} {}| {number}\n{border}", spaced(row, "|"));
        for text in [
            record.game.format_position(&record.start),
            format!("{} {name} to move", bare.replace('\n', "")),
            format!("{bare}{side}"),
            format!("{} {side}", bare.trim_end()).to_lowercase(),
            format!("{name} to move\n{}{side}", bare.replace('X', "*").replace('\n', "\n\n")),
            format!(
                "Puzzle 3: {name} to play and win\n{}",
                bare.replace('X', "●").replace('O', "○")
            ),
            format!("{letters}\n{}X 9, O 9, 9 empty\nTurn: {side}", numbered.replace('-', ".")),
            format!("{letters}\n{}   {name} to move\n{letters}", numbered.trim_end()),
            format!(
                "{letters}\n{border}\n{}{letters}\n{name}'s turn",
                writers::rows(&record, grid)
            ),
        ] {
            assert_eq!(read(&text), [meaning(&record)], "{text}");
        }
    }
}

/// Whatever is read from damaged bytes is a legal game, and the record after them is not lost.
#[test]
fn damage_causes_no_panic_and_costs_no_other_record() {
    let record = random_record(8, 0, 1);
    let samples = [
        writers::plain(&record).into_bytes(),
        b"1. f5 d6\n2. c3 d3\n3. c4 pass 33-31".into(),
        writers::ggf(&random_record(4, 2, 1)).into(),
        format!("{START_4X4}; b1:-10; --:-127;").into(),
        "  a b c d\n1 |-|-|-|-|\n2 - ○ ● -\n3 -XO-\n4 ---- X; -10\nBlack to move".into(),
        writers::wthor(&[record.clone(), record]),
    ];
    let last = "(;GM[Othello]B[f5];)";
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for round in 0..4000 {
        let mut bytes = samples[round % samples.len()].clone();
        for _ in 0..rng.random_range(1..4) {
            let at = rng.random_range(0..bytes.len());
            let piece = samples.choose(&mut rng).unwrap();
            let piece = &piece[rng.random_range(0..piece.len())..];
            match rng.random_range(0..4) {
                0 => bytes[at] = rng.random(),
                1 => bytes.truncate(at + 1),
                2 => drop(bytes.splice(at..at, "é\n".bytes().take(rng.random_range(2..4)))),
                _ => {
                    drop(bytes.splice(at..=at, piece.iter().copied().take(rng.random_range(1..9))))
                }
            }
        }
        for record in records(&bytes).into_iter().flatten() {
            assert!(
                record
                    .positions()
                    .zip(&record.moves)
                    .all(|(at, &mv)| record.game.is_legal(&at, mv))
            );
        }
        let _ = super::super::parse(&String::from_utf8_lossy(&bytes), Rules::Free);
        let between = read([b"f5\n", &bytes[..], b"\n", last.as_bytes()].concat());
        assert_eq!(between.last(), read(last).last(), "{}", String::from_utf8_lossy(&bytes));
    }
    for length in 0..3000 {
        let noise: Vec<u8> = (0..length % 300).map(|_| rng.random()).collect();
        assert!(records(&noise).iter().flatten().all(|record| record.moves.len() < 3));
    }
}
