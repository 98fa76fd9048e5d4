//! Text as editors save it and people type it: in any encoding, with any line ending.

mod encoding;
mod lines;
#[cfg(test)]
mod tests;

pub use encoding::{Encoding, EncodingError};
pub use lines::{Line, LineError};
pub(crate) use lines::{Lines, MOST_BYTES};

/// The lines of `source`, each as soon as it has ended.
pub fn lines(
    source: impl std::io::Read,
    encoding: Encoding,
) -> impl Iterator<Item = Result<Line, LineError>> {
    Lines::new(source, encoding)
}

/// The text of `source` as UTF-8, with nothing else changed.
pub fn decoded(source: impl std::io::Read, encoding: Encoding) -> impl std::io::Read {
    encoding.decoder(source)
}

/// `line` up to its comment, which starts with `#`, `%` or `//`.
pub fn uncommented(line: &str) -> &str {
    let bytes = line.as_bytes();
    let starts_comment = |&at: &usize| matches!(bytes[at..], [b'#' | b'%', ..] | [b'/', b'/', ..]);
    let mut marks = memchr::memchr3_iter(b'#', b'%', b'/', bytes);
    &line[..marks.find(starts_comment).unwrap_or(bytes.len())]
}

/// The whole text in `bytes`, with ASCII for its wide and curly characters and with `\n` between lines.
pub fn decode(bytes: &[u8], encoding: Encoding) -> String {
    let decoded = std::io::read_to_string(encoding.decoder(bytes));
    plain(&decoded.expect("decoded bytes are UTF-8")).replace("\r\n", "\n").replace('\r', "\n")
}

/// What to tell a user whose `text` was refused, if its encoding may be the cause. A zero is in
/// no text, and in each Latin letter of UTF-16.
pub fn advice_for(text: &str, line: Option<usize>) -> Option<&'static str> {
    let at_fault = line.and_then(|line| text.lines().nth(line - 1)).unwrap_or_default();
    (text.contains('\0') || is_garbled(at_fault)).then_some(ADVICE)
}

/// What to tell a user about text that could not be decoded.
pub(crate) const ADVICE: &str = "the text cannot be decoded: where no byte order mark names the \
    encoding, name it with --encoding, such as windows-1252, shift_jis or utf-16le";

/// Whether some bytes of `text` could not be decoded.
pub(crate) fn is_garbled(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER)
}

/// `text` with ASCII for what word processors and wide keyboards put in its place.
fn plain(text: &str) -> String {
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
    if text.is_ascii() { text.to_owned() } else { text.chars().filter_map(plain).collect() }
}
