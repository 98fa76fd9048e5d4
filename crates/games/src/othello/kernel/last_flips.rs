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

static DIAGONALS: [[u64; 2]; 64] = {
    let mut diagonals = [[0; 2]; 64];
    let mut at = 0;
    while at < 64 {
        diagonals[at] = [ray(at, 1, 1) | ray(at, -1, -1), ray(at, 1, -1) | ray(at, -1, 1)];
        at += 1;
    }
    diagonals
};

/// How many discs the owner of `mover` flips on `square`, the only empty one.
#[inline(always)]
pub(crate) fn last_flips(mover: u64, square: usize) -> i32 {
    /// Moves the bit of row `n` in file a to bit `56 + n`.
    const COLUMN_TO_BYTE: u64 = 0x0102_0408_1020_4080;
    let (row, column) = (square / 8 % 8, square % 8);
    let by_column = |line: u64| FLIPS[column][(line.wrapping_mul(FILE_A) >> 56) as usize];
    let [falling, rising] = DIAGONALS[square % 64];
    let in_row = FLIPS[column][usize::from((mover >> (8 * row)) as u8)];
    let in_column =
        FLIPS[row][((mover >> column & FILE_A).wrapping_mul(COLUMN_TO_BYTE) >> 56) as usize];
    i32::from(in_row + in_column + by_column(mover & falling) + by_column(mover & rising))
}
