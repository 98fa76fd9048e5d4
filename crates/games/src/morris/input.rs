//! Morris's rules and positions, as people give them.

use std::sync::Arc;

use bestmove_analysis::{Error, Given, Options, Parser};
use bestmove_records::dialect::Colour;
use bestmove_records::write::Style;
use bestmove_records::{Record, Records, Source};

use super::{Morris, Position, Setup, storage};

/// The options that give a position piece by piece, each with its help.
pub(super) const PIECES: [(&str, &str); 4] = [
    ("white", "The points of White's pieces, such as a1,b2"),
    ("black", "The points of Black's pieces"),
    (
        "hand",
        "The pieces yet to place, as W,B [default: all that are not on the board; none where lines \
         capture]",
    ),
    ("turn", "The side to move: white or black [default: white, unless it has placed more]"),
];

pub(super) fn rules(options: &Options) -> Result<Morris, Error> {
    let game = match (options.path("rules"), options.text("rules_text")) {
        (_, Some(_)) if options.has("rules") => {
            return Err(Error::bad_input("rules", "give it or rules_text, not both"));
        }
        (_, Some(text)) => Morris::from_rules(text),
        (Some(path), _) => Morris::load_encoded(path, options.encoding),
        _ => Morris::preset(options.text("rules").unwrap_or("nodiag")),
    };
    let mut game = game.map_err(|cause| Error::bad_input("rules", cause))?;
    if options.flag("bar_center") {
        game = game.bar_center().map_err(|cause| Error::bad_input("bar_center", cause))?;
    }
    storage::stored_in(game, options.path("db"))
}

fn by_pieces(given: &Given<'_, Morris>, culprit: &str) -> Result<Record<Morris>, Error> {
    if given.text.is_some() || given.has_file {
        return Err(Error::bad_input(culprit, "this goes with neither a position nor a file"));
    }
    let (game, options) = (given.game()?, given.options);
    let setup = Setup {
        white: options.text("white").unwrap_or_default(),
        black: options.text("black").unwrap_or_default(),
        hand: options.text("hand"),
        turn: options.parsed("turn", str::parse)?,
    };
    let start = game.set_up(&setup).map_err(|cause| Error::bad_input(culprit, cause))?;
    Ok(Record::new(game, start))
}

pub(super) struct MorrisParser;

impl Parser<Morris> for MorrisParser {
    fn position(&self, given: &Given<'_, Morris>) -> Option<Result<Record<Morris>, Error>> {
        let names = PIECES.into_iter().map(|(name, _)| name).filter(|name| given.options.has(name));
        let names: Vec<_> = names.collect();
        (!names.is_empty()).then(|| by_pieces(given, &names.join(", ")))
    }

    fn files_hold_start(&self) -> bool {
        true
    }

    fn file(
        &self,
        (game, _): (Arc<Morris>, Position),
        _: &str,
        _: &Options,
        source: Source<'static>,
    ) -> Records<'static, Morris> {
        game.records(source)
    }

    fn style(&self, game: &Morris, _: &Position) -> Style {
        // Of all mill games, SGF has a number for this one.
        let sgf_number = (game.source() == Some("nine")).then_some(5);
        Style { first_colour: Some(Colour::White), sgf_number, ..Style::default() }
    }
}
