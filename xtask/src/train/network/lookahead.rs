//! A short search on weights that are not built in yet. Unlike the engine's guesses, its values
//! are not rounded, and do not depend on what a cache holds.

use bestmove_games::othello::network_training::{Rounded, discs};
use bestmove_games::othello::{Move, Othello, OthelloHints, Position};
use bestmove_solver_core::Game;
use bestmove_solver_core::hints::Hints;

/// For each depth, by how many discs a move's first estimate must miss the window to be believed.
const MARGINS: [f32; 7] = [0.0, 0.0, 4.0, 5.0, 5.5, 6.0, 6.5];
const RECENT_BITS: u32 = 10;
const BEYOND_ANY_SCORE: f32 = 100.0;

pub(super) struct Lookahead<'a> {
    game: Othello,
    weights: &'a Rounded,
    /// The ranked children of each position on the path, one list after the other.
    children: Vec<(f32, Position)>,
    /// The latest estimates, since each search of a game repeats a part of the one before.
    recent: Vec<([u64; 2], f32)>,
}

impl<'a> Lookahead<'a> {
    pub(super) fn new(game: Othello, weights: &'a Rounded) -> Self {
        Self { game, weights, children: Vec::new(), recent: vec![([0; 2], 0.0); 1 << RECENT_BITS] }
    }

    #[inline(always)]
    pub(super) fn estimate(&mut self, position: &Position) -> f32 {
        let discs @ [mover, other] = discs(position);
        let hash = (mover ^ other.rotate_left(29)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let entry = &mut self.recent[(hash >> (u64::BITS - RECENT_BITS)) as usize];
        if entry.0 != discs {
            let estimate = match self.game.is_over(position) {
                true => self.game.final_score(position) as f32,
                false => self.weights.estimate(&self.game, position).clamp(-64.0, 64.0),
            };
            *entry = (discs, estimate);
        }
        entry.1
    }

    /// The value at a depth of 1 or more, and the position after the best move.
    pub(super) fn best(&mut self, position: &Position, depth: usize) -> (f32, Position) {
        self.search(position, depth, -BEYOND_ANY_SCORE, BEYOND_ANY_SCORE)
    }

    fn search(&mut self, at: &Position, depth: usize, alpha: f32, beta: f32) -> (f32, Position) {
        let game = self.game;
        OthelloHints::default().accelerate(
            &game,
            #[inline(always)]
            || {
                let (start, mut best) = (self.children.len(), (-BEYOND_ANY_SCORE, *at));
                let mut moves = 0;
                for mv in game.moves(at) {
                    let child = game.play(at, mv).into_state();
                    if mv == Move::Pass {
                        return (-self.search(&child, depth, -beta, -alpha).0, child);
                    }
                    let value = -self.estimate(&child);
                    moves += 1;
                    if value - MARGINS[depth] >= beta {
                        self.children.truncate(start);
                        return (value - MARGINS[depth], child);
                    }
                    if depth > 1 {
                        self.children.push((value, child));
                    } else if value > best.0 {
                        best = (value, child);
                    }
                }
                if moves == 0 {
                    return (game.final_score(at) as f32, *at);
                }
                self.children[start..].sort_by(|a, b| b.0.total_cmp(&a.0));
                for index in start..self.children.len() {
                    let ((first_estimate, child), floor) =
                        (self.children[index], alpha.max(best.0));
                    if best.0 >= beta || first_estimate + MARGINS[depth] <= floor {
                        best.0 = best.0.max(floor.min(first_estimate + MARGINS[depth]));
                        break;
                    }
                    let value = -self.search(&child, depth - 1, -beta, -floor).0;
                    if value > best.0 {
                        best = (value, child);
                    }
                }
                self.children.truncate(start);
                best
            },
        )
    }
}
