//! What each move of a game gave away, and which move decided it.

mod judgement;
mod reviewer;

use std::time::{Duration, Instant};

use bestmove_solver_core::query::Control;
use bestmove_solver_core::{Error, Score, Side};
pub use judgement::{Basis, Findings, Judgement};
pub use reviewer::Reviewer;
use serde::Serialize;

use crate::history::History;
use crate::limits::{Budget, Limits};
use crate::playable::{Engine, Playable, Reach, why_unsolved};
use crate::words::seconds;

/// By default, proofs go on towards the start for this long, past those that the game asks for.
const SPARE_TIME: Duration = Duration::from_secs(6);
/// By default, a move that seems to have decided the game gets this long to be proved so.
const DECIDING_TIME: Duration = Duration::from_secs(4);
/// The time for an estimate, in a game that sets no depth for them.
const ESTIMATE_TIME: Duration = Duration::from_millis(100);

/// How hard to look at each move. The default proves as far back as a few seconds allow.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewRequest {
    /// The depth of estimates and the time for each search, or a proof of every move.
    pub limits: Limits,
    /// In a game that counts them, proves the scores from so many empty squares on, and no others.
    pub empties: Option<u32>,
    /// Judges only the moves from the one of this number on.
    pub from: Option<usize>,
    /// Shares this time out, so that every move is reviewed by its end, if less deeply.
    pub total_time: Option<Duration>,
}

/// A game, move by move.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Review {
    /// The game's name.
    pub game: String,
    /// Its rules, in a few words.
    pub rules: String,
    /// Where the game starts.
    pub position: String,
    /// The final score for the first side, if the game was played to its end.
    pub result: Option<Score>,
    /// A review goes backwards, so one that was cancelled lacks the first moves.
    pub complete: bool,
    /// The moves in the order of play, passes too.
    pub moves: Vec<ReviewedMove>,
    /// The last move that threw away a win or a draw.
    pub deciding_move: Option<ReviewedMove>,
    /// The numbers of the moves that are proved to have let a win go.
    pub missed_wins: Vec<usize>,
    /// How to get the proofs that are lacking, in a game with a database.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub advice: Option<String>,
    /// The names of the parts of a game.
    #[serde(skip)]
    pub(crate) phases: [String; 3],
    /// Whether a score is more than a win, a draw or a loss.
    #[serde(skip)]
    pub(crate) has_margins: bool,
    /// What each side gave away.
    pub players: [Player; 2],
    /// The time that the review took.
    pub seconds: f64,
}

/// One move beside the best. Scores are for the player who moved.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// How many moves came before it, passes too.
    #[serde(skip)]
    pub ply: usize,
    /// Its number from 1. A pass has none.
    pub number: Option<usize>,
    /// The side that made it.
    #[serde(skip)]
    pub side: Side,
    /// The part of the game that it is in.
    #[serde(skip)]
    pub(crate) phase: usize,
    /// That side's name.
    pub player: String,
    /// The position before it.
    pub position: String,
    /// The empty squares there, in a game that counts them.
    pub empties: Option<u32>,
    /// The move.
    #[serde(rename = "move")]
    pub played: String,
    /// The score after it; `None` if the search has no opinion.
    pub score: Option<Score>,
    /// The best move. It is the one played, if none is known to be better.
    pub best_move: String,
    /// The score after that.
    pub best_score: Option<Score>,
    /// The difference between the two scores.
    pub loss: Score,
    /// Whether both scores are proved. If not, they are rounded estimates.
    pub exact: bool,
    /// Whether it is proved who wins after each of the two moves, if not by how much.
    pub outcome_exact: bool,
    /// The score of an estimated move, before rounding.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate: Option<f32>,
    /// The same for the best move.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best_estimate: Option<f32>,
}

/// What one side gave away.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Player {
    /// The side's name.
    pub player: String,
    /// The name of whoever played it, if a file gave one.
    pub name: Option<String>,
    /// By the moves whose scores are proved.
    pub exact_loss: Score,
    /// By the others.
    pub estimated_loss: Score,
}

pub(crate) fn review<G: Playable>(
    engine: &mut Engine<G>,
    budget: Budget,
    history: &History<G>,
    request: &ReviewRequest,
    control: &Control,
    on_move: &mut dyn FnMut(),
) -> Result<Review, Error> {
    let (started, game, limits) = (Instant::now(), &*history.game, request.limits);
    let (depth, exact_from) = game.effort().review_reach().unzip();
    let exact_from = request.empties.or(exact_from);
    let (turns, numbers) = (history.turns().collect::<Vec<_>>(), history.numbers());
    let (first, stored) = (history.ply_of(request.from), game.storage());
    let reach = |state: &G::State| stored.as_ref().map(|storage| storage.reach(state));
    // A user who says how far to look gets that, and gets it quickly.
    let has_own_reach = request.empties.is_some() || limits.depth.is_some();
    let must_prove = |state: &G::State| match reach(state) {
        _ if limits.exact => true,
        Some(reach) => reach == Reach::Quick || (reach == Reach::Slow && !has_own_reach),
        None => game
            .commentary()
            .empties(state)
            .zip(exact_from)
            .is_some_and(|(left, from)| left <= from),
    };
    let depth = limits.depth.or(depth);
    // Time is not spent on proofs that cannot end.
    let (spare_time, deciding_time) = match reach(&turns[first].state) {
        Some(Reach::Unsolved) => (Duration::ZERO, Duration::ZERO),
        _ => (SPARE_TIME, DECIDING_TIME),
    };
    let repetitions = history.repetitions(budget);
    let reviewer = Reviewer {
        outcomes_only: stored.is_some(),
        must_prove: &must_prove,
        is_in_reach: &|state| game.default_time(state).is_none(),
        game,
        margin: &|state, depth| game.effort().review_margin(state, depth),
        estimates: (depth, limits.time.or(depth.is_none().then_some(ESTIMATE_TIME))),
        proof_time: limits.time,
        spare_time: if has_own_reach { Duration::ZERO } else { spare_time },
        deciding_time,
        total_time: request.total_time,
        repetitions: Some((&repetitions, first)),
        control,
    };
    let found =
        reviewer
            .review(engine, &turns[first].state, &history.moves[first..], &mut |_| on_move())?;

    let names = history.facts().side_names();
    let describe = |it: &Judgement<G::Move>| {
        let ply = first + it.ply;
        let (turn, is_known) = (&turns[ply], it.basis != Basis::Nothing);
        ReviewedMove {
            ply,
            number: numbers[ply],
            phase: game
                .commentary()
                .phase(&turn.state)
                .unwrap_or(3 * ply / history.moves.len())
                .min(2),
            side: turn.side,
            player: names[turn.side].to_owned(),
            position: game.format_position(&turn.state),
            empties: game.commentary().empties(&turn.state),
            played: game.format_move(it.played),
            score: is_known.then_some(it.played_score),
            best_move: game.format_move(it.best),
            best_score: is_known.then_some(it.best_score),
            loss: it.loss(),
            exact: it.basis == Basis::Proof,
            outcome_exact: matches!(it.basis, Basis::Proof | Basis::Outcomes),
            estimate: it.estimate,
            best_estimate: it.best_estimate,
        }
    };
    let moves: Vec<_> = found.moves.iter().map(describe).collect();
    let loss = |side, exact| {
        moves.iter().filter(|it| (it.side, it.exact) == (side, exact)).map(|it| it.loss).sum()
    };
    let player = |side: Side| Player {
        player: names[side].to_owned(),
        name: None,
        exact_loss: loss(side, true),
        estimated_loss: loss(side, false),
    };
    let is_missed_win =
        |it: &&ReviewedMove| it.outcome_exact && it.best_score > Some(0) && it.score <= Some(0);
    let unproved = moves.iter().find(|it| !it.outcome_exact).map(|it| &turns[it.ply].state);
    let advice = unproved.and_then(|state| match reach(state)? {
        Reach::Unsolved => Some(why_unsolved(game, state)),
        _ => Some("--exact proves every move".to_owned()),
    });
    Ok(Review {
        missed_wins: moves.iter().filter(is_missed_win).filter_map(|it| it.number).collect(),
        advice,
        phases: history.facts().phases.clone(),
        has_margins: history.facts().unit().is_some(),
        game: history.facts().name.clone(),
        rules: history.rules_name(),
        position: game.format_position(&history.start),
        result: history.finish().map(|finish| finish.score),
        complete: found.is_complete,
        deciding_move: found.deciding_move().map(describe),
        players: Side::BOTH.map(player),
        moves,
        seconds: seconds(started.elapsed()),
    })
}
