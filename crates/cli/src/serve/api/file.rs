//! A file of games, whose bytes come in the request.

use std::io::Cursor;
use std::sync::Arc;
use std::time::Instant;

use bestmove_analysis::files::{Entry, Selection, Source};
use bestmove_analysis::{Error, Options, Record};
use bestmove_records::text::Encoding;
use serde::{Deserialize, Serialize};

use super::{NothingElse, Site};
use crate::plugin::Endpoint;
use crate::serve::json::{Reply, aside};
use crate::serve::limits::{BODY_BYTES, FILE_ANSWER_BYTES, FILE_RECORDS, FILE_TIME, PLIES};
use crate::serve::records::Games;
use crate::system::status::bad_input;

/// The first line of the body. The file follows it.
#[derive(Debug, Deserialize)]
struct Head {
    #[serde(flatten)]
    rules: Record,
    encoding: Option<String>,
    #[serde(flatten)]
    _rest: NothingElse,
}

#[derive(Debug, Serialize)]
pub(in crate::serve) struct Contents {
    entries: Vec<Item>,
    complete: bool,
}

#[derive(Debug, Serialize)]
#[serde(untagged)]
enum Item {
    Game { title: String, record: Record },
    Fault { error: String },
}

pub(in crate::serve) async fn read(site: Arc<Site>, mut head: Vec<u8>) -> Reply<Contents> {
    aside(move || {
        let end = head.iter().take(BODY_BYTES).position(|&byte| byte == b'\n');
        let end =
            end.ok_or_else(|| bad_input("the request", "give a line of JSON, then the file"))?;
        let file: Arc<[u8]> = head.split_off(end + 1).into();
        let Head { rules, encoding, .. } = Endpoint::parse(&head)?;
        let encoding = encoding.map_or(Ok(Encoding::default()), |label| label.parse());
        let encoding = encoding.map_err(|cause| bad_input("encoding", cause))?;
        let under = |rules: Record| {
            let mut source = Source::new(Cursor::new(file.clone()));
            source.reading.encoding = encoding;
            Contents::read(&site.games, rules, source)
        };
        let contents = under(rules.clone())?;
        if contents.entries.iter().all(Item::is_game) {
            return Ok(contents);
        }
        // A game that does not fit these rules may bring its own, as on the command line.
        let mut open = rules;
        open.options = Options::default();
        Ok(match under(open) {
            Ok(other) => contents.or(other),
            Err(_) => contents,
        })
    })
    .await
}

impl Contents {
    fn read(games: &Games, rules: Record, source: Source<'static>) -> anyhow::Result<Self> {
        let start = games.replay(rules.clone())?;
        let portable = start.record().options;
        let item = |entry: Result<Entry, Error>| match entry {
            Ok(entry) if entry.replay.plies() > PLIES => Item::Fault {
                error: format!("{}: it has more than {PLIES} moves", entry.origin.place),
            },
            Ok(entry) => {
                let mut record = entry.replay.record();
                // A preset keeps its name, which portable options spell out as a text.
                if record.options == portable {
                    record.options = rules.options.clone();
                }
                record.note = entry.heading.notes.first().cloned();
                Item::Game { title: title(&entry), record }
            }
            Err(error) => Item::Fault { error: error.to_string() },
        };
        let mut all =
            start.read("the file".to_owned(), source, &rules.options, Selection::default());
        let (mut entries, mut bytes, started) = (Vec::new(), 0, Instant::now());
        for item in all.by_ref().take(FILE_RECORDS).map(item) {
            bytes += serde_json::to_vec(&item)?.len();
            entries.push(item);
            if bytes > FILE_ANSWER_BYTES || started.elapsed() > FILE_TIME {
                break;
            }
        }
        Ok(Self { entries, complete: all.next().is_none() })
    }

    /// With the games of another reading in place of this one's faults.
    fn or(self, other: Self) -> Self {
        if !self.has_a_game() && other.has_a_game() {
            return other;
        } else if self.entries.len() != other.entries.len() {
            // The two have cut the file up differently, so their entries do not pair off.
            return self;
        }
        let better = |(own, other): (Item, Item)| {
            if !own.is_game() && other.is_game() { other } else { own }
        };
        Self { entries: self.entries.into_iter().zip(other.entries).map(better).collect(), ..self }
    }

    fn has_a_game(&self) -> bool {
        self.entries.iter().any(Item::is_game)
    }
}

impl Item {
    fn is_game(&self) -> bool {
        matches!(self, Self::Game { .. })
    }
}

fn title(entry: &Entry) -> String {
    match &entry.heading.players {
        Some([first, second]) => format!("{}: {first} – {second}", entry.origin.place),
        None => entry.origin.place.to_string(),
    }
}
