//! Which move to try first, where the network gives the estimates: the one with the best chance
//! to reach the target, for each node that its proof is likely to take.

use crate::othello::geometry::surroundings;
use crate::othello::{Othello, Position};

/// How many things the size of a proof is predicted from.
pub const TERMS: usize = 6;
/// A larger lead than this makes a proof no smaller.
const DECISIVE_LEAD: f32 = 32.0;
/// Priorities are whole numbers, in these parts of a natural logarithm.
const PARTS: f32 = 256.0;

struct Stage {
    /// The log odds that a move succeeds: so much for each disc of its lead, and a constant.
    odds: [f32; 2],
    /// The logarithm of the size of its proof: so much for each of its [`terms`].
    size: [f32; TERMS],
}

/// As `cargo xtask train --ordering` prints them.
const STAGES: [Stage; 2] = [
    Stage { odds: [0.261, -0.397], size: [-0.056, 1.241, 0.046, 0.098, -0.213, 0.015] },
    Stage { odds: [0.313, 0.087], size: [-0.065, 0.839, 0.070, 0.155, 0.034, 0.013] },
];
/// From so many empties after the move, its lead comes from a search, and the second stage serves.
const SEARCHED_EMPTIES: u32 = 16;

/// The lead; the replies, those on corners, and those to come; our own moves, and those to come.
#[inline(always)]
pub fn terms(game: &Othello, next: &Position, lead: f32) -> [f32; TERMS] {
    let count = |bits: u64| bits.count_ones() as f32;
    let (open, replies) = (game.empty_squares(next), game.placements(next.mover, next.other));
    [
        lead.clamp(0.0, DECISIVE_LEAD),
        count(replies).sqrt(),
        count(replies & game.geometry.corners),
        count(surroundings(next.other) & open),
        count(game.placements(next.other, next.mover)).sqrt(),
        count(surroundings(next.mover) & open),
    ]
}

/// Close to the logarithm of the chance that has these log odds. Unlike `ln`, it is the same on
/// every machine.
#[inline(always)]
fn log_chance(odds: f32) -> f32 {
    let evenness = (1.0 - odds.abs() / 5.0).max(0.0);
    odds.min(0.0) - std::f32::consts::LN_2 * (evenness * evenness) * (evenness * evenness)
}

/// The priority of the move that leads to `next`, and is expected to beat the target by `lead`.
#[inline(always)]
pub(in crate::othello) fn priority(game: &Othello, next: &Position, lead: f32) -> i32 {
    let Stage { odds, size } = &STAGES[usize::from(game.empties(next) >= SEARCHED_EMPTIES)];
    let (terms, mut priority) = (terms(game, next, lead), log_chance(odds[0] * lead + odds[1]));
    for term in 0..TERMS {
        priority -= size[term] * terms[term];
    }
    (priority * PARTS) as i32
}
