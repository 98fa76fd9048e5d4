//! Tells the kinds of line apart by their looks, even where they are mistyped.

use super::ggf;
use crate::othello::notation::side_of;
use crate::othello::transcript::{Token, Tokens, is_pass, square};

const FIRST_MOVES: [&str; 4] = ["d3", "c4", "f5", "e6"];

fn is_board_symbol(symbol: char) -> bool {
    side_of(symbol).is_some() || matches!(symbol, '-' | '.' | '/')
}

/// Whether it starts with a letter and a digit, perhaps after a move number.
pub(super) fn like_transcript(line: &str) -> bool {
    let word = Tokens::new(line).take(2).find_map(|token| match token {
        Token::Word(word) => Some(word.as_bytes()),
        Token::Number(_) => None,
    });
    line.starts_with(|first: char| first.is_ascii_alphanumeric())
        && matches!(word, Some([letter, b'0'..=b'9', ..]) if letter.is_ascii_alphabetic())
}

/// The squares and passes in `word`, if it starts with one. A lone `pa` may start any word.
pub(super) fn count_moves(word: &str) -> usize {
    let is_move = |token: &Token<'_>| matches!(token, Token::Word(it) if square(it.as_bytes()).is_some() || is_pass(it));
    let starts_with_square = word.as_bytes().get(..2).and_then(square).is_some();
    if starts_with_square {
        Tokens::new(word).filter(is_move).count()
    } else {
        usize::from(is_pass(word))
    }
}

/// A mistyped square should get a board's error, so a few odd characters do not rule one out.
pub(super) fn like_board(text: &str) -> bool {
    let odd = text.chars().filter(|&c| !c.is_whitespace() && !is_board_symbol(c)).count();
    odd * 8 < text.len()
}

/// Whether it has no board and no moves in it, not even damaged ones.
pub(super) fn like_prose(line: &str) -> bool {
    !has_moves(line) && !has_board(line) && !ggf::has_properties(line)
}

/// A lone square, as in "Group B2", is no move unless it could open a game or has no words about it.
pub(super) fn has_moves(line: &str) -> bool {
    let words = || line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_square = |word: &[u8]| square(word).is_some();
    let is_pair = |four: &[u8]| four.chunks(2).all(is_square);
    let has_prose = words().any(|word| word.chars().filter(|c| !c.is_numeric()).count() > 2)
        && !words().all(|word| word.as_bytes().chunks(2).all(|it| it[it.len() - 1] <= b'9'));
    line.as_bytes().windows(4).any(is_pair)
        || words().filter(|word| is_square(word.as_bytes())).count() > 1
        || words().any(|word| FIRST_MOVES.iter().any(|first| word.eq_ignore_ascii_case(first)))
        || (like_transcript(line) && !has_prose)
}

pub(super) fn has_board(line: &str) -> bool {
    let words = || line.split([' ', '\t', ';', ',']).filter(|word| !word.is_empty());
    let is_mostly_squares =
        |word: &&str| 4 * word.chars().filter(|&c| is_board_symbol(c)).count() >= 3 * word.len();
    let squares: String = words().filter(is_mostly_squares).collect();
    let discs = || squares.chars().filter(|&symbol| side_of(symbol).is_some());
    let letters = discs().filter(char::is_ascii_alphabetic).count();
    let is_numbers = words().count() > 2 && words().all(|word| matches!(word, "1" | "-1" | "0"));
    let is_all_squares = words().all(|word| is_mostly_squares(&word));
    let is_beyond_words = squares.contains(['-', '.']) || squares.len() >= 16;
    let is_damaged_board = letters >= 2 && discs().count() >= 4 && is_beyond_words;
    let is_cut_board = |word: &str| {
        word.contains("--")
            && word.contains(['X', 'O', 'x', 'o'])
            && word.chars().all(is_board_symbol)
    };
    is_numbers
        || words().any(is_cut_board)
        || (squares.len() >= 8 && (is_damaged_board || (is_all_squares && letters > 0)))
}
