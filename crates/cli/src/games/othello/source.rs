//! Tells numbers, file names and pasted text apart by their looks.

use std::path::{Path, PathBuf};

use bestmove_games::othello::records::Reader;
use bestmove_games::othello::{Rules, Side};

use crate::args::options::Given;

/// Where a position comes from.
#[derive(Debug)]
pub(super) enum Source {
    /// Nothing was given but perhaps `--moves`.
    Start,
    Numbers(Given),
    /// What a text file might hold.
    Pasted(Given),
    File(PathBuf),
}

impl Source {
    /// The kind of a position that came without a flag to say so.
    pub(super) fn recognise(given: Given) -> anyhow::Result<Self> {
        let text = given.text.trim();
        let path = Path::new(&given.text);
        let first_record = || Reader::new(text.as_bytes(), Rules::Free).next();
        Ok(if looks_like_numbers(text) {
            Self::Numbers(given)
        } else if text == "-" || (path.exists() && !path.is_dir()) {
            Self::File(path.into())
        } else if first_record().is_some_and(|it| it.is_ok() || !looks_like_file_name(text)) {
            Self::Pasted(given)
        } else {
            return Err(given.refuse(
                "there is no such file; a position is numbers such as 1 -1 0, a transcript such \
                 as f5d6, a board of X, O and - with the side to move, or a file",
            ));
        })
    }
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| c == ',' || c.is_whitespace()).filter(|item| !item.is_empty())
}

/// Numbered moves and numbered rows start with a number too.
pub(crate) fn looks_like_numbers(text: &str) -> bool {
    let is_square = |pair: &[u8]| pair[0].is_ascii_alphabetic() && pair[1].is_ascii_digit();
    let has_rows =
        text.contains('\n') && text.contains(|c: char| c.is_alphabetic() || !c.is_ascii());
    items(text).next().is_some_and(|word| word.parse::<f64>().is_ok())
        && !has_rows
        && !text.as_bytes().windows(2).any(is_square)
}

fn looks_like_file_name(text: &str) -> bool {
    let extension = Path::new(text).extension().and_then(|it| it.to_str()).unwrap_or_default();
    !text.contains('\n')
        && extension.bytes().all(|byte| byte.is_ascii_alphabetic())
        && extension.bytes().any(|byte| !b"XOBW".contains(&byte.to_ascii_uppercase()))
}

/// The discs that numbers stand for.
pub(crate) fn discs(given: &Given) -> anyhow::Result<Vec<Option<Side>>> {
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
