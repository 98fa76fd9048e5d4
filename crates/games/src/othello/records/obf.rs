//! OBF, the format of test suites: a board, the side to move, and perhaps scores, as in
//! `<squares> X; G8:+18; H1:+12;` or `<squares> X; +18;`. Moves may stand in place of the scores.

use bestmove_solver_core::{Notation, NotationError, Score};

use super::{Expected, Record, Variant, rows};
use crate::othello::Othello;
use crate::othello::notation::side_of;
use crate::othello::transcript::{is_pass, square};
use bestmove_records::dialect::excerpt;

/// The score of an entry that only pads the line, as in `--:-127`.
const FILLER: Score = -127;

fn is_separator(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, ';' | ',')
}

pub(super) fn parse(line: &str, variant: &Variant) -> Result<Record, NotationError> {
    let rewritten = fen(line).or_else(|| unbracketed(line));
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

/// FEN as OBF, or `None` if it is no FEN. Its rows run upwards, `p` is Black and `P` is White.
fn fen(text: &str) -> Option<String> {
    let mut fields = text.split_whitespace();
    let ranks = fields.next().filter(|it| it.contains('/') && it.contains(['p', 'P']))?;
    let squares = |symbol: char| match symbol {
        'p' => "X".to_owned(),
        'P' => "O".to_owned(),
        '1'..='8' => "-".repeat(symbol as usize - '0' as usize),
        other => other.to_string(),
    };
    let rows: Vec<String> =
        ranks.rsplit('/').map(|rank| rank.chars().map(squares).collect()).collect();
    let turn = fields.next().unwrap_or_default();
    // The fields of chess say nothing here.
    let rest = fields.skip_while(|&it| it == "-" || it.parse::<u8>().is_ok());
    Some(format!("{} {turn} {}", rows.join("/"), rest.collect::<Vec<_>>().join(" ")))
}

/// A board as GGS shows it, `[8 <rows> O]`, without the brackets and the size.
fn unbracketed(line: &str) -> Option<String> {
    let inner = line.strip_prefix("BO").unwrap_or(line).strip_prefix('[');
    let (board, rest) = inner.map_or(Some((line, "")), |it| it.split_once(']'))?;
    let (size, board) = board.trim_start().split_at_checked(1)?;
    let symbols = board.chars().filter(|symbol| !symbol.is_whitespace()).count();
    let size = size.parse::<usize>().ok().filter(|&size| size > 1)?;
    (symbols == size.pow(2) + 1).then(|| format!("{board} {rest}"))
}

/// Whether `text` starts with a square, perhaps after the number of a move.
fn starts_with_move(text: &str) -> bool {
    let after = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let text = after.strip_prefix(['.', ')']).filter(|_| after.len() < text.len()).unwrap_or(text);
    text.trim_start().as_bytes().get(..2).and_then(square).is_some()
}

fn is_board_symbol(symbol: char) -> bool {
    side_of(symbol).is_some() || matches!(symbol, '-' | '.' | '/')
}

/// Whether there is a board in `line`, however damaged.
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

/// The board with its side to move, and what follows them, with or without a semicolon.
pub(super) fn split(line: &str) -> (&str, &str) {
    let starts_rest = |rest: &str| {
        let rest = rest.trim_start_matches(is_separator);
        entry(rest).is_some() || starts_with_move(rest)
    };
    // A run of separators is looked past once, not once for each of them.
    let is_first = |at: usize| !line[..at].ends_with(is_separator);
    let mut breaks = line.match_indices(is_separator);
    let end = breaks.find(|&(at, it)| it == ";" || (is_first(at) && starts_rest(&line[at..])));
    line.split_at(end.map_or(line.len(), |(at, _)| at))
}

/// Takes in the scores or the moves that follow a board.
fn add_rest(record: &mut Record, rest: &str) -> Result<(), NotationError> {
    let mut rest = rest.trim_start_matches(is_separator);
    let (game, position) = (*record.game, record.start);
    let starts_with_pass = rest.get(..2).is_some_and(is_pass);
    if !rest.contains(':') && (starts_with_pass || starts_with_move(rest)) {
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
