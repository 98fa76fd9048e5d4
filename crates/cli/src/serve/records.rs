//! From the record in a request to its game, within the server's limits.

use std::collections::BTreeMap;
use std::path::PathBuf;

use bestmove_analysis::{Options, Record, Replay};

use super::ServeArgs;
use super::limits::{PLIES, POSITION_BYTES};
use crate::plugin::Registry;
use crate::system::output;
use crate::system::status::bad_input;

pub(super) struct Games {
    pub(super) registry: Registry,
    /// The folder of `serve --db`.
    pub(super) db: Option<PathBuf>,
    /// The names of the games whose rules files the user gave.
    pub(super) files: Vec<String>,
    /// The folder of each game that was given by one.
    folders: BTreeMap<String, PathBuf>,
}

impl Games {
    pub(super) fn new(registry: &Registry, args: &ServeArgs) -> anyhow::Result<Self> {
        if let Some(db) = args.db.as_ref().filter(|db| !db.is_dir()) {
            let name = db.display().to_string();
            output::note(format_args!("note: there is no folder {} yet", output::printable(&name)));
        }
        let (mut registry, mut files) = (registry.clone(), Vec::new());
        let mut folders = BTreeMap::<String, PathBuf>::new();
        for (place, path) in args.files.iter().chain(&args.db).enumerate() {
            let stored = if path.is_dir() { registry.load_database(path)? } else { None };
            let game = match stored {
                Some(game) => {
                    if let Some(other) = folders.insert(game.name.clone(), path.clone()) {
                        let (other, name) = (other.display(), &game.name);
                        let cause = format_args!("{other} holds {name} too; serve one at a time");
                        return Err(bad_input(path.display(), cause));
                    }
                    game
                }
                // The folder of `--db` may hold subspaces alone, or nothing yet.
                None if place == args.files.len() => continue,
                None => registry.load_file(path, args.encoding.get())?,
            };
            files.push(game.name.clone());
            registry = registry.with_listing(game);
        }
        Ok(Self { registry, db: args.db.clone(), files, folders })
    }

    pub(super) fn replay(&self, mut record: Record) -> anyhow::Result<Box<dyn Replay>> {
        check(&record)?;
        let folder = self.folders.get(&record.game).or(self.db.as_ref());
        record.options = record.options.with_path(Options::DATABASE, folder.cloned());
        let mut replay = self.registry.replay(&record)?;
        // The page has other games and other rules too.
        if !replay.has_database()? {
            replay.use_database(None);
        }
        if replay.plies() > PLIES {
            return Err(bad_input("moves", format_args!("there are more than {PLIES}")));
        }
        Ok(replay)
    }

    /// The record that a pasted `text` gives.
    pub(super) fn paste(&self, current: Record, text: &str) -> anyhow::Result<Record> {
        check(&current)?;
        let record = self.registry.paste(current, text)?;
        self.replay(record.clone()).map(|_| record)
    }
}

fn check(record: &Record) -> anyhow::Result<()> {
    if record.position.as_ref().is_some_and(|text| text.len() > POSITION_BYTES) {
        return Err(bad_input(
            "position",
            format_args!("it is longer than {POSITION_BYTES} bytes"),
        ));
    }
    Ok(())
}
