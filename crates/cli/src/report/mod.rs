//! The answer for one position, free of the game's types. Text and JSON both come from it.

mod text;

use std::time::Duration;

use bestmove_solver_core::{
    Answer, Bounds, Estimate, Guess, Method, Outcome, Score, Shortfall, Solution,
};
use serde::{Serialize, Serializer};

use crate::game::CliGame;
use crate::solve::Request;

/// The JSON fields that say which position is meant.
#[derive(Debug, Serialize)]
pub(crate) struct Subject {
    game: &'static str,
    rules: String,
    position: String,
    to_move: Option<&'static str>,
    over: bool,
}

impl Subject {
    pub(crate) fn new<G: CliGame>(game: &G, state: &G::State) -> Self {
        Self {
            game: G::NAME,
            rules: game.rules_name(),
            position: game.format_position(state),
            to_move: game.side_to_move(state),
            over: game.is_over(state),
        }
    }
}

/// All that is said of a position, from the view of the player to move.
#[derive(Debug, Serialize)]
pub(crate) struct Report {
    #[serde(flatten)]
    subject: Subject,
    pub(crate) exact: bool,
    #[serde(flatten)]
    pub(crate) value: Value,
    pub(crate) best_move: Option<String>,
    line: Vec<String>,
    line_complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) moves: Option<Vec<MoveReport>>,
    #[serde(flatten)]
    doubt: Option<Doubt>,
    method: String,
    pub(crate) nodes: u64,
    pub(crate) seconds: f64,
    #[serde(skip)]
    wording: Wording,
}

/// The value of a position or a move. It is proved exactly when it has an outcome.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Value {
    #[serde(serialize_with = "by_name")]
    pub(crate) outcome: Option<Outcome>,
    pub(crate) score: Option<Score>,
    plies: Option<u64>,
}

#[derive(Debug, Serialize)]
pub(crate) struct MoveReport {
    #[serde(rename = "move")]
    pub(crate) name: String,
    #[serde(flatten)]
    pub(crate) value: Value,
}

/// What an estimate has in place of a proof.
#[derive(Debug, Serialize)]
struct Doubt {
    #[serde(serialize_with = "limit_name")]
    stopped_by: Shortfall,
    depth: u32,
    #[serde(serialize_with = "pair")]
    bounds: Bounds,
}

/// What only the text needs.
#[derive(Debug)]
struct Wording {
    best_move: Option<String>,
    board: String,
    score_unit: Option<&'static str>,
}

impl Report {
    pub(crate) fn new<G: CliGame>(
        game: &G,
        state: &G::State,
        request: &Request,
        answer: &Answer<G::Move>,
        time: Duration,
    ) -> Self {
        let name = |&mv: &G::Move| game.format_move(mv);
        let best_move = answer.best_move();
        let (value, moves) = match answer {
            Answer::Proved(solution) => proved_values(game, solution),
            Answer::Guessed(guess) => guessed_values(game, guess, request),
        };
        let (line, line_complete, doubt, method, nodes) = match answer {
            Answer::Proved(it) => (&it.line, it.line_complete, None, it.method, it.nodes),
            Answer::Guessed(it) => {
                let doubt = Doubt { stopped_by: it.shortfall, depth: it.depth, bounds: it.bounds };
                (&it.line, false, Some(doubt), Method::Search, it.nodes)
            }
        };
        Self {
            subject: Subject::new(game, state),
            exact: doubt.is_none(),
            value,
            best_move: best_move.as_ref().map(name),
            line: line.iter().map(name).collect(),
            line_complete,
            moves: request.all_moves.then_some(moves),
            doubt,
            method: method.to_string(),
            nodes,
            seconds: seconds(time),
            wording: Wording {
                best_move: best_move.map(|mv| game.describe_move(mv)),
                board: match request.json_only {
                    true => String::new(),
                    false => game.draw(state, best_move.as_slice()),
                },
                score_unit: G::SCORE_UNIT,
            },
        }
    }

    /// The limit that made this an estimate.
    pub(crate) fn stopped_by(&self) -> Option<Shortfall> {
        self.doubt.as_ref().map(|doubt| doubt.stopped_by)
    }
}

/// The JSON field `seconds`, to the microsecond.
pub(crate) fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

fn proved_values<G: CliGame>(game: &G, solution: &Solution<G::Move>) -> (Value, Vec<MoveReport>) {
    // Where the score has a size, players go for that and not for a quick end.
    let value = |outcome, score, plies: Option<u64>| Value {
        outcome: Some(outcome),
        score,
        plies: plies.filter(|_| G::SCORE_UNIT.is_none()),
    };
    let moves = solution.moves.iter().map(|it| MoveReport {
        name: game.format_move(it.mv),
        value: value(it.outcome, it.score, it.plies),
    });
    (value(solution.outcome, solution.score, solution.plies), moves.collect())
}

fn guessed_values<G: CliGame>(
    game: &G,
    guess: &Guess<G::Move>,
    request: &Request,
) -> (Value, Vec<MoveReport>) {
    let value = |estimate: Option<Estimate>| Value {
        outcome: None,
        score: estimate.filter(|_| !request.outcome_only).map(|it| it.points().round() as Score),
        plies: None,
    };
    let moves = guess
        .moves
        .iter()
        .map(|it| MoveReport { name: game.format_move(it.mv), value: value(it.estimate) });
    (value(guess.estimate), moves.collect())
}

fn by_name<S: Serializer>(outcome: &Option<Outcome>, serializer: S) -> Result<S::Ok, S::Error> {
    outcome.map(|outcome| outcome.to_string()).serialize(serializer)
}

fn limit_name<S: Serializer>(shortfall: &Shortfall, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_str(match shortfall {
        Shortfall::Cancelled => "interrupt",
        Shortfall::Deadline => "time",
        Shortfall::Depth => "depth",
        Shortfall::Unsolved => "database",
        Shortfall::Memory => "memory",
        _ => "limit",
    })
}

fn pair<S: Serializer>(bounds: &Bounds, serializer: S) -> Result<S::Ok, S::Error> {
    [bounds.lower, bounds.upper].serialize(serializer)
}
