//! Sets of cells as bits: column by column from the bottom, with a spare bit above each column so
//! that no line runs on into the next.

/// A set of cells.
pub(crate) type Cells = u64;

/// The cells of a set, one at a time.
#[inline]
pub(crate) fn each(mut cells: Cells) -> impl Iterator<Item = Cells> {
    std::iter::from_fn(move || {
        let lowest = cells & cells.wrapping_neg();
        cells ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

#[inline]
pub(crate) fn has_several(cells: Cells) -> bool {
    cells & cells.wrapping_sub(1) != 0
}

/// Four cells in a line.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Four {
    pub(crate) cells: Cells,
    /// All that must be filled before they can be.
    pub(crate) beneath: Cells,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Board {
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// The lowest cell of each column.
    pub(crate) bottom: Cells,
    pub(crate) all: Cells,
    /// The top row and every second one below it: on a board of even height, the even rows.
    pub(crate) even_rows: Cells,
}

impl Board {
    pub(crate) fn new(width: u32, height: u32) -> Result<Self, String> {
        if !(1..=9).contains(&width) || !(1..=15).contains(&height) || width * (height + 1) > 64 {
            return Err(format!(
                "there is no board of {width} by {height}: it takes 1 to 9 columns and 1 to 15 \
                 rows, and width x (height + 1) may be 64 at most"
            ));
        }
        let bottom = (0..width).map(|column| 1 << (column * (height + 1))).sum();
        let (all, even_rows) = (bottom * ((1 << height) - 1), bottom * (0xAAAA >> (16 - height)));
        Ok(Self { width, height, bottom, all, even_rows })
    }

    pub(crate) fn size(&self) -> u32 {
        self.width * self.height
    }

    /// The cells of a column, counted from 0.
    pub(crate) fn column(&self, column: u32) -> Cells {
        ((1 << self.height) - 1) << (column * (self.height + 1))
    }

    /// The lowest empty cell of each column.
    pub(crate) fn playable(&self, filled: Cells) -> Cells {
        (filled + self.bottom) & self.all
    }

    /// The distances between neighbours in a column, in a row and on the two diagonals.
    #[inline]
    fn steps(&self) -> [u32; 4] {
        [1, self.height + 1, self.height, self.height + 2]
    }

    /// For each direction, the first cells of the fours that lie within `cells`.
    #[inline]
    pub(crate) fn fours_in(&self, cells: Cells) -> [Cells; 4] {
        self.steps().map(|step| {
            let pairs = cells & cells >> step;
            pairs & pairs >> (2 * step)
        })
    }

    #[inline]
    pub(crate) fn has_four(&self, cells: Cells) -> bool {
        self.fours_in(cells).into_iter().fold(0, |all, starts| all | starts) != 0
    }

    /// Every four on the board, by its direction and the index of its first cell.
    pub(crate) fn fours(&self) -> [[Four; 64]; 4] {
        let mut fours = [[Four::default(); 64]; 4];
        for (direction, step) in self.steps().into_iter().enumerate() {
            for start in each(self.fours_in(self.all)[direction]) {
                let cells = (0..4).map(|index| start << (index * step)).sum();
                let lower = |cells: Cells, _| (cells | cells >> 1) & self.all;
                let beneath = (0..self.height).fold(cells, lower) & !cells;
                fours[direction][start.trailing_zeros() as usize] = Four { cells, beneath };
            }
        }
        fours
    }

    /// Those of `discs` that lie in a four of which the rest is `empty` or among them.
    #[inline]
    pub(crate) fn live(&self, discs: Cells, empty: Cells) -> Cells {
        let spread = |all: Cells, (starts, step): (Cells, u32)| {
            let pairs = starts | starts << step;
            all | pairs | pairs << (2 * step)
        };
        discs & self.fours_in(discs | empty).into_iter().zip(self.steps()).fold(0, spread)
    }

    /// The empty cells that would complete a four for the owner of `discs`.
    #[inline]
    pub(crate) fn threats(&self, discs: Cells, filled: Cells) -> Cells {
        let mut cells = discs << 1 & discs << 2 & discs << 3;
        for &step in &self.steps()[1..] {
            let (before, after) = (discs << step, discs >> step);
            let (two_before, two_after) = (before & before << step, after & after >> step);
            cells |= two_before & (two_before << step | after);
            cells |= two_after & (two_after >> step | before);
        }
        cells & self.all & !filled
    }

    /// The columns in the opposite order, each with its spare bit.
    pub(crate) fn mirror(&self, cells: Cells) -> Cells {
        let bits = self.height + 1;
        let column = |index: u32| cells >> (index * bits) & ((1 << bits) - 1);
        (0..self.width).fold(0, |image, index| image << bits | column(index))
    }
}
