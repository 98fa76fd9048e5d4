//! Which moves look best before they are made.

use std::hint::select_unpredictable;

use crate::othello::geometry::{Geometry, lone_squares, surroundings};

/// The empty squares, and the kinds of square that matter to the order of moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Squares {
    pub(super) empties: u64,
    /// The last of their region.
    pub(super) lone: u64,
    /// Not beside an empty corner.
    pub(super) safe: u64,
}

impl Squares {
    #[inline(always)]
    pub(super) fn new(&Geometry { corners, .. }: &Geometry, empties: u64) -> Self {
        let safe = !surroundings(corners & empties) | corners;
        Self { empties, lone: lone_squares(empties), safe }
    }

    /// Takes a square out of `moves`: a `preferred` one if there is any, or else a safe one. With
    /// no moves it gives 0.
    #[inline(always)]
    pub(super) fn take(self, moves: &mut u64, preferred: u64) -> u64 {
        let some_or = |some: u64, others| select_unpredictable(some != 0, some, others);
        let pool = some_or(*moves & preferred, some_or(*moves & self.safe, *moves));
        let square = pool & pool.wrapping_neg();
        *moves ^= square;
        square
    }
}
