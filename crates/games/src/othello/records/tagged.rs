//! What the tags of PGN, the properties of SGF and GGF, and the columns of CSV mean in Othello.

use std::sync::Arc;

use bestmove_records::dialect::{Colour, Draft, Tag};
use bestmove_solver_core::{Game, NotationError};

use super::{Record, Variant, obf, rows};
use crate::othello::transcript::point;
use crate::othello::{Othello, Position, Rules, Side, Square};

/// Names of the game, and of those who keep its rules.
const NAMES: &str =
    "othello reversi flipello xot wof world federation international ffo joa japanese board";
/// XOT deals so many moves.
const DEALT: usize = 8;

/// What is left of a tag's `gist` without the words that mean this game.
fn unknown_part<'a>(mut gist: &'a str, game: &Othello) -> &'a str {
    let rules = game.rules().to_string();
    let names = || NAMES.split(' ').chain([rules.as_str()]);
    while let Some(rest) = names().find_map(|it| gist.strip_prefix(it).or(gist.strip_suffix(it))) {
        gist = rest;
    }
    gist
}

/// The rows and columns of `8`, of `4x6`, or of SGF's `6:4`, which has the columns first.
fn size(text: &str) -> Option<(usize, usize)> {
    let turned = text.split_once(':').map(|(columns, rows)| (rows, columns));
    let (rows, columns) = turned.or(text.split_once(['x', 'X', '×'])).unwrap_or((text, text));
    Some((rows.trim().parse().ok()?, columns.trim().parse().ok()?))
}

fn resize(variant: &mut Variant, tag: &Tag, size: (usize, usize)) -> Result<(), NotationError> {
    let game = match size {
        (88, 88) => Err(NotationError::new("the octagon board is not supported")),
        (9.., _) | (_, 9..) => Err(NotationError::new(format_args!(
            "a {}x{} board is not supported; sides go up to 8",
            size.0, size.1
        ))),
        _ => variant.of_size(size),
    };
    *variant = Variant { game: game.map_err(|cause| tag.refuse(cause))?, is_size_fixed: true };
    Ok(())
}

/// GGF's type is a size and letters. Synchro (s), komi (k), a random start (r) and a choice of
/// colour (b, w) change neither the legal moves nor the best ones.
fn check_type(tag: &Tag, draft: &Draft, variant: &mut Variant) -> Result<(), NotationError> {
    let has =
        |letters: &str| tag.value.contains(|it: char| letters.contains(it.to_ascii_lowercase()));
    if has("a") {
        draft.refuse_rules(tag, "anti-Othello, where the fewest discs win, is not supported")?;
    } else if !tag.value.bytes().all(|it| b"0123456789skrbw".contains(&it.to_ascii_lowercase())) {
        draft.refuse_unknown(tag)?;
    } else if has("r") && draft.start(|_| Ok(()))?.is_none() {
        return Err(tag.refuse("a random start must be given, by BO"));
    }
    let side = tag.value.trim_start_matches(['s', 'S']).split(|c: char| !c.is_ascii_digit()).next();
    side.and_then(|it| it.parse().ok()).map_or(Ok(()), |side| resize(variant, tag, (side, side)))
}

/// The start in `text`. Nearly every game of GGF gives the usual one, which needs no parsing.
fn start(text: &str, variant: &Variant) -> Result<Option<Record>, NotationError> {
    const USUAL: &str = "8---------------------------O*------*O---------------------------*";
    let is_standard = (variant.game.rules(), variant.game.rows(), variant.game.columns())
        == (Rules::Standard, 8, 8);
    if is_standard && text.bytes().filter(|&byte| byte != b' ').eq(USUAL.bytes()) {
        return Ok(None);
    } else if let Some(side @ 9..) = text.split(' ').next().and_then(|it| it.parse::<usize>().ok())
    {
        return Err(NotationError::new(format_args!("a {side}x{side} board is not supported")));
    }
    obf::parse(text, variant).map(Some)
}

pub(super) fn set_up(
    draft: &Draft,
    mut variant: Variant,
    usual: &Arc<Othello>,
) -> Result<Record, NotationError> {
    let mut is_dealt = false;
    // SGF numbers its games, and 2 is Othello.
    for tag in draft.kinds.iter().filter(|tag| tag.value != "Othello" && tag.value != "2") {
        let gist = tag.gist();
        is_dealt |= gist.contains("xot");
        match unknown_part(&gist, &variant.game) {
            "" => {}
            rest if let Some(size) = size(rest).filter(|_| rest.contains('x') || rest != gist) => {
                resize(&mut variant, tag, size)?;
            }
            _ => draft.refuse_unknown(tag)?,
        }
    }
    for tag in &draft.sizes {
        resize(
            &mut variant,
            tag,
            size(&tag.value).ok_or_else(|| tag.refuse("a size is like 8 or 4x6"))?,
        )?;
    }
    let types = || draft.properties.iter().filter(|tag| tag.name == "TY");
    types().try_for_each(|tag| check_type(tag, draft, &mut variant))?;
    let given = draft.start(|text| start(text, &variant))?.flatten();
    let mut record = given.unwrap_or_else(|| {
        let is_usual =
            (usual.rows(), usual.columns()) == (variant.game.rows(), variant.game.columns());
        Record::new(
            if is_usual { usual.clone() } else { variant.game.into() },
            variant.game.start(),
        )
    });
    if draft.properties.len() > types().count() {
        record.start = with_stones(&record.game, record.start, draft)?;
    }
    record.heading.dealt = if is_dealt && record.start == record.game.start() { DEALT } else { 0 };
    Ok(record)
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
fn with_stones(game: &Othello, start: Position, draft: &Draft) -> Result<Position, NotationError> {
    let mut turn = draft
        .opener()
        .map_or(start.to_move(), |it| if it == Colour::Black { Side::X } else { Side::O });
    let mut stones = Vec::new();
    for tag in draft.properties.iter().filter(|tag| tag.name != "TY") {
        let disc = match tag.name.as_str() {
            "AB" => Some(Side::X),
            "AW" => Some(Side::O),
            "AE" => None,
            _ => {
                let by_number =
                    [("1", Side::X), ("2", Side::O)].into_iter().find(|it| it.0 == tag.value);
                turn = rows::turn(&tag.value)
                    .or(by_number.map(|it| it.1))
                    .ok_or_else(|| tag.refuse("give B or W"))?;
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
