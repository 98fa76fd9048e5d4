//! The lines of a file, with a way to look ahead.

use std::io::Read;

use super::format::ends_tree;
use crate::text::{Encoding, Line, LineError, Lines, uncommented};

/// The line without its comment, and without the padding and quotes of a spreadsheet.
pub fn content(line: &Line) -> &str {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, ';' | ',' | '"' | '`' | '\x1A');
    uncommented(&line.text).trim_matches(is_padding)
}

/// The lines of a file, from the next one on.
pub struct Cursor<'a> {
    lines: Lines<Box<dyn Read + Send + 'a>>,
    /// What was read to see where a record ends. The last comes next.
    unread: Vec<Result<Line, LineError>>,
}

impl std::fmt::Debug for Cursor<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Cursor").finish_non_exhaustive()
    }
}

impl<'a> Cursor<'a> {
    /// A line of SGF or GGF comes in pieces, so that a file of them needs no line breaks.
    pub(super) fn new(source: Box<dyn Read + Send + 'a>, encoding: Encoding) -> Self {
        Self { lines: Lines::new(source, encoding).cut_where(ends_tree), unread: Vec::new() }
    }

    /// Takes the next line.
    pub fn next_line(&mut self) -> Option<Result<Line, LineError>> {
        self.unread.pop().or_else(|| self.lines.next())
    }

    /// Puts a line back.
    pub fn unread(&mut self, line: Result<Line, LineError>) {
        self.unread.push(line);
    }

    /// Puts a part of `line` back.
    pub fn unread_part(&mut self, line: &Line, part: &str) {
        if !part.trim().is_empty() {
            self.unread(Ok(Line { number: line.number, text: part.to_owned() }));
        }
    }

    /// What `accept` makes of the next line with any content. If nothing, the line stays unread.
    pub fn next_if<T>(&mut self, accept: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let is_blank = |line: &Line| content(line).is_empty();
        let line =
            std::iter::from_fn(|| self.next_line()).find(|it| !it.as_ref().is_ok_and(is_blank))?;
        let accepted = line.as_ref().ok().and_then(|line| accept(content(line)));
        if accepted.is_none() {
            self.unread(line);
        }
        accepted
    }

    /// The first thing that `find` makes of one of the next lines. They all stay unread.
    pub(super) fn look_ahead<T>(&mut self, mut find: impl FnMut(&str) -> Option<T>) -> Option<T> {
        const MOST_LINES: usize = 200;
        let (mut seen, mut found) = (Vec::new(), None);
        while found.is_none()
            && seen.len() < MOST_LINES
            && let Some(line) = self.next_line()
        {
            found = line.as_ref().ok().and_then(|line| find(&line.text));
            seen.push(line);
        }
        self.unread.extend(seen.into_iter().rev());
        found
    }

    /// Gives up the rest of the text.
    pub(super) fn close(&mut self) {
        self.lines.close();
        self.unread.clear();
    }
}
