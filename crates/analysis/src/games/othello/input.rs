//! Othello's rules, positions and games, as people give them.

use bestmove_games::othello::records;
use bestmove_games::othello::{Othello, Position, Rules, Side};

use crate::error::Error;
use crate::history::History;
use crate::playable::Record;
use crate::registry::Replay;
use crate::words::items;

/// The rows and columns of a position that is given as numbers.
pub const NUMBERS_SIZE: (usize, usize) = (3, 4);

/// The rules of this name.
pub fn rules(text: &str) -> Result<Rules, &'static str> {
    let is_named = |rules: &Rules| rules.to_string().eq_ignore_ascii_case(text);
    [Rules::Free, Rules::Standard].into_iter().find(is_named).ok_or("give free or standard")
}

/// The rows and columns in `8` or `4x6`.
pub fn size(text: &str) -> Result<(usize, usize), &'static str> {
    let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=8).contains(side));
    side(rows).zip(side(columns)).ok_or("give a side from 1 to 8, or rows x columns such as 4x6")
}

/// Whether `text` is like `1 -1 0`. Numbered moves and numbered rows start with a number too.
pub fn looks_like_numbers(text: &str) -> bool {
    let is_square = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    let has_rows =
        text.contains('\n') && text.contains(|c: char| c.is_alphabetic() || !c.is_ascii());
    items(text).next().is_some_and(|word| word.parse::<f64>().is_ok())
        && !has_rows
        && !text.as_bytes().windows(2).any(is_square)
}

/// The position that numbers stand for, with `turn` to move.
pub fn discs(game: &Othello, text: &str, turn: Side) -> Result<Position, String> {
    let disc = |(word, number): (&str, usize)| match word.parse() {
        Ok(1) => Ok(Some(Side::X)),
        Ok(-1) => Ok(Some(Side::O)),
        Ok(0) => Ok(None),
        _ => Err(format!(
            "number {number} is '{word}', but a square is 1 for X, -1 for O or 0 for empty"
        )),
    };
    let discs: Vec<_> = items(text).zip(1..).map(disc).collect::<Result<_, _>>()?;
    let (count, rows, columns) = (discs.len(), game.rows(), game.columns());
    game.position(discs, turn).ok_or_else(|| {
        let squares = rows * columns;
        format!(
            "there are {count} numbers, but a {rows}x{columns} board has {squares} squares; choose \
             another --size"
        )
    })
}

pub(super) fn paste(game: Othello, text: &str) -> Result<Record, Error> {
    let pasted = match (game.rows(), game.columns()) {
        _ if looks_like_numbers(text) => from_numbers(game, text),
        (8, 8) => records::parse(text, game.rules()).map_err(|it| it.to_string()),
        // Text that does not fit the current board may bring its own, with the usual rules.
        _ => records::parse_for_game(text, game)
            .or_else(|misfit| {
                let under = |rules| records::parse(text, rules);
                under(Rules::Standard).or_else(|_| under(game.rules())).or(Err(misfit))
            })
            .map_err(|it| it.to_string()),
    };
    let pasted = pasted.map_err(|cause| Error::bad_input("text", cause))?;
    let side = pasted.start.to_move();
    let note = pasted.heading.is_turn_guessed.then(|| {
        format!("The board names no side to move. By its discs, that is taken to be {side}.")
    });
    let mut history = History::new(pasted.game, None, pasted.start);
    history.extend(pasted.moves);
    Ok(Record { note, ..history.record() })
}

/// Numbers are a position under free rules, and on 3x4 unless such a game is at hand.
fn from_numbers(current: Othello, text: &str) -> Result<records::Record, String> {
    let (rows, columns) = NUMBERS_SIZE;
    let game = match current.rules() {
        Rules::Free => current,
        _ => Othello::new(Rules::Free, rows, columns).expect("free rules allow any size"),
    };
    Ok(records::Record::new(game, discs(&game, text, Side::X)?))
}
