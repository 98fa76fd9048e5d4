//! Text as editors save it.

/// The text in `bytes`, with `\n` between lines, plain spaces for no-break ones, and no byte order
/// mark. It is UTF-8, or UTF-16 if a mark says so.
///
/// Stray bytes become U+FFFD, which is harmless in a comment and refused elsewhere.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let (pairs, odd_byte) = bytes.as_chunks();
        let units = pairs.iter().copied().map(unit).chain(odd_byte.iter().map(|_| 0xFFFD));
        String::from_utf16_lossy(&units.collect::<Vec<_>>())
    };
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    let text = text.trim_start_matches('\u{FEFF}').replace('\u{A0}', " ");
    text.replace("\r\n", "\n").replace('\r', "\n")
}
