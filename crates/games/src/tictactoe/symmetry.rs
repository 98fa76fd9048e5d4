//! The two hash functions for boards. Both are exact: no two different games share a number.

use bestmove_solver_core::hints::Grid;

use super::Board;

/// Whether boards that are turns or mirror images of each other count as one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Symmetry {
    /// A board is read as a number in base 3: `a1` is the lowest digit, X is 1 and O is 2.
    Plain,
    /// A board has the least of the plain numbers of its eight images.
    #[default]
    Folded,
}

/// A board as a [`Symmetry`] numbers it. The number is also its hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Configuration(u16);

/// For each set of squares, the base-3 numbers of its eight images, itself first. They are signed
/// because every x86-64 has a vector minimum for those.
static IMAGES: [[i16; 8]; 512] = {
    let mut table = [[0; 8]; 512];
    let mut index = 0;
    while index < 512 * 8 * 9 {
        let (squares, image, square) = (index / 72, index / 9 % 8, index % 9);
        if squares >> square & 1 == 1 {
            table[squares][image] += 3i16.pow(Grid::new(3, 3).symmetry(image).cell(square) as u32);
        }
        index += 1;
    }
    table
};

impl Symmetry {
    /// The configuration that `board` counts as.
    #[inline]
    pub fn configuration(self, board: &Board) -> Configuration {
        let (x, o) = board.sets();
        let (x, o) = (&IMAGES[usize::from(x) % 512], &IMAGES[usize::from(o) % 512]);
        let number = |image: usize| x[image] + 2 * o[image];
        Configuration(match self {
            Self::Plain => number(0),
            Self::Folded => (0..8).map(number).fold(i16::MAX, i16::min),
        } as u16)
    }
}

impl Configuration {
    /// The board that has this plain number.
    pub fn board(self) -> Board {
        let squares_with = |digit| {
            let has_digit = |square: &u32| self.0 / 3u16.pow(*square) % 3 == digit;
            (0..9).filter(has_digit).map(|square| 1 << square).sum()
        };
        Board::from_sets(squares_with(1), squares_with(2))
    }

    pub(super) fn number(self) -> u16 {
        self.0
    }
}
