//! How Othello is written in files.

use bestmove_solver_core::{Game, Notation, NotationError};

use super::rows::{self, Board, Row};
use super::{Record, Variant, ggf, looks, obf, tagged};
use crate::othello::{Othello, Side};
use crate::text::Line;
use bestmove_records::dialect::{Colour, Cursor, Dialect, Draft, Names, Plain, content};

type Found = Result<Plain<Record>, NotationError>;

#[derive(Debug)]
pub(super) struct OthelloDialect {
    variant: Variant,
    turn_in_title: Option<Side>,
    /// The side to move on the last board, which may be named both above and below it.
    turn_of_board: Option<Side>,
}

impl Dialect for OthelloDialect {
    type Game = Othello;

    const FIRST: Option<Colour> = Some(Colour::Black);

    fn count_moves(&self, word: &str) -> usize {
        looks::count_moves(word)
    }

    fn is_prose(&self, text: &str) -> bool {
        looks::like_prose(text)
    }

    fn is_position(&self, text: &str) -> bool {
        obf::parse(text, &self.variant).is_ok()
    }

    fn game(&self, entry: &Draft) -> Result<Record, NotationError> {
        tagged::record(entry, &self.variant)
    }

    fn line(&mut self, text: &str, is_in_title: bool, source: &mut Cursor<'_>) -> Found {
        self.turn_in_title = self.turn_in_title.filter(|_| is_in_title);
        let is_title = is_in_title && looks::like_prose(text);
        if looks::like_transcript(text) && !is_title {
            return self.transcript(text);
        }
        let record = obf::parse(text, &self.variant);
        record.map(Plain::Record).or_else(|as_obf| self.other(text, is_title, as_obf, source))
    }

    fn ggf(&self, line: Line, source: &mut Cursor<'_>) -> Result<(Record, Names), NotationError> {
        ggf::read(line, source, &self.variant)
    }
}

fn is_above_row(source: &mut Cursor<'_>) -> bool {
    let mut is_row = false;
    source.next_if(|line| {
        is_row = Row::parse(line).is_some() || rows::is_frame(line);
        None::<()>
    });
    is_row
}

/// The side to move that the next line names, and the scores after it.
fn turn_below(source: &mut Cursor<'_>) -> Option<(Side, String)> {
    source.next_if(|line| {
        let (turn, rest) = obf::split(line);
        Some((rows::turn(turn)?, rest.to_owned()))
    })
}

impl OthelloDialect {
    pub(super) fn new(variant: Variant) -> Self {
        Self { variant, turn_in_title: None, turn_of_board: None }
    }

    fn transcript(&self, text: &str) -> Found {
        let (game, start) = (self.variant.game, self.variant.game.start());
        Ok(Plain::Record(Record::new(game, start).with_moves(game.parse_line(&start, text)?)))
    }

    /// A line that is no OBF, for the reason in `as_obf`.
    fn other(
        &mut self,
        text: &str,
        is_title: bool,
        as_obf: NotationError,
        source: &mut Cursor<'_>,
    ) -> Found {
        if let Some(record) = self.with_turn_apart(text, source) {
            return record.map(Plain::Record);
        }
        // Hyphens alone may be a line of OBF that was cut off.
        let is_frame = rows::is_frame(text) && (!text.starts_with('-') || is_above_row(source));
        if is_frame || rows::is_count(text) {
            return Ok(Plain::Trimming);
        }
        let (row, turn) = (Row::parse(text), rows::turn(text));
        if (row.is_some() || turn.is_some()) && is_above_row(source) {
            return self.board(row, turn, source).map(Plain::Record);
        }
        if let Some(side) = turn
            && let Some(record) = source.next_if(|squares| self.squares_with(squares, side))
        {
            return Ok(Plain::Record(record));
        }
        if is_title {
            self.turn_in_title = rows::turn_in_prose(text).or(self.turn_in_title);
            Ok(Plain::Prose)
        } else if turn.is_some() && turn == self.turn_of_board.take() {
            Ok(Plain::Trimming)
        } else if looks::has_board(text) || looks::like_board(obf::split(text).0) {
            Err(as_obf)
        } else if ggf::has_properties(text) {
            Err(NotationError::new("this is GGF, but the (; that opens a game is missing"))
        } else if looks::has_moves(text) {
            self.transcript(text)
        } else {
            Ok(Plain::Prose)
        }
    }

    /// The position of a line that has all the squares of a board, and nothing else.
    fn squares_with(&self, squares: &str, side: Side) -> Option<Record> {
        let is_more_than_a_row = squares.chars().filter(|c| !c.is_whitespace()).count() > 10;
        obf::parse(&format!("{squares} {side}"), &self.variant).ok().filter(|_| is_more_than_a_row)
    }

    /// A board on one line, whose side to move is in the next or in the title. As in Zebra's
    /// files, a third line may say what the position is.
    fn with_turn_apart(
        &self,
        squares: &str,
        source: &mut Cursor<'_>,
    ) -> Option<Result<Record, NotationError>> {
        self.squares_with(squares, Side::X).filter(|_| looks::has_board(squares))?;
        let Some((side, rest)) = turn_below(source) else {
            return self.squares_with(squares, self.turn_in_title?).map(Ok);
        };
        let mut record = self.squares_with(squares, side)?;
        let is_caption = |text: &str| {
            looks::like_prose(text)
                && rows::turn(text).is_none()
                && !rows::is_frame(text)
                && !text.starts_with(['[', '(', '{'])
        };
        match source.next_line() {
            Some(Ok(line)) if is_caption(content(&line)) => {
                record.heading.name =
                    Some(content(&line).to_owned()).filter(|name| !name.is_empty());
            }
            other => other.into_iter().for_each(|line| source.unread(line)),
        }
        Some(obf::add_rest(&mut record, &rest).map(|()| record))
    }

    /// A board from its first row, or from the side to move that stands above it.
    fn board(
        &mut self,
        first: Option<Row>,
        turn: Option<Side>,
        source: &mut Cursor<'_>,
    ) -> Result<Record, NotationError> {
        let mut board = Board::default();
        board.turn = turn;
        first.into_iter().for_each(|row| board.add(row));
        let row_or_frame = |line: &str| match Row::parse(line) {
            _ if rows::is_frame(line) => Some(None),
            row => row.map(Some),
        };
        while !board.is_whole(&self.variant)
            && let Some(row) = source.next_if(row_or_frame)
        {
            row.into_iter().for_each(|row| board.add(row));
        }
        let is_trimming = |line: &str| (rows::is_frame(line) || rows::is_count(line)).then_some(());
        while board.turn.is_none() && source.next_if(is_trimming).is_some() {}
        if board.turn.is_none()
            && let Some((side, rest)) = turn_below(source)
        {
            (board.turn, board.rest) = (Some(side), rest);
        }
        board.turn = board.turn.or(self.turn_in_title);
        self.turn_of_board = board.turn;
        board.record(&self.variant)
    }
}
