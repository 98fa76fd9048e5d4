//! Trains the pattern evaluation, one stage at a time from the end of the game backwards.

mod calibrate;
mod checkpoint;
mod fit;
mod games;
mod labels;

use std::time::Instant;

use anyhow::{Context, Result};
use bestmove_games::othello::training::Weights;
use bestmove_games::othello::{Othello, Rules};
use checkpoint::Checkpoints;
use fit::Samples;
use games::Games;

use super::Args;

/// The first round plays at random, and only has to teach the second how to play.
const FIRST_ROUND_SHARE: usize = 20;
/// The solver hardly looks at positions with more empties than this, so they get fewer samples.
const OPENING_EMPTIES: u32 = 28;
const OPENING_SHARE: usize = 5;
const GAMES: usize = 1_200_000;

pub(super) fn run(args: &Args) -> Result<()> {
    let (size, games) = (args.size.unwrap_or(8), args.games.unwrap_or(GAMES));
    let game = Othello::new(Rules::Standard, size, size)?;
    let zero = Weights::zero(game).context("--size must be 8 or 6")?;
    let name = format!("{size}x{size}-seed{}-games{games}", args.seed);
    let checkpoints = Checkpoints { folder: args.folder(&name)? };

    let mut weights = zero.clone();
    for (round, count) in [games / FIRST_ROUND_SHARE, games].into_iter().enumerate() {
        let seed = args.seed.wrapping_mul(2).wrapping_add(round as u64);
        let (done, mut learned) = checkpoints.latest(round, &zero)?;
        if done < zero.stages().len() {
            println!("round {round}: playing {count} games");
            let games = Games::play(game, (round > 0).then_some(&weights), count, seed);
            println!("empties   samples  labels  error on unseen positions (discs)  seconds");
            for stage in done..zero.stages().len() {
                train_stage(game, &games, &mut learned, stage)?;
                checkpoints.save(round, stage + 1, &learned)?;
            }
        }
        weights = learned;
    }
    calibrate::calibrate(game, &mut weights, !args.seed);
    args.write_weights(&format!("patterns/weights-{size}x{size}.bin"), weights.bytes())
}

fn train_stage(game: Othello, games: &Games, weights: &mut Weights, stage: usize) -> Result<()> {
    let started = Instant::now();
    let empties = weights.stages()[stage].clone();
    let share = if *empties.start() >= OPENING_EMPTIES { OPENING_SHARE } else { 1 };
    let representatives = weights.representatives();
    let positions = fit::distinct(games.sample(empties.clone(), share), weights, &representatives);
    // The later stage stands in for this one: to order the search's moves, and as the fit's start.
    let prior: Vec<f32> = weights.stage(stage.saturating_sub(1)).collect();
    weights.set_stage(stage, prior.iter().copied());
    let labels = labels::label(game, weights, &positions, *empties.end())?;
    let (training, unseen) = Samples::split(&positions, &labels, weights, &representatives);

    let fitted = training.fit(&prior);
    weights.set_stage(stage, representatives.iter().map(|&place| fitted[place]));
    let error = unseen.error(&weights.stage(stage).collect::<Vec<_>>());
    println!(
        "{:>2} to {:>2}  {:>8}  {:<6}  {:>33}  {:>7.1}",
        empties.start(),
        empties.end(),
        training.len(),
        if labels::are_exact(*empties.end()) { "exact" } else { "search" },
        error.map_or("-".to_owned(), |error| format!("{error:.2}")),
        started.elapsed().as_secs_f64(),
    );
    Ok(())
}
