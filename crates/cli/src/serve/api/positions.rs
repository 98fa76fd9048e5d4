//! The requests that need only the rules.

use std::sync::Arc;

use bestmove_analysis::view::View;
use bestmove_analysis::{Level, Listing, OptionKind, Record, RuleOption};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Asked, Site};
use crate::serve::json::{Reply, aside};
use crate::serve::limits::LISTED_MOVES;

pub(in crate::serve) fn catalogue(site: &Site) -> Vec<Value> {
    let level = |it: &Level| json!({"name": it.name, "about": it.about()});
    let option = |it: &RuleOption| {
        let kind = match (it.kind == OptionKind::Flag, it.choices.is_empty()) {
            (true, _) => "flag",
            (false, true) => "text",
            (false, false) => "choice",
        };
        json!({"name": it.name, "help": it.help, "kind": kind, "usual": it.usual, "choices": it.choices})
    };
    let game = |it: &Listing| {
        let presets = it.rule_options.iter().find(|it| it.kind == OptionKind::PresetOrPath);
        json!({
            "game": it.name,
            "title": it.title,
            "about": it.about,
            "help": it.help,
            "sides": it.sides,
            "unit": it.score_unit,
            "sample_position": it.required_position.as_ref().map(|(_, example)| example),
            "options": Vec::from_iter(it.rule_options.iter().filter(|it| it.kind != OptionKind::Path).map(option)),
            "presets": presets.map_or(&[][..], |it| &it.choices),
            "levels": Vec::from_iter(it.levels.iter().map(level)),
        })
    };
    site.games.registry.games().iter().map(game).collect()
}

pub(in crate::serve) async fn view(site: Arc<Site>, request: Asked) -> Reply<View> {
    aside(move || Ok(site.games.replay(request.record)?.view(LISTED_MOVES))).await
}

#[derive(Debug, Deserialize)]
pub(in crate::serve) struct ReadRequest {
    text: String,
}

pub(in crate::serve) async fn read(site: Arc<Site>, request: Asked<ReadRequest>) -> Reply<Record> {
    aside(move || site.games.paste(request.record, &request.own.text)).await
}
