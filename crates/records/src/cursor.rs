//! The lines of a file, with a way to look ahead.

use std::fmt;
use std::io::Read;

use crate::sgf::ends_tree;
use crate::text::{Encoding, Line, LineError, Lines, uncommented};

/// The line without its comment, and without the padding and quotes of a spreadsheet.
pub(crate) fn content(line: &str) -> &str {
    let is_padding = |c: char| c.is_whitespace() || matches!(c, ';' | ',' | '"' | '`' | '\x1A');
    uncommented(line).trim_matches(is_padding)
}

/// The lines of a file, from the next one on.
pub struct Cursor<'a> {
    lines: Lines<Box<dyn Read + Send + 'a>>,
    /// What was read to see where a record ends. The last comes next.
    unread: Vec<Result<Line, LineError>>,
    pub(crate) is_complete: bool,
    /// The file's encoding, if that was left to SGF's `CA`.
    pub(crate) by_sgf: Option<Encoding>,
    /// How many characters that were taken could not be decoded, and the last line with one.
    garbled: (usize, usize),
}

impl fmt::Debug for Cursor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cursor").finish_non_exhaustive()
    }
}

impl<'a> Cursor<'a> {
    /// A line of SGF or GGF comes in pieces, so that a file of them needs no line breaks.
    pub(crate) fn new(bytes: Box<dyn Read + Send + 'a>, encoding: Encoding) -> Self {
        let lines = Lines::new(bytes, encoding).cut_where(ends_tree);
        Self { lines, unread: Vec::new(), is_complete: false, by_sgf: None, garbled: (0, 0) }
    }

    /// Takes the next line with any content, if `accept` makes something of that content.
    pub fn next_if<T>(&mut self, accept: impl FnOnce(&str) -> Option<T>) -> Option<T> {
        let (mut accept, mut lines) = (Some(accept), 0);
        let accepted = self.look_ahead(|line| {
            lines += 1;
            let text = Some(content(line)).filter(|it| !it.is_empty())?;
            accept.take().map(|accept| accept(text))
        })??;
        (0..lines).for_each(|_| drop(self.next_line()));
        Some(accepted)
    }

    /// The first thing that `find` makes of one of the next few lines. They all stay unread.
    pub fn look_ahead<T>(&mut self, mut find: impl FnMut(&str) -> Option<T>) -> Option<T> {
        let mut found = None;
        self.show(&mut |line| {
            found = find(line);
            found.is_some()
        });
        found
    }

    fn show(&mut self, is_enough: &mut dyn FnMut(&str) -> bool) {
        const MOST_LINES: usize = 200;
        const MOST_BYTES: usize = 256 << 10;
        let (mut seen, mut bytes) = (Vec::new(), 0);
        while seen.len() < MOST_LINES
            && bytes < MOST_BYTES
            && let Some(line) = self.unread.pop().or_else(|| self.lines.next())
        {
            let is_last = line.as_ref().map_or(true, |line| is_enough(&line.text));
            bytes += line.as_ref().map_or(0, |line| line.text.len());
            seen.push(line);
            if is_last {
                break;
            }
        }
        self.unread.extend(seen.into_iter().rev());
    }

    /// Whether a look at the next line cannot keep a writer waiting for an answer.
    pub(crate) fn is_ready(&self) -> bool {
        self.is_complete || !self.unread.is_empty() || self.lines.is_ready()
    }

    pub(crate) fn next_line(&mut self) -> Option<Result<Line, LineError>> {
        let line = self.unread.pop().or_else(|| self.lines.next())?;
        if let Ok(line) = &line
            && let count @ 1.. = self.count_garbled(&line.text)
        {
            self.garbled = (
                self.garbled.0 + count,
                if self.garbled.0 > 0 { self.garbled.1 } else { line.number },
            );
        }
        Some(line)
    }

    pub(crate) fn unread(&mut self, line: Result<Line, LineError>) {
        if let Ok(line) = &line {
            self.garbled.0 = self.garbled.0.saturating_sub(self.count_garbled(&line.text));
        }
        self.unread.push(line);
    }

    /// Puts back a part of the line of this `number`.
    pub(crate) fn unread_part(&mut self, number: usize, part: &str) {
        if !part.trim().is_empty() {
            self.unread(Ok(Line { number, text: part.to_owned() }));
        }
    }

    fn count_garbled(&self, text: &str) -> usize {
        if self.lines.is_all_ascii { 0 } else { text.matches(char::REPLACEMENT_CHARACTER).count() }
    }

    /// The first line that was taken since the last call, and could not be decoded.
    pub(crate) fn take_garbled(&mut self) -> Option<usize> {
        (std::mem::take(&mut self.garbled.0) > 0).then_some(self.garbled.1)
    }

    /// Gives up the rest of the text.
    pub(crate) fn close(&mut self) {
        self.lines.close();
        self.unread.clear();
    }
}
