//! The review of a game.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use bestmove_analysis::review::{Review, ReviewRequest, ReviewedMove};
use bestmove_analysis::{Analyst, Replay};
use bestmove_solver_core::Score;
use serde::{Deserialize, Serialize};

use super::{Asked, Site, replay};
use crate::serve::json::Reply;
use crate::serve::limits::REVIEW_TIME;

#[derive(Debug, Deserialize)]
pub(in crate::serve) struct Wanted {
    /// So many of the first moves were chosen by nobody, and are not judged.
    #[serde(default)]
    dealt: u16,
    ticket: Option<u64>,
}

#[derive(Debug, Serialize)]
pub(in crate::serve) struct Findings {
    /// The plies before the first of the `moves`.
    skipped: usize,
    moves: Vec<Judgement>,
    deciding_ply: Option<usize>,
    losses: [Losses; 2],
}

/// One move beside the best. Scores are for the side that moved.
#[derive(Debug, Serialize)]
struct Judgement {
    #[serde(rename = "move")]
    name: String,
    side: usize,
    score: Option<Score>,
    best_move: String,
    best_score: Option<Score>,
    exact: bool,
    outcome_exact: bool,
    estimate: Option<f32>,
    best_estimate: Option<f32>,
}

#[derive(Debug, Serialize)]
struct Losses {
    exact: Score,
    estimated: Score,
}

pub(in crate::serve) async fn review(site: Arc<Site>, asked: Asked<Wanted>) -> Reply<Findings> {
    let (ticket, game) = (site.tickets.issue(asked.own.ticket), replay(&site, asked.record).await?);
    let (signs, mut request) = (ticket.signs(), ReviewRequest::default());
    request.total_time = Some(REVIEW_TIME);
    request.from = Some(usize::from(asked.own.dealt) + 1);
    let plies = game.plies();
    let work = move |analyst: &mut dyn Analyst, game: &dyn Replay| {
        analyst.review(game, &request, &signs.control, &mut || _ = signs.done.fetch_add(1, Relaxed))
    };
    Ok(Findings::new(site.searches.long(game, &ticket, work).await?, plies))
}

impl Findings {
    fn new(review: Review, plies: usize) -> Self {
        let judgement = |it: ReviewedMove| Judgement {
            name: it.played,
            side: it.side.index(),
            score: it.score,
            best_move: it.best_move,
            best_score: it.best_score,
            exact: it.exact,
            outcome_exact: it.outcome_exact,
            estimate: it.estimate,
            best_estimate: it.best_estimate,
        };
        let skipped = plies - review.moves.len();
        Self {
            skipped,
            moves: review.moves.into_iter().map(judgement).collect(),
            deciding_ply: review.deciding_move.map(|it| it.ply - skipped),
            losses: review
                .players
                .map(|it| Losses { exact: it.exact_loss, estimated: it.estimated_loss }),
        }
    }
}
