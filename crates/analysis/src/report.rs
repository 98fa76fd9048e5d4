//! The answer for one position. Text, JSON and the page all come from it.

use std::time::Duration;

use bestmove_solver_core::hints::Estimate;
use bestmove_solver_core::query::{Answer, Method, Shortfall};
use bestmove_solver_core::{Bounds, Outcome, Score, Side};
use serde::{Serialize, Serializer};

use crate::history::History;
use crate::playable::Playable;
use crate::words::seconds;

/// The JSON fields that say which position is meant.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Subject {
    /// The game's name.
    pub game: String,
    /// Its rules, in a few words.
    pub rules: String,
    /// The position, as the game's notation takes it back.
    pub position: String,
    /// The name of the side to move, if the position holds it.
    pub to_move: Option<String>,
    /// Whether no move is left. In a report, a third repetition ends the game too.
    pub over: bool,
}

impl Subject {
    pub(crate) fn new<G: Playable>(history: &History<G>) -> Self {
        let (game, state) = (&history.game, &history.now.state);
        let side = game.side_to_move(state).map(Side::of);
        Self {
            game: history.facts().name.clone(),
            rules: history.rules_name(),
            position: game.format_position(state),
            to_move: side.zip(history.facts().sides.as_ref()).map(|(it, names)| names[it].clone()),
            over: game.is_over(state),
        }
    }
}

/// All that is said of a position, from the view of the player to move.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// The position.
    #[serde(flatten)]
    pub subject: Subject,
    /// Whether the value is proved.
    pub exact: bool,
    /// The value.
    #[serde(flatten)]
    pub value: Value,
    /// `None` if the game is over.
    pub best_move: Option<String>,
    /// Whether the move of a proved win is only proved to keep it, and not to bring it nearer.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub progress_unproved: bool,
    /// Best play for both sides.
    pub line: Vec<String>,
    /// Whether the line ends the game.
    pub line_complete: bool,
    /// The value of each legal move, if that was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub moves: Option<Vec<MoveReport>>,
    /// Why there is no proof.
    #[serde(flatten)]
    pub doubt: Option<Doubt>,
    /// How the value was found.
    #[serde(serialize_with = "by_name")]
    pub method: Method,
    /// The positions visited.
    pub nodes: u64,
    /// The time that it took.
    pub seconds: f64,
    /// What the user could do to get a proof, or why the game is drawn.
    #[serde(skip)]
    pub note: Option<String>,
}

/// The value of a position or a move. It is proved exactly when it has an outcome.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Value {
    /// Who wins with perfect play.
    #[serde(serialize_with = "outcome_name")]
    pub outcome: Option<Outcome>,
    /// The final score, or the estimate rounded.
    pub score: Option<Score>,
    /// Plies to the end, when the winner hurries and the loser delays.
    pub plies: Option<u64>,
    /// The likely score, where there is no proof.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub estimate: Option<f32>,
}

/// A legal move, and its value for the player who makes it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct MoveReport {
    /// The move.
    #[serde(rename = "move")]
    pub name: String,
    /// Its value.
    #[serde(flatten)]
    pub value: Value,
}

/// What an estimate has in place of a proof.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Doubt {
    /// The limit that came first.
    #[serde(serialize_with = "limit_name")]
    pub stopped_by: Shortfall,
    /// How many plies ahead the search looked.
    pub depth: u32,
    /// The games that Monte Carlo tree search played out, if it made the estimate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub playouts: Option<u64>,
    /// The range in which the score is proved to lie.
    #[serde(serialize_with = "pair")]
    pub bounds: Bounds,
}

impl Report {
    /// The report of `answer`, with no values of moves unless the answer has them.
    pub(crate) fn new<G: Playable>(
        history: &History<G>,
        answer: &Answer<G::Move>,
        outcome_only: bool,
        time: Duration,
    ) -> Self {
        let name = |mv: G::Move| history.game.format_move(mv);
        let listed = |(mv, value)| MoveReport { name: name(mv), value };
        // Where the score has a size, players go for that and not for a quick end.
        let proved = |outcome, score, plies: Option<u64>| Value {
            outcome: Some(outcome),
            score,
            plies: plies.filter(|_| history.facts().unit().is_none()),
            estimate: None,
        };
        let guessed = |estimate: Option<Estimate>| {
            let estimate = estimate.filter(|_| !outcome_only).map(Estimate::points);
            Value {
                outcome: None,
                score: estimate.map(|it| it.round() as Score),
                plies: None,
                estimate,
            }
        };
        let (value, moves): (_, Vec<_>) = match answer {
            Answer::Proved(it) => {
                let moves =
                    it.moves.iter().map(|it| (it.mv, proved(it.outcome, it.score, it.plies)));
                (proved(it.outcome, it.score, it.plies), moves.map(listed).collect())
            }
            Answer::Guessed(it) => {
                let moves = it.moves.iter().map(|it| (it.mv, guessed(it.estimate)));
                (guessed(it.estimate), moves.map(listed).collect())
            }
        };
        let (line, line_complete, doubt, method, nodes) = match answer {
            Answer::Proved(it) => (&it.line, it.line_complete, None, it.method, it.nodes),
            Answer::Guessed(it) => {
                let playouts = (it.playouts > 0).then_some(it.playouts);
                let doubt = Doubt {
                    stopped_by: it.shortfall,
                    depth: it.depth,
                    playouts,
                    bounds: it.bounds,
                };
                (&it.line, false, Some(doubt), Method::Search, it.nodes)
            }
        };
        Self {
            subject: Subject::new(history),
            exact: doubt.is_none(),
            value,
            best_move: answer.best_move().map(name),
            progress_unproved: matches!(answer, Answer::Proved(it) if !it.is_progress_proved),
            line: line.iter().copied().map(name).collect(),
            line_complete,
            moves: Some(moves).filter(|moves| !moves.is_empty()),
            doubt,
            method,
            nodes,
            seconds: seconds(time),
            note: None,
        }
    }

    /// The report of a game whose last position stands for the third time.
    pub(crate) fn drawn_by_repetition<G: Playable>(history: &History<G>) -> Self {
        Self {
            subject: Subject { over: true, ..Subject::new(history) },
            exact: true,
            value: Value {
                outcome: Some(Outcome::Draw),
                score: Some(0),
                plies: None,
                estimate: None,
            },
            best_move: None,
            progress_unproved: false,
            line: Vec::new(),
            line_complete: true,
            moves: None,
            doubt: None,
            method: Method::Search,
            nodes: 0,
            seconds: 0.0,
            note: None,
        }
    }

    /// The limit that made this an estimate.
    pub fn stopped_by(&self) -> Option<Shortfall> {
        self.doubt.map(|doubt| doubt.stopped_by)
    }
}

fn by_name<S: Serializer>(method: &Method, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_str(method)
}

fn outcome_name<S: Serializer>(it: &Option<Outcome>, serializer: S) -> Result<S::Ok, S::Error> {
    it.map(|outcome| outcome.to_string()).serialize(serializer)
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
