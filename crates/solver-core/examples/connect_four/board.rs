//! Sets of cells as bits: column by column from the bottom, with a spare bit above each column so
//! that no line runs on into the next.

/// A set of cells.
pub(crate) type Cells = u64;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Board {
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// The lowest cell of each column.
    pub(crate) bottom: Cells,
    pub(crate) all: Cells,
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
        Ok(Self { width, height, bottom, all: bottom * ((1 << height) - 1) })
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

    /// The distances between neighbours in a row and on the two diagonals.
    pub(crate) fn sideways(&self) -> [u32; 3] {
        [self.height + 1, self.height, self.height + 2]
    }

    pub(crate) fn has_four(&self, discs: Cells) -> bool {
        let fours = |step: u32| {
            let pairs = discs & discs >> step;
            pairs & pairs >> (2 * step)
        };
        self.sideways().into_iter().fold(fours(1), |found, step| found | fours(step)) != 0
    }
}
