//! Which move to try first. The weights were chosen on random openings.

use crate::board::{Board, Cells, has_several};
use crate::rules::{ConnectFour, Position};

/// For making a threat, and more if it can be played now or after one more disc.
const THREAT: i32 = 10;
const PLAYABLE_THREAT: i32 = 20;
const NEAR_THREAT: i32 = 8;
/// For playing beneath one's own threat, which lets the other player block it.
const WASTED_THREAT: i32 = -40;
const EVEN_ROW: i32 = 6;
/// For each four that the disc joins, and each that it blocks, by the discs already there.
const JOINED: [i32; 3] = [2, 6, 6];
const BLOCKED: [i32; 3] = [1, 4, 9];

pub(crate) struct Ordering {
    /// The fours through each cell.
    fours: [Vec<Cells>; 64],
}

/// None, one, or two for any more.
#[inline]
fn count(cells: Cells) -> u8 {
    u8::from(cells != 0) + u8::from(has_several(cells))
}

impl Ordering {
    pub(crate) fn new(game: &ConnectFour) -> Self {
        let all = || game.fours.as_flattened().iter().map(|four| four.cells);
        Self { fours: std::array::from_fn(|at| all().filter(|four| four >> at & 1 == 1).collect()) }
    }

    #[inline]
    pub(crate) fn merit(&self, board: &Board, before: &Position, after: &Position) -> i32 {
        let (cell, playable) = (after.other ^ before.mover, board.playable(after.filled()));
        // A threat just above one of the other player's never comes into play.
        let made = after.dangers & !before.threats & !(after.threats << 1);
        let features = [
            (THREAT, made),
            (PLAYABLE_THREAT, made & playable),
            (NEAR_THREAT, made & playable << 1),
            (WASTED_THREAT, before.threats & cell << 1),
            (EVEN_ROW, cell & board.even_rows),
        ];
        let mut merit = features.map(|(each, cells)| each * i32::from(count(cells))).iter().sum();
        for four in &self.fours[cell.trailing_zeros() as usize] {
            let (own, other) = (count(four & before.mover), count(four & before.other));
            merit += i32::from(other == 0) * JOINED[usize::from(own)];
            merit += i32::from(own == 0) * BLOCKED[usize::from(other)];
        }
        merit
    }
}
