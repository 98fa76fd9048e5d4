//! Sets of points as bare bits, and their numbers. All of it is table look-ups, which are quick
//! on any CPU.

/// `CHOOSE[n][k]` is the number of ways to take `k` of `n`.
pub(super) static CHOOSE: [[u32; 34]; 33] = {
    let mut choose = [[0; 34]; 33];
    let mut cell = 0;
    while cell < 33 * 34 {
        let (n, k) = (cell / 34, cell % 34);
        choose[n][k] = match (n, k) {
            (_, 0) => 1,
            (0, _) => 0,
            _ => choose[n - 1][k - 1] + choose[n - 1][k],
        };
        cell += 1;
    }
    choose
};

/// The places of the set bits, from the lowest.
#[inline(always)]
pub(super) fn ones(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(place)
    })
}

/// The number of a set among those of its size, in the order of their bits.
#[inline]
pub(super) fn rank(set: u32) -> u32 {
    ones(set).zip(1..).map(|(place, nth)| CHOOSE[place][nth]).sum()
}

/// The set of `size` points, all below `end`, with this [`rank`].
#[inline]
pub(super) fn unrank(mut rank: u32, size: usize, end: usize) -> u32 {
    let (mut set, mut left) = (0, size);
    for place in (0..end).rev() {
        let below = CHOOSE[place][left];
        let is_taken = below <= rank;
        set |= u32::from(is_taken) << place;
        rank -= if is_taken { below } else { 0 };
        left -= usize::from(is_taken);
    }
    set
}

/// [`rank`] for the sets of one size, in two look-ups.
pub(super) struct Ranker {
    low_bits: u32,
    halves: Box<[[u32; 1 << 16]; 2]>,
}

impl Ranker {
    pub(super) fn new(points: usize, size: usize) -> Self {
        let low_bits = points.div_ceil(2);
        let mut halves: Box<[_; 2]> = vec![[0; 1 << 16]; 2].try_into().expect("there are two");
        for half in 0..1u32 << low_bits {
            halves[0][half as usize] = rank(half);
            if let Some(below) = size.checked_sub(half.count_ones() as usize) {
                let terms =
                    ones(half).zip(below + 1..).map(|(place, nth)| CHOOSE[low_bits + place][nth]);
                halves[1][half as usize] = terms.sum();
            }
        }
        Self { low_bits: low_bits as u32, halves }
    }

    #[inline(always)]
    pub(super) fn rank(&self, set: u32) -> u32 {
        self.rank_halves(self.halve(set))
    }

    /// Moves the upper points of a set up to bit 16.
    #[inline(always)]
    pub(super) fn halve(&self, set: u32) -> u32 {
        set & ((1 << self.low_bits) - 1) | set >> self.low_bits << 16
    }

    /// The rank of a set that was halved.
    #[inline(always)]
    pub(super) fn rank_halves(&self, halves: u32) -> u32 {
        self.halves[0][usize::from(halves as u16)] + self.halves[1][(halves >> 16) as usize]
    }
}

/// Fills `table` with what `join` makes of the `images` of each index's bits.
pub(super) fn tabulate<T: Copy + Default>(
    table: &mut Vec<T>,
    images: &[T],
    join: impl Fn(T, T) -> T,
) {
    table.clear();
    table.resize(1 << images.len(), T::default());
    for (bit, &image) in images.iter().enumerate() {
        let (without, with) = table.split_at_mut(1 << bit);
        with.iter_mut().zip(without).for_each(|(with, without)| *with = join(*without, image));
    }
}

/// A table for each byte of a set.
pub(super) struct ByteTables<T>(Box<[[T; 256]; 4]>);

impl<T: Copy + Default> ByteTables<T> {
    /// `entry` gets a set that lies within one byte, and all the points of that byte.
    pub(super) fn new(entry: impl Fn(u32, u32) -> T) -> Self {
        let mut tables = Box::new([[T::default(); 256]; 4]);
        for (table, shift) in tables.iter_mut().zip([0, 8, 16, 24]) {
            table
                .iter_mut()
                .zip(0..)
                .for_each(|(cell, byte)| *cell = entry(byte << shift, 0xFF << shift));
        }
        Self(tables)
    }

    #[inline(always)]
    pub(super) fn get(&self, set: u32, join: impl Fn(T, T) -> T) -> T {
        let [a, b, c, d] = set.to_le_bytes().map(usize::from);
        join(join(self.0[0][a], self.0[1][b]), join(self.0[2][c], self.0[3][d]))
    }
}

/// For each byte of a mask: each byte with the gaps closed, and each with them opened.
static GAPS: [[[u8; 256]; 2]; 256] = {
    let mut gaps = [[[0; 256]; 2]; 256];
    let mut cell = 256usize;
    while cell < 256 * 256 {
        let (mask, byte) = (cell / 256, cell % 256);
        // From the same mask without its lowest bit.
        let (rest, lowest) = (mask & (mask - 1), mask & mask.wrapping_neg());
        gaps[mask][0][byte] = gaps[rest][0][byte] << 1 | (byte & lowest != 0) as u8;
        gaps[mask][1][byte] = gaps[rest][1][byte >> 1] | (byte % 2 * lowest) as u8;
        cell += 1;
    }
    gaps
};

/// Numbers the points of a mask from 0, with no gaps.
#[derive(Clone, Copy)]
pub(super) struct Packing {
    tables: [&'static [[u8; 256]; 2]; 4],
    /// The points of the mask below each byte.
    below: [u32; 4],
}

impl Packing {
    #[inline]
    pub(super) fn new(mask: u32) -> Self {
        let tables = mask.to_le_bytes().map(|byte| &GAPS[usize::from(byte)]);
        let [a, b, c, _] = tables.map(|table| (u32::from(table[0][255]) + 1).trailing_zeros());
        Self { tables, below: [0, a, a + b, a + b + c] }
    }

    #[inline(always)]
    pub(super) fn pack(&self, set: u32) -> u32 {
        let byte = |at: usize| {
            u32::from(self.tables[at][0][usize::from((set >> (8 * at)) as u8)]) << self.below[at]
        };
        // Spelt out here and below, as an array's `map` is not always inlined.
        byte(0) | byte(1) | byte(2) | byte(3)
    }

    #[inline(always)]
    pub(super) fn unpack(&self, packed: u32) -> u32 {
        let byte = |at: usize| self.tables[at][1][usize::from((packed >> self.below[at]) as u8)];
        u32::from_le_bytes([byte(0), byte(1), byte(2), byte(3)])
    }
}
