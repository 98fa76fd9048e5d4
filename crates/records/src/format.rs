//! The one place that chooses among the formats.

use std::str::FromStr;

use super::cursor::{Cursor, content};
use super::dialect::Looks;
use super::sgf::short_name;
use super::{movetext, tag_pair};
use crate::text::{Encoding, Line};

/// How a file of games is written. It is parsed from its name, such as `pgn`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Portable Game Notation, with or without tags.
    Pgn,
    /// Smart Game Format.
    Sgf,
    /// The Generic Game Format of Othello servers.
    Ggf,
    /// A table, with commas, semicolons or tabs.
    Csv,
    /// The binary base of Othello tournaments.
    Wthor,
    /// An object a line with a `position`, as `--json` prints them.
    Json,
    /// A game or a position a line; in Othello also boards drawn in rows.
    Lines,
}

/// A name that is no [`Format`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is no format; give pgn, sgf, ggf, csv, wthor, json or lines")]
pub struct FormatError(String);

impl FromStr for Format {
    type Err = FormatError;

    fn from_str(name: &str) -> Result<Self, FormatError> {
        match name.trim_start_matches('.').to_ascii_lowercase().as_str() {
            "pgn" => Ok(Self::Pgn),
            "sgf" => Ok(Self::Sgf),
            "ggf" => Ok(Self::Ggf),
            "csv" | "tsv" => Ok(Self::Csv),
            "wthor" | "wtb" => Ok(Self::Wthor),
            "json" | "jsonl" => Ok(Self::Json),
            "lines" | "obf" | "txt" => Ok(Self::Lines),
            _ => Err(FormatError(name.to_owned())),
        }
    }
}

/// What the user has said of a file. The default leaves all to its content.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The format of every record.
    pub format: Option<Format>,
    /// The encoding of text that has no byte order mark.
    pub encoding: Encoding,
}

/// The format of the record that `line` starts, and where in the line it starts. Whether plain
/// lines are the rows of a table shows only in their cells, which `csv` looks at.
pub(super) fn choose(
    line: &Line,
    asked: Option<Format>,
    source: &mut Cursor<'_>,
    dialect: &dyn Looks,
) -> (Format, usize) {
    let text = line.text.trim_start();
    let is_pgn = || tag_pair::opens_tag(text) || text.starts_with('{');
    let tree =
        || tree_opening(&line.text).filter(|&at| !opens_comment(&line.text.as_bytes()[..at]));
    match asked {
        Some(format @ (Format::Sgf | Format::Ggf)) => {
            tree().map_or((Format::Lines, 0), |at| (format, at))
        }
        Some(Format::Pgn) if !is_pgn() && dialect.is_prose(content(line)) => (Format::Lines, 0),
        Some(format) => (format, 0),
        None if text.starts_with("{\"") && text.contains("\":") => (Format::Json, 0),
        None if is_pgn() => (Format::Pgn, 0),
        None if let Some(at) = tree() => {
            let found = tree_format(&line.text[at..]).or_else(|| source.look_ahead(tree_format));
            (found.unwrap_or(Format::Ggf), at)
        }
        None if movetext::opens_score_sheet(content(line), dialect) => (Format::Pgn, 0),
        None if dialect.is_lone_move(content(line)) => (Format::Pgn, 0),
        None => (Format::Lines, 0),
    }
}

/// Whether a comment starts in what stands before a game. `#3`, `100%` and an address are none.
fn opens_comment(before: &[u8]) -> bool {
    before.split(u8::is_ascii_whitespace).any(|word| {
        matches!(word, [b'#' | b'%', ..] | [b'/', b'/', ..])
            && !matches!(word, [b'#', b'0'..=b'9', ..])
    })
}

/// Where a game of SGF or GGF opens in `line`.
pub fn tree_opening(line: &str) -> Option<usize> {
    const MOST_LETTERS: usize = 16;
    memchr::memchr_iter(b'(', line.as_bytes()).find(|&at| {
        let after = line[at + 1..].trim_start();
        let tagged = after.trim_start_matches([';', ' ']);
        let letters = tagged.bytes().take(MOST_LETTERS).take_while(u8::is_ascii_alphabetic).count();
        // With no semicolon, it must be unlike a remark such as `(in [2003])`.
        let is_property = match after.starts_with(';') {
            true => letters > 0 && tagged[letters..].trim_start().starts_with('['),
            false => matches!(letters, 1 | 2) && tagged[letters..].starts_with('['),
        };
        is_property || after.trim_end() == ";" || (after.is_empty() && line[..at].trim().is_empty())
    })
}

/// SGF and GGF open alike. The first property that only one of them has tells them apart.
fn tree_format(text: &str) -> Option<Format> {
    let by_property = memchr::memchr_iter(b'[', text.as_bytes()).find_map(|at| {
        let before = text[..at].trim_end_matches(|c: char| c.is_ascii_alphabetic());
        let (written, value) = (&text[before.len()..at], &text.as_bytes()[at + 1..]);
        let name = short_name(written);
        let is = |names: &[&str]| names.contains(&&*name);
        if !matches!(before.trim_ascii_end().as_bytes(), [] | [.., b'(' | b';' | b']']) {
            // It is inside a value, such as `PB[Club[SWE]]`.
            None
        } else if name.len() < written.len() {
            Some(Format::Sgf)
        } else if is(&["BO", "TY", "TI"]) {
            Some(Format::Ggf)
        } else if is(&["B", "W"]) {
            let is_in_letters = matches!(value, [b'a'..=b'h', b'a'..=b'h', b']', ..]);
            match before.trim_end().as_bytes() {
                _ if is_in_letters => Some(Format::Sgf),
                [.., b']'] => Some(Format::Ggf),
                [.., b'(', b';'] => None,
                before => before.ends_with(b";").then_some(Format::Sgf),
            }
        } else {
            let is_numbered_game = is(&["GM"]) && value.first().is_some_and(u8::is_ascii_digit);
            (is_numbered_game || is(&["FF", "SZ", "AB", "AW", "CA", "AP"])).then_some(Format::Sgf)
        }
    });
    by_property.or(text.trim_end().ends_with(')').then_some(Format::Ggf))
}

/// Whether `start`, a line as far as a `)`, is SGF or GGF that may have closed a game there.
pub(super) fn ends_tree(start: &[u8]) -> bool {
    let before = start[..start.len() - 1].trim_ascii_end();
    let before = before.strip_suffix(b";").unwrap_or(before);
    let first_mark = || start.iter().position(|byte| b"()%#/{;,\"\t".contains(byte));
    let is_after_junk = || {
        let game = memchr::memmem::find(start, b"(;GM[");
        game.is_some_and(|at| !opens_comment(&start[..at]) && !start[..at].contains(&b'{'))
    };
    matches!(before.trim_ascii_end(), [] | [.., b']' | b')'])
        && (first_mark().is_some_and(|at| matches!(start[at..], [b'(', b';', ..] | [b')', ..]))
            || is_after_junk())
}
