//! Goes through a text, and hands each record to the reader of its format.

use bestmove_solver_core::NotationError;

use super::csv::{self, Table};
use super::cursor::{Cursor, content};
use super::dialect::{Dialect, Plain};
use super::draft::{Draft, Names};
use super::error::{Place, ReadError, excerpt, explain};
use super::format::{self, Format};
use super::pgn::Style;
use super::record::Record;
use super::source::Source;
use super::wrap::{self, Run};
use super::{json, labels, pgn, sgf};
use crate::text::{ADVICE, Line, is_garbled, uncommented};

/// The header of a table is among the last so many lines of the title.
const MOST_TITLE_LINES: usize = 32;

type Placed<G> = (Place, Record<G>, Names);

/// `None` for lines that hold no record.
type Found<T> = Result<Option<(T, Names)>, NotationError>;

pub(crate) struct Walk<'a, D> {
    source: Cursor<'a>,
    dialect: D,
    asked: Option<Format>,
    /// The lines above the first record.
    title: Vec<Line>,
    /// No record has come yet, good or bad.
    is_in_title: bool,
    run: Run,
    has_good_record: bool,
    table: Option<Table>,
    /// What the lines above the next record have said of it.
    heading: Names,
    /// An app has shared a game here, so any prose is the rest of its message.
    is_message: bool,
    /// The next line is what followed such a label.
    is_after_label: bool,
    /// A line that starts with a semicolon is then a comment.
    is_in_pgn: bool,
}

impl<D: Dialect> Iterator for Walk<'_, D> {
    type Item = Result<Record<D::Game>, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let found = match self.source.next_line()? {
                Ok(line) => self.record_at(line).transpose(),
                Err(error) => Some(Err(explain(error))),
            };
            if let Some(found) = found {
                self.is_in_title = false;
                self.has_good_record |= found.is_ok();
                let above = std::mem::take(&mut self.heading);
                return Some(found.map(|(place, mut record, names)| {
                    names.or(above).file(D::FIRST, &mut record.heading);
                    record.place = place;
                    record
                }));
            }
        }
    }
}

impl<'a, D: Dialect> Walk<'a, D> {
    pub(crate) fn new(Source { bytes, reading, .. }: Source<'a>, dialect: D) -> Self {
        Self {
            source: Cursor::new(bytes, reading.encoding),
            dialect,
            asked: reading.format,
            title: Vec::new(),
            is_in_title: true,
            run: Run::default(),
            has_good_record: false,
            table: None,
            heading: Names::default(),
            is_message: false,
            is_after_label: false,
            is_in_pgn: reading.format == Some(Format::Pgn),
        }
    }

    fn record_at(&mut self, line: Line) -> Result<Option<Placed<D::Game>>, ReadError> {
        let place = Place::Line(line.number);
        let is_control = |c: &char| c.is_control() && !c.is_whitespace() && *c != '\x1B';
        if !self.has_good_record && line.text.chars().filter(is_control).count() > 3 {
            self.source.close();
            return Err(place.error("this is neither text nor WTHOR, so the rest is not read"));
        }
        let is_garbled = !line.text.is_ascii() && is_garbled(content(&line));
        match self.record_from(line) {
            Ok(found) => Ok(found.map(|(record, heading)| (place, record, heading))),
            Err(cause) if is_garbled => Err(place.error(format_args!("{cause}; {ADVICE}"))),
            Err(cause) => Err(place.error(cause)),
        }
    }

    fn record_from(&mut self, mut line: Line) -> Found<Record<D::Game>> {
        let text = line.text.trim_ascii_start();
        let is_after_label = std::mem::take(&mut self.is_after_label);
        if text.is_empty() || (self.is_in_pgn && text.starts_with(';')) {
            return Ok(None);
        }
        if let Some(table) = &self.table
            && !csv::is_comment(&line)
            && let Some(entry) = table.row(&line, &mut self.source, &self.dialect)
        {
            return self.play(entry?);
        }
        let (format, at) = format::choose(&line, self.asked, &mut self.source, &self.dialect);
        if at > 0 {
            let (before, game) = line.text.split_at(at);
            // Servers put the number of games before them.
            if before.trim().parse::<u32>().is_err() && !self.dialect.is_prose(before) {
                self.source.unread_part(&line, game);
                self.source.unread_part(&line, before);
                return Ok(None);
            }
            line.text.drain(..at);
        }
        let is_tagged = line.text.trim_start().starts_with(['[', '{']);
        let may_be_row = matches!(format, Format::Csv | Format::Lines | Format::Pgn) && !is_tagged;
        if may_be_row && self.starts_table(&line, format) {
            return Ok(None);
        }
        let is_wrapped = matches!((format, self.asked), (Format::Pgn, _) | (Format::Lines, None))
            && wrap::join_cut_moves(&mut line, &mut self.source, &self.dialect)
            && format == Format::Lines
            && line.text.split_whitespace().take(1).any(|it| self.dialect.count_moves(it) > 0);
        match format {
            Format::Pgn | Format::Lines
                if (is_after_label || is_wrapped) && !self.dialect.is_position(&line.text) =>
            {
                let entry = pgn::read(line, Style::Message, &mut self.source, &self.dialect)?;
                self.play(entry)
            }
            Format::Pgn => {
                self.is_in_pgn = self.asked.is_some() || is_tagged;
                let style = match self.is_in_pgn {
                    true => Style::Pgn,
                    false if self.dialect.is_lone_move(content(&line)) => Style::Column,
                    false => Style::ScoreSheet,
                };
                let entry = pgn::read(line, style, &mut self.source, &self.dialect)?;
                self.play(entry)
            }
            Format::Sgf => {
                let entry = sgf::read(line, &mut self.source)?;
                self.play(Some(entry))
            }
            Format::Ggf => self.dialect.ggf(line, &mut self.source).map(Some),
            Format::Json => self.play(Some(json::read(&line.text)?)),
            Format::Wthor => {
                self.source.close();
                Err(NotationError::new("WTHOR holds only games of Othello"))
            }
            Format::Csv | Format::Lines => self.plain(line),
        }
    }

    fn play(&self, entry: Option<Draft>) -> Found<Record<D::Game>> {
        entry.map(|entry| Ok((self.dialect.game(&entry)?, entry.heading))).transpose()
    }

    /// Whether `line` is the first row of a table. If so, all its rows are put back to be read.
    fn starts_table(&mut self, line: &Line, format: Format) -> bool {
        let is_asked = self.asked == Some(Format::Csv);
        if self.table.is_some()
            || !(is_asked || (self.asked.is_none() && !self.has_good_record))
            || csv::is_comment(line)
        {
            return false;
        }
        if !is_asked && self.dialect.is_position(content(line)) {
            return false;
        }
        let Some((table, used)) =
            Table::find(line, &self.title, format, &mut self.source, &self.dialect)
        else {
            return false;
        };
        (self.table, self.is_in_title) = (Some(table), false);
        self.source.unread_part(line, &line.text);
        let rows = std::mem::take(&mut self.title).split_off(used);
        rows.into_iter().rev().for_each(|row| self.source.unread(Ok(row)));
        true
    }

    fn plain(&mut self, line: Line) -> Found<Record<D::Game>> {
        // A game's own notation may hold what would start a comment.
        let whole = line.text.trim();
        let is_whole = uncommented(whole).len() < whole.len() && self.dialect.is_position(whole);
        let text = if is_whole { whole } else { content(&line) };
        let plain = match self.asked {
            _ if text.is_empty() => Ok(Plain::Prose),
            None | Some(Format::Lines) => {
                self.dialect.line(text, self.is_in_title, &mut self.source)
            }
            Some(_) if self.dialect.is_prose(text) => Ok(Plain::Prose),
            Some(format) => {
                let format = format!("{format:?}").to_uppercase();
                return Err(NotationError::new(format_args!(
                    "'{}' is not {format}",
                    excerpt(text)
                )));
            }
        };
        if self.asked.is_none() && matches!(plain, Ok(Plain::Record(_)) | Err(_)) {
            self.run.add(line.number, text);
        }
        match plain {
            Ok(Plain::Record(record)) => Ok(Some((record, Names::default()))),
            Ok(Plain::Trimming) => Ok(None),
            _ if self.heading.name.is_none()
                && let Some(labelled) = labels::split(text, &self.dialect)
                && (plain.is_err() || !text.starts_with(labelled.record)) =>
            {
                self.heading.name = labelled.name.map(str::to_owned);
                self.is_after_label = labelled.name.is_none();
                self.is_message |= self.is_after_label;
                self.source.unread_part(&line, labelled.record);
                Ok(None)
            }
            Ok(Plain::Prose) => self.prose(line).map(|()| None),
            Err(cause) => Err(match self.run.start_of_game(&self.dialect) {
                Some(first) => NotationError::new(format_args!(
                    "{cause}; if this is more of the game in line {first}, give --format pgn"
                )),
                None => cause,
            }),
        }
    }

    /// Below the title, prose may be a record that is damaged past recognition.
    fn prose(&mut self, line: Line) -> Result<(), NotationError> {
        let text = content(&line);
        let is_known = text.is_empty() || labels::take_remark(text, &mut self.heading);
        if self.is_in_title {
            self.title.drain(..self.title.len().saturating_sub(MOST_TITLE_LINES));
            self.title.push(line);
        } else if !is_known && !self.is_message {
            return Err(NotationError::new(format_args!(
                "'{}' is no board and no game; a comment starts with % or #",
                excerpt(text)
            )));
        }
        Ok(())
    }
}
