//! Each format's way to write a game.

use bestmove_solver_core::Notation;

use crate::othello::records::Record;
use crate::othello::{Move, Side, Square};

fn squares(record: &Record) -> impl Iterator<Item = Square> {
    record
        .moves
        .iter()
        .filter_map(|&mv| if let Move::Place(square) = mv { Some(square) } else { None })
}

/// The moves without passes, each as `write` has it, given its index.
pub(super) fn transcript(record: &Record, write: impl Fn(usize, Square) -> String) -> String {
    squares(record).enumerate().map(|(index, square)| write(index, square)).collect()
}

pub(super) fn plain(record: &Record) -> String {
    transcript(record, |_, square| square.to_string())
}

pub(super) fn ggf(record: &Record) -> String {
    let board = record.game.format_position(&record.start).replace('X', "*");
    let moves = record.positions().zip(&record.moves).map(|(position, mv)| {
        format!("{}[{mv}/-1.5/2.00]", if position.to_move() == Side::X { 'B' } else { 'W' })
    });
    let (size, moves) = (record.game.rows(), moves.collect::<String>());
    format!(
        "(;GM[Othello]PB[#1 (a)]PW[100%]TI[05:00//02:00]TY[s{size}r]BO[{size} {board}]{moves};)"
    )
}

/// Each game says that Black gets 40 discs from 24 empties.
pub(super) fn wthor(records: &[Record]) -> Vec<u8> {
    let mut bytes = vec![20, 26, 12, 31, records.len() as u8, 0, 0, 0, 0, 0, 234, 7, 8, 0, 24, 0];
    for record in records {
        let codes = squares(record).map(|it| (10 * it.row() + it.column() + 11) as u8);
        bytes.extend([1, 0, 2, 0, 3, 0, 32, 40].into_iter().chain(codes).chain([0; 60]).take(68));
    }
    bytes
}

/// The start's rows, each as `write` has it, given its number.
pub(super) fn rows(record: &Record, write: impl Fn(usize, &str) -> String) -> String {
    let (board, size) = (record.game.format_position(&record.start), record.game.rows());
    (0..size).map(|row| write(row + 1, &board[row * size..][..size]) + "\n").collect()
}
