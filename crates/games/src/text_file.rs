//! Text as editors save it: UTF-8, or UTF-16 if a byte order mark says so, with any line ending.

use std::collections::VecDeque;
use std::io::{self, BufRead, Bytes};

/// The whole text in `bytes`, as [`Decoder`] and [`to_string`] leave it.
#[cfg(any(feature = "morris", feature = "tictactoe"))]
pub(crate) fn decode(bytes: &[u8]) -> String {
    to_string(&Decoder::new(bytes).map_while(Result::ok).collect::<Vec<_>>())
}

/// Decoded bytes as a string, with no byte order mark in front and plain spaces for no-break ones.
///
/// Stray bytes become U+FFFD, which is harmless in a comment and refused elsewhere.
pub(crate) fn to_string(decoded: &[u8]) -> String {
    String::from_utf8_lossy(decoded).trim_start_matches('\u{FEFF}').replace('\u{A0}', " ")
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Unknown,
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

/// The bytes of a text as unchecked UTF-8, with `\n` between lines. It never reads past the end of
/// a line to deliver it, so a source that waits for an answer is not waited for.
#[derive(Debug)]
pub(crate) struct Decoder<R> {
    source: Bytes<R>,
    encoding: Encoding,
    ready: VecDeque<u8>,
    after_return: bool,
}

impl<R: BufRead> Decoder<R> {
    pub(crate) fn new(source: R) -> Self {
        let (source, ready) = (source.bytes(), VecDeque::new());
        Self { source, encoding: Encoding::Unknown, ready, after_return: false }
    }

    fn read(&mut self) -> io::Result<Option<u8>> {
        self.source.next().transpose()
    }

    /// The next byte, with the line endings as they were saved.
    fn utf8_byte(&mut self) -> io::Result<Option<u8>> {
        while self.ready.is_empty() {
            match self.encoding {
                Encoding::Unknown => self.read_mark()?,
                Encoding::Utf8 => return self.read(),
                Encoding::Utf16(unit) => {
                    self.read_utf16(unit)?;
                    break;
                }
            }
        }
        Ok(self.ready.pop_front())
    }

    fn read_mark(&mut self) -> io::Result<()> {
        let first = self.read()?;
        let second = if matches!(first, Some(0xFE | 0xFF)) { self.read()? } else { None };
        self.encoding = match first.zip(second) {
            Some((0xFF, 0xFE)) => Encoding::Utf16(u16::from_le_bytes),
            Some((0xFE, 0xFF)) => Encoding::Utf16(u16::from_be_bytes),
            _ => {
                self.ready.extend(first.into_iter().chain(second));
                Encoding::Utf8
            }
        };
        Ok(())
    }

    /// Makes one character ready, or two if the first is half a surrogate pair.
    fn read_utf16(&mut self, unit: fn([u8; 2]) -> u16) -> io::Result<()> {
        let mut read_unit = || -> io::Result<Option<u16>> {
            let Some(first) = self.read()? else { return Ok(None) };
            Ok(Some(self.read()?.map_or(0xFFFD, |second| unit([first, second]))))
        };
        let first = read_unit()?;
        let second = if matches!(first, Some(0xD800..0xDC00)) { read_unit()? } else { None };
        for character in char::decode_utf16(first.into_iter().chain(second)) {
            let character = character.unwrap_or(char::REPLACEMENT_CHARACTER);
            self.ready.extend(character.encode_utf8(&mut [0; 4]).bytes());
        }
        Ok(())
    }
}

impl<R: BufRead> Iterator for Decoder<R> {
    type Item = io::Result<u8>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let byte = self.utf8_byte().transpose()?;
            let is_return = matches!(byte, Ok(b'\r'));
            let after_return = std::mem::replace(&mut self.after_return, is_return);
            if !(after_return && matches!(byte, Ok(b'\n'))) {
                return Some(if is_return { Ok(b'\n') } else { byte });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decoded(bytes: &[u8]) -> String {
        to_string(&Decoder::new(bytes).collect::<io::Result<Vec<_>>>().unwrap())
    }

    #[test]
    fn every_encoding_gives_the_same_text() {
        let saved = "\u{FEFF}é\u{A0}🎲\r\n\rb\n";
        let utf16 = |bytes: fn(u16) -> [u8; 2]| saved.encode_utf16().flat_map(bytes).collect();
        let files: [Vec<u8>; 3] = [saved.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)];
        for file in files {
            assert_eq!(decoded(&file), "é 🎲\n\nb\n", "{file:?}");
        }
    }

    #[test]
    fn damage_costs_no_line_ending() {
        assert_eq!(decoded(b"\xFF\na"), "\u{FFFD}\na");
        assert_eq!(decoded(b"\xFF\xFE\x00\xD8\n\x00a"), "\u{FFFD}\n\u{FFFD}");
    }
}
