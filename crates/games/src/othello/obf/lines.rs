//! The lines of a text that hold more than a comment, however an editor saved it.

use std::io::{BufReader, Read};

use bestmove_solver_core::NotationError;

use super::ReadError;
use crate::text_file::{self, Decoder};

/// Far above any real line, which has some 300.
const MOST_BYTES: usize = 16 << 10;

#[derive(Debug)]
pub(super) struct Lines<R> {
    bytes: Decoder<BufReader<R>>,
    /// The number of the line that is being read.
    number: usize,
    /// The rest of this line is a comment, or has been refused.
    is_skipping: bool,
    is_done: bool,
}

impl<R: Read> Lines<R> {
    pub(super) fn new(source: R) -> Self {
        Self {
            bytes: Decoder::new(BufReader::new(source)),
            number: 1,
            is_skipping: false,
            is_done: false,
        }
    }

    /// The next line without its comment. An overlong one is refused before its end is read.
    fn line(&mut self) -> Result<(usize, Vec<u8>), ReadError> {
        let (line, mut text) = (self.number, Vec::new());
        while text.len() <= MOST_BYTES {
            let byte = self.bytes.next().transpose().inspect_err(|_| self.is_done = true)?;
            match byte {
                None | Some(b'\n') => {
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
            let text = text_file::to_string(&bytes);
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
