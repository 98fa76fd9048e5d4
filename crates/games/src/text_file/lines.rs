//! The lines of a text of any length, in bounded memory.

use std::io::{self, BufRead};

use super::{Decoder, to_string};

/// Far above any real line: the longest, a game in GGF, has some 2,000.
pub(crate) const MOST_BYTES: usize = 64 << 10;
/// A source that goes on for so long without a line ending may never have one.
const MOST_SKIPPED_BYTES: usize = 256 << 20;

#[derive(Debug)]
pub(crate) struct Line {
    /// Counted from 1.
    pub(crate) number: usize,
    pub(crate) text: String,
}

#[derive(Debug)]
pub(crate) enum LineError {
    /// The line of this number has passed [`MOST_BYTES`]. Reading goes on after it.
    TooLong(usize),
    /// That line shows no sign of ending. Nothing follows.
    Endless(usize),
    /// Nothing follows.
    Io(io::Error),
}

/// It never reads past the end of a line to deliver it, so a source that waits for an answer is
/// not waited for.
#[derive(Debug)]
pub(crate) struct Lines<R> {
    source: Option<R>,
    decoder: Decoder,
    decoded: Vec<u8>,
    /// Where the next line starts in `decoded`, and how far it is known not to end.
    start: usize,
    searched: usize,
    number: usize,
    after_return: bool,
    /// How much was dropped of a line that is too long.
    skipped: usize,
}

impl<R: BufRead> Lines<R> {
    pub(crate) fn new(source: R) -> Self {
        Self {
            source: Some(source),
            decoder: Decoder::default(),
            decoded: Vec::new(),
            start: 0,
            searched: 0,
            number: 1,
            after_return: false,
            skipped: 0,
        }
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
        match source.fill_buf() {
            Ok([]) => {
                self.decoder.finish(&mut self.decoded);
                self.decoded.push(b'\n');
                self.source = None;
            }
            Ok(piece) => {
                let length = piece.len();
                self.decoder.push(piece, &mut self.decoded);
                source.consume(length);
            }
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// The line that ends at `end`, unless that is the middle of a CRLF or it was refused before.
    fn take(&mut self, end: usize) -> Option<Result<Line, LineError>> {
        let (bytes, number) = (&self.decoded[self.start..end], self.number);
        (self.start, self.searched) = (end + 1, end + 1);
        let was_refused = std::mem::take(&mut self.skipped) > 0;
        let after_return = std::mem::replace(&mut self.after_return, self.decoded[end] == b'\r');
        if after_return && !self.after_return && bytes.is_empty() && !was_refused {
            return None;
        }
        self.number += 1;
        (!was_refused).then(|| match bytes.len() {
            ..=MOST_BYTES => Ok(Line { number, text: to_string(bytes) }),
            _ => Err(LineError::TooLong(number)),
        })
    }

    /// Drops the unfinished line if it is too long, and complains the first time.
    fn drop_excess(&mut self) -> Result<(), LineError> {
        let (length, was_refused) = (self.decoded.len() - self.start, self.skipped > 0);
        if was_refused || length > MOST_BYTES {
            self.skipped += length;
            (self.start, self.searched) = (self.decoded.len(), self.decoded.len());
        }
        if self.skipped > MOST_SKIPPED_BYTES {
            self.close();
            return Err(LineError::Endless(self.number));
        }
        if self.skipped > 0 && !was_refused { Err(LineError::TooLong(self.number)) } else { Ok(()) }
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<Line, LineError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let Some(offset) = memchr::memchr2(b'\n', b'\r', &self.decoded[self.searched..]) {
                match self.take(self.searched + offset) {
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
