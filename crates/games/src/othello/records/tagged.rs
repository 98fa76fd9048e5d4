//! What the tags of PGN, the properties of SGF and the columns of CSV mean in Othello.

use bestmove_solver_core::{Game, Notation, NotationError};

use super::{Record, Variant, obf, rows};
use crate::othello::transcript::{Replay, is_pass, square};
use crate::othello::{Othello, Position, Side, Square};
use bestmove_records::dialect::{Colour, Draft, Tag};

/// Names of the game, and of those who keep its rules. XOT only deals the first moves.
const NAMES: [&str; 12] = [
    "othello",
    "reversi",
    "flipello",
    "xot",
    "wof",
    "world",
    "federation",
    "international",
    "ffo",
    "joa",
    "japanese",
    "board",
];

/// What is left of a tag's `gist` without the words that mean this game.
pub(super) fn unknown_part<'a>(mut gist: &'a str, game: &Othello) -> &'a str {
    let rules = game.rules().to_string();
    let names = || NAMES.into_iter().chain([rules.as_str()]);
    while let Some(rest) = names().find_map(|it| gist.strip_prefix(it).or(gist.strip_suffix(it))) {
        gist = rest;
    }
    gist
}

/// The game on the board that the tags give, as `Size "6"` and `Variant "Reversi 6x6"` do.
fn sized(entry: &Draft, mut variant: Variant) -> Result<Variant, NotationError> {
    let game = variant.game;
    let mut resize = |tag: &Tag, text: &str| {
        let size = size(text).ok_or_else(|| tag.not_understood())?;
        let game = variant.of_size(size).map_err(|cause| tag.refuse(cause))?;
        variant = Variant { game, is_size_fixed: true };
        Ok(())
    };
    for tag in &entry.kinds {
        let gist = tag.gist();
        match unknown_part(&gist, &game) {
            // SGF numbers its games, and 2 is Othello.
            "" | "2" => {}
            rest if gist.parse::<u32>().is_err() => resize(tag, rest)?,
            _ => return Err(tag.not_understood()),
        }
    }
    entry.sizes.iter().try_for_each(|tag| resize(tag, &tag.value))?;
    Ok(variant)
}

pub(super) fn record(entry: &Draft, variant: &Variant) -> Result<Record, NotationError> {
    let variant = sized(entry, *variant)?;
    let given = entry.start(|text| obf::parse(fen(text).as_deref().unwrap_or(text), &variant))?;
    let (game, mut start) =
        given.map_or((variant.game, variant.game.start()), |it| (*it.game, it.start));
    if !entry.stones.is_empty() {
        start = set_up(&game, start, entry)?;
    }
    entry.check_turn(if start.to_move() == Side::X { Colour::Black } else { Colour::White })?;
    if entry.colours.is_empty() {
        return Ok(Record::new(game, start).with_moves(game.parse_line(&start, &entry.moves)?));
    }
    let mut replay = Replay::new(&game, start);
    for (word, &colour) in entry.moves.split(' ').zip(&entry.colours) {
        let name = point(word).filter(|_| !is_pass(word)).map(|square| square.to_string());
        replay.play(name.as_deref().unwrap_or(word), Some(side(colour)))?;
    }
    Ok(Record::new(game, start).with_moves(replay.into_moves()))
}

fn side(colour: Colour) -> Side {
    if colour == Colour::Black { Side::X } else { Side::O }
}

/// The rows and columns of `8`, of `4x6`, or of SGF's `6:4`, which has the columns first.
fn size(text: &str) -> Option<(usize, usize)> {
    let turned = text.split_once(':').map(|(columns, rows)| (rows, columns));
    let (rows, columns) = turned.or(text.split_once(['x', 'X', '×'])).unwrap_or((text, text));
    Some((rows.trim().parse().ok()?, columns.trim().parse().ok()?))
}

/// FEN as OBF, or `None` if it is no FEN. Its rows run upwards, `p` is Black and `P` is White.
pub(super) fn fen(text: &str) -> Option<String> {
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
    Some(format!("{} {}", rows.join("/"), fields.next().unwrap_or_default()))
}

/// A point of SGF: two letters as in the standard, or a square's usual name.
fn point(text: &str) -> Option<Square> {
    match *text.as_bytes() {
        [column, row] if row.is_ascii_alphabetic() => {
            square(&[column, row.to_ascii_lowercase() - b'a' + b'1'])
        }
        _ => square(text.as_bytes()),
    }
}

/// The squares of a point, or of a rectangle such as `aa:bb`.
fn area(game: &Othello, tag: &Tag) -> Result<Vec<Square>, NotationError> {
    let (one, other) = tag.value.split_once(':').unwrap_or((&tag.value, &tag.value));
    let on_board = |text| point(text).filter(|&it| game.squares().any(|square| square == it));
    let (one, other) =
        on_board(one).zip(on_board(other)).ok_or_else(|| tag.refuse("there is no such square"))?;
    let is_between = |at: usize, a: usize, b: usize| (a.min(b)..=a.max(b)).contains(&at);
    let is_inside = |it: &Square| {
        is_between(it.row(), one.row(), other.row())
            && is_between(it.column(), one.column(), other.column())
    };
    Ok(game.squares().filter(is_inside).collect())
}

/// The stones are the whole position if some are in the centre. If not, they are a handicap,
/// and are added to the usual start.
fn set_up(game: &Othello, start: Position, entry: &Draft) -> Result<Position, NotationError> {
    let mut turn = entry.colours.first().map_or(start.to_move(), |&colour| side(colour));
    let mut stones = Vec::new();
    for tag in entry.stones.iter().filter(|tag| !tag.value.is_empty()) {
        let disc = match tag.name.as_str() {
            "AB" => Some(Side::X),
            "AW" => Some(Side::O),
            "AE" => None,
            _ => {
                let by_number =
                    [("1", Side::X), ("2", Side::O)].into_iter().find(|it| it.0 == tag.value);
                turn = rows::turn(&tag.value)
                    .or(by_number.map(|it| it.1))
                    .ok_or_else(|| tag.not_understood())?;
                continue;
            }
        };
        stones.extend(area(game, tag)?.into_iter().map(|square| (square, disc)));
    }
    let is_whole = stones.iter().any(|&(square, disc)| disc.and(start.disc(square)).is_some());
    let discs = game.squares().map(|square| match stones.iter().rfind(|it| it.0 == square) {
        Some(&(_, disc)) => disc,
        None => start.disc(square).filter(|_| !is_whole),
    });
    Ok(game.position(discs, turn).expect("there is a disc or none for each square"))
}
