//! Which move to try first under standard rules: one that is likely to reach the target, and
//! that leaves a small tree in which to prove it.

use super::geometry::{Geometry, surroundings};

/// A move, and the position after it.
pub(super) struct Outlook {
    pub(super) square: usize,
    /// The square's quadrant had an odd number of empties.
    pub(super) is_odd: bool,
    /// The discs of the opponent, who is to move.
    pub(super) mover: u64,
    pub(super) other: u64,
    pub(super) replies: u64,
    /// By how many eighths of a disc the move is expected to beat the target.
    pub(super) lead: Option<i32>,
}

#[inline(always)]
pub(super) fn priority(geometry: &Geometry, outlook: &Outlook) -> i32 {
    let count = |bits: u64| bits.count_ones() as i32;
    let replies = count(outlook.replies);
    let corner_replies = count(outlook.replies & geometry.corners);
    let is_corner = (geometry.corners >> outlook.square & 1) as i32;
    let open = geometry.board & !(outlook.mover | outlook.other);
    let exposure = count(surroundings(outlook.other) & open);
    let Some(lead) = outlook.lead else {
        return 32 * is_corner + 24 * i32::from(outlook.is_odd)
            - 64 * replies
            - 64 * corner_replies
            - 8 * exposure;
    };
    let lead = lead.clamp(-1024, 1024);
    let chance = 16 * lead + 24 * lead.min(32);
    chance / 16 - 64 * replies - 16 * corner_replies - 8 * exposure
}
