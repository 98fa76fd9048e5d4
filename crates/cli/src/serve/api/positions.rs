//! The requests that need only the rules.

use axum::extract::State;
use bestmove_analysis::view::View;
use bestmove_analysis::{Level, Listing, Record, RuleOption};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{NothingElse, Shared};
use crate::serve::json::{Json, Reply, aside};
use crate::serve::limits::LISTED_MOVES;

pub(super) async fn catalogue(State(site): Shared) -> Json<Vec<Value>> {
    let level = |it: &Level| json!({"name": it.name, "about": it.about()});
    let option = |it: &RuleOption| {
        let kind = match (it.is_flag, it.choices.is_empty()) {
            (true, _) => "flag",
            (false, true) => "text",
            (false, false) => "choice",
        };
        json!({"name": it.name, "help": it.help, "kind": kind, "usual": it.usual, "choices": it.choices})
    };
    let game = |it: &Listing| {
        json!({
            "game": it.name,
            "title": it.title,
            "about": it.about,
            "help": it.help,
            "sides": it.sides,
            "unit": it.score_unit,
            "sample_position": it.required_position.map(|(_, example)| example),
            "options": Vec::from_iter(it.rule_options.iter().filter(|it| !it.is_path).map(option)),
            "presets": it.presets,
            "levels": Vec::from_iter(it.levels.iter().map(level)),
        })
    };
    Json(site.games.registry.games().iter().map(game).collect())
}

#[derive(Debug, Deserialize)]
pub(super) struct ViewRequest {
    #[serde(flatten)]
    record: Record,
    #[serde(flatten)]
    _rest: NothingElse,
}

pub(super) async fn view(State(site): Shared, Json(request): Json<ViewRequest>) -> Reply<View> {
    aside(move || Ok(Json(site.games.replay(request.record)?.view(LISTED_MOVES)))).await
}

#[derive(Debug, Deserialize)]
pub(super) struct ReadRequest {
    #[serde(flatten)]
    current: Record,
    text: String,
    #[serde(flatten)]
    _rest: NothingElse,
}

pub(super) async fn read(State(site): Shared, Json(request): Json<ReadRequest>) -> Reply<Record> {
    aside(move || site.games.paste(request.current, &request.text).map(Json)).await
}
