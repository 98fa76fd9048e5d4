//! The requests to the tic-tac-toe learner.

use std::sync::{Arc, Mutex};

use bestmove_analysis::system::lock;
use bestmove_games::tictactoe::learner::curve::{self, Sample};
use bestmove_games::tictactoe::learner::{Course, Report};
use bestmove_games::tictactoe::{Square, TicTacToe};
use bestmove_solver_core::learn::History;
use bestmove_solver_core::query::Control;
use bestmove_solver_core::{Game, Notation};
use serde::{Deserialize, Serialize};

use crate::plugin::Endpoint;
use crate::system::status::bad_input;

/// The most that one request may ask for.
const TRAINING_GAMES: u64 = 100_000;

pub(super) fn endpoints(course: &Arc<Mutex<Course>>) -> [Endpoint; 4] {
    let [seen, trained, asked, played] = [course; 4].map(Arc::clone);
    [
        Endpoint::get("/api/learner", move || Overview::of(&lock(&seen))),
        Endpoint::post("/api/learner/train", move |it, quit| train(&mut lock(&trained), it, quit)),
        Endpoint::post("/api/learner/records", move |it: Moves, _| {
            Ok(records(&lock(&asked), &it.line()?))
        }),
        Endpoint::post("/api/learner/play", move |it, _| play(&mut lock(&played), it)),
    ]
}

/// The report so far, with what the page draws.
#[derive(Serialize)]
struct Overview {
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

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct TrainRequest {
    games: u64,
}

fn train(course: &mut Course, asked: TrainRequest, quit: &Control) -> anyhow::Result<Overview> {
    if !(1..=TRAINING_GAMES).contains(&asked.games) {
        return Err(bad_input("games", format_args!("give from 1 to {TRAINING_GAMES}")));
    }
    course.train(asked.games, quit);
    course.save()?;
    Ok(Overview::of(course))
}

/// A game against the learner, up to a move of X.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Moves {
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
struct SquareRecord {
    #[serde(rename = "move")]
    name: String,
    wins: u64,
    losses: u64,
    ties: u64,
    rating: Option<f32>,
    hope: f32,
}

fn records(course: &Course, line: &[Square]) -> Vec<SquareRecord> {
    let game = TicTacToe::new();
    let state = line.iter().fold(game.start(), |at, &mv| game.play(&at, mv).into_state());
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
    game.moves(&state).zip(&options).map(record).collect()
}

/// The game with the learner's reply.
#[derive(Debug, Serialize)]
struct Played {
    moves: Vec<String>,
    /// Those that it chose by. Training may have changed them since they were last asked for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    records: Vec<SquareRecord>,
}

fn play(course: &mut Course, asked: Moves) -> anyhow::Result<Played> {
    let line = asked.line()?;
    let records = records(course, &line);
    let line = course.play_on(&line)?;
    course.save()?;
    Ok(Played { moves: line.iter().map(Square::to_string).collect(), records })
}
