//! The JSON API.

mod comments;
pub(super) mod evidence;
pub(super) mod export;
pub(super) mod file;
pub(super) mod gallery;
pub(super) mod positions;
pub(super) mod review;
pub(super) mod solving;

use std::sync::Arc;

use bestmove_analysis::{Record, Replay};
use serde::{Deserialize, Deserializer, de};
use serde_json::Map;

use super::Site;
use super::json::{Refusal, aside};

async fn replay(site: &Arc<Site>, record: Record) -> Result<Arc<dyn Replay>, Refusal> {
    let site = site.clone();
    aside(move || site.games.replay(record).map(Arc::from)).await
}

/// A request about a game: its record, the fields of `T`, and no others.
#[derive(Debug, Deserialize)]
pub(super) struct Asked<T = ()> {
    #[serde(flatten)]
    record: Record,
    #[serde(flatten)]
    own: T,
    #[serde(flatten)]
    _rest: NothingElse,
}

/// The fields of a search that has no settings.
#[derive(Debug, Deserialize)]
pub(super) struct Ticketed {
    ticket: Option<u64>,
}

/// Flattened as a request's last field, it refuses all that the others left over. Serde's
/// `deny_unknown_fields` does not work beside `flatten`.
#[derive(Debug)]
struct NothingElse;

impl<'de> Deserialize<'de> for NothingElse {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Map::deserialize(deserializer)?.keys().next() {
            Some(name) => Err(de::Error::custom(format_args!("unknown field `{name}`"))),
            None => Ok(Self),
        }
    }
}
