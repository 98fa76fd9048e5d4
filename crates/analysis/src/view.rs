//! A game's last position, with all that is needed to show it and to move on.

use bestmove_solver_core::Score;
use serde::Serialize;

pub use crate::history::Finish;
use crate::history::{History, Turn};
use crate::playable::{Board, Playable};
use crate::report::Subject;

/// A game so far, as the page's API gives it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct View {
    /// The last position.
    #[serde(flatten)]
    pub subject: Subject,
    /// The moves in their usual spelling, with any passes that were left out.
    pub moves: Vec<String>,
    /// The number of each of them. A pass has none.
    pub numbers: Vec<Option<usize>>,
    /// The side that made each of them.
    pub movers: Vec<usize>,
    /// The side to move.
    pub turn: usize,
    result: Option<Verdict>,
    board: Board,
    last_clicks: Vec<String>,
    /// The legal moves.
    pub legal: Vec<LegalMove>,
    /// False if there are too many legal moves to list them all.
    pub legal_complete: bool,
}

#[derive(Clone, Debug, Serialize)]
struct Verdict {
    winner: Option<usize>,
    margin: Option<Score>,
    repetition: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
}

/// A move that can be made.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LegalMove {
    /// How it is written.
    #[serde(rename = "move")]
    pub name: String,
    /// The places of the board that make it.
    pub clicks: Vec<String>,
}

impl View {
    pub(crate) fn new<G: Playable>(history: &History<G>, most_moves: usize) -> Self {
        let History { game, moves, now, .. } = history;
        let clicks = |turn: &Turn<_>, mv| game.clicks(&turn.state, turn.side.index(), mv);
        let turns: Vec<_> = history.turns().take(moves.len()).collect();
        let last = turns.last().zip(moves.last());
        let (legal, legal_complete) = history.listed_moves(most_moves);
        let legal_move = |mv| LegalMove { name: game.format_move(mv), clicks: clicks(now, mv) };
        let verdict = |Finish { score, is_repetition }| Verdict {
            winner: (score != 0).then_some(usize::from(score < 0)),
            margin: history
                .facts()
                .unit()
                .filter(|_| !is_repetition)
                .map(|_| score.saturating_abs()),
            repetition: is_repetition,
            reason: if is_repetition { None } else { game.commentary().why_over(&now.state) },
        };
        Self {
            subject: Subject::new(history),
            moves: moves.iter().map(|&mv| game.format_move(mv)).collect(),
            numbers: history.numbers(),
            movers: turns.iter().map(|turn| turn.side.index()).collect(),
            turn: now.side.index(),
            result: history.finish().map(verdict),
            board: history.board(),
            last_clicks: last.map(|(turn, &mv)| clicks(turn, mv)).unwrap_or_default(),
            legal: legal.into_iter().map(legal_move).collect(),
            legal_complete,
        }
    }
}
