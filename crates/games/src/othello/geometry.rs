//! Masks of a board's shape. A small board lies in the top left corner of the 8x8 bitboard, where
//! the squares around it stay empty, so one move generator serves every size.

use bestmove_solver_core::Score;

pub(super) const FILE_A: u64 = 0x0101_0101_0101_0101;
pub(super) const FILE_H: u64 = FILE_A << 7;

/// The bit distance to the next square along a row, a column and the two diagonals.
pub(super) const STEPS: [u32; 4] = [1, 8, 9, 7];

/// The indices of the set bits, lowest first.
#[inline(always)]
pub(super) fn squares(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let square = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        square
    })
}

/// The squares next to any of `bits`, and those themselves.
#[inline(always)]
pub(super) fn surroundings(bits: u64) -> u64 {
    let wide = bits | (bits & !FILE_H) << 1 | (bits & !FILE_A) >> 1;
    wide | wide << 8 | wide >> 8
}

/// The squares that touch none of `empties`. A move there is the last in its region.
#[inline(always)]
pub(super) fn lone_squares(empties: u64) -> u64 {
    let beside = (empties & !FILE_H) << 1 | (empties & !FILE_A) >> 1;
    !(beside | (beside | empties) << 8 | (beside | empties) >> 8)
}

fn rectangle(rows: usize, columns: usize) -> u64 {
    (0..rows).fold(0, |bits, row| bits | ((1 << columns) - 1) << (8 * row))
}

/// Exchanges the bits of `mask` with those `distance` above them.
fn swap_bits(bits: u64, mask: u64, distance: u32) -> u64 {
    let differ = (bits ^ bits >> distance) & mask;
    bits ^ differ ^ differ << distance
}

fn transpose(bits: u64) -> u64 {
    let bits = swap_bits(bits, 0x0000_0000_F0F0_F0F0, 28);
    let bits = swap_bits(bits, 0x0000_CCCC_0000_CCCC, 14);
    swap_bits(bits, 0x00AA_00AA_00AA_00AA, 7)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Geometry {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) cells: Score,
    pub(super) board: u64,
    pub(super) corners: u64,
    /// For each of [`STEPS`], the squares that end a line, and so cannot be flipped along it.
    pub(super) line_ends: [u64; 4],
}

impl Geometry {
    pub(super) fn new(rows: usize, columns: usize) -> Self {
        let board = rectangle(rows, columns);
        let sides = board & (FILE_A | FILE_A << (columns - 1));
        let top_and_bottom = board & (0xFF | 0xFF << (8 * (rows - 1)));
        let rim = sides | top_and_bottom;
        Self {
            rows,
            columns,
            cells: (rows * columns) as Score,
            board,
            corners: sides & top_and_bottom,
            line_ends: [sides, top_and_bottom, rim, rim],
        }
    }

    /// The disc difference, with the empty squares going to the winner.
    #[inline(always)]
    pub(super) fn final_score(&self, mover: u64, other: u64) -> Score {
        let (ours, theirs) = (mover.count_ones() as Score, other.count_ones() as Score);
        ours - theirs + (ours - theirs).signum() * (self.cells - ours - theirs)
    }

    /// The least of a position's mirror images and rotations.
    pub(super) fn canonical(&self, mover: u64, other: u64) -> (u64, u64) {
        let upside_down = |bits: u64| bits.swap_bytes() >> (8 * (8 - self.rows));
        let mirrored = |bits: u64| bits.reverse_bits().swap_bytes() >> (8 - self.columns);
        let images =
            |bits: u64| [bits, upside_down(bits), mirrored(bits), upside_down(mirrored(bits))];
        let least = |mover, other| {
            images(mover).into_iter().zip(images(other)).fold((mover, other), Ord::min)
        };
        if self.rows == self.columns {
            least(mover, other).min(least(transpose(mover), transpose(other)))
        } else {
            least(mover, other)
        }
    }
}
