//! A file's bytes, and what the user said of them.

use std::fmt;
use std::io::{self, Read};
use std::path::PathBuf;

use crate::cursor::Cursor;
use crate::dialect::{Dialect, Draft};
use crate::format::Reading;
use crate::record::Records;
use crate::text::{Encoding, MOST_BYTES};
use crate::walk::Walk;
use crate::{replay, sgf};

/// A file's bytes, and what the user said of them.
#[non_exhaustive]
pub struct Source<'a> {
    /// The bytes.
    pub bytes: Box<dyn Read + Send + 'a>,
    /// Their format and encoding.
    pub reading: Reading,
    /// All the bytes are there, as in a file. If not, a writer may be waiting for each answer, so
    /// fields below a game count only if they come with it.
    pub is_complete: bool,
    /// The chosen rules as the JSON field `rules` has them, so that such output is read back.
    pub rules: Option<String>,
    /// The folder of the file, where others may belong to it.
    pub folder: Option<PathBuf>,
    /// The names and the bytes of such files, for one that is in no folder.
    pub beside: Vec<(String, Vec<u8>)>,
    /// The options of the rules that it is read by. A game that names others is refused.
    pub options: Option<String>,
    /// The side to move on a board that names none: 0 for the player who starts a game.
    pub turn: Option<usize>,
}

impl<'a> Source<'a> {
    /// Bytes of which nothing more is known.
    pub fn new(bytes: impl Read + Send + 'a) -> Self {
        let (bytes, reading) = (Box::new(bytes), Reading::default());
        Self {
            bytes,
            reading,
            is_complete: false,
            rules: None,
            folder: None,
            beside: Vec::new(),
            options: None,
            turn: None,
        }
    }

    /// The first bytes, as many as have come. They stay unread.
    pub fn peek(&mut self) -> io::Result<Vec<u8>> {
        let start = io::BufRead::fill_buf(&mut io::BufReader::new(&mut self.bytes))?.to_vec();
        self.put_back(start.clone());
        Ok(start)
    }

    /// The options that its first game names, in a file that this crate wrote.
    pub fn named_options(&mut self) -> Option<String> {
        let mut start = self.peek().ok()?;
        let find = |opening: &str| memchr::memmem::find(&start, opening.as_bytes());
        let (at, opening) = ["\n[RuleOptions \"", "\nXO["]
            .into_iter()
            .find_map(|opening| Some((find(opening)?, opening)))?;
        if !start[at + 1..].contains(&b'\n') {
            start.clear();
            let read = self.bytes.by_ref().take((at + MOST_BYTES) as u64).read_to_end(&mut start);
            self.put_back(start.clone());
            read.ok()?;
        }
        let line = start.get(at + opening.len()..)?.split(|&byte| byte == b'\n').next()?;
        let end = if opening.ends_with('"') { '"' } else { ']' };
        let (mut symbols, mut value) = (str::from_utf8(line).ok()?.chars(), String::new());
        loop {
            match symbols.next()? {
                '\\' => value.push(symbols.next()?),
                symbol if symbol == end => return Some(value),
                symbol => value.push(symbol),
            }
        }
    }

    fn put_back(&mut self, start: Vec<u8>) {
        let rest = std::mem::replace(&mut self.bytes, Box::new(io::empty()));
        // A terminal would wait again after the end of its input.
        if !start.is_empty() {
            self.bytes = Box::new(io::Cursor::new(start).chain(rest));
        }
    }

    /// Its records, as `dialect` reads them.
    pub fn records<D: Dialect + Send + 'a>(self, dialect: D) -> Records<'a, D::Game> {
        let options = self.options.clone();
        let (mut source, mut walk) = (Some(self), None);
        Box::new(std::iter::from_fn(move || {
            match source.take().map(Self::open) {
                Some(Ok(opened)) => walk = Some(opened),
                Some(Err(error)) => return Some(Err(error.into())),
                None => {}
            }
            let (walk, mut draft) = (walk.as_mut()?, Draft::default());
            Some(walk.next(&mut draft, &dialect)?.and_then(|()| {
                draft.check_options(options.as_deref()).map_err(|cause| walk.place.error(cause))?;
                let record = replay::record(&dialect, &mut draft);
                let mut record = record.map_err(|cause| walk.refuse(cause, &dialect))?;
                record.place = walk.place;
                Ok(record)
            }))
        }))
    }

    fn open(mut self) -> io::Result<Walk<'a>> {
        let (start, named) = (self.peek()?, self.reading.encoding);
        let is_left_open = named == Encoding::default() && !Encoding::is_marked(&start);
        let by_sgf = is_left_open.then(|| sgf::encoding(&start).unwrap_or_default());
        let mut cursor = Cursor::new(self.bytes, by_sgf.unwrap_or(named));
        (cursor.is_complete, cursor.by_sgf) = (self.is_complete, by_sgf);
        Ok(Walk::new(cursor, self.reading, self.rules))
    }
}

impl fmt::Debug for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("reading", &self.reading).finish_non_exhaustive()
    }
}
