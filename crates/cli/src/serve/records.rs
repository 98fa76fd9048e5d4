//! From the record in a request to its game, within the server's limits.

use bestmove_analysis::{Record, Registry, Replay};

use super::limits::{PLIES, POSITION_BYTES};
use crate::system::status::bad_input;

pub(super) struct Games {
    pub(super) registry: Registry,
    /// The folder of `serve --db`.
    pub(super) db: Option<String>,
}

impl Games {
    pub(super) fn replay(&self, mut record: Record) -> anyhow::Result<Box<dyn Replay>> {
        self.check(&record)?;
        let options = &self.registry.named(&record.game)?.rule_options;
        if options.iter().any(|option| option.is_path && option.name == "db") {
            record.options = record.options.with("db", self.db.clone());
        }
        let replay = self.registry.replay(&record)?;
        if replay.plies() > PLIES {
            return Err(bad_input("moves", format_args!("there are more than {PLIES}")));
        }
        Ok(replay)
    }

    /// The record that a pasted `text` gives.
    pub(super) fn paste(&self, current: Record, text: &str) -> anyhow::Result<Record> {
        self.check(&current)?;
        let record = self.registry.paste(current, text)?;
        self.replay(record.clone()).map(|_| record)
    }

    fn check(&self, record: &Record) -> anyhow::Result<()> {
        let mut paths =
            self.registry.named(&record.game)?.rule_options.iter().filter(|it| it.is_path);
        let (culprit, cause) = if let Some(path) = paths.find(|it| record.options.has(it.name)) {
            (path.name, "no request can name a file".to_owned())
        } else if record.position.as_ref().is_some_and(|text| text.len() > POSITION_BYTES) {
            ("position", format!("it is longer than {POSITION_BYTES} bytes"))
        } else {
            return Ok(());
        };
        Err(bad_input(culprit, cause))
    }
}
