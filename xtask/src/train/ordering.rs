//! Tunes the order in which a proof tries its moves, by SPSA: it solves a position twice, with all
//! numbers nudged at random one way and then the other, and moves them towards the quicker solve.
//! It prints the table for `othello/network/tuning.rs`.

use anyhow::Result;
use bestmove_games::othello::network_training::{TUNING, Tuning, tuned};
use bestmove_games::othello::{Othello, Position};
use bestmove_solver_core::Query;
use bestmove_solver_core::query::Ties;
use cpu_time::ThreadTime;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::stream;
use crate::positions;

const EMPTIES: [u32; 3] = [22, 23, 24];
/// The benchmarks have the small seeds.
const FIRST_SEED: u64 = 1 << 32;
/// A step is this part of a nudge, times the logarithm of the ratio of the two times.
const RATE: f32 = 0.14;
/// One lucky solve teaches no more than this logarithm.
const LARGEST_GAP: f32 = 0.4;
const NUMBERS: usize = 19;

/// Each number, and how far it is nudged.
fn numbers(tuning: &mut Tuning) -> [(&mut f32, f32); NUMBERS] {
    let [ahead, behind] = &mut tuning.lopsided;
    [
        (&mut tuning.replies, 0.22),
        (&mut tuning.corner_reply, 0.12),
        (&mut tuning.exposed_square, 0.035),
        (&mut tuning.empty_square, 0.04),
        (&mut tuning.saving, 0.012),
        (&mut tuning.decisive_lead, 6.0),
        (&mut tuning.odds, 0.06),
        (&mut tuning.even_lead, 2.0),
        (&mut tuning.surprise, 4.0),
        (&mut tuning.hopeless_lead, 3.0),
        (&mut tuning.first_round, 1.0),
        (&mut tuning.second_round, 1.5),
        (&mut tuning.margin, 0.3),
        (&mut tuning.narrow_margin, 0.18),
        (&mut tuning.trust, 0.2),
        (&mut tuning.searched_saving, 0.02),
        (ahead, 8.0),
        (behind, 8.0),
        (&mut tuning.lopsided_step, 3.0),
    ]
}

/// The built-in tuning, with each number so many nudges off.
fn nudged(offsets: [f32; NUMBERS]) -> Tuning {
    let mut tuning = TUNING;
    for ((number, nudge), offset) in numbers(&mut tuning).into_iter().zip(offsets) {
        *number += nudge * offset;
    }
    tuning
}

/// The offsets with the least `log_cost` over the `trials`: the mean of the later half of the way.
fn minimise<T, const N: usize>(
    trials: &[T],
    rng: &mut impl Rng,
    mut log_cost: impl FnMut(&T, [f32; N]) -> Result<f32>,
) -> Result<[f32; N]> {
    let (mut offsets, mut mean, half) = ([0.0; N], [0.0; N], trials.len() / 2);
    for (number, trial) in trials.iter().enumerate() {
        let signs = [(); N].map(|()| if rng.random() { 1.0 } else { -1.0 });
        let towards = |step: f32| std::array::from_fn(|at| offsets[at] + step * signs[at]);
        let gap = log_cost(trial, towards(1.0))? - log_cost(trial, towards(-1.0))?;
        offsets = towards(-RATE * gap.clamp(-LARGEST_GAP, LARGEST_GAP));
        if number >= half {
            mean = std::array::from_fn(|at| mean[at] + offsets[at] / (trials.len() - half) as f32);
        }
    }
    Ok(mean)
}

fn log_seconds(position: &Position, offsets: [f32; NUMBERS]) -> Result<f32> {
    let started = ThreadTime::now();
    tuned(nudged(offsets))
        .solver()
        .threads(1)
        .solve_with(position, &Query::new().ties(Ties::Any))?;
    Ok(started.elapsed().as_secs_f32().ln())
}

pub(super) fn run(count: usize, seed: u64) -> Result<()> {
    let (mut trials, mut rng) = (Vec::new(), stream(seed, 0, 5));
    for empties in EMPTIES {
        let seed = (FIRST_SEED * u64::from(empties)).wrapping_add(seed);
        let count = count.div_ceil(EMPTIES.len());
        trials.extend(positions::from_games(Othello::standard(), empties, count, seed)?);
    }
    trials.shuffle(&mut rng);
    println!("{:#.3?}", nudged(minimise(&trials, &mut rng, log_seconds)?));
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_finds_the_bottom_of_a_bowl() {
        let bowl = |&(): &(), [x, y]: [f32; 2]| Ok(0.05 * ((x - 2.0).powi(2) + (y + 1.0).powi(2)));
        let [x, y] = minimise(&[(); 1000], &mut stream(1, 0, 0), bowl).unwrap();
        assert!((x - 2.0).abs() < 0.01 && (y + 1.0).abs() < 0.01, "{x} {y}");
    }
}
