//! The requests that need only the rules.

use std::sync::Arc;

use bestmove_analysis::view::View;
use bestmove_analysis::{Level, Listing, OptionKind, Record, RuleOption, RulesFile};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Asked, Site};
use crate::serve::json::{Reply, aside};
use crate::serve::limits::LISTED_MOVES;
use crate::serve::records::Games;

pub(in crate::serve) fn catalogue(site: &Site) -> Vec<Value> {
    let Games { registry, files, .. } = &site.games;
    registry.games().iter().map(|game| describe(site, game, files.contains(&game.name))).collect()
}

pub(super) fn describe(site: &Site, game: &Listing, is_users_file: bool) -> Value {
    let level = |it: &Level| json!({"name": it.name, "about": it.about()});
    let option = |it: &RuleOption| {
        let kind = match (it.kind == OptionKind::Flag, it.choices.is_empty()) {
            (true, _) => "flag",
            (false, true) => "text",
            (false, false) => "choice",
        };
        json!({"name": it.name, "help": it.help, "kind": kind, "usual": it.usual, "choices": it.choices})
    };
    let presets = game.rule_options.iter().find(|it| it.kind == OptionKind::PresetOrPath);
    json!({
        "game": game.name,
        "program": site.games.registry.program.as_deref().unwrap_or("bestmove"),
        "title": game.title,
        "about": game.about,
        "help": game.help,
        "sides": game.sides,
        "colours": game.colours,
        "source": game.source.as_ref().map(RulesFile::text),
        "shipped": game.source.is_some() && !is_users_file,
        "unit": game.score_unit,
        "sample_position": game.required_position.as_ref().map(|(_, example)| example),
        "options": Vec::from_iter(game.rule_options.iter().filter(|it| it.kind != OptionKind::Path).map(option)),
        "presets": presets.map_or(&[][..], |it| &it.choices),
        "levels": Vec::from_iter(game.levels.iter().map(level)),
    })
}

#[derive(Debug, Serialize)]
pub(in crate::serve) struct Shown {
    #[serde(flatten)]
    view: View,
    /// It takes a solver to say, so only the start of a game has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    may_repeat: Option<bool>,
}

pub(in crate::serve) async fn view(site: Arc<Site>, request: Asked) -> Reply<Shown> {
    aside(move || {
        let game = site.games.replay(request.record)?;
        let may_repeat = (game.plies() == 0).then(|| game.may_repeat());
        Ok(Shown { view: game.view(LISTED_MOVES), may_repeat })
    })
    .await
}

#[derive(Debug, Deserialize)]
pub(in crate::serve) struct ReadRequest {
    text: String,
}

pub(in crate::serve) async fn read(site: Arc<Site>, request: Asked<ReadRequest>) -> Reply<Record> {
    aside(move || site.games.paste(request.record, &request.own.text)).await
}
