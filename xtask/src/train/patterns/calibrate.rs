//! Takes the optimism out of the fitted weights.
//!
//! Half of the samples follow a random move, so the fit learns that having the move is worth more
//! than it is after a good one, and each stage passes that on to the next through its labels.

use bestmove_games::othello::training::Weights;
use bestmove_games::othello::{Move, Othello, Position};
use bestmove_solver_core::Game;
use rayon::prelude::*;

use super::games::Games;
use super::labels;

const GAMES: usize = 10_000;
/// The empties of one stage lean on each other, so they take a few rounds to settle.
const ROUNDS: usize = 4;

/// The position after the move that looks best, and what that move seems worth.
fn greedy(game: Othello, weights: &Weights, position: &Position) -> Option<(Position, f32)> {
    let children = game
        .moves(position)
        .filter(|&mv| mv != Move::Pass)
        .map(|mv| game.play(position, mv).into_state());
    children.map(|child| (child, -weights.estimate(&child))).max_by(|a, b| a.1.total_cmp(&b.1))
}

/// Shifts each stage until, after a good move, its estimates agree on average with those one good
/// move later. The stages with exact labels anchor the rest.
pub(super) fn calibrate(game: Othello, weights: &mut Weights, seed: u64) {
    let games = Games::play(game, Some(weights), GAMES, seed);
    for stage in weights.stages().into_iter().filter(|stage| !labels::are_exact(*stage.end())) {
        let samples: Vec<_> =
            stage.clone().map(|empties| games.sample(empties + 1..=empties + 1, 1)).collect();
        for (empties, before) in stage.zip(&samples).cycle().take(ROUNDS * samples.len()) {
            let gap = |position: &Position| {
                let (position, _) = greedy(game, weights, position)?;
                Some(greedy(game, weights, &position)?.1 - weights.estimate(&position))
            };
            let gaps: Vec<f32> = before.par_iter().filter_map(gap).collect();
            weights.shift(empties, gaps.iter().sum::<f32>() / gaps.len().max(1) as f32);
        }
    }
}
