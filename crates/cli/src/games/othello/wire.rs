//! The lines that another program sends, in bounded memory.

use std::io::{BufRead, Read};

/// Far above any real line: the longest, a game in GGF, has some 2,000.
const MOST_BYTES: u64 = 64 << 10;

/// A line of a protocol.
#[derive(Debug)]
pub(super) struct Line {
    pub(super) text: String,
    /// It passed [`MOST_BYTES`], and `text` is only its start.
    pub(super) is_cut: bool,
}

impl Line {
    pub(super) fn too_long() -> String {
        format!("the line is longer than the limit of {MOST_BYTES} bytes")
    }
}

/// The lines of `source`, until it ends or fails. One that is too long comes at once.
pub(super) fn lines(mut source: impl BufRead) -> impl Iterator<Item = Line> {
    let mut is_cut = false;
    std::iter::from_fn(move || {
        if is_cut {
            source.skip_until(b'\n').ok()?;
        }
        let mut bytes = Vec::new();
        let length = source.by_ref().take(MOST_BYTES + 1).read_until(b'\n', &mut bytes).ok()?;
        is_cut = length as u64 > MOST_BYTES && !bytes.ends_with(b"\n");
        let text = String::from_utf8_lossy(&bytes);
        let text = text.trim_start_matches('\u{FEFF}').trim().to_owned();
        (length > 0).then_some(Line { text, is_cut })
    })
}
