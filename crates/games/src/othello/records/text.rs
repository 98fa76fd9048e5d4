//! Finds the records among the lines of a text, and hands each to its format.

use std::io::Read;

use bestmove_solver_core::{Game, Notation};

use super::rows::{self, Board, Row};
use super::{Place, ReadError, Record, Variant, ggf, looks, obf};
use crate::othello::Side;
use crate::othello::transcript::{Token, Tokens, excerpt};
use crate::text::{ADVICE, Encoding, Line, LineError, Lines, MOST_BYTES, is_garbled, uncommented};

/// `None` for lines that hold no record.
type Found = Result<Option<Record>, ReadError>;

#[derive(Debug)]
pub(super) struct Text<R> {
    lines: Lines<R>,
    /// What was read to see where a record ends. The last comes next.
    unread: Vec<Result<Line, LineError>>,
    variant: Variant,
    /// No record has come yet, good or bad.
    is_in_title: bool,
    has_good_record: bool,
    turn_in_title: Option<Side>,
    /// The side to move on the last board, which may be named both above and below it.
    turn_of_board: Option<Side>,
}

/// The line without its comment, and without the padding and quotes of a spreadsheet.
fn content(line: &Line) -> &str {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, ';' | ',' | '"' | '`' | '\x1A');
    uncommented(&line.text).trim_matches(is_padding)
}

impl<R: Read> Text<R> {
    pub(super) fn new(source: R, encoding: Encoding, variant: Variant) -> Self {
        let (lines, unread) = (Lines::new(source, encoding), Vec::new());
        Self {
            lines,
            unread,
            variant,
            is_in_title: true,
            has_good_record: false,
            turn_in_title: None,
            turn_of_board: None,
        }
    }

    /// The next record, or `None` at the end.
    pub(super) fn read(&mut self) -> Found {
        while let Some(line) = self.next_line() {
            let found = line.map_err(explain).and_then(|line| {
                let is_garbled = || is_garbled(content(&line));
                self.record_from(&line).map_err(|error| match error {
                    ReadError::Record { place, cause } if is_garbled() => {
                        place.error(format_args!("{cause}; {ADVICE}"))
                    }
                    error => error,
                })
            });
            if !matches!(found, Ok(None)) {
                (self.is_in_title, self.turn_in_title) = (false, None);
                self.has_good_record |= found.is_ok();
                return found;
            }
        }
        Ok(None)
    }

    fn next_line(&mut self) -> Option<Result<Line, LineError>> {
        self.unread.pop().or_else(|| self.lines.next())
    }

    /// What `accept` makes of the next line with any content. If nothing, the line stays unread.
    fn next_if<T>(&mut self, accept: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let is_blank = |line: &Line| content(line).is_empty();
        let line =
            std::iter::from_fn(|| self.next_line()).find(|it| !it.as_ref().is_ok_and(is_blank))?;
        let accepted = line.as_ref().ok().and_then(|line| accept(content(line)));
        if accepted.is_none() {
            self.unread.push(line);
        }
        accepted
    }

    fn unread_part(&mut self, line: &Line, part: &str) {
        if !part.trim().is_empty() {
            self.unread.push(Ok(Line { number: line.number, text: part.to_owned() }));
        }
    }

    fn record_from(&mut self, line: &Line) -> Found {
        let place = Place::Line(line.number);
        if !self.has_good_record && looks::like_binary(&line.text) {
            self.lines.close();
            return Err(place.error("this is neither text nor WTHOR, so the rest is not read"));
        }
        if let Some(at) = ggf::opening(&line.text)
            && let (before, game) = line.text.split_at(at)
            && uncommented(before) == before
        {
            if looks::like_prose(before) {
                return self.ggf(place, Line { number: line.number, text: game[1..].to_owned() });
            }
            self.unread_part(line, game);
            self.unread_part(line, before);
            return Ok(None);
        }
        let text = content(line);
        let is_title = self.is_in_title && looks::like_prose(text);
        if text.is_empty() {
            Ok(None)
        } else if looks::like_transcript(text) && !is_title {
            self.transcript(place, text)
        } else {
            let record = obf::parse(place, text, &self.variant);
            record.map(Some).or_else(|cause| self.other(place, text, is_title, place.error(cause)))
        }
    }

    /// A line that is no OBF, for the reason in `as_obf`.
    fn other(&mut self, place: Place, text: &str, is_title: bool, as_obf: ReadError) -> Found {
        // Hyphens alone may be a line of OBF that was cut off.
        let is_frame = rows::is_frame(text) && (!text.starts_with('-') || self.is_above_row());
        if is_frame || rows::is_count(text) {
            return Ok(None);
        }
        let row = Row::parse(text);
        let turn = rows::turn(text);
        if (row.is_some() || turn.is_some()) && self.is_above_row() {
            return self.board(place, row, turn);
        }
        if is_title {
            self.turn_in_title = rows::turn_in_prose(text).or(self.turn_in_title);
            Ok(None)
        } else if turn.is_some() && turn == self.turn_of_board.take() {
            Ok(None)
        } else if looks::has_board(text) || looks::like_board(obf::split(text).0) {
            Err(as_obf)
        } else if ggf::has_properties(text) {
            Err(place.error("this is GGF, but the (; that opens a game is missing"))
        } else if looks::has_moves(text) {
            self.transcript(place, text)
        } else {
            Err(place.error(format_args!(
                "'{}' is no board and no game; a comment starts with % or #",
                excerpt(text)
            )))
        }
    }

    fn is_above_row(&mut self) -> bool {
        let mut is_row = false;
        self.next_if(|line| {
            is_row = Row::parse(line).is_some() || rows::is_frame(line);
            None::<()>
        });
        is_row
    }

    fn transcript(&mut self, place: Place, first: &str) -> Found {
        let number = |line: &str| match Tokens::new(line).next() {
            Some(Token::Number(number)) if looks::like_score_sheet(line) => Some(number),
            _ => None,
        };
        let mut text = first.to_owned();
        if number(first) == Some(1) {
            let goes_on = |line: &str| number(line).is_some_and(|number| number > 1);
            while let Some(more) = self.next_if(|line| goes_on(line).then(|| format!(" {line}"))) {
                text += &more;
                if text.len() > MOST_BYTES {
                    return Err(too_long(place, "record"));
                }
            }
        }
        let (game, start) = (self.variant.game, self.variant.game.start());
        let moves = game.parse_line(&start, &text).map_err(|cause| place.error(cause))?;
        Ok(Some(Record::at(place, game, start, moves)))
    }

    /// A board from its first row, or from the side to move that stands above it.
    fn board(&mut self, place: Place, first: Option<Row>, turn: Option<Side>) -> Found {
        let mut board = Board::default();
        board.turn = turn;
        first.into_iter().for_each(|row| board.add(row));
        let row_or_frame = |line: &str| match Row::parse(line) {
            _ if rows::is_frame(line) => Some(None),
            row => row.map(Some),
        };
        while !board.is_whole(&self.variant)
            && let Some(row) = self.next_if(row_or_frame)
        {
            row.into_iter().for_each(|row| board.add(row));
        }
        let is_trimming = |line: &str| (rows::is_frame(line) || rows::is_count(line)).then_some(());
        while board.turn.is_none() && self.next_if(is_trimming).is_some() {}
        let turn_and_rest = |line: &str| {
            let (turn, rest) = obf::split(line);
            Some((rows::turn(turn)?, rest.to_owned()))
        };
        if board.turn.is_none()
            && let Some((side, rest)) = self.next_if(turn_and_rest)
        {
            (board.turn, board.rest) = (Some(side), rest);
        }
        board.turn = board.turn.or(self.turn_in_title);
        self.turn_of_board = board.turn;
        board.record(place, &self.variant).map(Some).map_err(|cause| place.error(cause))
    }

    /// A game from the text after its opening bracket.
    fn ggf(&mut self, place: Place, mut line: Line) -> Found {
        let mut game = ggf::Collector::default();
        loop {
            let next_game = ggf::opening(&line.text);
            let (own, next) = line.text.split_at(next_game.unwrap_or(line.text.len()));
            let after = game.add(own.trim());
            if game.bytes() > MOST_BYTES {
                return Err(too_long(place, "record"));
            }
            if let Some(after) = after {
                self.unread_part(&line, &format!("{after}{next}"));
                return game.record(place, &self.variant).map(Some).map_err(|it| place.error(it));
            }
            self.unread_part(&line, next);
            let goes_on = |text: &str| text.is_empty() || game.goes_on_in(text);
            match self.next_line() {
                Some(Ok(more)) if next_game.is_none() && goes_on(more.text.trim()) => line = more,
                other => {
                    self.unread.extend(other);
                    return Err(place.error("the game is cut off before the ;) that closes it"));
                }
            }
        }
    }
}

fn too_long(place: Place, what: &str) -> ReadError {
    place.error(format_args!("the {what} is longer than the limit of {MOST_BYTES} bytes"))
}

fn explain(error: LineError) -> ReadError {
    error.into_parts().map_or_else(Into::into, |(line, cause)| Place::Line(line).error(cause))
}
