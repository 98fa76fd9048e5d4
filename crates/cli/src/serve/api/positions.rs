//! The requests that need only the rules.

use serde::{Deserialize, Serialize};

use super::NothingElse;
use crate::serve::games::{self, Entry, Opponent};
use crate::serve::json::{Json, Reply, aside};
use crate::serve::replay::{Record, View};
use crate::status::bad_input;

#[derive(Debug, Serialize)]
pub(super) struct Listing {
    game: &'static str,
    presets: Vec<&'static str>,
    levels: Vec<Opponent>,
}

pub(super) async fn catalogue() -> Json<Vec<Listing>> {
    let listing =
        |it: &Entry| Listing { game: it.name, presets: (it.presets)(), levels: (it.opponents)() };
    Json(games::ALL.iter().map(listing).collect())
}

#[derive(Debug, Deserialize)]
pub(super) struct ViewRequest {
    #[serde(flatten)]
    record: Record,
    #[serde(flatten)]
    _rest: NothingElse,
}

pub(super) async fn view(Json(request): Json<ViewRequest>) -> Reply<View> {
    aside(move || Ok(Json(request.record.replay()?.view()))).await
}

#[derive(Debug, Deserialize)]
pub(super) struct ReadRequest {
    #[serde(flatten)]
    current: Record,
    text: String,
    #[serde(flatten)]
    _rest: NothingElse,
}

pub(super) async fn read(Json(request): Json<ReadRequest>) -> Reply<Record> {
    aside(move || {
        let text = request.text.trim_start_matches('\u{FEFF}').trim();
        if text.is_empty() {
            return Err(bad_input("text", "give a position, or the moves of a game"));
        }
        let record = (games::named(&request.current.game)?.read)(request.current, text)?;
        Ok(Json(Record { moves: record.replay()?.view().moves, ..record }))
    })
    .await
}
