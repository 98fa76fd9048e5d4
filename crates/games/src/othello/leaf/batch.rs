//! Makes and ranks up to eight moves at once, one in each lane of a vector.
//!
//! It costs the same for one move as for a full vector, and has no loop over the moves whose end
//! the CPU would predict wrongly.

use super::Discs;

use crate::othello::geometry::{Geometry, lone_squares, surroundings};
use crate::othello::kernel::{Kernel, Vector, moves_in_lanes};

pub(super) const MOVES: usize = 8;

/// The rank of a place with no move in it, or with one already tried.
const UNRANKED: u64 = 0;
/// Lifts every priority above [`UNRANKED`].
const BASE_PRIORITY: u64 = 1 << 14;

// What speaks for a move and against it, tuned by node counts on seeded self-play positions.
const ON_CORNER: u64 = 32;
const IN_ODD_QUADRANT: u64 = 24;
const RIM_DISC_FLIPPED: u64 = 8;
const BESIDE_OPEN_CORNER: u64 = 16;
const ON_X_SQUARE: u64 = 32;
const ON_LONE_SQUARE: u64 = 24;
const REPLY: u64 = 64;
const CORNER_REPLY: u64 = 64;

const PLACES: [u64; MOVES] = [0, 1, 2, 3, 4, 5, 6, 7];

/// The positions after some moves.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Batch {
    movers: [u64; MOVES],
    others: [u64; MOVES],
    replies: [u64; MOVES],
    /// Each move's priority, above its place here.
    ranks: [u64; MOVES],
}

/// `moves` without the lowest `count`.
#[inline(always)]
pub(super) fn skip(mut moves: u64, count: usize) -> u64 {
    for _ in 0..count {
        moves &= moves.wrapping_sub(1);
    }
    moves
}

impl Batch {
    /// Takes the lowest [`MOVES`] of `moves`.
    #[inline(always)]
    pub(super) fn fill<K: Kernel>(
        &mut self,
        kernel: K,
        geometry: &Geometry,
        discs: Discs,
        mut moves: u64,
        odd: u64,
    ) {
        let empties = geometry.board & !(discs.mover | discs.other);
        let (corners, rim) = (geometry.corners, geometry.rim());
        let beside_open_corner = surroundings(corners & empties) & !corners;
        let (mover, other) = (kernel.splat(discs.mover), kernel.splat(discs.other));
        self.ranks = [UNRANKED; MOVES];
        let mut first = 0;
        while first < MOVES && moves != 0 {
            let (placed, flips) = kernel.play_each(discs.mover, discs.other, moves);
            let (next_mover, next_other) = (other ^ flips, mover | flips | placed);
            let open = kernel.splat(empties) ^ placed;
            let replies = open & moves_in_lanes(kernel, next_mover, next_other);

            macro_rules! points {
                ($points:expr) => {
                    kernel.splat($points)
                };
            }
            let priority = points!(BASE_PRIORITY)
                + points!(ON_CORNER).only_where(placed & kernel.splat(corners))
                + points!(IN_ODD_QUADRANT).only_where(placed & kernel.splat(odd))
                + points!(RIM_DISC_FLIPPED) * (flips & kernel.splat(rim)).count_ones()
                - points!(BESIDE_OPEN_CORNER).only_where(placed & kernel.splat(beside_open_corner))
                - points!(ON_X_SQUARE).only_where(placed & kernel.splat(beside_open_corner & !rim))
                + points!(ON_LONE_SQUARE).only_where(placed & kernel.splat(lone_squares(empties)))
                - points!(REPLY) * replies.count_ones()
                - points!(CORNER_REPLY) * (replies & kernel.splat(corners)).count_ones();
            let rank = priority << MOVES.ilog2() | kernel.load(&PLACES[first..]);

            next_mover.store(&mut self.movers[first..]);
            next_other.store(&mut self.others[first..]);
            replies.store(&mut self.replies[first..]);
            rank.only_where(placed).store(&mut self.ranks[first..]);
            (first, moves) = (first + K::Vector::LANES, skip(moves, K::Vector::LANES));
        }
    }

    /// Takes out the best move that is left: the position after it, and the replies there.
    #[inline(always)]
    pub(super) fn take_best(&mut self) -> (Discs, u64) {
        let mut top = UNRANKED;
        for rank in self.ranks {
            top = top.max(rank);
        }
        let place = top as usize % MOVES;
        self.ranks[place] = UNRANKED;
        (Discs { mover: self.movers[place], other: self.others[place] }, self.replies[place])
    }
}
