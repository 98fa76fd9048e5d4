//! The scores to learn: exact near the end, and before that from a search that ends in the stages
//! already trained.

use anyhow::Result;
use bestmove_games::othello::training::Weights;
use bestmove_games::othello::{Move, Othello, OthelloHints, Position};
use bestmove_solver_core::{Bounds, Game, Query, Solver};
use rayon::prelude::*;

const EXACT_EMPTIES: u32 = 9;
/// At least the width of a stage, so that no label comes from the stage being trained.
const SEARCH_DEPTH: u32 = 4;

pub(super) fn are_exact(most_empties: u32) -> bool {
    most_empties <= EXACT_EMPTIES
}

pub(super) fn label(
    game: Othello,
    weights: &Weights,
    positions: &[Position],
    most_empties: u32,
) -> Result<Vec<f32>> {
    if !are_exact(most_empties) {
        let search = Lookahead { game, weights };
        let value = |position| search.value(position, SEARCH_DEPTH, f32::MIN, f32::MAX);
        return Ok(positions.par_iter().map(value).collect());
    }
    let new_solver = || (Solver::new(game).trusted_hints(OthelloHints::default()), Query::new());
    let scores = positions.par_iter().with_min_len(4096).map_init(
        new_solver,
        |(solver, query), position| {
            Ok(solver.solve_within(position, Bounds::ANY, query)?.lower as f32)
        },
    );
    scores.collect()
}

/// Plain alpha-beta on weights that are not built in yet. Unlike the engine's guesses, its values
/// are not rounded, and do not depend on what a cache holds.
struct Lookahead<'a> {
    game: Othello,
    weights: &'a Weights,
}

impl Lookahead<'_> {
    fn value(&self, position: &Position, depth: u32, mut alpha: f32, beta: f32) -> f32 {
        let game = &self.game;
        let mut moves = game.moves(position).peekable();
        let depth = match moves.peek() {
            None => return game.final_score(position) as f32,
            Some(Move::Pass) => depth,
            Some(_) if depth == 0 => return self.weights.estimate(position),
            Some(_) => depth - 1,
        };
        let children = moves.map(|mv| game.play(position, mv).into_state());
        let is_cut = |child: Position| {
            alpha = alpha.max(-self.value(&child, depth, -beta, -alpha));
            alpha >= beta
        };
        if depth == 0 {
            { children }.any(is_cut);
        } else {
            let mut ranked: Vec<_> =
                children.map(|child| (self.weights.estimate(&child), child)).collect();
            ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
            ranked.into_iter().map(|(_, child)| child).any(is_cut);
        }
        alpha
    }
}
