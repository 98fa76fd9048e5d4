//! How mill games are written in files.

use std::sync::Arc;

use bestmove_records::dialect::{self, Colour, Cursor, Draft, Plain, Tag};
use bestmove_records::{Dialect, Record, Records, Source};
use bestmove_solver_core::tablebase::Indexed;
use bestmove_solver_core::{Game, Notation, NotationError};

use super::{Morris, Side, sanmill};

/// What a tag may call a game, and the preset that this means. 5 is the number of nine men's
/// morris in SGF, and 70 on PlayOK.
const KINDS: [(&str, &[&str]); 3] = [
    ("six", &["six", "sixmensmorris"]),
    ("nine", &["nine", "ninemensmorris", "9mensmorris", "9mm", "standard9mm", "mühle", "5", "70"]),
    ("twelve", &["twelve", "twelvemensmorris", "12mensmorris", "morabaraba"]),
];

impl Morris {
    /// The games and positions of a file. It also takes Sanmill's FEN, and the tags that name a
    /// mill game.
    pub fn records(self: Arc<Self>, source: Source<'_>) -> Records<'_, Self> {
        source.records(MillDialect(self))
    }

    fn check_kind(&self, tag: &Tag) -> Result<(), NotationError> {
        let key = tag.gist();
        let Some((preset, _)) = KINDS.iter().find(|(_, names)| names.contains(&key.as_str()))
        else {
            let is_own = matches!(key.as_str(), "mill" | "morris")
                || tag.key() == dialect::key(self.source().unwrap_or_default());
            return if is_own { Ok(()) } else { Err(tag.not_understood()) };
        };
        // Finding a board's symmetries takes too long to be done for each game of a file.
        let is_same =
            |it: Morris| it.pieces == self.pieces && it.fingerprint() == self.fingerprint();
        if self.source() == Some(preset) || Morris::preset(preset).is_ok_and(is_same) {
            return Ok(());
        }
        Err(tag.refuse(format_args!("this game needs --rules {preset}")))
    }
}

fn is_like_position(text: &str) -> bool {
    let has_key = |field: &str| {
        field.split_once([':', '=']).is_some_and(|(key, value)| {
            !value.is_empty()
                && ["white", "black", "hand", "turn"].iter().any(|it| it.eq_ignore_ascii_case(key))
        })
    };
    text.split_whitespace().any(has_key) || sanmill::is_fen(text)
}

struct MillDialect(Arc<Morris>);

impl Dialect for MillDialect {
    type Game = Morris;

    const FIRST: Option<Colour> = Some(Colour::White);

    /// A capture that is written apart belongs to the move before it.
    fn count_moves(&self, word: &str) -> usize {
        let action = word.split(['x', 'X', '×']).next().unwrap_or_default();
        let action = self.0.with_point_names(action).unwrap_or_else(|| action.to_owned());
        usize::from(self.0.actions(&action).is_ok())
    }

    fn is_prose(&self, text: &str) -> bool {
        let starts_with_points = text.get(..4).is_some_and(|start| self.0.actions(start).is_ok());
        !is_like_position(text) && !starts_with_points && dialect::is_prose(text, self)
    }

    fn is_position(&self, text: &str) -> bool {
        is_like_position(text) && self.0.parse_position(text).is_ok()
    }

    fn is_lone_move(&self, text: &str) -> bool {
        let is_capture = |word: &str| {
            word.strip_prefix(['x', 'X', '×']).is_some_and(|it| self.count_moves(it) > 0)
        };
        let mut words = text.split('{').next().unwrap_or_default().split_whitespace();
        let first = words.next().filter(|first| !first.contains([',', ';']));
        first.is_some_and(|first| {
            is_capture(first) || self.count_moves(first.trim_end_matches(['!', '?'])) > 0
        }) && words.all(is_capture)
            && !is_like_position(text)
    }

    fn game(&self, entry: &Draft) -> Result<Record<Morris>, NotationError> {
        entry.kinds.iter().try_for_each(|tag| self.0.check_kind(tag))?;
        if let Some(tag) = entry.sizes.iter().chain(&entry.stones).next() {
            return Err(tag.not_understood());
        }
        let start =
            entry.start(|text| self.0.parse_position(text))?.unwrap_or_else(|| self.0.start());
        entry.check_turn(if start.turn == Side::White { Colour::White } else { Colour::Black })?;
        let moves = self.0.parse_line(&start, &entry.moves)?;
        let words = entry.moves.split(' ').zip(&entry.colours);
        let mut turn = start.turn;
        for ((word, &colour), number) in words.filter(|it| !it.0.starts_with(['x', 'X'])).zip(1..) {
            if (colour == Colour::White) != (turn == Side::White) {
                return Err(
                    NotationError::new(format_args!("it is {turn}'s turn")).in_move(number, word)
                );
            }
            turn = turn.opponent();
        }
        Ok(Record::new(self.0.clone(), start).with_moves(moves))
    }

    fn line(
        &mut self,
        text: &str,
        _: bool,
        _: &mut Cursor<'_>,
    ) -> Result<Plain<Record<Morris>>, NotationError> {
        if is_like_position(text) {
            return Ok(Plain::Record(Record::new(self.0.clone(), self.0.parse_position(text)?)));
        }
        match self.0.parse_line(&self.0.start(), text) {
            Ok(moves) if !moves.is_empty() => {
                Ok(Plain::Record(Record::new(self.0.clone(), self.0.start()).with_moves(moves)))
            }
            Err(cause) if !self.is_prose(text) => Err(cause),
            _ => Ok(Plain::Prose),
        }
    }
}
