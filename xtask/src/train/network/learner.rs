//! The network before it is rounded, and gradient descent on it, one sample at a time.
//!
//! The loops are over arrays of a fixed length, which the compiler turns into vector instructions.
//! It never reorders a sum, so every CPU finds the same weights.

use std::array::from_fn;

use bestmove_games::othello::network_training::{
    BIAS_ROWS, HEADS, HIDDEN, Head, INPUTS, MOST, OUTPUT_DISCS, ROWS, Rounded, WIDTH, WIRING,
    indices, prefetch, representatives, unround,
};
use bestmove_games::othello::{Othello, OthelloHints};
use bestmove_solver_core::hints::Hints;
use rand::{Rng, RngExt};

use super::sample::Sample;

/// The learning rates, at full pace.
const ROW_RATE: f32 = 0.03;
const HEAD_RATE: f32 = 0.001;
/// What every row starts with, so that its first few samples do not throw it far.
const FIRST_EXPERIENCE: f32 = 0.2;
/// The share of its experience that a row takes into the next round.
const KEPT_EXPERIENCE: f32 = 0.8;
/// A miss of more discs than this teaches no more.
const LARGEST_MISS: f32 = 20.0;
/// Rows of larger tables start at zero, since many are too rare to unlearn a random start.
const LARGEST_RANDOM_TABLE: usize = 729;

type Units = [f32; WIDTH];

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row(Units);

pub(super) struct Learner {
    game: Othello,
    representatives: Vec<u32>,
    rows: Vec<Row>,
    /// For each row, the sum of its squared gradients. A row learns less as that grows (Adagrad).
    experience: Vec<f32>,
    heads: Vec<Head>,
}

/// The rows that a sample picks, and its number of empty squares.
type Picks = ([u32; INPUTS], usize);

#[inline(always)]
fn add<const N: usize>(sum: &mut [f32; N], factor: f32, terms: &[f32; N]) {
    for index in 0..N {
        sum[index] += factor * terms[index];
    }
}

#[inline(always)]
fn dot<const N: usize>(a: &[f32; N], b: &[f32; N]) -> f32 {
    let mut sums = [0.0; 8];
    for index in 0..N {
        sums[index % 8] += a[index] * b[index];
    }
    let halves = [sums[0] + sums[4], sums[1] + sums[5], sums[2] + sums[6], sums[3] + sums[7]];
    (halves[0] + halves[2]) + (halves[1] + halves[3])
}

/// Unlike `f32::clamp`, this is two vector instructions.
#[inline(always)]
fn hold(value: f32, least: f32, most: f32) -> f32 {
    let value = if value > least { value } else { least };
    if value < most { value } else { most }
}

impl Learner {
    pub(super) fn new(rng: &mut impl Rng) -> Self {
        let mut random = |most: f32| rng.random_range(-most..most);
        let mut rows = vec![Row([0.0; WIDTH]); ROWS];
        for input in WIRING {
            let tables = WIRING.iter().map(|other| other.table);
            let end = tables.filter(|&table| table > input.table).min().unwrap_or(ROWS);
            if end - input.table <= LARGEST_RANDOM_TABLE {
                rows[input.table..end].fill_with(|| Row(from_fn(|_| random(0.04))));
            }
        }
        rows[BIAS_ROWS].fill(Row([0.25; WIDTH]));
        let head = Head {
            weights: from_fn(|_| from_fn(|_| random(0.3))),
            biases: [0.2; HIDDEN],
            outputs: from_fn(|unit| if unit % 2 == 0 { 0.3 } else { -0.3 }),
            bias: 0.0,
        };
        Self::with(rows, vec![head; HEADS])
    }

    /// Goes on from the contents of a weights file, unless it is for another network.
    pub(super) fn from_rounded(bytes: &[u8]) -> Option<Self> {
        let (rows, heads) = unround(bytes)?;
        Some(Self::with(rows.into_iter().map(Row).collect(), heads))
    }

    fn with(rows: Vec<Row>, heads: Vec<Head>) -> Self {
        let (game, representatives) = (Othello::standard(), representatives());
        Self { game, representatives, rows, experience: vec![0.0; ROWS], heads }
    }

    pub(super) fn rounded(&self) -> Rounded {
        Rounded::new(self.representatives.iter().map(|&row| self.rows[row as usize].0), &self.heads)
    }

    /// Every number that changes in training, in the order of a checkpoint.
    pub(super) fn numbers(&mut self) -> impl Iterator<Item = &mut f32> {
        let heads = self.heads.iter_mut().flat_map(|Head { weights, biases, outputs, bias }| {
            weights.as_flattened_mut().iter_mut().chain(biases).chain(outputs).chain([bias])
        });
        self.rows.iter_mut().flat_map(|row| &mut row.0).chain(&mut self.experience).chain(heads)
    }

    /// Lets the rows learn faster again, since the labels improve from round to round.
    pub(super) fn refresh(&mut self) {
        self.experience.iter_mut().for_each(|experience| *experience *= KEPT_EXPERIENCE);
    }

    /// Learns from each sample in turn, and returns the sum of its squared misses, in discs.
    pub(super) fn learn(&mut self, samples: &[Sample], pace: f32) -> f32 {
        let game = self.game;
        OthelloHints::default().accelerate(
            &game,
            #[inline(always)]
            || {
                let mut picks = Vec::with_capacity(samples.len());
                for sample in samples {
                    picks.push(self.pick(sample));
                }
                // In a loop of their own, many of these wait for memory together.
                for (rows, _) in &mut picks {
                    for row in rows {
                        *row = self.representatives[*row as usize];
                    }
                }
                let mut squares = 0.0;
                for (index, sample) in samples.iter().enumerate() {
                    // The next sample's rows come from memory while this one is worked on.
                    let (next, _) = picks.get(index + 1).unwrap_or(&picks[index]);
                    squares += self.step(&picks[index], next, sample.score(), pace).powi(2);
                }
                squares
            },
        )
    }

    #[inline(always)]
    fn pick(&self, sample: &Sample) -> Picks {
        let [mover, other] = sample.discs();
        let (indices, mut rows) = (indices(&self.game, [mover, other]), [0; INPUTS]);
        for (at, input) in WIRING.iter().enumerate() {
            rows[at] = input.table as u32 + u32::from(indices[at]);
        }
        (rows, (mover | other).count_zeros() as usize)
    }

    /// Returns the miss.
    #[inline(always)]
    fn step(
        &mut self,
        (rows, empties): &Picks,
        next: &[u32; INPUTS],
        label: f32,
        pace: f32,
    ) -> f32 {
        // Rows are summed by the set of corners that they inform, and then shared out.
        let mut sets = [[0.0; WIDTH]; 16];
        for (at, input) in WIRING.iter().enumerate() {
            add(&mut sets[input.corners], 1.0, &self.rows[rows[at] as usize].0);
            prefetch(&self.game, &self.rows[next[at] as usize].0[0]);
        }
        let (mut corners, mut inputs) = ([[0.0; WIDTH]; 4], [0.0; WIDTH]);
        for (corner, units) in corners.iter_mut().enumerate() {
            for set in 0..8 {
                let below = set & ((1 << corner) - 1);
                add(units, 1.0, &sets[(set - below) << 1 | 1 << corner | below]);
            }
            for unit in 0..WIDTH {
                let held = hold(units[unit], 0.0, MOST);
                inputs[unit] += held * held;
                units[unit] = if held < MOST { 2.0 * held } else { 0.0 };
            }
        }

        let (miss, blame) = step_head(&mut self.heads[*empties], &inputs, label, pace * HEAD_RATE);

        let mut sizes = [0.0; 16];
        sets[0] = [0.0; WIDTH];
        for set in 1..16usize {
            let (mut gradient, slopes) =
                (sets[set & (set - 1)], &corners[set.trailing_zeros() as usize]);
            for unit in 0..WIDTH {
                gradient[unit] += blame[unit] * slopes[unit];
            }
            (sets[set], sizes[set]) = (gradient, dot(&gradient, &gradient) / WIDTH as f32);
        }
        let mut rates = [0.0; INPUTS];
        for (at, input) in WIRING.iter().enumerate() {
            let experience = &mut self.experience[rows[at] as usize];
            *experience += sizes[input.corners];
            rates[at] = *experience;
        }
        for rate in &mut rates {
            *rate = -pace * ROW_RATE / (*rate + FIRST_EXPERIENCE).sqrt();
        }
        for (at, input) in WIRING.iter().enumerate() {
            let (mut row, gradient) = (self.rows[rows[at] as usize].0, &sets[input.corners]);
            for unit in 0..WIDTH {
                row[unit] = hold(row[unit] + rates[at] * gradient[unit], -MOST, MOST);
            }
            self.rows[rows[at] as usize].0 = row;
            prefetch(&self.game, &self.rows[next[at] as usize].0[WIDTH / 2]);
            prefetch(&self.game, &self.experience[next[at] as usize]);
        }
        miss
    }
}

/// Returns the miss in discs, and the gradient of the loss by each of `inputs`.
#[inline(always)]
fn step_head(head: &mut Head, inputs: &Units, label: f32, rate: f32) -> (f32, Units) {
    let mut hidden = head.biases;
    for (&input, weights) in inputs.iter().zip(&head.weights) {
        add(&mut hidden, input, weights);
    }
    let mut slopes = [0.0; HIDDEN];
    for unit in 0..HIDDEN {
        slopes[unit] = head.outputs[unit] * if hidden[unit] > 0.0 { 1.0 } else { 0.0 };
        hidden[unit] = hold(hidden[unit], 0.0, f32::MAX);
    }
    let miss = OUTPUT_DISCS * (dot(&hidden, &head.outputs) + head.bias) - label;
    let error = hold(miss, -LARGEST_MISS, LARGEST_MISS) / OUTPUT_DISCS;
    let mut blame = [0.0; WIDTH];
    for (unit, weights) in head.weights.iter_mut().enumerate() {
        blame[unit] = error * dot(weights, &slopes);
        add(weights, -rate * error * inputs[unit], &slopes);
    }
    add(&mut head.biases, -rate * error, &slopes);
    add(&mut head.outputs, -rate * error, &hidden);
    head.bias -= rate * error;
    (miss, blame)
}
