//! The arithmetic of the network. It is in whole numbers, so every kernel gives the same estimate.

use std::ops::Add;

/// The units of the first layer, and of the second.
pub(crate) const WIDTH: usize = 32;
pub(crate) const HIDDEN: usize = 16;

/// A byte for each unit of the first layer: its weight plus [`ZERO`]. The even bytes are the first
/// half of the units, and the odd bytes the second.
pub(crate) type Row = [u8; WIDTH];

pub(crate) const ZERO: u8 = 128;

/// The layers after the first, as little-endian numbers. For each two units of the first layer,
/// two rows hold their 16-bit weights to each hidden unit, in pairs. The rest is of 32 bits.
pub(crate) type Head = [Row; HEAD_ROWS];
pub(crate) const HIDDEN_BIASES: usize = WIDTH;
pub(crate) const OUTPUT_WEIGHTS: usize = HIDDEN_BIASES + 2;
pub(crate) const OUTPUT_BIAS: usize = OUTPUT_WEIGHTS + 2;
pub(crate) const HEAD_ROWS: usize = OUTPUT_BIAS + 1;

/// A unit of the first layer is held between 0 and this.
pub(crate) const CEILING: i16 = 127;
/// The bits that each layer drops, so that the next one's sums fit.
pub(crate) const SQUARE_SHIFT: i32 = 3;
pub(crate) const HIDDEN_SHIFT: i32 = 12;

/// A number for each unit of the first layer. Only its [`Kernel`](super::Kernel) can make one.
pub(crate) trait Units: Copy + Add<Output = Self> {
    /// Each unit of a sum of so many rows, held within [`CEILING`] and squared.
    fn activate(self, rows: i16) -> Self;

    /// The output of `head` for these inputs, without its bias.
    fn through(self, head: &Head) -> i32;
}

/// The 32-bit number at `index` in `rows`.
#[inline(always)]
pub(crate) fn word(rows: &[Row], index: usize) -> i32 {
    i32::from_le_bytes(rows.as_flattened().as_chunks().0[index])
}

/// Plain loops, which the compiler turns into whatever vectors every CPU of the target has.
#[derive(Clone, Copy)]
pub(crate) struct PlainUnits([i16; WIDTH]);

impl PlainUnits {
    #[inline(always)]
    pub(super) fn widen(row: &Row) -> Self {
        Self(std::array::from_fn(|unit| {
            i16::from(row[unit % (WIDTH / 2) * 2 + unit / (WIDTH / 2)])
        }))
    }
}

impl Add for PlainUnits {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|unit| self.0[unit] + other.0[unit]))
    }
}

impl Units for PlainUnits {
    #[inline]
    fn activate(self, rows: i16) -> Self {
        Self(
            self.0.map(|unit| {
                (unit - rows * i16::from(ZERO)).clamp(0, CEILING).pow(2) >> SQUARE_SHIFT
            }),
        )
    }

    #[inline]
    fn through(self, head: &Head) -> i32 {
        let mut hidden: [i32; HIDDEN] =
            std::array::from_fn(|unit| word(&head[HIDDEN_BIASES..], unit));
        for (&[first, second], rows) in self.0.as_chunks().0.iter().zip(head.chunks_exact(2)) {
            for (unit, sum) in hidden.iter_mut().enumerate() {
                let weights = word(rows, unit);
                let pair = i32::from(first) * i32::from(weights as i16)
                    + i32::from(second) * (weights >> 16);
                *sum = sum.wrapping_add(pair);
            }
        }
        let output = |(unit, sum): (usize, i32)| {
            (sum.max(0) >> HIDDEN_SHIFT).wrapping_mul(word(&head[OUTPUT_WEIGHTS..], unit))
        };
        hidden.into_iter().enumerate().map(output).fold(0, i32::wrapping_add)
    }
}
