//! Makes and ranks four moves at once, one in each lane of a vector.
//!
//! It costs the same for one move as for a full vector, and has no loop over the moves whose end
//! the CPU would predict wrongly.

use std::hint::select_unpredictable;

use super::Discs;
use super::squares::Squares;
use crate::othello::geometry::Geometry;
use crate::othello::kernel::{Kernel, LANES, Vector, flips_in_lanes, moves_in_lanes};

/// The most moves in a batch.
const MOVES: usize = 2 * LANES;
/// The rank of a place with no move in it, or with one already tried.
const UNRANKED: u64 = 0;
/// A rank is a priority above the move's place, which these have. No priority takes them to 0.
const PLACES: [[u64; LANES]; 2] =
    [[0xFFFF, 0xFFFE, 0xFFFD, 0xFFFC], [0xFFFB, 0xFFFA, 0xFFF9, 0xFFF8]];

// What speaks for a move and against it, fitted to the sizes of proofs in seeded self-play.
/// A reply that it leaves. One on a corner or a lone square counts twice.
const REPLY: u64 = 16 * MOVES as u64;
const ON_CORNER: u64 = REPLY * 12 / 16;
const ON_LONE_SQUARE: u64 = REPLY * 7 / 16;
const BESIDE_OPEN_CORNER: u64 = REPLY * 6 / 16;
const ON_X_SQUARE: u64 = REPLY * 10 / 16;

/// The positions after some moves.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(super) struct Batch {
    movers: [[u64; LANES]; 2],
    others: [[u64; LANES]; 2],
    replies: [[u64; LANES]; 2],
    ranks: [[u64; LANES]; 2],
}

impl Batch {
    /// Takes a vector of the most promising `moves` out. The first `half` starts a new batch.
    #[inline(always)]
    pub(super) fn fill<K: Kernel>(
        &mut self,
        (kernel, geometry, half): (K, &Geometry, usize),
        (discs, squares): (Discs, Squares),
        moves: &mut u64,
        weighs_squares: bool,
    ) {
        let best = squares.lone | geometry.corners;
        let mut take = || squares.take(moves, best).trailing_zeros().into();
        let taken = kernel.vector([take(), take(), take(), take()]);
        let placed = kernel.splat(1) << taken;
        let flips = flips_in_lanes(kernel, discs.mover, discs.other, taken);
        let mover = kernel.splat(discs.other) ^ flips;
        let other = kernel.splat(discs.mover) | flips | placed;
        let open = kernel.splat(squares.empties) ^ placed;
        let replies = open & moves_in_lanes(kernel, mover, other);

        let freedom = kernel.count_ones(replies) + kernel.count_ones(replies & kernel.splat(best));
        let mut rank = kernel.vector(PLACES[half]) - (freedom << REPLY.ilog2());
        if weighs_squares {
            let on = |squares: u64, points: u64| {
                kernel.splat(points).only_where(placed & kernel.splat(squares))
            };
            let x_squares = !(squares.safe | geometry.line_ends[2]);
            rank = rank + on(geometry.corners, ON_CORNER) + on(squares.lone, ON_LONE_SQUARE)
                - on(!squares.safe, BESIDE_OPEN_CORNER)
                - on(x_squares, ON_X_SQUARE);
        }

        self.movers[half] = mover.lanes();
        self.others[half] = other.lanes();
        self.replies[half] = replies.lanes();
        self.ranks[1] = [UNRANKED; LANES];
        self.ranks[half] = rank.only_where(placed).lanes();
    }

    /// Takes out the best move that is left: the position after it, and the replies there.
    #[inline(always)]
    pub(super) fn take_best(&mut self) -> (Discs, u64) {
        let max = |a: u64, b: u64| select_unpredictable(a > b, a, b);
        let best_of = |[a, b, c, d]: [u64; LANES]| max(max(a, b), max(c, d));
        let place = !max(best_of(self.ranks[0]), best_of(self.ranks[1])) as usize % MOVES;
        self.ranks.as_flattened_mut()[place] = UNRANKED;
        let at = |lanes: &[[u64; LANES]; 2]| lanes.as_flattened()[place];
        (Discs { mover: at(&self.movers), other: at(&self.others) }, at(&self.replies))
    }
}
