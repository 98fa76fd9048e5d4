//! Trains the network in rounds: it plays itself, and learns from those games and the ones before.

mod calibrate;
mod checkpoint;
mod learner;
mod lookahead;
mod sample;
mod schedule;
mod self_play;

use std::collections::BTreeMap;
use std::fs;
use std::time::Instant;

use anyhow::{Context, Result, bail};
use bestmove_games::othello::Othello;
use bestmove_games::othello::network_training::Rounded;
use bestmove_solver_core::Game;
use checkpoint::Checkpoints;
use learner::Learner;
use rand::seq::SliceRandom;
use sample::Sample;
use schedule::Course;

use super::{Args, stream};

/// Samples are shuffled once. After that they are taken in runs of so many, which spares memory.
const RUN: usize = 256;

pub(super) fn run(args: &Args) -> Result<()> {
    let foundation = match &args.from {
        Some(file) => fs::read(file).with_context(|| format!("cannot read {}", file.display()))?,
        None => {
            let learner = Learner::new(&mut stream(args.seed, 0, 2));
            take(&schedule::FOUNDATION, learner, args)?.bytes().to_vec()
        }
    };
    let learner =
        Learner::from_rounded(&foundation).context("those are not this network's weights")?;
    args.write_weights("network/weights.bin", take(&schedule::REFINEMENT, learner, args)?.bytes())
}

/// Trains `learner` through the rounds of `course`, and calibrates it.
fn take(course: &Course, mut learner: Learner, args: &Args) -> Result<Rounded> {
    // Checkpoints that began from other weights must not be taken up.
    let mix = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01B3);
    let start = learner.rounded().bytes().iter().fold(0, mix);
    let folder = args.folder(&format!("{}-seed{}-{start:016x}", course.name, args.seed))?;
    let checkpoints = Checkpoints { folder };
    let rounds: Vec<_> = course.rounds().take(args.rounds.unwrap_or(usize::MAX)).collect();
    let done = checkpoints.restore(&mut learner, rounds.len())?;
    let mut kept: BTreeMap<usize, Vec<Sample>> = BTreeMap::new();
    println!("round  depth  new samples  error on them  on older ones  the start  seconds");
    for (number, round) in (1usize..).zip(&rounds).skip(done) {
        let started = Instant::now();
        let seed = args.seed.wrapping_mul(1000).wrapping_add(course.first_seed + number as u64);
        let oldest = number.saturating_sub(round.replayed) + 1;
        kept.retain(|&earlier, _| earlier >= oldest);
        for wanted in
            (oldest..=number).filter(|wanted| !kept.contains_key(wanted)).collect::<Vec<_>>()
        {
            let play = || {
                if wanted < number {
                    bail!("the samples of round {wanted} are missing from the checkpoints");
                }
                Ok(self_play::samples(&learner.rounded(), round, seed))
            };
            kept.insert(wanted, checkpoints.samples(wanted, play)?);
        }
        let [older, new] = replay(&mut learner, &kept, round.pace, seed);
        checkpoints.save(number, &mut learner)?;
        let game = Othello::standard();
        println!(
            "{number:>5}  {:>5}  {:>11}  {new:>13.3}  {older:>13.3}  {:>+9.2}  {:>7.0}",
            round.depth,
            kept[&number].len(),
            learner.rounded().estimate(&game, &game.start()),
            started.elapsed().as_secs_f64()
        );
    }
    let mut weights = learner.rounded();
    calibrate::calibrate(&mut weights, args.seed)?;
    Ok(weights)
}

/// Learns each sample once. Returns the root mean square error on the samples of earlier rounds,
/// and on those of the last, each taken just before it is learned.
fn replay(
    learner: &mut Learner,
    rounds: &BTreeMap<usize, Vec<Sample>>,
    pace: f32,
    seed: u64,
) -> [f64; 2] {
    let mut runs = Vec::new();
    for (age, samples) in rounds.values().rev().enumerate() {
        runs.extend(samples.chunks(RUN).map(|run| (usize::from(age == 0), run)));
    }
    runs.shuffle(&mut stream(seed, 0, 3));
    learner.refresh();
    let (mut squares, mut counts) = ([0.0; 2], [0; 2]);
    for (kind, run) in runs {
        squares[kind] += f64::from(learner.learn(run, pace));
        counts[kind] += run.len();
    }
    [0, 1].map(|kind| (squares[kind] / counts[kind].max(1) as f64).sqrt())
}
