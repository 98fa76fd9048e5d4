//! What the user says of a file.

use std::str::FromStr;

use crate::text::Encoding;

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
    /// Objects with a `position` or `moves`, as `--json` prints them.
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
    /// Judge every game by the rules that the user chose, whatever rules its file names.
    pub trusts_rules: bool,
}
