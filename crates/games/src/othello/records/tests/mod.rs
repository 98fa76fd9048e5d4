//! Each format against a plain writer of its own, however it is saved or damaged.

mod faults;
mod habits;
mod round_trips;
mod spellings;
mod writers;

use bestmove_solver_core::Notation;

use super::{ReadError, Reader, Record};
use crate::othello::Rules;

const START_4X4: &str = "-----OX--XO----- X";

fn records(bytes: impl AsRef<[u8]>) -> Vec<Result<Record, ReadError>> {
    Reader::new(bytes.as_ref(), Rules::Standard).collect()
}

/// What a record says, wherever it stands.
fn meaning(record: &Record) -> String {
    let moves: String = record.moves.iter().map(|mv| format!(" {mv}")).collect();
    let scores =
        record.expected.as_ref().map(|it| format!(" = {} ({})", it.score, it.move_scores.len()));
    format!("{}{moves}{}", record.game.format_position(&record.start), scores.unwrap_or_default())
}

/// The meaning of each record, or its error.
fn read(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let show =
        |record: &Result<_, ReadError>| record.as_ref().map_or_else(ToString::to_string, meaning);
    records(bytes).iter().map(show).collect()
}
