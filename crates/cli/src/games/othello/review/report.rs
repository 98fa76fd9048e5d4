//! A review, free of the game's types. Text, JSON and the plot all come from it.

use std::time::Duration;

use bestmove_games::othello::review::{Review, ReviewedMove};
use bestmove_games::othello::{Othello, Side};
use bestmove_solver_core::{Game, Notation, Score};
use serde::Serialize;

use crate::game::CliGame;
use crate::games::othello::input::Entry;
use crate::report::seconds;
use crate::system::output::printable;

#[derive(Debug, Serialize)]
pub(super) struct GameReport {
    game: &'static str,
    rules: String,
    /// Where the game starts.
    position: String,
    record: usize,
    file_line: Option<usize>,
    #[serde(skip)]
    pub(super) source: Option<String>,
    /// The final disc difference for X, if the game was played to its end.
    pub(super) result: Option<Score>,
    pub(super) complete: bool,
    pub(super) moves: Vec<MoveReport>,
    pub(super) deciding_move: Option<MoveReport>,
    pub(super) players: [PlayerReport; 2],
    pub(super) seconds: f64,
}

/// Scores are for the player who moved.
#[derive(Debug, Serialize)]
pub(super) struct MoveReport {
    pub(super) number: Option<usize>,
    pub(super) player: String,
    position: String,
    pub(super) empties: u32,
    #[serde(rename = "move")]
    pub(super) played: String,
    pub(super) score: Score,
    pub(super) best_move: String,
    pub(super) best_score: Score,
    pub(super) loss: Score,
    pub(super) exact: bool,
    #[serde(skip)]
    pub(super) is_by_x: bool,
}

#[derive(Debug, Serialize)]
pub(super) struct PlayerReport {
    pub(super) player: String,
    pub(super) name: Option<String>,
    pub(super) exact_loss: Score,
    pub(super) estimated_loss: Score,
}

impl PlayerReport {
    /// `X`, or `X (name)`.
    pub(super) fn label(&self) -> String {
        match &self.name {
            Some(name) => format!("{} ({})", self.player, printable(name)),
            None => self.player.clone(),
        }
    }
}

impl GameReport {
    pub(super) fn new(entry: &Entry, file: Option<&str>, review: &Review, time: Duration) -> Self {
        let (record, game, end) = (&entry.record, &entry.record.game, entry.record.end());
        let describe = |it: &ReviewedMove| MoveReport {
            number: it.number,
            player: it.side().to_string(),
            position: game.format_position(&it.position),
            empties: game.empties(&it.position),
            played: it.played.to_string(),
            score: it.played_score,
            best_move: it.best.to_string(),
            best_score: it.best_score,
            loss: it.loss(),
            exact: it.is_exact,
            is_by_x: it.side() == Side::X,
        };
        let player = |(index, side): (usize, Side)| PlayerReport {
            player: side.to_string(),
            name: record
                .players
                .as_ref()
                .map(|names| names[index].clone())
                .filter(|it| !it.is_empty()),
            exact_loss: review.losses(side).exact,
            estimated_loss: review.losses(side).estimated,
        };
        let sign = if end.to_move() == Side::X { 1 } else { -1 };
        Self {
            game: Othello::NAME,
            rules: game.rules_name(),
            position: game.format_position(&record.start),
            record: entry.number,
            file_line: file.and(entry.line()),
            source: file.map(|file| entry.place_in(file)),
            result: game.is_over(&end).then(|| sign * game.final_score(&end)),
            complete: review.is_complete,
            moves: review.moves.iter().map(describe).collect(),
            deciding_move: review.deciding_move().map(describe),
            players: [(0, Side::X), (1, Side::O)].map(player),
            seconds: seconds(time),
        }
    }
}
