//! The requests that search.

use std::sync::Arc;
use std::time::Duration;

use bestmove_analysis::report::Report;
use bestmove_analysis::{Limits, Request};
use serde::{Deserialize, Serialize};

use super::{Asked, Site, replay};
use crate::serve::json::{Reply, aside};
use crate::serve::limits::{LISTED_MOVES, SEARCH_TIME};
use crate::serve::tickets::Progress;
use crate::system::status::bad_input;

#[derive(Debug, Deserialize)]
pub(in crate::serve) struct SolveRequest {
    #[serde(default)]
    all: bool,
    seconds: Option<f64>,
    ticket: Option<u64>,
}

#[derive(Debug, Serialize)]
pub(in crate::serve) struct Solved {
    #[serde(flatten)]
    report: Report,
    /// What the command line says on standard error.
    #[serde(skip_serializing_if = "Option::is_none")]
    advice: Option<String>,
}

pub(in crate::serve) async fn solve(site: Arc<Site>, asked: Asked<SolveRequest>) -> Reply<Solved> {
    let ticket = site.tickets.issue(asked.own.ticket);
    let mut request = Request::default();
    request.limits = Limits::new(asked.own.seconds.map(search_time).transpose()?, None);
    request.all_moves = asked.own.all;
    let game = replay(&site, asked.record).await?;
    if asked.own.all && !game.has_at_most(LISTED_MOVES) {
        let cause = format_args!("there are more than {LISTED_MOVES} moves, too many to list");
        return Err(bad_input("all", cause).into());
    }
    let mut report = site.searches.report(game, request, &ticket).await?;
    Ok(Solved { advice: report.note.take(), report })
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

#[derive(Debug, Deserialize)]
pub(in crate::serve) struct ReplyRequest {
    level: Option<String>,
    ticket: Option<u64>,
}

/// The computer's move. One that it made at random has no report.
#[derive(Debug, Serialize)]
pub(in crate::serve) struct Choice {
    #[serde(rename = "move")]
    name: String,
    report: Option<Report>,
}

pub(in crate::serve) async fn reply(site: Arc<Site>, asked: Asked<ReplyRequest>) -> Reply<Choice> {
    let ticket = site.tickets.issue(asked.own.ticket);
    let (shared, record) = (site.clone(), asked.record.clone());
    let listing = aside(move || Ok(shared.games.registry.listing_of(&record)?)).await?;
    let level = listing.level(asked.own.level.as_deref())?;
    let (game, seed) = (replay(&site, asked.record).await?, rand::random());
    let (name, report) = match game.slip(&level, seed) {
        Some(name) => (Some(name), None),
        None => {
            let request = Request::reply(level.limits, seed);
            let report = site.searches.report(game, request, &ticket).await?;
            (report.best_move.clone(), Some(report))
        }
    };
    let name = name.ok_or_else(|| bad_input("moves", "the game is already over"))?;
    Ok(Choice { name, report })
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::serve) struct ProgressRequest {
    ticket: u64,
}

pub(in crate::serve) fn progress(site: &Site, asked: &ProgressRequest) -> Progress {
    site.tickets.progress(asked.ticket)
}
