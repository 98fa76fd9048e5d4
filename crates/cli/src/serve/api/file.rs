//! A file of games, whose bytes come in the request.

use std::io::Cursor;
use std::sync::Arc;
use std::time::Instant;

use bestmove_analysis::files::{Entry, Input, Selection, Source};
use bestmove_analysis::openings::{self, Openings};
use bestmove_analysis::{Error, Options, Record, RulesFile};
use bestmove_records::Cause;
use bestmove_records::text::Encoding;
use bestmove_solver_core::query::Control;
use serde::{Deserialize, Serialize};

use super::comments::Comments;
use super::{NothingElse, Site};
use crate::plugin::Endpoint;
use crate::serve::json::{Reply, aside};
use crate::serve::limits::{
    BODY_BYTES, FILE_ANSWER_BYTES, FILE_RECORDS, FILE_TIME, PLIES, VARIATIONS,
};
use crate::serve::records::Games;
use crate::system::status::bad_input;

/// What errors call it.
const NAME: &str = "the file";

/// The first line of the body. The file follows it.
#[derive(Debug, Deserialize)]
struct Head {
    #[serde(flatten)]
    rules: Record,
    encoding: Option<String>,
    /// Its games are judged by the record's rules, whatever rules they name.
    #[serde(default)]
    trust_rules: bool,
    /// The names and the sizes of files that belong to it, whose bytes come first.
    #[serde(default)]
    beside: Vec<(String, usize)>,
    /// Whose openings are wanted.
    player: Option<String>,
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
    Game(Box<Game>),
    Fault { error: String },
}

#[derive(Debug, Serialize)]
struct Game {
    title: String,
    record: Record,
    #[serde(skip_serializing_if = "Option::is_none")]
    players: Option<[String; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variations: Vec<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dealt: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    comments: Option<Comments>,
}

impl Game {
    fn new(entry: &Entry, mut record: Record) -> Self {
        let sheet = entry.sheet();
        let mut lines = sheet.variations();
        let variations = lines.by_ref().take(VARIATIONS).filter(|it| it.len() <= PLIES).collect();
        let cut =
            lines.next().map(|_| format!("Only the first {VARIATIONS} variations are shown."));
        drop(lines);
        record.note = cut.or_else(|| entry.heading.notes.first().cloned());
        Self {
            title: title(entry),
            record,
            players: entry.heading.players.clone(),
            name: entry.heading.name.clone(),
            event: entry.heading.event.clone(),
            result: sheet.heading.outcome.map(|_| sheet.result()),
            cause: entry.heading.cause.map(Cause::name),
            variations,
            dealt: Some(entry.heading.dealt).filter(|&moves| moves > 0),
            comments: Comments::of(sheet),
        }
    }
}

/// A request's file, and those that belong to it.
struct Upload {
    bytes: Arc<[u8]>,
    beside: Vec<(String, Vec<u8>)>,
    encoding: Encoding,
    trusts_rules: bool,
}

impl Upload {
    fn split(mut body: Vec<u8>) -> anyhow::Result<(Head, Self)> {
        let end = body.iter().take(BODY_BYTES).position(|&byte| byte == b'\n');
        let end =
            end.ok_or_else(|| bad_input("the request", "give a line of JSON, then the file"))?;
        let files = body.split_off(end + 1);
        let (head, mut rest): (Head, _) = (Endpoint::parse(&body)?, &files[..]);
        let encoding =
            head.encoding.as_ref().map_or(Ok(Encoding::default()), |label| label.parse());
        let encoding = encoding.map_err(|cause| bad_input("encoding", cause))?;
        let take = |(name, size): &(String, usize)| {
            Some((name.clone(), rest.split_off(..*size)?.to_vec()))
        };
        let beside = head.beside.iter().map(take).collect::<Option<_>>();
        let beside =
            beside.ok_or_else(|| bad_input("beside", "the request is shorter than that"))?;
        let upload = Self { bytes: rest.into(), beside, encoding, trusts_rules: head.trust_rules };
        Ok((head, upload))
    }

    fn source(&self) -> Source<'static> {
        let mut source = Source::new(Cursor::new(self.bytes.clone()));
        (source.reading.encoding, source.beside) = (self.encoding, self.beside.clone());
        (source.is_complete, source.reading.trusts_rules) = (true, self.trusts_rules);
        source
    }
}

/// What the file's games played in the record's last position.
pub(in crate::serve) async fn openings(site: Arc<Site>, body: Vec<u8>) -> Reply<Openings> {
    aside(move || {
        let (Head { mut rules, player, .. }, upload) = Upload::split(body)?;
        let position = site.games.replay(rules.clone())?;
        rules.moves.clear();
        let mut usual = rules.clone();
        usual.position = None;
        // In a game with no usual start, the file's games begin where this one does.
        let start = site.games.replay(usual).or_else(|_| site.games.replay(rules.clone()))?;
        let games =
            start.read(NAME.to_owned(), upload.source(), &rules.options, Selection::default());
        let found =
            openings::count(&*position, Input::Many(games), player.as_deref(), &Control::new());
        Ok(found.map_err(|error| error.blaming(|it| it.replace("--player", "player")))?)
    })
    .await
}

pub(in crate::serve) async fn read(site: Arc<Site>, body: Vec<u8>) -> Reply<Contents> {
    aside(move || {
        let (Head { rules, .. }, upload) = Upload::split(body)?;
        let under = |rules: Record| Contents::read(&site.games, rules, upload.source());
        let contents = under(rules.clone())?;
        if upload.trusts_rules || contents.entries.iter().all(Item::is_game) {
            return Ok(contents);
        }
        // A game that does not fit these rules may bring its own, as on the command line.
        let mut open = rules;
        open.options = Options::default().with_that_of(RulesFile::OPTION, &open.options);
        Ok(match under(open) {
            Ok(other) => contents.or(other),
            Err(_) => contents,
        })
    })
    .await
}

impl Contents {
    fn read(games: &Games, mut rules: Record, mut source: Source<'static>) -> anyhow::Result<Self> {
        let named = games.registry.listing_of(&rules).ok();
        let named = named.and_then(|it| it.named_rules(&rules.options, &mut source));
        let named = named.map(|it| it.with_that_of(RulesFile::OPTION, &rules.options));
        rules.options = named.unwrap_or(rules.options);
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
                Item::Game(Game::new(&entry, record).into())
            }
            Err(error) => Item::Fault { error: error.to_string() },
        };
        let mut all = start.read(NAME.to_owned(), source, &rules.options, Selection::default());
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
        matches!(self, Self::Game(_))
    }
}

fn title(entry: &Entry) -> String {
    let players =
        entry.heading.players.as_ref().map(|[first, second]| format!("{first} – {second}"));
    match players.as_ref().or(entry.heading.name.as_ref()) {
        Some(name) => format!("{}: {name}", entry.origin.place),
        None => entry.origin.place.to_string(),
    }
}
