//! The requests that search.

use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use serde::{Deserialize, Serialize};

use super::{NothingElse, Shared};
use crate::args::options::Limits;
use crate::report::Report;
use crate::serve::games;
use crate::serve::json::{Json, Refusal, Reply, aside};
use crate::serve::limits::{LISTED_MOVES, SEARCH_TIME};
use crate::serve::replay::{Record, Replayed};
use crate::serve::tickets::Progress;
use crate::solve::Request;
use crate::status::bad_input;

#[derive(Debug, Deserialize)]
pub(super) struct SolveRequest {
    #[serde(flatten)]
    record: Record,
    #[serde(default)]
    all: bool,
    seconds: Option<f64>,
    ticket: Option<u64>,
    #[serde(flatten)]
    _rest: NothingElse,
}

pub(super) async fn solve(State(site): Shared, Json(asked): Json<SolveRequest>) -> Reply<Report> {
    let ticket = site.tickets.issue(asked.ticket);
    let limits = Limits { time: asked.seconds.map(search_time).transpose()?, ..Limits::default() };
    let (key, game) = (asked.record.rules_key(), replay(asked.record).await?);
    if asked.all && !game.has_few_moves() {
        let cause = format_args!("there are more than {LISTED_MOVES} moves, too many to list");
        return Err(bad_input("all", cause).into());
    }
    let request = Request { all_moves: asked.all, limits, ..Request::default() };
    site.searches.report(game, key, request, &ticket).await.map(Json)
}

fn search_time(seconds: f64) -> anyhow::Result<Duration> {
    let time = Duration::try_from_secs_f64(seconds).ok();
    time.filter(|time| !time.is_zero() && *time <= SEARCH_TIME).ok_or_else(|| {
        bad_input(
            "seconds",
            format_args!("give more than 0, and at most {}", SEARCH_TIME.as_secs()),
        )
    })
}

async fn replay(record: Record) -> Result<Arc<dyn Replayed>, Refusal> {
    aside(move || record.replay().map(Arc::from)).await
}

#[derive(Debug, Deserialize)]
pub(super) struct ReplyRequest {
    #[serde(flatten)]
    record: Record,
    level: Option<String>,
    ticket: Option<u64>,
    #[serde(flatten)]
    _rest: NothingElse,
}

/// The computer's move. One that it made at random has no report.
#[derive(Debug, Serialize)]
pub(super) struct Choice {
    #[serde(rename = "move")]
    name: String,
    report: Option<Report>,
}

pub(super) async fn reply(State(site): Shared, Json(asked): Json<ReplyRequest>) -> Reply<Choice> {
    let ticket = site.tickets.issue(asked.ticket);
    let opponents = (games::named(&asked.record.game)?.opponents)();
    let opponent = match &asked.level {
        Some(level) => opponents.iter().find(|opponent| opponent.name == level),
        None => opponents.last(),
    };
    let opponent = opponent.ok_or_else(|| {
        let names: Vec<_> = opponents.iter().map(|opponent| opponent.name).collect();
        bad_input("level", format_args!("give one of {}", names.join(", ")))
    })?;
    let (key, game) = (asked.record.rules_key(), replay(asked.record).await?);
    let (name, report) = if rand::random_bool(opponent.slips) {
        (game.random_move(), None)
    } else {
        let seed = Some(rand::random());
        let request = Request { seed, limits: opponent.limits, ..Request::default() };
        let report = site.searches.report(game, key, request, &ticket).await?;
        (report.best_move.clone(), Some(report))
    };
    let name = name.ok_or_else(|| bad_input("moves", "the game is already over"))?;
    Ok(Json(Choice { name, report }))
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct ProgressRequest {
    ticket: u64,
}

pub(super) async fn progress(
    State(site): Shared,
    Json(asked): Json<ProgressRequest>,
) -> Json<Progress> {
    Json(site.tickets.progress(asked.ticket))
}
