//! Counts the flips of the last move by table, without making it.

use super::ray;
use crate::othello::geometry::FILE_A;

/// `FLIPS[place][discs]`: what a move at `place` flips in a full line, given the mover's discs.
static FLIPS: [[u8; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut index = 0;
    while index < 8 * 256 {
        let (place, discs) = (index / 256, index as u32 % 256);
        let (above, below) = (discs >> (place + 1), discs & ((1 << place) - 1));
        let up = if above == 0 { 0 } else { above.trailing_zeros() };
        let down = if below == 0 { 0 } else { place as u32 - 1 - below.ilog2() };
        table[place][discs as usize] = (up + down) as u8;
        index += 1;
    }
    table
};

/// The column and the diagonals through each square, and room for a fourth.
#[repr(align(32))]
pub(super) struct Lines(pub(super) [u64; 4]);

pub(super) static LINES: [Lines; 64] = {
    let mut lines = [const { Lines([0; 4]) }; 64];
    let mut at = 0;
    while at < 64 {
        let (falling, rising) = (ray(at, 1, 1) | ray(at, -1, -1), ray(at, 1, -1) | ray(at, -1, 1));
        lines[at] = Lines([FILE_A << (at % 8), falling, rising, 0]);
        at += 1;
    }
    lines
};

/// The flips on `square`. Each of its [`LINES`] is given as a bit for each row.
#[inline(always)]
pub(super) fn count(mover: u64, square: usize, [column, falling, rising]: [u8; 3]) -> i32 {
    let by_row = |line: u8| FLIPS[square / 8 % 8][usize::from(line)];
    let in_row = FLIPS[square % 8][usize::from((mover >> (square & 56)) as u8)];
    i32::from(in_row + by_row(column) + by_row(falling) + by_row(rising))
}
