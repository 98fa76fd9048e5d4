//! Which move to try first above the leaf solver: one that is likely to reach the target, and
//! that leaves a small tree in which to prove it.
//!
//! Proofs on 8x8 have an order of their own, in `network/planner.rs`. These weights were tuned by
//! node counts on seeded self-play positions.

use super::geometry::surroundings;
use super::{Othello, Position, Rules};

/// Priorities are in parts of one reply that is left to the opponent.
const REPLY: i32 = 64;
const CORNER_REPLY: i32 = 16;
/// An empty square next to our discs is a reply to come.
const EXPOSED_SQUARE: i32 = 12;
/// With more empties than this a mistake costs a larger tree, so the estimate counts for more.
const FEW_EMPTIES: u32 = 14;
const LEAD_PER_DISC: [f32; 2] = [11.0, 19.0];
/// Up to this lead the move may still fail, and each disc counts for this much more.
const SAFE_LEAD: f32 = 4.0;
const UNSAFE_LEAD_PER_DISC: [f32; 2] = [12.0, 18.0];

/// With a network this order serves only searches with a horizon, where replies matter little.
const NETWORK_LEAD_PER_DISC: f32 = 256.0;

/// Under free rules there is no mobility to take away, but stable discs end a search early.
const FREE_STABLE_DISC: i32 = 16;
const FREE_LEAD_PER_DISC: f32 = 8.0;

/// The priority of the move that leads to `next`, and is expected to beat the target by `lead`.
#[inline(always)]
pub(super) fn priority(game: &Othello, next: &Position, lead: f32) -> i32 {
    let count = |bits: u64| bits.count_ones() as i32;
    let (geometry, open) = (&game.geometry, game.empty_squares(next));
    if game.rules == Rules::Free {
        let ours = game.cpu.stable(next.other, open, &geometry.line_ends);
        let theirs = game.cpu.stable(next.mover, open, &geometry.line_ends);
        return FREE_STABLE_DISC * (count(ours) - count(theirs))
            + (FREE_LEAD_PER_DISC * lead) as i32;
    }
    let replies = game.placements(next.mover, next.other);
    if game.network.is_some() {
        return (NETWORK_LEAD_PER_DISC * lead) as i32 - REPLY * count(replies);
    }
    let stage = usize::from(open.count_ones() > FEW_EMPTIES);
    let chance = LEAD_PER_DISC[stage] * lead + UNSAFE_LEAD_PER_DISC[stage] * lead.min(SAFE_LEAD);
    chance as i32
        - REPLY * count(replies)
        - CORNER_REPLY * count(replies & geometry.corners)
        - EXPOSED_SQUARE * count(surroundings(next.other) & open)
}
