//! Games that are made from rules files while the program runs.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use bestmove_records::text::{self, Encoding};
use bestmove_solver_core::disk::has_extension;
use serde::Serialize;

use super::{Listing, Registry};
use crate::error::Error;
use crate::playable::{OptionKind, Options, Record, RulesFile};
use crate::{database, words};

/// What makes games from rules files.
#[derive(Clone, Copy, Debug)]
pub struct Loader {
    /// Makes the game of this name from this text. Its [`source`](crate::Facts::source) is set.
    pub load: fn(name: &str, text: &str) -> Result<Listing, Mistake>,
    /// The size of the largest file.
    pub most_bytes: usize,
}

/// What is wrong with a rules file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("{}{cause}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct Mistake {
    /// Counted from 1, if one line is at fault.
    pub line: Option<usize>,
    /// What is wrong, and what would be right.
    pub cause: String,
}

impl Mistake {
    fn blaming(self, file: &str) -> Error {
        let line = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        Error::bad_input(format_args!("{file}{line}"), self.cause)
    }
}

impl Registry {
    /// The same games, and any that `loader` can make.
    pub fn with_loader(self, loader: Loader) -> Self {
        Self { loader: Some(loader), ..self }
    }

    /// Whether it can make games from rules files.
    pub fn has_loader(&self) -> bool {
        self.loader.is_some()
    }

    /// Whether `word`, which stands for a game, is a rules file's path: `mine.toml` or `./mine`.
    pub fn is_rules_path(&self, word: &Path) -> bool {
        self.has_loader() && (has_extension(word, "toml") || word.components().nth(1).is_some())
    }

    /// The game whose database is in `folder`, under the rules that it was built for, and answered
    /// from there. Its flags are off until they are given, since a form sends none that is off.
    pub fn load_database(&self, folder: &Path) -> Result<Option<Listing>, Error> {
        Ok(self.stored_game(folder)?.map(|(listing, mut record)| {
            let flags = listing.options().filter(|it| it.kind == OptionKind::Flag);
            record.options = record.options.without(&Vec::from_iter(flags.cloned()));
            listing.preset(record)
        }))
    }

    /// That game, and its first position, with the options which choose those rules and that folder.
    fn stored_game(&self, folder: &Path) -> Result<Option<(Listing, Record)>, Error> {
        let Some(record) = database::stored_game(folder)? else { return Ok(None) };
        let options = record.options.clone().with_path(Options::DATABASE, Some(folder.into()));
        let listing = self.listing_of(&record).map_err(|_| {
            let cause = format_args!("this program lacks its game, {}", record.game.escape_debug());
            Error::bad_input(folder.display(), cause)
        })?;
        let options = options.with_that_of(RulesFile::OPTION, &Options::default());
        Ok(Some((listing, Record { options, ..record })))
    }

    /// The game of a rules file, which is named after it, or else that of a database's folder.
    pub fn load_file(&self, path: &Path, encoding: Encoding) -> Result<Listing, Error> {
        if path.is_dir() {
            let cause = "this folder holds no whole game; build one, or let its build finish";
            let stored = self.stored_game(path)?.map(|(listing, record)| listing.preset(record));
            return stored.ok_or_else(|| Error::bad_input(path.display(), cause));
        }
        let (file, mut bytes) = (path.display().to_string(), Vec::new());
        let most = self.loader.map_or(0, |loader| loader.most_bytes as u64);
        let read = File::open(path).and_then(|it| it.take(most + 1).read_to_end(&mut bytes));
        let length =
            read.map_err(|why| Error::bad_input(&file, format_args!("cannot read it: {why}")))?;
        if self.has_loader() && length as u64 > most {
            let cause = format_args!("a rules file has at most {}", words::bytes(most));
            return Err(Error::bad_input(file, cause));
        }
        let text = text::decode(&bytes, encoding);
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        self.load(&name, &text).map_err(|Mistake { line, cause }| {
            let cause = text::advice_for(&text, line).map_or(cause, String::from);
            Mistake { line, cause }.blaming(&file)
        })
    }

    /// The game of this text. It gets `name`, unless a listed game with other rules has that, so
    /// that nothing which is found about it can pass for a fact about that game.
    pub fn load(&self, name: &str, text: &str) -> Result<Listing, Mistake> {
        let Some(Loader { load, .. }) = self.loader else {
            let cause = "this program reads no rules files".to_owned();
            return Err(Mistake { line: None, cause });
        };
        let is_plain = |it: char| it.is_alphanumeric() || "-_.".contains(it);
        let mut name = name.replace(|it| !is_plain(it), "-");
        loop {
            let game = load(&name, text)?;
            let essence = game.source.as_ref().map(RulesFile::essence);
            match self.named(&name) {
                Ok(other) if other.source.as_ref().map(RulesFile::essence) != essence => {
                    name += ".toml"
                }
                _ => return Ok(game),
            }
        }
    }

    /// The game of a record: that of the rules file which it carries, or else that of its name.
    pub fn listing_of(&self, record: &Record) -> Result<Listing, Error> {
        let named = self.named(&record.game).cloned();
        let Some(text) = record.options.text(RulesFile::OPTION) else { return named };
        match named {
            Ok(game) if game.source.as_ref().is_some_and(|file| file.is(text)) => Ok(game),
            _ => self.load(&record.game, text).map_err(|it| it.blaming(RulesFile::OPTION)),
        }
    }
}
