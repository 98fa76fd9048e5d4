//! Takes the bias out of the finished network.
//!
//! Gradient descent ends with each head a little off, and rounding adds to that. A search would then
//! swing between odd and even depths. So each head is shifted until, in well-played games, it agrees
//! on average with the estimate one good move later, and near the end with the exact score.

use anyhow::Result;
use bestmove_games::othello::network_training::{HEADS, LeafSolver, Rounded};
use bestmove_games::othello::{Evaluation, Move, Othello, Position};
use bestmove_solver_core::{Game, Query};
use rand::RngExt;
use rand::seq::IteratorRandom;
use rayon::prelude::*;

use super::lookahead::Lookahead;
use crate::train::stream;

const GAMES: usize = 6000;
/// Each game opens with so many random plies, which is enough for few to be alike, and goes on by a
/// search of [`DEPTH`] plies.
const RANDOM_PLIES: std::ops::RangeInclusive<u32> = 8..=13;
const DEPTH: u32 = 4;
const EXACT_EMPTIES: usize = 12;
/// Only close games count, as there a disc or two changes the choice of move.
const CLOSE_DISCS: f32 = 16.0;

pub(super) fn calibrate(weights: &mut Rounded, seed: u64) -> Result<()> {
    let game = Othello::standard();
    let mut stages = vec![Vec::new(); HEADS];
    let games = (0..GAMES).into_par_iter().map(|number| play(game, seed, number));
    for position in games.collect::<Result<Vec<_>>>()?.concat() {
        stages[game.empties(&position) as usize].push(position);
    }
    // Earlier positions follow random moves, so they say nothing of well-played games.
    stages.truncate((game.empties(&game.start()) - RANDOM_PLIES.end()) as usize);
    for (empties, positions) in stages.iter().enumerate() {
        let tools = || (Lookahead::new(game, weights), LeafSolver::default());
        let gap = |(lookahead, solver): &mut (Lookahead<'_>, LeafSolver), position: &Position| {
            let mut value = lookahead.best(position, 1).0;
            if empties <= EXACT_EMPTIES {
                value = solver.score(&game, position, value) as f32;
            }
            let estimate = lookahead.estimate(position);
            (value.midpoint(estimate).abs() <= CLOSE_DISCS).then_some(value - estimate)
        };
        // Summed in order, so that the number of cores changes nothing.
        let gaps: Vec<f32> = positions.par_iter().map_init(tools, gap).flatten().collect();
        weights.shift(empties, gaps.iter().sum::<f32>() / gaps.len().max(1) as f32);
    }
    Ok(())
}

/// The positions of one game in which the mover has a move to make. They come from `patterns`, since
/// the network's own search would pick out just those that it misjudges.
fn play(game: Othello, seed: u64, number: usize) -> Result<Vec<Position>> {
    let mut rng = stream(seed, number, 4);
    let (mut solver, query) =
        (game.solver().evaluator(Evaluation::Patterns), Query::new().depth(DEPTH).line_limit(0));
    let (mut position, mut positions) = (game.start(), Vec::new());
    let opening_ends = game.empties(&position) - rng.random_range(RANDOM_PLIES);
    while let Some(mut mv) = { game.moves(&position).choose(&mut rng) } {
        positions.extend((mv != Move::Pass).then_some(position));
        if game.empties(&position) <= opening_ends {
            mv = solver.analyse(&position, &query)?.best_move().unwrap_or(mv);
        }
        position = game.play(&position, mv).into_state();
    }
    Ok(positions)
}
