//! The network: each feature picks a row of weights, the rows are added up, and three heads read
//! the sums. It learns by stochastic gradient descent.

use std::array::from_fn;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::rough::{exp2, log2};

const UNITS: usize = 32;
/// Sums are taken in so many lanes, in an order that vector instructions can keep.
const LANES: usize = 8;
/// Beyond so many features, or what the memory allows, some share a row.
const MOST_ROWS: usize = 1 << 16;
const LEAST_ROWS: usize = 1 << 9;
/// A unit starts from this sum, and passes on this part of a negative one.
const UNIT_BIAS: f32 = 0.1;
const LEAK: f32 = 0.05;
/// The widths of the ranges from which the first weights are drawn.
const ROW_SPREAD: f32 = 0.1;
const HEAD_SPREADS: [f32; 3] = [1.0, 0.3, 0.3];
/// The doublings for one unit of a head's output: of the odds, and of the work.
const ODDS_UNIT: f32 = std::f32::consts::LOG2_E;
const SIZE_UNIT: f32 = 4.0;
/// What an error of one doubling in the work weighs against a wrong answer, and the most that count.
const SIZE_WEIGHT: f32 = 0.15;
const MOST_SIZE_ERROR: f32 = 4.0;
const HEAD_RATE: f32 = 0.003;
/// A row learns at the sum of these rates. The second has halved after so many lessons.
const LASTING_RATE: f32 = 0.01;
const EARLY_RATE: f32 = 0.04;
const EARLY_LESSONS: f32 = 200.0;

type Units = [f32; UNITS];

/// A forecast of the search's answer, and of its work. All three are logarithms to base 2.
#[derive(Clone, Copy, Debug)]
pub(super) struct Outlook {
    /// The odds of a yes.
    pub(super) odds: f32,
    pub(super) if_no: f32,
    pub(super) if_yes: f32,
}

impl Outlook {
    /// As the other player sees it.
    #[inline]
    pub(super) fn reversed(self) -> Self {
        Self { odds: -self.odds, if_no: self.if_yes, if_yes: self.if_no }
    }

    #[inline]
    pub(super) fn chance(self) -> f32 {
        (1.0 + exp2(-self.odds)).recip()
    }

    /// The logarithm of the work to expect.
    #[inline]
    pub(super) fn size(self) -> f32 {
        self.if_no + self.chance() * (self.if_yes - self.if_no)
    }

    /// The logarithm of the expected work over the chance of a yes. Where any one yes will do,
    /// trying the lowest first makes the expected work of all least.
    #[inline]
    pub(super) fn price(self) -> f32 {
        log2(exp2(self.if_yes) + exp2(self.if_no - self.odds))
    }
}

/// What a forecast should have been.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lesson {
    pub(super) chance: f32,
    /// An answer, and the logarithm of its work.
    pub(super) size: Option<(bool, f32)>,
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row(Units);

#[derive(Clone)]
pub(super) struct Network {
    /// They go as far as the highest feature that it was taught, so a small game stays small.
    rows: Vec<Row>,
    /// How many each row has had.
    lessons: Vec<f32>,
    /// A power of two.
    most_rows: usize,
    /// For the odds, and the work of a no and of a yes.
    heads: [Units; 3],
    biases: [f32; 3],
    generator: ChaCha8Rng,
}

impl Network {
    const ROW_BYTES: usize = size_of::<Row>() + size_of::<f32>();

    /// One that never takes more than `bytes`, unless those are too few to be of use.
    pub(super) fn within(bytes: usize) -> Option<Self> {
        let most_rows = 1 << (bytes / Self::ROW_BYTES).min(MOST_ROWS).checked_ilog2()?;
        let mut generator = ChaCha8Rng::seed_from_u64(SEED);
        (most_rows >= LEAST_ROWS).then(|| Self {
            rows: Vec::new(),
            lessons: Vec::new(),
            most_rows,
            heads: HEAD_SPREADS.map(|spread| drawn(&mut generator, spread)),
            biases: [0.0, 2.0, 2.0],
            generator,
        })
    }

    /// The most that it may come to take.
    pub(super) fn bytes(&self) -> usize {
        self.most_rows * Self::ROW_BYTES
    }

    #[inline(always)]
    fn row_of(&self, feature: u32) -> usize {
        let high_bits = (feature >> MOST_ROWS.ilog2()).wrapping_mul(0x9E37);
        (feature ^ high_bits) as usize & (self.most_rows - 1)
    }

    #[inline(always)]
    fn units(&self, features: &[u32]) -> Units {
        let mut sums = [UNIT_BIAS; UNITS];
        for &feature in features {
            if let Some(Row(row)) = self.rows.get(self.row_of(feature)) {
                add(&mut sums, 1.0, row);
            }
        }
        for sum in &mut sums {
            *sum = if *sum > *sum * LEAK { *sum } else { *sum * LEAK };
        }
        sums
    }

    #[inline(always)]
    fn read(&self, units: &Units) -> Outlook {
        let head = |at: usize| dot(units, &self.heads[at]) + self.biases[at];
        Outlook {
            odds: head(0) * ODDS_UNIT,
            if_no: head(1) * SIZE_UNIT,
            if_yes: head(2) * SIZE_UNIT,
        }
    }

    pub(super) fn forecast(&self, features: &[u32]) -> Outlook {
        self.read(&self.units(features))
    }

    pub(super) fn train(&mut self, features: &[u32], lesson: Lesson) {
        let units = self.units(features);
        let outlook = self.read(&units);
        let mut errors = [lesson.chance - outlook.chance(), 0.0, 0.0];
        if let Some((is_yes, size)) = lesson.size {
            let error = size - if is_yes { outlook.if_yes } else { outlook.if_no };
            errors[1 + usize::from(is_yes)] =
                SIZE_WEIGHT * error.clamp(-MOST_SIZE_ERROR, MOST_SIZE_ERROR);
        }
        // A long list of features moves the sums further with each step, and would overshoot.
        let damping = (UNITS as f32 / features.len() as f32).min(1.0);
        let mut slopes = [0.0; UNITS];
        for ((head, bias), error) in self.heads.iter_mut().zip(&mut self.biases).zip(errors) {
            add(&mut slopes, damping * error, head);
            add(head, HEAD_RATE * error, &units);
            *bias += HEAD_RATE * error;
        }
        for (slope, unit) in slopes.iter_mut().zip(units) {
            *slope *= if unit > 0.0 { 1.0 } else { LEAK };
        }
        for &feature in features {
            let at = self.row_of(feature);
            if at >= self.rows.len() {
                self.grow((at + 1).next_power_of_two());
            }
            self.lessons[at] += 1.0;
            let rate =
                LASTING_RATE + EARLY_RATE * EARLY_LESSONS / (EARLY_LESSONS + self.lessons[at]);
            add(&mut self.rows[at].0, rate, &slopes);
        }
    }

    #[cold]
    fn grow(&mut self, rows: usize) {
        self.rows.reserve_exact(rows - self.rows.len());
        self.rows.resize_with(rows, || Row(drawn(&mut self.generator, ROW_SPREAD)));
        self.lessons.resize(rows, 0.0);
    }
}

const SEED: u64 = 0;

fn drawn(generator: &mut ChaCha8Rng, spread: f32) -> Units {
    from_fn(|_| (generator.random::<f32>() - 0.5) * spread)
}

#[inline(always)]
fn add(sums: &mut Units, factor: f32, more: &Units) {
    for at in 0..UNITS {
        sums[at] += factor * more[at];
    }
}

#[inline(always)]
fn dot(left: &Units, right: &Units) -> f32 {
    let mut lanes = [0.0; LANES];
    for (left, right) in left.as_chunks::<LANES>().0.iter().zip(right.as_chunks::<LANES>().0) {
        for at in 0..LANES {
            lanes[at] += left[at] * right[at];
        }
    }
    let [a, b, c, d, e, f, g, h] = lanes;
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_learns_what_no_sum_of_features_can_say() {
        let mut network = Network::within(1 << 20).unwrap();
        // The answer is the exclusive or of two features.
        let cases =
            [([0, 2], false, 3.0), ([0, 3], true, 9.0), ([1, 2], true, 5.0), ([1, 3], false, 12.0)];
        for &(features, is_yes, size) in cases.iter().cycle().take(8000) {
            network
                .train(&features, Lesson { chance: f32::from(is_yes), size: Some((is_yes, size)) });
        }
        for (features, is_yes, size) in cases {
            let outlook = network.forecast(&features);
            assert!((outlook.chance() - f32::from(is_yes)).abs() < 0.1, "{outlook:?}");
            assert!((outlook.size() - size).abs() < 1.0, "{outlook:?}");
        }
    }

    #[test]
    fn any_features_fit_in_its_memory() {
        assert!(Network::within(0).is_none() && Network::within(10_000).is_none());
        let mut network = Network::within(200_000).unwrap();
        network.train(&[0, 1023, 70_000, u32::MAX], Lesson { chance: 1.0, size: None });
        assert!(network.rows.capacity() * Network::ROW_BYTES <= network.bytes());
        assert!(network.bytes() <= 200_000);
    }
}
