//! Which rows of weights a position picks, and which corners of the board each of them informs.

use crate::othello::kernel::Kernel;
use crate::othello::patterns::layout::{SHAPES_8, Shape, image};
use crate::othello::patterns::{LAYOUT_8, ROWS_8};

/// The squares near a corner on which it matters who may move. Each is a bit of an index.
pub(super) const OUTSKIRTS: Shape = &[0, 1, 2, 3, 10, 11, 12, 13, 20, 21, 30, 31];
const QUADRANTS: [u64; 4] = [0x0F0F_0F0F, 0xF0F0_F0F0, 0x0F0F_0F0F << 32, 0xF0F0_F0F0 << 32];
/// Beyond this many moves, more make no difference.
const MOST_MOBILITY: u32 = 15;

// The first row of each table.
pub(super) const EMPTIES: usize = 0;
const MOBILITY: usize = EMPTIES + 64;
const REGION: usize = MOBILITY + 256;
pub(super) const OUR_MOVES: usize = REGION + 17 * 8;
pub(super) const THEIR_MOVES: usize = OUR_MOVES + (1 << OUTSKIRTS.len());
pub(super) const PATTERNS: usize = THEIR_MOVES + (1 << OUTSKIRTS.len());
/// The rows of all tables.
pub const ROWS: usize = PATTERNS + LAYOUT_8.weights;

const PATTERN_INPUTS: usize = LAYOUT_8.places;
/// The rows that a position picks: the patterns, three for each corner, and two for the board.
pub const INPUTS: usize = PATTERN_INPUTS + 3 * 4 + 2;

/// One of the look-ups.
#[derive(Clone, Copy, Debug)]
pub struct Input {
    /// The first row of its table.
    pub table: usize,
    /// A bit for each corner whose units it adds to.
    pub corners: usize,
}

/// A pattern informs each corner in whose quadrant a third of its squares lie.
const fn corners_of(cover: u64) -> usize {
    let (mut corners, mut corner) = (0, 0);
    while corner < 4 {
        if 3 * (cover & QUADRANTS[corner]).count_ones() >= cover.count_ones() {
            corners |= 1 << corner;
        }
        corner += 1;
    }
    corners
}

/// The look-ups, in the order of their indices.
pub const WIRING: [Input; INPUTS] = {
    let mut inputs = [Input { table: EMPTIES, corners: 0b1111 }; INPUTS];
    let mut at = 0;
    while at < PATTERN_INPUTS {
        let corners = corners_of(LAYOUT_8.covers[at]);
        inputs[at] = Input { table: PATTERNS + LAYOUT_8.offsets[at], corners };
        at += 1;
    }
    while at < INPUTS - 2 {
        let (kind, corner) = ((at - PATTERN_INPUTS) / 4, (at - PATTERN_INPUTS) % 4);
        inputs[at] = Input { table: [OUR_MOVES, THEIR_MOVES, REGION][kind], corners: 1 << corner };
        at += 1;
    }
    inputs[at].table = MOBILITY;
    inputs
};

/// The rows that are summed for each corner.
pub(super) const ROWS_PER_CORNER: i16 = {
    let (mut rows, mut at) = (0, 0);
    while at < INPUTS {
        rows += WIRING[at].corners as i16 & 1;
        at += 1;
    }
    rows
};
const _: () = assert!(SHAPES_8[SHAPES_8.len() - 1].len() == 10, "the padding counts on this");

/// What each byte of moves in each row adds to the four corners' indices, of 16 bits each.
static MOVE_BITS: [[u64; 256]; 8] = {
    let mut table = [[0; 256]; 8];
    let mut at = 0;
    while at < 4 * OUTSKIRTS.len() * 256 {
        let (byte, corner, digit) = (at % 256, at / 256 % 4, at / 1024);
        let square = image(OUTSKIRTS[digit], corner, 8);
        table[square / 8][byte] |= (byte as u64 >> (square % 8) & 1) << (16 * corner + digit);
        at += 1;
    }
    table
};

#[inline(always)]
fn move_indices(moves: u64) -> u64 {
    let mut indices = 0;
    for (table, byte) in MOVE_BITS.iter().zip(moves.to_le_bytes()) {
        indices |= table[usize::from(byte)];
    }
    indices
}

/// Each look-up's row within its table, for a mover who has these `moves`.
#[inline(always)]
pub(super) fn indices(kernel: impl Kernel, mover: u64, other: u64, moves: u64) -> [u16; INPUTS] {
    let (empties, replies) = (!(mover | other), kernel.moves(other, mover));
    let mut indices = [0; INPUTS];
    indices[..48].copy_from_slice(&LAYOUT_8.indices(&ROWS_8, mover, other).0);
    let rest = &mut indices[PATTERN_INPUTS..];
    let (ours, theirs) = (move_indices(moves), move_indices(replies));
    for corner in 0..4 {
        let has = |squares: u64| u32::from(squares & QUADRANTS[corner] != 0);
        let open = (empties & QUADRANTS[corner]).count_ones();
        rest[corner] = (ours >> (16 * corner)) as u16;
        rest[4 + corner] = (theirs >> (16 * corner)) as u16;
        rest[8 + corner] =
            (8 * open + 4 * has(moves) + 2 * has(replies) + empties.count_ones() % 2) as u16;
    }
    let mobility = |moves: u64| moves.count_ones().min(MOST_MOBILITY) as u16;
    rest[12] = 16 * mobility(moves) + mobility(replies);
    rest[13] = empties.count_ones() as u16;
    indices
}
