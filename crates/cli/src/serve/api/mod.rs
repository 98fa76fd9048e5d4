//! The JSON API.

mod evidence;
mod file;
mod learner;
mod positions;
mod review;
mod solving;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::routing::{get, post};
use bestmove_analysis::{Record, Replay};
use serde::{Deserialize, Deserializer, de};
use serde_json::{Map, Value, json};

use super::Site;
use super::json::{Json, Refusal, aside};

type Shared = State<Arc<Site>>;

pub(super) fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/api/games", get(positions::catalogue))
        .route("/api/position", post(positions::view))
        .route("/api/read", post(positions::read))
        .route("/api/file", post(file::read))
        .route("/api/solve", post(solving::solve))
        .route("/api/reply", post(solving::reply))
        .route("/api/review", post(review::review))
        .route("/api/tree", post(evidence::tree))
        .route("/api/proof", post(evidence::proof))
        .route("/api/progress", post(solving::progress))
        .route("/api/learner", get(learner::overview))
        .route("/api/learner/train", post(learner::train))
        .route("/api/learner/records", post(learner::records))
        .route("/api/learner/play", post(learner::play))
        .route("/api/quit", post(quit))
}

async fn replay(site: &Arc<Site>, record: Record) -> Result<Arc<dyn Replay>, Refusal> {
    let site = site.clone();
    aside(move || site.games.replay(record).map(Arc::from)).await
}

async fn quit(State(site): Shared) -> Json<Value> {
    site.quit.cancel();
    Json(json!({}))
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
