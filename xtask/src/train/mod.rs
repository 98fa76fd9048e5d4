//! Trains the pattern evaluation, one stage at a time from the end of the game backwards.
//! `docs/training.md` describes the method.

mod calibrate;
mod checkpoint;
mod fit;
mod games;
mod labels;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result};
use bestmove_games::othello::training::Weights;
use bestmove_games::othello::{Othello, Rules};
use checkpoint::Checkpoints;
use fit::Samples;
use games::Games;

/// The first round plays at random, and only has to teach the second how to play.
const FIRST_ROUND_SHARE: usize = 20;
/// The solver hardly looks at positions with more empties than this, so they get fewer samples.
const OPENING_EMPTIES: u32 = 28;
const OPENING_SHARE: usize = 5;

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The side of the board: 8 or 6
    #[arg(long, default_value_t = 8)]
    size: usize,
    /// The games to learn from
    #[arg(long, default_value_t = 1_200_000)]
    games: usize,
    /// The same seed gives the same weights, on any number of cores
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Where to write the weights [default: the file that is built into bestmove]
    #[arg(long)]
    out: Option<PathBuf>,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let game = Othello::new(Rules::Standard, args.size, args.size)?;
    let zero = Weights::zero(game).context("--size must be 8 or 6")?;
    let root = crate::workspace_root();
    let name = format!("{0}x{0}-seed{1}-games{2}", args.size, args.seed, args.games);
    let checkpoints = Checkpoints::new(root.join("target/train").join(name))?;

    let mut weights = zero.clone();
    for (round, count) in [args.games / FIRST_ROUND_SHARE, args.games].into_iter().enumerate() {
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
    let built_in = format!("crates/games/src/othello/patterns/weights-{0}x{0}.bin", args.size);
    let out = args.out.clone().unwrap_or_else(|| root.join(built_in));
    checkpoint::write_atomically(&out, weights.bytes())?;
    println!("wrote {}", out.display());
    Ok(())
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
