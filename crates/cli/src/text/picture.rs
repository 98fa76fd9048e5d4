//! A position's picture, in colour.

use bestmove_analysis::{Listing, Replay};

use crate::system::style::{GOOD, SIDES, paint};

/// The last position of `replay`, with the `marked` moves starred.
pub fn draw(listing: &Listing, replay: &dyn Replay, marked: &[&str]) -> String {
    decorate(&replay.picture(marked), listing.pieces)
}

/// A plain picture, indented, with the two sides' `pieces` and the stars of moves in colour.
pub fn decorate(picture: &str, pieces: [char; 2]) -> String {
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
