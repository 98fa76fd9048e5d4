//! The review of an Othello game.

use std::sync::atomic::Ordering::Relaxed;

use axum::extract::State;
use bestmove_games::othello::review::{Review, ReviewedMove, Reviewer};
use bestmove_games::othello::{Othello, Side};
use bestmove_solver_core::Score;
use serde::{Deserialize, Serialize};

use super::{NothingElse, Shared};
use crate::game::CliGame;
use crate::serve::json::{Json, Reply, aside};
use crate::serve::limits::REVIEW_TIME;
use crate::serve::replay::{Record, Replay};
use crate::status::bad_input;

#[derive(Debug, Deserialize)]
pub(super) struct ReviewRequest {
    #[serde(flatten)]
    record: Record,
    ticket: Option<u64>,
    #[serde(flatten)]
    _rest: NothingElse,
}

#[derive(Debug, Serialize)]
pub(super) struct Findings {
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
    score: Score,
    best_move: String,
    best_score: Score,
    exact: bool,
}

#[derive(Debug, Serialize)]
struct Losses {
    exact: Score,
    estimated: Score,
}

pub(super) async fn review(
    State(site): Shared,
    Json(asked): Json<ReviewRequest>,
) -> Reply<Findings> {
    if asked.record.game != Othello::NAME {
        return Err(bad_input("game", "only othello has a review").into());
    }
    let (ticket, key) = (site.tickets.issue(asked.ticket), asked.record.rules_key());
    let Replay { game, start, line, .. } =
        aside(move || Replay::<Othello>::new(&asked.record)).await?;
    let (signs, reviewer) = (ticket.signs(), Reviewer::new().total_time(REVIEW_TIME));
    let review = site.searches.long(key, &ticket, move |bench| {
        // The review brings its own solver, and the bench has room for one.
        bench.kept = None;
        let mut solver = game.solver().threads(bench.threads).memory(bench.budget.bytes());
        let count = |_: &ReviewedMove| _ = signs.done.fetch_add(1, Relaxed);
        Ok(reviewer.control(&signs.control).review(&mut solver, &start, &line, count)?)
    });
    Ok(Json(Findings::new(&review.await?)))
}

impl Findings {
    fn new(review: &Review) -> Self {
        let judgement = |it: &ReviewedMove| Judgement {
            name: it.played.to_string(),
            side: usize::from(it.side() == Side::O),
            score: it.played_score,
            best_move: it.best.to_string(),
            best_score: it.best_score,
            exact: it.is_exact,
        };
        let losses = [Side::X, Side::O].map(|side| review.losses(side));
        Self {
            moves: review.moves.iter().map(judgement).collect(),
            deciding_ply: review.deciding_move().map(|it| it.ply),
            losses: losses.map(|it| Losses { exact: it.exact, estimated: it.estimated }),
        }
    }
}
