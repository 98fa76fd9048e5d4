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
    let painted = styles.map(|(symbol, style)| (symbol, paint(style, symbol)));
    let mut text = String::with_capacity(8 * picture.len());
    for line in picture.lines() {
        text += if text.is_empty() { "  " } else { "\n  " };
        let (mut symbols, mut before) = (line.chars().peekable(), ' ');
        while let Some(symbol) = symbols.next() {
            // A letter within a word is no piece.
            let is_in_word = symbol.is_alphanumeric()
                && (before.is_alphanumeric()
                    || symbols.peek().is_some_and(|it| it.is_alphanumeric()));
            match painted.iter().find(|&&(piece, _)| piece == symbol && !is_in_word) {
                Some((_, piece)) => text += piece,
                None => text.push(symbol),
            }
            before = symbol;
        }
    }
    text
}
