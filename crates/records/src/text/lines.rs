//! The lines of a text of any length, in bounded memory.

use std::io::{self, Read};
use std::ops::Range;

use super::encoding::Decoder;
use super::{ADVICE, Encoding, plain};

/// Far above any real line: the longest, a game in GGF, has some 2,000.
pub(crate) const MOST_BYTES: usize = 64 << 10;
/// A source that goes on for so long without a line ending may never have one.
const MOST_SKIPPED_BYTES: usize = 256 << 20;
const PIECE_BYTES: usize = 8 << 10;

/// A line, without its ending.
#[derive(Debug)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// Bytes that could not be decoded are U+FFFD.
    pub text: String,
}

/// Why a line, whose number most variants hold, was not delivered.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum LineError {
    /// Reading goes on after it.
    #[error("line {0}: {TOO_LONG}")]
    TooLong(usize),
    /// It shows no sign of ending. Nothing follows.
    #[error("line {0}: {ENDLESS}")]
    Endless(usize),
    /// It has a zero byte, as UTF-16 has. Nothing follows, unless sound text came before.
    #[error("line {0}: {ADVICE}")]
    Undecodable(usize),
    /// Nothing follows.
    #[error(transparent)]
    Io(io::Error),
}

const TOO_LONG: &str = "the line is longer than the limit of 65536 bytes";
const ENDLESS: &str = "the line does not end, so the rest is not read";

impl LineError {
    /// The line's number and what is wrong with it, unless the source failed.
    pub(crate) fn into_parts(self) -> io::Result<(usize, &'static str)> {
        match self {
            Self::TooLong(number) => Ok((number, TOO_LONG)),
            Self::Endless(number) => Ok((number, ENDLESS)),
            Self::Undecodable(number) => Ok((number, ADVICE)),
            Self::Io(error) => Err(error),
        }
    }
}

/// It never reads past the end of a line to deliver it, so a source that waits for an answer is
/// not waited for.
#[derive(Debug)]
pub(crate) struct Lines<R> {
    source: Option<Decoder<R>>,
    decoded: Vec<u8>,
    /// Where the next line starts in `decoded`, and how far it is known not to end.
    start: usize,
    searched: usize,
    number: usize,
    after_return: bool,
    /// How much was dropped of a line that is too long.
    skipped: usize,
    /// A line of sound text has come, so the encoding is right.
    has_text: bool,
    /// No line so far has had any other character.
    pub(crate) is_all_ascii: bool,
    ends_piece: fn(&[u8]) -> bool,
}

impl<R: Read> Lines<R> {
    pub(crate) fn new(source: R, encoding: Encoding) -> Self {
        Self {
            source: Some(encoding.decoder(source)),
            decoded: Vec::new(),
            start: 0,
            searched: 0,
            number: 1,
            after_return: false,
            skipped: 0,
            has_text: false,
            is_all_ascii: true,
            ends_piece: |_| false,
        }
    }

    /// Delivers a line in pieces with one number. At each `)`, `ends_piece` is shown the piece so far.
    pub(crate) fn cut_where(self, ends_piece: fn(&[u8]) -> bool) -> Self {
        Self { ends_piece, ..self }
    }

    /// Whether more has come already, or nothing more will.
    pub(crate) fn is_ready(&self) -> bool {
        self.source.is_none() || self.decoded.len() > self.start + usize::from(self.after_return)
    }

    /// Gives up the rest of the text.
    pub(crate) fn close(&mut self) {
        (self.source, self.start, self.searched) = (None, 0, 0);
        self.decoded.clear();
    }

    fn read_more(&mut self) -> io::Result<()> {
        self.decoded.drain(..self.start);
        (self.start, self.searched) = (0, self.decoded.len());
        let Some(source) = &mut self.source else { return Ok(()) };
        let mut piece = [0; PIECE_BYTES];
        match source.read(&mut piece) {
            Ok(0) => {
                self.decoded.push(b'\n');
                self.source = None;
            }
            Ok(length) => self.decoded.extend_from_slice(&piece[..length]),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// The line that ends at `end`, unless that is the middle of a CRLF or it was refused before.
    fn take(&mut self, end: usize) -> Option<Result<Line, LineError>> {
        let (bytes, number) = (self.start..end, self.number);
        (self.start, self.searched) = (end + 1, end + 1);
        let was_refused = std::mem::take(&mut self.skipped) > 0;
        let after_return = std::mem::replace(&mut self.after_return, self.decoded[end] == b'\r');
        if after_return && !self.after_return && bytes.is_empty() && !was_refused {
            return None;
        }
        self.number += 1;
        (!was_refused).then(|| self.line(bytes, number))
    }

    /// The piece that ends with the bracket at `end`, if one does.
    fn take_piece(&mut self, end: usize) -> Option<Result<Line, LineError>> {
        let bytes = self.start..end + 1;
        self.searched = bytes.end;
        (self.skipped == 0 && (self.ends_piece)(&self.decoded[bytes.clone()])).then(|| {
            (self.start, self.after_return) = (bytes.end, false);
            self.line(bytes, self.number)
        })
    }

    fn line(&mut self, bytes: Range<usize>, number: usize) -> Result<Line, LineError> {
        let bytes = &self.decoded[bytes];
        let has_zero = memchr::memchr(0, bytes).is_some();
        if has_zero || bytes.len() > MOST_BYTES {
            return Err(self.refuse(number, has_zero));
        }
        let text = str::from_utf8(bytes).expect("a line of decoded bytes is UTF-8");
        let is_ascii = text.is_ascii();
        let text = if is_ascii { text.to_owned() } else { plain(text) };
        self.is_all_ascii &= is_ascii;
        self.has_text = self.has_text || (!text.is_empty() && text.is_ascii());
        Ok(Line { number, text })
    }

    fn refuse(&mut self, number: usize, has_zero: bool) -> LineError {
        if has_zero && !self.has_text {
            self.close();
        }
        if has_zero { LineError::Undecodable(number) } else { LineError::TooLong(number) }
    }

    /// Drops the unfinished line if it is too long, and complains the first time.
    fn drop_excess(&mut self) -> Result<(), LineError> {
        let (length, was_refused) = (self.decoded.len() - self.start, self.skipped > 0);
        let has_zero = length > MOST_BYTES && self.decoded[self.start..].contains(&0);
        if was_refused || length > MOST_BYTES {
            self.skipped += length;
            (self.start, self.searched) = (self.decoded.len(), self.decoded.len());
        }
        if self.skipped > MOST_SKIPPED_BYTES {
            self.close();
            return Err(LineError::Endless(self.number));
        }
        if self.skipped > 0 && !was_refused {
            Err(self.refuse(self.number, has_zero))
        } else {
            Ok(())
        }
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Line, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(offset) =
                memchr::memchr3(b'\n', b'\r', b')', &self.decoded[self.searched..])
            {
                let end = self.searched + offset;
                match if self.decoded[end] == b')' { self.take_piece(end) } else { self.take(end) }
                {
                    None => continue,
                    line => return line,
                }
            }
            self.source.as_ref()?;
            if let Err(error) = self.drop_excess() {
                return Some(Err(error));
            }
            if let Err(error) = self.read_more() {
                self.close();
                return Some(Err(LineError::Io(error)));
            }
        }
    }
}
