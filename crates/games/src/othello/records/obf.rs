//! OBF, the format of test suites: a board, the side to move, and perhaps scores, as in
//! `<squares> X; G8:+18; H1:+12;` or `<squares> X; +18;`. Moves may stand in place of the scores.

use bestmove_solver_core::{Notation, NotationError, Score};

use super::{Expected, Record, Variant, looks, rows, tagged};
use crate::othello::Othello;
use crate::othello::transcript::is_pass;
use bestmove_records::dialect::excerpt;

/// The score of an entry that only pads the line, as in `--:-127`.
const FILLER: Score = -127;

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ';' | ',')
}

pub(super) fn parse(line: &str, variant: &Variant) -> Result<Record, NotationError> {
    let rewritten = tagged::fen(line).or_else(|| unbracketed(line));
    let (board, rest) = split(rewritten.as_deref().unwrap_or(line));
    let board = match rows::split_turn(board) {
        (squares, Some(side)) => format!("{squares} {side}"),
        (_, None) => board.replace([',', '"'], " "),
    };
    let game = match variant.is_size_fixed {
        true => variant.game,
        false => variant.of_size(Othello::size_of(&board)?)?,
    };
    let mut record = Record::new(game, game.parse_position(&board)?);
    add_rest(&mut record, rest)?;
    Ok(record)
}

/// A board as GGS shows it, `[8 <rows> O]`, without the brackets and the size.
fn unbracketed(line: &str) -> Option<String> {
    let (board, rest) =
        line.strip_prefix("BO").unwrap_or(line).strip_prefix('[')?.split_once(']')?;
    let (size, board) = board.trim_start().split_once(' ')?;
    let size: u8 = size.parse().ok()?;
    let symbols = board.chars().filter(|symbol| !symbol.is_whitespace()).count();
    (symbols == usize::from(size).pow(2) + 1).then(|| format!("{board} {rest}"))
}

/// The board with its side to move, and what follows them, with or without a semicolon.
pub(super) fn split(line: &str) -> (&str, &str) {
    let starts_rest = |rest: &str| {
        let rest = rest.trim_start_matches(is_separator);
        entry(rest).is_some() || looks::like_transcript(rest)
    };
    // A run of separators is looked past once, not once for each of them.
    let is_first = |at: usize| !line[..at].ends_with(is_separator);
    let mut breaks = line.match_indices(is_separator);
    let end = breaks.find(|&(at, it)| it == ";" || (is_first(at) && starts_rest(&line[at..])));
    line.split_at(end.map_or(line.len(), |(at, _)| at))
}

/// Takes in the scores or the moves that follow a board.
pub(super) fn add_rest(record: &mut Record, rest: &str) -> Result<(), NotationError> {
    let mut rest = rest.trim_start_matches(is_separator);
    let (game, position) = (*record.game, record.start);
    let starts_with_pass = rest.get(..2).is_some_and(is_pass);
    if !rest.contains(':') && (starts_with_pass || looks::like_transcript(rest)) {
        record.moves = game.parse_line(&position, rest)?;
        return Ok(());
    }
    let (mut bare, mut move_scores) = (None, Vec::new());
    while !rest.is_empty() {
        let refuse = |cause: &dyn std::fmt::Display| {
            let quote = excerpt(rest.split(';').next().unwrap_or(rest).trim_end());
            NotationError::new(format_args!("'{quote}': {cause}"))
        };
        let (name, score, after) = entry(rest).ok_or_else(|| {
            refuse(&"write a move and its score, as in G8:+18; or a score, as in +18;")
        })?;
        match name {
            _ if score == FILLER => {}
            "" if bare.is_some_and(|earlier| earlier != score) => {
                return Err(refuse(&"the position already has another score"));
            }
            "" => bare = Some(score),
            _ => {
                let mv = game.parse_move(&position, name).map_err(|cause| refuse(&cause))?;
                move_scores.push((mv, score));
            }
        }
        rest = after.trim_start_matches(is_separator);
    }
    let score = bare.or(move_scores.iter().map(|&(_, score)| score).max());
    record.expected = score.map(|score| Expected { position, score, move_scores });
    Ok(())
}

/// Takes `G8:+18` or `+18` off the front: the move's name or nothing, the score, and the rest.
fn entry(text: &str) -> Option<(&str, Score, &str)> {
    let name_length = match text.as_bytes() {
        [b'-', b'-', ..] => 2,
        bytes => bytes.iter().take_while(|byte| byte.is_ascii_alphanumeric()).count(),
    };
    let (name, after_name) = text.split_at(name_length);
    let (name, value) = match after_name.trim_start().strip_prefix(':') {
        Some(value) => (name, value.trim_start()),
        None => ("", text),
    };
    let unsigned = value.strip_prefix(['+', '-']).map_or(value, str::trim_start);
    let (digits, rest) = unsigned.split_at(unsigned.bytes().take_while(u8::is_ascii_digit).count());
    let size: Score = digits.parse().ok()?;
    // A zero that was typed for an O is a fault in the board, and no score.
    let ends_here = !name.is_empty() || rest.is_empty() || rest.starts_with(is_separator);
    ends_here.then_some((name, if value.starts_with('-') { -size } else { size }, rest))
}
