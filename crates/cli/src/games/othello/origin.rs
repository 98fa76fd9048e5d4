//! Tells numbers, file names and pasted text apart by their looks.

use std::path::{Path, PathBuf};

use bestmove_analysis::games::othello::looks_like_numbers;
use bestmove_games::othello::Rules;
use bestmove_games::othello::records::Reader;

use crate::args::position::Given;

/// Where a position comes from.
#[derive(Debug)]
pub(super) enum Origin {
    /// Nothing was given but perhaps `--moves`.
    Start,
    Numbers(Given),
    /// What a text file might hold.
    Pasted(Given),
    Files(Vec<PathBuf>),
}

impl Origin {
    /// The kind of a position that came without a flag to say so.
    pub(super) fn recognise(given: Given) -> anyhow::Result<Self> {
        let text = given.text.trim();
        let first_record = || Reader::new(text.as_bytes(), Rules::Free).next();
        Ok(if looks_like_numbers(text) {
            Self::Numbers(given)
        } else if let Some(path) = given.file() {
            Self::Files(vec![path.into()])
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

fn looks_like_file_name(text: &str) -> bool {
    let extension = Path::new(text).extension().and_then(|it| it.to_str()).unwrap_or_default();
    !text.contains('\n')
        && extension.bytes().all(|byte| byte.is_ascii_alphabetic())
        && extension.bytes().any(|byte| !b"XOBW".contains(&byte.to_ascii_uppercase()))
}
