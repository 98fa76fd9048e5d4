//! The tags of PGN, such as `[Black "Ann"]`.

use std::borrow::Cow;

/// Whether `text` starts with the like of `[Event "`.
pub(super) fn opens_tag(text: &str) -> bool {
    text.strip_prefix('[').is_some_and(|tag| {
        let (name, rest) = split_name(tag);
        name.starts_with(|first: char| first.is_ascii_alphabetic())
            && (rest.starts_with(['"', '\'']) || (rest.is_empty() && name.len() > 2))
    })
}

/// A name that was typed may have several words, as in `[Board Size "6"]`.
pub(super) fn split_name(tag: &str) -> (&str, &str) {
    let tag = tag.trim_ascii_start();
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || *byte == b'_' || !byte.is_ascii();
    let words =
        tag.bytes().take_while(|byte| is_letter(byte) || matches!(byte, b' ' | b'-')).count();
    let length = match tag[words..].starts_with('"') {
        true => tag[..words].trim_ascii_end().len(),
        false => tag.bytes().take_while(is_letter).count(),
    };
    (&tag[..length], tag[length..].trim_ascii_start())
}

/// Takes `Name "value"]` off the front: the name, the value and the rest. A quote that nobody
/// escaped is part of the value, unless the closing bracket follows it.
pub(super) fn split_tag(tag: &str) -> Option<(&str, Cow<'_, str>, &str)> {
    let (name, rest) = split_name(tag);
    let Some(quote) = rest.chars().next().filter(|first| matches!(first, '"' | '\'')) else {
        let (value, rest) = rest.split_once(']').filter(|_| !name.is_empty())?;
        return Some((name, value.into(), rest));
    };
    if let Some(value) = rest[1..].strip_suffix("\"]").filter(|_| quote == '"')
        && memchr::memchr2(b'"', b'\\', value.as_bytes()).is_none()
    {
        return Some((name, value.into(), ""));
    }
    let (mut value, mut symbols) = (String::with_capacity(rest.len()), rest[1..].chars());
    while let Some(symbol) = symbols.next() {
        let after = symbols.as_str();
        if symbol == quote
            && let Some(rest) = after.trim_ascii_start().strip_prefix(']')
        {
            return Some((name, value.into(), rest));
        }
        let is_escape = symbol == '\\' && after.starts_with(['"', '\\']);
        value.extend(if is_escape { symbols.next() } else { Some(symbol) });
    }
    None
}
