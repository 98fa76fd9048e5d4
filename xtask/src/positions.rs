//! Seeded Othello positions that look like those of real games.

use anyhow::{Context, Result, ensure};
use bestmove_games::othello::{Evaluation, Othello, Position};
use bestmove_solver_core::{Game, Query};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

const DEPTH: u32 = 4;

/// Positions with so many empties, each from a random opening of one ply for each row of the
/// board, and then a shallow search's moves for both sides. Those come from `patterns`, so that
/// a new network leaves the benchmarks' positions as they are.
pub(crate) fn from_games(
    game: Othello,
    empties: u32,
    count: usize,
    seed: u64,
) -> Result<Vec<Position>> {
    ensure!(empties > 0, "a position to solve needs an empty square");
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let (mut solver, query) =
        (game.solver().evaluator(Evaluation::Patterns), Query::new().depth(DEPTH));
    let opening_ends = game.empties(&game.start()) - game.rows() as u32;
    let mut positions = Vec::new();
    let mut position = game.start();
    while positions.len() < count {
        let is_over = game.is_over(&position);
        if is_over || game.empties(&position) <= empties {
            positions.extend((!is_over).then_some(position));
            position = game.start();
            continue;
        }
        let mv = if game.empties(&position) > opening_ends {
            game.moves(&position).choose(&mut rng)
        } else {
            solver.analyse(&position, &query)?.best_move()
        };
        position = game.play(&position, mv.context("an unfinished game has a move")?).into_state();
    }
    Ok(positions)
}
