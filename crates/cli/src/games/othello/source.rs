//! Tells the kinds of Othello position apart by their looks.

use std::path::{Path, PathBuf};

use bestmove_games::othello::Side;

use crate::args::options::Given;

/// Where a position comes from.
#[derive(Debug)]
pub(super) enum Source {
    /// Nothing was given but perhaps `--moves`.
    Start,
    Numbers(Given),
    Transcript(Given),
    Board(Given),
    File(PathBuf),
}

impl Source {
    /// The kind of a position that came without a flag to say so.
    pub(super) fn recognise(given: Given) -> anyhow::Result<Self> {
        let text = given.text.trim();
        let path = Path::new(&given.text);
        Ok(if items(text).next().is_some_and(is_number) {
            Self::Numbers(given)
        } else if text == "-" || (path.exists() && !path.is_dir()) {
            Self::File(path.into())
        } else if looks_like_transcript(text) {
            Self::Transcript(given)
        } else if looks_like_board(text) {
            Self::Board(given)
        } else {
            return Err(given.refuse(
                "there is no such file; a position is numbers such as 1 -1 0, a transcript such \
                 as f5d6, a board of X, O and - with the side to move, or an OBF file",
            ));
        })
    }
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|item| !item.is_empty())
}

fn is_number(word: &str) -> bool {
    word.parse::<f64>().is_ok()
}

fn looks_like_transcript(text: &str) -> bool {
    matches!(text.as_bytes(), [letter, b'0'..=b'9', ..] if letter.is_ascii_alphabetic())
        && !text.contains(['.', '/'])
}

/// A mistyped square should get a board's error, so a few odd characters do not rule one out.
fn looks_like_board(text: &str) -> bool {
    let board = squares_and_side(text);
    let odd = board.chars().filter(|c| !c.is_whitespace() && !"XOBWxobw*-./".contains(*c)).count();
    odd * 8 < board.len() && !board.ends_with(".obf")
}

/// What a file that starts with `head` holds, if that is plainly not OBF. One message then serves,
/// where each line would get its own.
pub(super) fn other_format(head: &[u8]) -> Option<&'static str> {
    let is_utf16 = matches!(head, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]);
    let text = String::from_utf8_lossy(head);
    let first_line = text.trim_start_matches('\u{FEFF}').trim_start().lines().next()?;
    if !is_utf16 && head.iter().take(16).any(|&byte| byte == 0) {
        Some("a binary file, such as WTHOR")
    } else if first_line.contains("(;GM[") && !first_line.starts_with(['%', '#']) {
        Some("GGF")
    } else {
        looks_like_transcript(first_line).then_some("a file of transcripts")
    }
}

/// A board without the scores that follow it in a line of OBF.
pub(super) fn squares_and_side(text: &str) -> &str {
    text.split(';').next().unwrap_or(text)
}

/// The discs that numbers stand for.
pub(super) fn discs(given: &Given) -> anyhow::Result<Vec<Option<Side>>> {
    let disc = |(index, word): (usize, &str)| match word.parse() {
        Ok(1) => Ok(Some(Side::X)),
        Ok(-1) => Ok(Some(Side::O)),
        Ok(0) => Ok(None),
        _ => Err(given.refuse(format_args!(
            "number {} is '{word}', but a square is 1 for X, -1 for O or 0 for empty",
            index + 1
        ))),
    };
    items(&given.text).enumerate().map(disc).collect()
}
