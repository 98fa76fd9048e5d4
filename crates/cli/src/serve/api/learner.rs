//! The requests to the tic-tac-toe learner.

use axum::extract::State;
use bestmove_analysis::learner::curve::{self, Sample};
use bestmove_analysis::learner::{Course, Report};
use bestmove_analysis::system::lock;
use bestmove_games::tictactoe::{Square, TicTacToe};
use bestmove_solver_core::learn::History;
use bestmove_solver_core::{Game, Notation};
use serde::{Deserialize, Serialize};

use super::Shared;
use crate::serve::json::{Json, Reply, aside};
use crate::serve::limits::TRAINING_GAMES;
use crate::system::status::bad_input;

/// The report so far, with what the page draws.
#[derive(Serialize)]
pub(super) struct Overview {
    #[serde(flatten)]
    report: Report,
    curve: Vec<Sample>,
    ceiling: f64,
    random_level: f64,
    saved: bool,
}

impl Overview {
    fn of(course: &Course) -> Self {
        Self {
            report: course.report(),
            curve: course.curve().samples(),
            ceiling: curve::ceiling(),
            random_level: curve::random_level(),
            saved: course.has_store(),
        }
    }
}

pub(super) async fn overview(State(site): Shared) -> Reply<Overview> {
    aside(move || Ok(Json(Overview::of(&lock(&site.course))))).await
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct TrainRequest {
    games: u64,
}

pub(super) async fn train(State(site): Shared, Json(asked): Json<TrainRequest>) -> Reply<Overview> {
    if !(1..=TRAINING_GAMES).contains(&asked.games) {
        return Err(bad_input("games", format_args!("give from 1 to {TRAINING_GAMES}")).into());
    }
    aside(move || {
        let mut course = lock(&site.course);
        course.train(asked.games, &site.quit);
        course.save()?;
        Ok(Json(Overview::of(&course)))
    })
    .await
}

/// A game against the learner, up to a move of X.
#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Moves {
    moves: Vec<String>,
}

impl Moves {
    fn line(self) -> anyhow::Result<Vec<Square>> {
        let game = TicTacToe::new();
        let line = game.parse_line(&game.start(), &self.moves.join(" "));
        let line = line.map_err(|cause| bad_input("moves", cause))?;
        if line.len().is_multiple_of(2) {
            return Err(bad_input("moves", "the learner plays O, so the last must be X's"));
        }
        Ok(line)
    }
}

/// How the games ended in which the learner chose a square.
#[derive(Debug, Serialize)]
pub(super) struct SquareRecord {
    #[serde(rename = "move")]
    name: String,
    wins: u64,
    losses: u64,
    ties: u64,
    rating: Option<f32>,
    hope: f32,
}

pub(super) async fn records(
    State(site): Shared,
    Json(asked): Json<Moves>,
) -> Reply<Vec<SquareRecord>> {
    aside(move || {
        let (game, line) = (TicTacToe::new(), asked.line()?);
        let state = line.into_iter().fold(game.start(), |at, mv| game.play(&at, mv).into_state());
        let course = lock(&site.course);
        let history = |square| course.history(game.play(&state, square).state());
        let options = game.moves(&state).map(|square| history(square).unwrap_or_default());
        let options: Vec<_> = options.collect();
        let record = |(square, option): (Square, &History)| SquareRecord {
            name: square.to_string(),
            wins: option.tally().wins,
            losses: option.tally().losses,
            ties: option.tally().draws,
            rating: history(square).map(|known| known.rating()),
            hope: option.hope_among(&options),
        };
        Ok(Json(game.moves(&state).zip(&options).map(record).collect()))
    })
    .await
}

pub(super) async fn play(State(site): Shared, Json(asked): Json<Moves>) -> Reply<Moves> {
    aside(move || {
        let line = asked.line()?;
        let mut course = lock(&site.course);
        let line = course.play_on(&line)?;
        course.save()?;
        Ok(Json(Moves { moves: line.iter().map(Square::to_string).collect() }))
    })
    .await
}
