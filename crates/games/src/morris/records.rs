//! How mill games are written in files.

use std::io::Read;

use bestmove_solver_core::tablebase::Indexed;
use bestmove_solver_core::{Game, Notation, NotationError};

use super::{Morris, Move, Position, Side, sanmill};
use crate::records::{
    self, Colour, Dialect, Entry, Plain, ReadError, Reading, Record, Source, Tag,
};

/// What a tag may call a game, and the preset that this means. 5 is the number of nine men's
/// morris in SGF, and 70 on PlayOK.
const KINDS: [(&str, &[&str]); 3] = [
    ("six", &["six", "sixmensmorris"]),
    ("nine", &["nine", "ninemensmorris", "9mensmorris", "9mm", "standard9mm", "mühle", "5", "70"]),
    ("twelve", &["twelve", "twelvemensmorris", "12mensmorris", "morabaraba"]),
];

impl Morris {
    /// The games and positions of a file, as [`records::read`] gives them. It also takes Sanmill's
    /// FEN, and the tags that name a mill game.
    pub fn read<R: Read>(
        self,
        source: R,
        reading: Reading,
    ) -> impl Iterator<Item = Result<Record<Position, Move>, ReadError>> + use<R> {
        records::read_in(self, Some(Colour::White), source, reading)
    }

    fn check_kind(&self, tag: &Tag) -> Result<(), NotationError> {
        let key = tag.gist();
        let Some((preset, _)) = KINDS.iter().find(|(_, names)| names.contains(&key.as_str()))
        else {
            let is_own = matches!(key.as_str(), "mill" | "morris")
                || tag.key() == records::key(self.source().unwrap_or_default());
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

impl Dialect for Morris {
    type Record = (Position, Vec<Move>);

    /// A capture that is written apart belongs to the move before it.
    fn count_moves(&self, word: &str) -> usize {
        let action = word.split(['x', 'X', '×']).next().unwrap_or_default();
        let action = self.with_point_names(action).unwrap_or_else(|| action.to_owned());
        usize::from(self.actions(&action).is_ok())
    }

    fn is_prose(&self, text: &str) -> bool {
        let starts_with_points = text.get(..4).is_some_and(|start| self.actions(start).is_ok());
        !is_like_position(text) && !starts_with_points && records::is_prose(text, self)
    }

    fn is_position(&self, text: &str) -> bool {
        is_like_position(text) && self.parse_position(text).is_ok()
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

    fn game(&self, entry: &Entry) -> Result<Self::Record, NotationError> {
        entry.kinds.iter().try_for_each(|tag| self.check_kind(tag))?;
        if let Some(tag) = entry.sizes.iter().chain(&entry.stones).next() {
            return Err(tag.not_understood());
        }
        let start = entry.start(|text| self.parse_position(text))?.unwrap_or_else(|| self.start());
        entry.check_turn(if start.turn == Side::White { Colour::White } else { Colour::Black })?;
        let moves = self.parse_line(&start, &entry.moves)?;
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
        Ok((start, moves))
    }

    fn line(
        &mut self,
        text: &str,
        _: bool,
        _: &mut Source<impl Read>,
    ) -> Result<Plain<Self::Record>, NotationError> {
        if is_like_position(text) {
            return Ok(Plain::Record((self.parse_position(text)?, Vec::new())));
        }
        match self.parse_line(&self.start(), text) {
            Ok(moves) if !moves.is_empty() => Ok(Plain::Record((self.start(), moves))),
            Err(cause) if !self.is_prose(text) => Err(cause),
            _ => Ok(Plain::Prose),
        }
    }
}
