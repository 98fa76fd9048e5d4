//! The requests of the gallery and of the editor.

use std::sync::Arc;

use bestmove_analysis::view::View;
use bestmove_analysis::{Listing, Record};
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Site;
use super::positions::describe;
use crate::serve::json::{Reply, aside};
use crate::serve::limits::LISTED_MOVES;

/// The name of a game that the editor makes.
const EDITED: &str = "custom";

/// A view of each game some moves in, since empty boards look alike.
pub(in crate::serve) async fn samples(site: Arc<Site>) -> Reply<Vec<View>> {
    let games =
        move || site.games.registry.games().iter().filter_map(|it| sample(&site, it)).collect();
    aside(move || Ok(games())).await
}

fn sample(site: &Site, game: &Listing) -> Option<View> {
    let mut record = Record::new(&game.name);
    record.position = game.required_position.as_ref().map(|(_, example)| example.clone());
    let plies = if record.position.is_some() { 0 } else { 4 };
    let (mut replay, mut generator) =
        (site.games.replay(record).ok()?, ChaCha8Rng::seed_from_u64(game.name.len() as u64));
    for ply in 0..plies {
        let legal = replay.view(LISTED_MOVES).legal;
        let Some(chosen) = legal.choose(&mut generator) else { break };
        replay.play(&chosen.name).ok()?;
        if replay.is_over() {
            replay.truncate(ply);
            break;
        }
    }
    Some(replay.view(0))
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::serve) struct RulesRequest {
    text: String,
}

/// The game of a rules file, or its first mistake.
pub(in crate::serve) async fn rules(site: Arc<Site>, asked: RulesRequest) -> Reply<Value> {
    aside(move || {
        Ok(match site.games.registry.load(EDITED, &asked.text) {
            Ok(game) => json!({"listing": describe(&site, &game, true)}),
            Err(mistake) => json!({"mistake": mistake}),
        })
    })
    .await
}
