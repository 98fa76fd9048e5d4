//! Which squares make up each pattern, and where its weights lie in a stage.

/// A pattern's squares as `10 * row + column`, in one of its places on the board. The others are
/// its mirror images and rotations.
pub(crate) type Shape = &'static [u8];

pub(crate) const SHAPES_8: &[Shape] = &[
    &[3, 12, 21, 30],
    &[4, 13, 22, 31, 40],
    &[5, 14, 23, 32, 41, 50],
    &[6, 15, 24, 33, 42, 51, 60],
    &[0, 11, 22, 33, 44, 55, 66, 77],
    &[30, 31, 32, 33, 34, 35, 36, 37],
    &[20, 21, 22, 23, 24, 25, 26, 27],
    &[10, 11, 12, 13, 14, 15, 16, 17],
    &[0, 1, 2, 10, 11, 12, 20, 21, 22],
    &[0, 1, 2, 3, 4, 10, 11, 12, 13, 14],
    &[11, 0, 1, 2, 3, 4, 5, 6, 7, 16],
];

pub(crate) const SHAPES_6: &[Shape] = &[
    &[0, 11, 22, 33, 44, 55],
    &[4, 13, 22, 31, 40, 0],
    &[20, 21, 22, 23, 24, 25],
    &[10, 11, 12, 13, 14, 15, 22, 23],
    &[0, 1, 2, 10, 11, 12, 20, 21, 22],
    &[0, 1, 2, 3, 10, 11, 12, 13, 22],
    &[11, 0, 1, 2, 3, 4, 5, 14, 12, 13],
];

/// The bit of a shape's square under one of the board's eight symmetries.
pub(crate) const fn image(square: u8, symmetry: usize, side: usize) -> usize {
    let (mut row, mut column) = (square as usize / 10, square as usize % 10);
    if symmetry & 1 != 0 {
        column = side - 1 - column;
    }
    if symmetry & 2 != 0 {
        row = side - 1 - row;
    }
    if symmetry & 4 != 0 { 8 * column + row } else { 8 * row + column }
}

pub(crate) const fn cover(shape: Shape, symmetry: usize, side: usize) -> u64 {
    let (mut bits, mut digit) = (0, 0);
    while digit < shape.len() {
        bits |= 1 << image(shape[digit], symmetry, side);
        digit += 1;
    }
    bits
}

const fn is_first_with_its_cover(shape: Shape, symmetry: usize, side: usize) -> bool {
    let mut earlier = 0;
    while cover(shape, earlier, side) != cover(shape, symmetry, side) {
        earlier += 1;
    }
    earlier == symmetry
}

/// A number for each place of each pattern, so that all are worked on as one vector.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Lanes<const N: usize>(pub(crate) [u16; N]);

/// A pattern's index is its squares read in base 3: 0 for the opponent, 1 for empty, 2 for the mover.
pub(crate) struct Layout<const N: usize> {
    pub(crate) side: usize,
    /// The lanes in use.
    pub(crate) places: usize,
    /// Where each lane's weights start.
    pub(crate) offsets: [usize; N],
    /// Each lane's squares.
    pub(crate) covers: [u64; N],
    /// The indices of the empty board.
    pub(crate) empty: Lanes<N>,
    /// What each square adds to each index.
    digits: [Lanes<N>; 64],
    /// The weights of one stage.
    pub(crate) weights: usize,
}

/// What each byte of discs in each row adds to each index.
pub(crate) type RowTable<const N: usize> = [[Lanes<N>; 256]; 8];

impl<const N: usize> Layout<N> {
    pub(crate) const fn new(side: usize, shapes: &[Shape]) -> Self {
        let zero = Lanes([0; N]);
        let mut layout = Self {
            side,
            places: 0,
            offsets: [0; N],
            covers: [0; N],
            empty: zero,
            digits: [zero; 64],
            weights: 0,
        };
        let mut index = 0;
        while index < shapes.len() * 8 {
            let (shape, symmetry) = (shapes[index / 8], index % 8);
            if is_first_with_its_cover(shape, symmetry, side) {
                layout.add_place(shape, symmetry);
            }
            if symmetry == 7 {
                layout.weights += 3usize.pow(shape.len() as u32);
            }
            index += 1;
        }
        layout
    }

    const fn add_place(&mut self, shape: Shape, symmetry: usize) {
        let lane = self.places;
        self.offsets[lane] = self.weights;
        self.covers[lane] = cover(shape, symmetry, self.side);
        let mut digit = 0;
        while digit < shape.len() {
            let power = 3u16.pow(digit as u32);
            self.digits[image(shape[digit], symmetry, self.side)].0[lane] = power;
            self.empty.0[lane] += power;
            digit += 1;
        }
        self.places += 1;
    }

    pub(crate) const fn row_table(&self) -> RowTable<N> {
        let mut table = [[Lanes([0; N]); 256]; 8];
        let mut index = 0;
        while index < self.side * 256 {
            let (row, byte) = (index / 256, index % 256);
            let mut lane = 0;
            while byte != 0 && lane < N {
                let lowest = self.digits[8 * row + byte.trailing_zeros() as usize].0[lane];
                table[row][byte].0[lane] = table[row][byte & (byte - 1)].0[lane] + lowest;
                lane += 1;
            }
            index += 1;
        }
        table
    }

    #[inline(always)]
    pub(crate) fn indices(&self, rows: &RowTable<N>, mover: u64, other: u64) -> Lanes<N> {
        let mut indices = Lanes([0u16; N]);
        for (row, table) in rows.iter().enumerate().take(self.side) {
            let byte = |discs: u64| usize::from((discs >> (8 * row)) as u8);
            let (ours, theirs) = (&table[byte(mover)].0, &table[byte(other)].0);
            for lane in 0..N {
                indices.0[lane] =
                    indices.0[lane].wrapping_add(ours[lane]).wrapping_sub(theirs[lane]);
            }
        }
        for (index, empty) in indices.0.iter_mut().zip(&self.empty.0) {
            *index = index.wrapping_add(*empty);
        }
        indices
    }
}
