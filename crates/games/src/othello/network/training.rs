//! What `cargo xtask train` needs of the network.

use std::array::from_fn;

use bestmove_solver_core::Score;

use super::features::{self, EMPTIES, OUR_MOVES, OUTSKIRTS, PATTERNS, THEIR_MOVES};
pub use super::features::{INPUTS, Input, ROWS, WIRING};
pub use super::tuning::{TUNING, Tuning};
use super::{DISC, FILE_ROWS, Network};
use crate::othello::kernel::units::{
    self, CEILING, HEAD_ROWS, HIDDEN_SHIFT, Row, SQUARE_SHIFT, ZERO, word,
};
use crate::othello::kernel::{Cpu, Kernel, with_kernel};
use crate::othello::leaf::{self, Scratch};
use crate::othello::patterns::training::Weights;
use crate::othello::{Othello, Position};

/// The units of the first layer.
pub const WIDTH: usize = units::WIDTH;
/// The units of the second layer.
pub const HIDDEN: usize = units::HIDDEN;
/// One for each number of empty squares.
pub const HEADS: usize = super::HEADS;
/// The rows that hold a bias for each number of empty squares.
pub const BIAS_ROWS: std::ops::Range<usize> = EMPTIES..EMPTIES + HEADS;
/// The discs that an output of 1 stands for.
pub const OUTPUT_DISCS: f32 = 16.0;
/// The most that a unit of the first layer, or one of its weights, can be.
pub const MOST: f32 = CEILING as f32 / ROW_SCALE;

const ROW_SCALE: f32 = 128.0;
const HIDDEN_WEIGHT_SCALE: f32 = 2048.0;
const SUM_SCALE: f32 = ROW_SCALE * ROW_SCALE / (1 << SQUARE_SHIFT) as f32 * HIDDEN_WEIGHT_SCALE;
const OUTPUT_SCALE: f32 = OUTPUT_DISCS * DISC;
const OUTPUT_WEIGHT_SCALE: f32 = OUTPUT_SCALE / SUM_SCALE * (1 << HIDDEN_SHIFT) as f32;

/// The layers after the first, before they are rounded.
#[derive(Clone, Copy, Debug)]
pub struct Head {
    /// From each unit of the first layer to each hidden one.
    pub weights: [[f32; HIDDEN]; WIDTH],
    /// Of the hidden units.
    pub biases: [f32; HIDDEN],
    /// From each hidden unit to the output.
    pub outputs: [f32; HIDDEN],
    /// Of the output.
    pub bias: f32,
}

impl Head {
    fn read(rows: &units::Head) -> Self {
        let weight = |unit: usize, hidden: usize| {
            let pair = word(&rows[unit / 2 * 2..], hidden);
            f32::from((pair >> (16 * (unit % 2))) as i16) / HIDDEN_WEIGHT_SCALE
        };
        let words =
            |first: usize, scale: f32| from_fn(|at| word(&rows[first..], at) as f32 / scale);
        Self {
            weights: from_fn(|unit| from_fn(|hidden| weight(unit, hidden))),
            biases: words(units::HIDDEN_BIASES, SUM_SCALE),
            outputs: words(units::OUTPUT_WEIGHTS, OUTPUT_WEIGHT_SCALE),
            bias: word(&rows[units::OUTPUT_BIAS..], 0) as f32 / OUTPUT_SCALE,
        }
    }

    fn write(&self, bytes: &mut Vec<u8>) {
        let end = bytes.len() + HEAD_ROWS * WIDTH;
        for [first, second] in self.weights.as_chunks().0 {
            let pairs = first.iter().zip(second).flat_map(|(first, second)| [first, second]);
            let rounded = pairs.map(|weight| (weight * HIDDEN_WEIGHT_SCALE).round() as i16);
            bytes.extend(rounded.flat_map(i16::to_le_bytes));
        }
        let words = (self.biases.iter().map(|bias| bias * SUM_SCALE))
            .chain(self.outputs.iter().map(|weight| weight * OUTPUT_WEIGHT_SCALE))
            .chain([self.bias * OUTPUT_SCALE]);
        bytes.extend(words.flat_map(|word| (word.round() as i32).to_le_bytes()));
        bytes.resize(end, 0);
    }
}

/// The rows and the heads in the contents of a weights file, unless it is for another network.
pub fn unround(bytes: &[u8]) -> Option<(Vec<[f32; WIDTH]>, Vec<Head>)> {
    let network = Network::new(bytes)?;
    let weight = |byte: u8| (f32::from(byte) - f32::from(ZERO)) / ROW_SCALE;
    let row = |row: &Row| from_fn(|unit| weight(row[unit % (WIDTH / 2) * 2 + unit / (WIDTH / 2)]));
    let heads = (0..HEADS).map(|empties| Head::read(network.head(empties)));
    Some((network.0[..ROWS].iter().map(row).collect(), heads.collect()))
}

/// Weights in the form that is built in.
#[derive(Debug)]
pub struct Rounded {
    bytes: Vec<u8>,
    /// Where the weights start, so that each row lies within one line of the CPU's cache.
    start: usize,
}

impl Rounded {
    /// From [`ROWS`] rows and [`HEADS`] heads.
    pub fn new(rows: impl Iterator<Item = [f32; WIDTH]>, heads: &[Head]) -> Self {
        let byte = |weight: f32| ZERO.wrapping_add_signed((weight * ROW_SCALE).round() as i8);
        let interleaved =
            |row: [f32; WIDTH]| (0..WIDTH).map(move |at| row[at / 2 + at % 2 * WIDTH / 2]);
        let mut bytes: Vec<u8> = Vec::with_capacity((FILE_ROWS + 1) * WIDTH);
        let start = bytes.as_ptr().addr().wrapping_neg() % WIDTH;
        bytes.resize(start, 0);
        bytes.extend(rows.flat_map(interleaved).map(byte));
        heads.iter().for_each(|head| head.write(&mut bytes));
        bytes.resize(start + FILE_ROWS * WIDTH, 0);
        Self { bytes, start }
    }

    /// Adds so many `discs` to the estimate of each position with so many `empties`.
    pub fn shift(&mut self, empties: usize, discs: f32) {
        let row = ROWS + empties * HEAD_ROWS + units::OUTPUT_BIAS;
        let bias = &mut self.bytes[self.start + row * WIDTH..].as_chunks_mut().0[0];
        *bias = (i32::from_le_bytes(*bias) + (discs * DISC).round() as i32).to_le_bytes();
    }

    /// The contents of the weights file.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    /// The likely score, as the built-in weights would give it if they were these.
    #[inline(always)]
    pub fn estimate(&self, game: &Othello, position: &Position) -> f32 {
        let network = Network::new(self.bytes()).expect("the bytes are of a file's length");
        network.estimate(game.cpu, position.mover, position.other)
    }
}

/// The tournament game, with another order of moves in its proofs.
pub fn tuned(tuning: Tuning) -> Othello {
    Othello { tuning: Box::leak(Box::new(tuning)), ..Othello::standard() }
}

/// The discs of the player to move, and of the other.
#[inline]
pub fn discs(position: &Position) -> [u64; 2] {
    position.bitboards()
}

/// For each of [`WIRING`], the row within its table. The mover must have a move.
#[inline(always)]
pub fn indices(game: &Othello, [mover, other]: [u64; 2]) -> [u16; INPUTS] {
    with_kernel!(game.cpu, |kernel| {
        features::indices(kernel, mover, other, kernel.moves(mover, other))
    })
}

/// Starts loading `place` into the CPU's cache.
#[inline(always)]
pub fn prefetch<T>(game: &Othello, place: &T) {
    with_kernel!(game.cpu, |kernel| kernel.prefetch(place));
}

/// For each row, the first that holds its mirror image. They must share their weights, or the
/// estimate would depend on which way round the board lies.
pub fn representatives() -> Vec<u32> {
    let transposed = |moves: usize| -> usize {
        let bit = |&square: &u8| {
            let digit = OUTSKIRTS.iter().position(|&other| other == square % 10 * 10 + square / 10);
            moves >> digit.expect("the outskirts are symmetric") & 1
        };
        OUTSKIRTS.iter().rev().map(bit).fold(0, |index, bit| 2 * index + bit)
    };
    let moves = |table: usize| {
        (0..1 << OUTSKIRTS.len()).map(move |moves| table + transposed(moves).min(moves))
    };
    let patterns = Weights::zero(Othello::standard()).expect("8x8 has patterns").representatives();
    let patterns = patterns.into_iter().map(|place| PATTERNS + place);
    let rows = (0..OUR_MOVES).chain(moves(OUR_MOVES)).chain(moves(THEIR_MOVES)).chain(patterns);
    rows.take(ROWS).map(|row| row as u32).collect()
}

/// The leaf solver on its own, which is the quickest way to an exact score near the end.
#[derive(Debug, Default)]
pub struct LeafSolver(Scratch);

impl LeafSolver {
    /// The score of a position of fewer than 32 empty squares. A good `guess` saves time.
    pub fn score(&mut self, game: &Othello, position: &Position, guess: f32) -> Score {
        let (mut lower, mut upper, mut score) = (-64, 64, (guess / 2.0).round() as Score * 2);
        while lower < upper {
            let target = score.clamp(lower + 2, upper);
            score = leaf::solve(game, position, target, &mut self.0).0;
            *if score >= target { &mut lower } else { &mut upper } = score;
        }
        lower
    }
}
