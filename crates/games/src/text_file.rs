//! Text as editors save it and people type it: UTF-8 or UTF-16, with any line ending.

#[cfg(feature = "othello")]
pub(crate) mod lines;

/// The whole text in `bytes`, as [`to_string`] leaves it, with `\n` between lines.
#[cfg(any(feature = "morris", feature = "tictactoe"))]
pub(crate) fn decode(bytes: &[u8]) -> String {
    let (mut decoder, mut decoded) = (Decoder::default(), Vec::new());
    decoder.push(bytes, &mut decoded);
    decoder.finish(&mut decoded);
    to_string(&decoded).replace("\r\n", "\n").replace('\r', "\n")
}

/// `line` up to its comment, which starts with `#`, `%` or `//`.
pub(crate) fn uncommented(line: &str) -> &str {
    let bytes = line.as_bytes();
    let starts_comment = |&at: &usize| matches!(bytes[at..], [b'#' | b'%', ..] | [b'/', b'/', ..]);
    &line[..(0..bytes.len()).find(starts_comment).unwrap_or(bytes.len())]
}

/// Decoded bytes as a string, with ASCII for what word processors and wide keyboards put in its
/// place. Stray bytes become U+FFFD, which is harmless in a comment and refused elsewhere.
fn to_string(decoded: &[u8]) -> String {
    let plain = |character: char| match character {
        // Files that were joined have byte order marks in the middle.
        '\u{FEFF}' | '\u{200B}' => None,
        '\u{A0}' | '\u{202F}' | '\u{3000}' => Some(' '),
        '−' => Some('-'),
        '“' | '”' | '„' => Some('"'),
        '‘' | '’' => Some('\''),
        '！'..='～' => char::from_u32(u32::from(character) - u32::from('！') + u32::from('!')),
        _ => Some(character),
    };
    match str::from_utf8(decoded) {
        Ok(text) if text.is_ascii() => text.to_owned(),
        _ => String::from_utf8_lossy(decoded).chars().filter_map(plain).collect(),
    }
}

#[derive(Clone, Copy, Debug)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

impl Encoding {
    /// UTF-16 shows itself by its byte order mark, or by the zero in a first Latin character.
    fn of(start: [u8; 2]) -> Self {
        match start {
            [0xFF, 0xFE] | [1..=0xFF, 0] => Self::Utf16(u16::from_le_bytes),
            [0xFE, 0xFF] | [0, 1..=0xFF] => Self::Utf16(u16::from_be_bytes),
            _ => Self::Utf8,
        }
    }
}

/// Turns the pieces of a file into unchecked UTF-8, wherever they were cut.
#[derive(Debug, Default)]
struct Decoder {
    encoding: Option<Encoding>,
    /// The start of a character whose rest is yet to come.
    waiting: Vec<u8>,
}

impl Decoder {
    fn push(&mut self, piece: &[u8], decoded: &mut Vec<u8>) {
        self.waiting.extend_from_slice(piece);
        self.encoding = self.encoding.or(self.waiting.first_chunk().copied().map(Encoding::of));
        match self.encoding {
            None => {}
            Some(Encoding::Utf8) => decoded.append(&mut self.waiting),
            Some(Encoding::Utf16(unit)) => {
                let mut pairs = self.waiting.as_chunks().0;
                if let [whole @ .., last] = pairs
                    && (0xD800..0xDC00).contains(&unit(*last))
                {
                    pairs = whole;
                }
                for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
                    let character = character.unwrap_or(char::REPLACEMENT_CHARACTER);
                    decoded.extend(character.encode_utf8(&mut [0; 4]).bytes());
                }
                let used = 2 * pairs.len();
                self.waiting.drain(..used);
            }
        }
    }

    fn finish(&mut self, decoded: &mut Vec<u8>) {
        if self.encoding.is_some() && !self.waiting.is_empty() {
            self.waiting = char::REPLACEMENT_CHARACTER.to_string().into();
        }
        decoded.append(&mut self.waiting);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text of a file that arrives a byte at a time.
    fn decoded(bytes: &[u8]) -> String {
        let (mut decoder, mut decoded) = (Decoder::default(), Vec::new());
        bytes.chunks(1).for_each(|piece| decoder.push(piece, &mut decoded));
        decoder.finish(&mut decoded);
        to_string(&decoded)
    }

    #[test]
    fn every_encoding_gives_the_same_text() {
        for saved in ["\u{FEFF}é\u{A0}🎲\nＦ５", "é 🎲\nF5"] {
            let utf16 = |bytes: fn(u16) -> [u8; 2]| saved.encode_utf16().flat_map(bytes).collect();
            for file in [Vec::from(saved), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
                assert_eq!(decoded(&file), "é 🎲\nF5", "{file:?}");
            }
        }
    }

    #[test]
    fn damage_costs_no_line_ending() {
        assert_eq!(decoded(b"\xFF\na"), "\u{FFFD}\na");
        assert_eq!(decoded(b"\xFF\xFE\x00\xD8\n\x00a"), "\u{FFFD}\n\u{FFFD}");
    }
}
