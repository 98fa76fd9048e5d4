//! Least squares over the pattern weights, by conjugate gradients.

use bestmove_games::othello::Position;
use bestmove_games::othello::training::Weights;
use rayon::prelude::*;

/// How many samples it takes to pull a weight halfway from the later stage's value.
const STIFFNESS: f32 = 25.0;
const ITERATIONS: usize = 24;
/// One position in so many is kept out of the fit, to measure the error on.
const UNSEEN_SHARE: usize = 50;
/// Sums are taken in this many parts whatever the cores, so that rounding is the same everywhere.
const PARTS: usize = 8;

fn places(position: &Position, weights: &Weights, representatives: &[usize]) -> Vec<u32> {
    let mut places = Vec::with_capacity(64);
    weights.features(position, &mut places);
    places.into_iter().map(|place| representatives[place] as u32).collect()
}

/// Drops repeats and mirror images, which would leak into the unseen positions.
pub(super) fn distinct(
    positions: Vec<Position>,
    weights: &Weights,
    representatives: &[usize],
) -> Vec<Position> {
    let scramble = |place: u32| {
        let once = u64::from(place + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        (once ^ once >> 29).wrapping_mul(0xD6E8_FEB8_6659_FD93)
    };
    let fingerprint = |position: Position| {
        let places = places(&position, weights, representatives);
        (places.into_iter().map(scramble).fold(0, u64::wrapping_add), position)
    };
    let mut marked: Vec<(u64, Position)> = positions.into_par_iter().map(fingerprint).collect();
    marked.par_sort_by_key(|&(fingerprint, _)| fingerprint);
    marked.dedup_by_key(|&mut (fingerprint, _)| fingerprint);
    marked.into_iter().map(|(_, position)| position).collect()
}

/// Rows of weight places, each of which should sum to its label.
pub(super) struct Samples {
    width: usize,
    places: Vec<u32>,
    labels: Vec<f32>,
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(&a, &b)| f64::from(a) * f64::from(b)).sum::<f64>() as f32
}

fn row_sum(row: &[u32], weights: &[f32]) -> f32 {
    // Several sums at once, since one would wait for each addition.
    let mut sums = [0.0; 4];
    for places in row.chunks(4) {
        sums.iter_mut().zip(places).for_each(|(sum, &place)| *sum += weights[place as usize]);
    }
    sums.iter().sum()
}

impl Samples {
    /// The samples to fit, and those kept unseen.
    pub(super) fn split(
        positions: &[Position],
        labels: &[f32],
        weights: &Weights,
        representatives: &[usize],
    ) -> (Self, Self) {
        let build = |positions: &[Position], labels: &[f32]| {
            let rows = positions
                .par_iter()
                .flat_map_iter(|position| places(position, weights, representatives));
            let places: Vec<u32> = rows.collect();
            Self {
                width: (places.len() / labels.len().max(1)).max(1),
                places,
                labels: labels.to_vec(),
            }
        };
        let unseen = positions.len() / UNSEEN_SHARE;
        (
            build(&positions[unseen..], &labels[unseen..]),
            build(&positions[..unseen], &labels[..unseen]),
        )
    }

    pub(super) fn len(&self) -> usize {
        self.labels.len()
    }

    /// The root mean square error, if there are samples.
    pub(super) fn error(&self, weights: &[f32]) -> Option<f32> {
        let rows = self.places.chunks(self.width).zip(&self.labels);
        let errors: Vec<f32> = rows.map(|(row, label)| row_sum(row, weights) - label).collect();
        (!errors.is_empty()).then(|| (dot(&errors, &errors) / errors.len() as f32).sqrt())
    }

    /// For each place, the sum of `amount` over the rows that use it.
    fn scatter(&self, size: usize, amount: impl Fn(&[u32], f32) -> f32 + Sync) -> Vec<f32> {
        let rows = self.len().div_ceil(PARTS).max(1);
        let part = |(places, labels): (&[u32], &[f32])| {
            let mut sums = vec![0.0; size];
            for (row, &label) in places.chunks(self.width).zip(labels) {
                let amount = amount(row, label);
                row.iter().for_each(|&place| sums[place as usize] += amount);
            }
            sums
        };
        let parts: Vec<Vec<f32>> = self
            .places
            .par_chunks(rows * self.width)
            .zip(self.labels.par_chunks(rows))
            .map(part)
            .collect();
        (0..size).map(|place| parts.iter().map(|part| part[place]).sum()).collect()
    }

    /// The weights that fit best while staying near `prior`, so that rare patterns keep its values.
    pub(super) fn fit(&self, prior: &[f32]) -> Vec<f32> {
        let size = prior.len();
        let uses = self.scatter(size, |_, _| 1.0);
        let scaled = |residual: &[f32]| -> Vec<f32> {
            residual
                .iter()
                .zip(&uses)
                .map(|(residual, uses)| residual / (uses + STIFFNESS))
                .collect()
        };
        let mut weights = prior.to_vec();
        let mut residual = self.scatter(size, |row, label| label - row_sum(row, prior));
        let mut direction = scaled(&residual);
        let mut progress = dot(&residual, &direction);
        for _ in 0..ITERATIONS {
            if progress <= f32::EPSILON {
                break;
            }
            let mut effect = self.scatter(size, |row, _| row_sum(row, &direction));
            effect
                .iter_mut()
                .zip(&direction)
                .for_each(|(effect, step)| *effect += STIFFNESS * step);
            let length = progress / dot(&direction, &effect);
            for place in 0..size {
                weights[place] += length * direction[place];
                residual[place] -= length * effect[place];
            }
            let next = scaled(&residual);
            let before = std::mem::replace(&mut progress, dot(&residual, &next));
            direction
                .iter_mut()
                .zip(next)
                .for_each(|(step, next)| *step = next + progress / before * *step);
        }
        weights
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fits_sums_and_leaves_unused_weights_at_their_prior() {
        let rows = [([0, 2], 5.0), ([1, 2], -3.0), ([0, 3], 9.0)].repeat(20_000);
        let (places, labels) =
            (rows.iter().flat_map(|row| row.0).collect(), rows.iter().map(|row| row.1).collect());
        let samples = Samples { width: 2, places, labels };
        let weights = samples.fit(&[0.0, 0.0, 0.0, 0.0, 7.0]);
        assert!(samples.error(&weights).unwrap() < 0.05);
        assert_eq!(weights[4], 7.0);
    }
}
