/// A rectangle of cells, numbered row by row from 0. It gives the symmetries for
/// [`HintSet::images`](super::HintSet::images).
///
/// ```
/// use bestmove_solver_core::hints::Grid;
///
/// let grid = Grid::new(3, 2);
/// assert_eq!(grid.mirror().board(b"ab.c.."), *b".ba..c");
/// let corners: Vec<u64> = grid.symmetries().map(|it| it.bits(1)).collect();
/// assert_eq!(corners, [1 << 0, 1 << 2, 1 << 3, 1 << 5]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    width: usize,
    height: usize,
    stride: usize,
}

/// One way to turn or mirror a [`Grid`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[doc(alias("rotation", "reflection", "mirror image"))]
pub struct Symmetry {
    grid: Grid,
    steps: usize,
}

const MIRROR: usize = 1;
const FLIP: usize = 2;
const TRANSPOSE: usize = 4;

impl Grid {
    /// So many columns and rows.
    pub const fn new(width: usize, height: usize) -> Self {
        Self { width, height, stride: width }
    }

    /// The same grid, where each row begins so many cells after the last, as in a bitboard with a
    /// byte for each row. The spare cells stay where they are.
    ///
    /// # Panics
    ///
    /// If that is less than the width.
    pub const fn stride(self, stride: usize) -> Self {
        assert!(stride >= self.width, "the stride is less than the grid's width");
        Self { stride, ..self }
    }

    /// All 8 of a square, or all 4 of another rectangle. The first changes nothing.
    pub fn symmetries(self) -> impl Iterator<Item = Symmetry> + Clone {
        (0..self.count()).map(move |index| self.symmetry(index))
    }

    /// One of the [`symmetries`](Self::symmetries), for tables that are made at compile time.
    ///
    /// # Panics
    ///
    /// If the grid has not that many.
    pub const fn symmetry(self, index: usize) -> Symmetry {
        assert!(index < self.count(), "the grid has fewer symmetries");
        Symmetry { grid: self, steps: index }
    }

    /// Swaps left and right. It is the one symmetry of a game with gravity, or with pawns.
    pub const fn mirror(self) -> Symmetry {
        self.symmetry(MIRROR)
    }

    /// Swaps top and bottom.
    pub const fn flip(self) -> Symmetry {
        self.symmetry(FLIP)
    }

    /// Does both, which is the symmetry of Hex.
    pub const fn half_turn(self) -> Symmetry {
        self.symmetry(MIRROR | FLIP)
    }

    const fn count(self) -> usize {
        if self.width == self.height { 8 } else { 4 }
    }
}

impl Symmetry {
    /// Where this cell goes.
    #[inline]
    pub const fn cell(self, cell: usize) -> usize {
        let Grid { width, height, stride } = self.grid;
        let (row, column) = (cell / stride, cell % stride);
        if row >= height || column >= width {
            return cell;
        }
        let column = if self.steps & MIRROR == 0 { column } else { width - 1 - column };
        let row = if self.steps & FLIP == 0 { row } else { height - 1 - row };
        if self.steps & TRANSPOSE == 0 { row * stride + column } else { column * stride + row }
    }

    /// The image of a set of cells, with a bit for each.
    ///
    /// # Panics
    ///
    /// If the grid does not fit in 64 bits.
    #[inline]
    pub fn bits(self, mut cells: u64) -> u64 {
        let Grid { width, height, stride } = self.grid;
        assert!(height * stride + width <= 64 + stride, "the grid does not fit in 64 bits");
        let mut image = 0;
        while cells != 0 {
            image |= 1 << self.cell(cells.trailing_zeros() as usize);
            cells &= cells - 1;
        }
        image
    }

    /// The image of an array or a vector, with an item for each cell.
    ///
    /// # Panics
    ///
    /// If it has too few.
    pub fn board<T: Clone, B: Clone + AsRef<[T]> + AsMut<[T]>>(self, board: &B) -> B {
        let mut image = board.clone();
        for (cell, item) in board.as_ref().iter().enumerate() {
            image.as_mut()[self.cell(cell)] = item.clone();
        }
        image
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_has_eight_images_and_spare_cells_stay() {
        let images = Grid::new(2, 2).stride(3).symmetries().map(|it| it.board(b"ab/cd"));
        let images: Vec<_> = images.map(|it| String::from_utf8(it.into()).unwrap()).collect();
        assert_eq!(images.join(" "), "ab/cd ba/dc cd/ab dc/ba ac/bd bd/ac ca/db db/ca");
        assert_eq!(Grid::new(8, 8).half_turn().bits(0x1234), 0x1234_u64.reverse_bits());
        assert_eq!(Grid::new(8, 8).flip().bits(0x1234), 0x1234_u64.swap_bytes());
    }
}
