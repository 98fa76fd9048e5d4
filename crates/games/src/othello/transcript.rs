//! The moves of a game, as people write them down.

use bestmove_records::dialect::{Colour, Replay, Spelling};
use bestmove_solver_core::{Game, NotationError};

use super::{Move, Othello, Rules, Square};

const PASS_WORDS: [&str; 7] = ["pass", "pa", "ps", "--", "@@@@", "@@", "z0"];

pub(super) fn is_pass(word: &str) -> bool {
    PASS_WORDS.iter().any(|pass| word.eq_ignore_ascii_case(pass))
}

/// The square that `word` names, on the largest board.
#[inline]
pub(super) fn square(word: &[u8]) -> Option<Square> {
    let &[letter, digit] = word else { return None };
    let column = letter.to_ascii_lowercase().wrapping_sub(b'a');
    Square::new(digit.wrapping_sub(b'1').into(), column.into())
}

/// A point of SGF: two letters as in the standard, or a square's usual name.
pub(super) fn point(text: &str) -> Option<Square> {
    match *text.as_bytes() {
        [column, row] if row.is_ascii_alphabetic() => {
            square(&[column, row.to_ascii_lowercase() - b'a' + b'1'])
        }
        _ => square(text.as_bytes()),
    }
}

fn pass_length(text: &str) -> Option<usize> {
    PASS_WORDS.iter().map(|pass| pass.len()).find(|&length| text.get(..length).is_some_and(is_pass))
}

/// As `pass_length`, unless it only starts a word such as `Paris`.
#[inline(never)]
fn whole_pass_length(text: &str) -> Option<usize> {
    pass_length(text).filter(|&length| {
        let rest = &text[length..];
        !rest.starts_with(char::is_alphabetic)
            || pass_length(rest).is_some()
            || rest.as_bytes().get(..2).and_then(square).is_some()
    })
}

/// A transcript needs nothing between its moves.
impl Spelling for Othello {
    fn move_length(&self, text: &str) -> Option<usize> {
        match text.as_bytes() {
            [_, _, b'0'..=b'9', ..] => None,
            [b'a'..=b'h' | b'A'..=b'H', b'1'..=b'8', ..] => Some(2),
            _ => whole_pass_length(text),
        }
    }

    fn has_counts(&self) -> bool {
        true
    }
}

/// Plays the move in `word`, after a pass if that was left out.
#[inline(always)]
pub(super) fn play(
    replay: &mut Replay<'_, Othello>,
    word: &str,
    colour: Option<Colour>,
) -> Result<(), NotationError> {
    let (game, position) = (replay.game(), replay.state());
    // Nearly every move is a legal disc, and its flips show that with no list of moves.
    if let Some(square) = square(word.as_bytes())
        && game.empty_squares(position) & square.bit() != 0
        && let next = game.play(position, Move::Place(square))
        && (next.state().mover != position.other || game.rules == Rules::Free)
    {
        replay.push(Move::Place(square), next);
        return Ok(());
    }
    play_with_care(replay, word, colour.is_some())
}

#[inline(never)]
fn play_with_care(
    replay: &mut Replay<'_, Othello>,
    word: &str,
    is_sgf: bool,
) -> Result<(), NotationError> {
    let (game, position) = (replay.game(), *replay.state());
    match game.moves(&position).next() {
        // Some programs pad a short game with passes.
        None if is_pass(word) => Ok(()),
        Some(Move::Pass) if !is_pass(word) => {
            replay.push(Move::Pass, game.play(&position, Move::Pass));
            play(replay, word, is_sgf.then_some(Colour::Black))
        }
        _ => match point(word).filter(|_| is_sgf) {
            Some(square) => replay.parse(&square.to_string()),
            None => replay.parse(word),
        },
    }
}
