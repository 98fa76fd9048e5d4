//! The learner's results over time, and the two levels to compare them with. This is not part of
//! the stable API.

use std::sync::LazyLock;

use crate::tictactoe::{Board, Mark, TicTacToe};
use bestmove_solver_core::play::Tally;
use bestmove_solver_core::{Game, Outcome};
use serde::Serialize;

/// The fewest games in a stretch. Later ones are a quarter of all games before them, so they lie
/// evenly on a logarithmic axis and a run of any length has few.
const SHORTEST_STRETCH: u64 = 25;

/// The running tally, and its value at the end of each stretch of games.
#[derive(Debug, Default)]
pub struct Curve {
    tally: Tally,
    marks: Vec<Tally>,
}

/// The shares of wins at the end of a stretch.
#[derive(Debug, Serialize)]
pub struct Sample {
    /// The games so far.
    pub games: u64,
    /// Among those of this stretch.
    pub in_stretch: f64,
    /// Among all of them.
    pub overall: f64,
}

impl Curve {
    pub(super) fn tally(&self) -> Tally {
        self.tally
    }

    pub(super) fn record(&mut self, outcome: Outcome) {
        self.tally.record(outcome);
        let marked = self.marks.last().map_or(0, Tally::total);
        if self.tally.total() - marked >= SHORTEST_STRETCH.max(marked / 4) {
            self.marks.push(self.tally);
        }
    }

    /// The games since the last mark join the stretch before it, as a few alone would be noise.
    pub fn samples(&self) -> Vec<Sample> {
        let marks = self.marks.split_last().map_or(&[][..], |(_, earlier)| earlier);
        let ends = marks.iter().chain([&self.tally]).filter(|end| end.total() > 0);
        let starts = [Tally::default()].into_iter().chain(marks.iter().copied());
        let sample = |(start, end): (Tally, &Tally)| Sample {
            games: end.total(),
            in_stretch: (end.wins - start.wins) as f64 / (end.total() - start.total()) as f64,
            overall: end.wins as f64 / end.total() as f64,
        };
        starts.zip(ends).map(sample).collect()
    }
}

/// The share of games that a random O wins against a random X.
pub fn random_level() -> f64 {
    static LEVEL: LazyLock<f64> = LazyLock::new(|| win_chance(&Board::default(), mean));
    *LEVEL
}

/// The greatest share of games that any O wins against a random X.
pub fn ceiling() -> f64 {
    static LEVEL: LazyLock<f64> = LazyLock::new(|| win_chance(&Board::default(), greatest));
    *LEVEL
}

fn greatest(chances: &[f64]) -> f64 {
    chances.iter().copied().fold(0.0, f64::max)
}

fn mean(chances: &[f64]) -> f64 {
    chances.iter().sum::<f64>() / chances.len() as f64
}

/// O's chance to win, where `choose` gives it from the chances after each of O's moves.
fn win_chance(board: &Board, choose: fn(&[f64]) -> f64) -> f64 {
    let game = TicTacToe::new();
    let after = |square| win_chance(game.play(board, square).state(), choose);
    let chances: Vec<f64> = game.moves(board).map(after).collect();
    match board.to_move() {
        mover if chances.is_empty() => f64::from(mover == Mark::X && game.final_score(board) < 0),
        Mark::X => mean(&chances),
        Mark::O => choose(&chances),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_levels_have_their_known_values() {
        assert!((ceiling() - 887.0 / 945.0).abs() < 1e-12);
        assert!((random_level() - 121.0 / 420.0).abs() < 1e-12);
    }

    #[test]
    fn stretches_cover_every_game_once() {
        let mut curve = Curve::default();
        assert!(curve.samples().is_empty());
        (0..60).for_each(|game| curve.record(if game < 25 { Outcome::Draw } else { Outcome::Win }));
        let samples = curve.samples().into_iter().map(|it| (it.games, it.in_stretch, it.overall));
        assert_eq!(samples.collect::<Vec<_>>(), [(25, 0.0, 0.0), (60, 1.0, 35.0 / 60.0)]);
    }
}
