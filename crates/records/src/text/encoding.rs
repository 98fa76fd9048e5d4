//! Turns bytes into text.

use std::io::{self, Read};
use std::str::FromStr;

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

/// The encoding of a file that has no byte order mark; a mark always names its own. The default
/// is UTF-8. It is parsed from a label of the WHATWG Encoding Standard, such as `latin1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Encoding(Option<&'static encoding_rs::Encoding>);

/// A label that names no encoding.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no encoding; some are utf-8, utf-16le, utf-16be, windows-1252 and shift_jis")]
pub struct EncodingError(String);

impl FromStr for Encoding {
    type Err = EncodingError;

    fn from_str(label: &str) -> Result<Self, EncodingError> {
        let known = encoding_rs::Encoding::for_label_no_replacement(label.as_bytes());
        known.map(|it| Self(Some(it))).ok_or_else(|| EncodingError(label.to_owned()))
    }
}

/// A source as UTF-8. Bytes that cannot be decoded become U+FFFD.
pub(super) type Decoder<R> = DecodeReaderBytes<Unwaiting<R>, Vec<u8>>;

impl Encoding {
    /// The encoding of text in which this `label` can be read as ASCII.
    pub(crate) fn named_in_ascii(label: &[u8]) -> Option<Self> {
        encoding_rs::Encoding::for_label(label).map(|it| Self(Some(it.output_encoding())))
    }

    /// Whether `bytes` start with a byte order mark.
    pub(crate) fn is_marked(bytes: &[u8]) -> bool {
        encoding_rs::Encoding::for_bom(bytes).is_some()
    }

    /// Whether they decode alike, be they named or the default.
    pub fn is(self, other: Self) -> bool {
        self.or_utf8() == other.or_utf8()
    }

    fn or_utf8(self) -> &'static encoding_rs::Encoding {
        self.0.unwrap_or(encoding_rs::UTF_8)
    }

    pub(super) fn decoder<R: Read>(self, source: R) -> Decoder<R> {
        let source = Unwaiting { source, given: 0, has_ended_line: false };
        DecodeReaderBytesBuilder::new()
            .encoding(Some(self.or_utf8()))
            .bom_override(true)
            .build(source)
    }
}

/// The decoder waits for three bytes, to look for a mark. A first line such as `5\n` is shorter,
/// and its writer may be waiting for an answer, so this ends the look with an empty read.
#[derive(Debug)]
pub(super) struct Unwaiting<R> {
    source: R,
    given: usize,
    has_ended_line: bool,
}

impl<R: Read> Read for Unwaiting<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        const MARK_BYTES: usize = 3;
        if self.given < MARK_BYTES && self.has_ended_line {
            self.given = MARK_BYTES;
            return Ok(0);
        }
        let length = self.source.read(buffer)?;
        self.given = self.given.saturating_add(length);
        self.has_ended_line = matches!(buffer[..length], [.., b'\n' | b'\r']);
        Ok(length)
    }
}
