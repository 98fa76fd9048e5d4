//! One module a game: its arguments, its picture and its own verbs.

pub(crate) mod morris;
pub(crate) mod nim;
pub(crate) mod othello;
pub(crate) mod takeaway;
pub(crate) mod tictactoe;

use crate::system::style::{GOOD, SIDES, paint};

/// A row of so many counters in fives, or nothing if it would not fit a line.
fn counters(number: u64) -> String {
    const MOST_DRAWN: u64 = 50;
    let drawn = if number <= MOST_DRAWN { number } else { 0 };
    (0..drawn).map(|index| if index % 5 == 0 { " o" } else { "o" }).collect()
}

/// A plain picture, indented, with the two sides' `pieces` and the stars of moves in colour.
fn decorate(picture: &str, pieces: [char; 2]) -> String {
    let styles = [(pieces[0], SIDES[0]), (pieces[1], SIDES[1]), ('*', GOOD)];
    // A letter within a word is no piece.
    let colour = |run: &str| match styles.iter().find(|(symbol, _)| run.chars().eq([*symbol])) {
        Some(&(_, style)) => paint(style, run),
        None => run.to_owned(),
    };
    let row = |line: &str| {
        let symbols: Vec<char> = line.chars().collect();
        let runs =
            symbols.chunk_by(|left, right| left.is_alphanumeric() && right.is_alphanumeric());
        format!("  {}", runs.map(|run| colour(&String::from_iter(run))).collect::<String>())
    };
    picture.lines().map(row).collect::<Vec<_>>().join("\n")
}
