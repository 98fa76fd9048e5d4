//! The lines of a text that hold more than a comment, however an editor saved it.

use std::io::{self, BufReader, Bytes, Read};

use bestmove_solver_core::NotationError;

use super::ReadError;

/// Far above any real line, which has some 300.
const MOST_BYTES: usize = 16 << 10;

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Unknown,
    Utf8,
    Utf16 { big_endian: bool },
}

#[derive(Debug)]
pub(super) struct Lines<R> {
    bytes: Bytes<BufReader<R>>,
    encoding: Encoding,
    /// The number of the line that is being read.
    number: usize,
    after_return: bool,
    /// The rest of this line is a comment, or has been refused.
    is_skipping: bool,
    is_done: bool,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            bytes: BufReader::new(source).bytes(),
            encoding: Encoding::Unknown,
            number: 1,
            after_return: false,
            is_skipping: false,
            is_done: false,
        }
    }

    /// The next byte of the text as UTF-8. Only ASCII matters outside comments, so the rest of
    /// UTF-16 becomes `?`.
    fn decoded(&mut self) -> io::Result<Option<u8>> {
        let Some(first) = self.bytes.next().transpose()? else { return Ok(None) };
        match self.encoding {
            // No UTF-8 holds these bytes, so they start a byte order mark.
            Encoding::Unknown if first >= 0xFE => {
                self.encoding = Encoding::Utf16 { big_endian: first == 0xFE };
                let is_mark = self.bytes.next().transpose()? == Some(first ^ 1);
                if !is_mark {
                    self.encoding = Encoding::Utf8;
                }
                Ok(Some(if is_mark { b' ' } else { first }))
            }
            Encoding::Unknown | Encoding::Utf8 => {
                self.encoding = Encoding::Utf8;
                Ok(Some(first))
            }
            Encoding::Utf16 { big_endian } => {
                let second = self.bytes.next().transpose()?.unwrap_or(0xFF);
                let (high, low) = if big_endian { (first, second) } else { (second, first) };
                Ok(Some(if high == 0 && low.is_ascii() { low } else { b'?' }))
            }
        }
    }

    /// The next line without its comment. An overlong one is refused before its end is read.
    fn line(&mut self) -> Result<(usize, Vec<u8>), ReadError> {
        let (line, mut text) = (self.number, Vec::new());
        while text.len() <= MOST_BYTES {
            let byte = self.decoded().inspect_err(|_| self.is_done = true)?;
            let after_return = std::mem::replace(&mut self.after_return, byte == Some(b'\r'));
            match byte {
                Some(b'\n') if after_return => {}
                None | Some(b'\n' | b'\r') => {
                    (self.number, self.is_skipping) = (line + 1, false);
                    self.is_done = byte.is_none();
                    return Ok((line, text));
                }
                Some(b'%' | b'#') => self.is_skipping = true,
                Some(byte) if !self.is_skipping => text.push(byte),
                Some(_) => {}
            }
        }
        self.is_skipping = true;
        self.is_done = text.contains(&0);
        let cause = if self.is_done {
            NotationError::new("this is not text, so the rest is not read")
        } else {
            NotationError::new(format_args!("it is longer than {MOST_BYTES} bytes"))
        };
        Err(ReadError::Line { line, cause })
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<(usize, String), ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while !self.is_done {
            let (line, bytes) = match self.line() {
                Ok(line) => line,
                Err(error) => return Some(Err(error)),
            };
            let text = String::from_utf8_lossy(&bytes);
            // Files that were joined have marks in the middle, and spreadsheets pad empty rows.
            let text =
                text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{FEFF}' | ';'));
            if !text.is_empty() {
                return Some(Ok((line, text.to_owned())));
            }
        }
        None
    }
}
