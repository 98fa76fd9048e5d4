//! How far Othello's estimates are from the truth, on positions that training never saw.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bestmove_games::othello::records::Reader;
use bestmove_games::othello::{Evaluation, Othello, Position, Rules};
use bestmove_solver_core::hints::Evaluator;
use bestmove_solver_core::query::Answer;
use bestmove_solver_core::{Game, Query};
use rayon::prelude::*;

use crate::positions;

const EVALUATIONS: [Evaluation; 4] =
    [Evaluation::Discs, Evaluation::Corners, Evaluation::Patterns, Evaluation::Best];
const START_DEPTHS: [u32; 2] = [11, 12];

/// The rows and the columns of the table of forecasts' errors in `othello/forecast.rs`.
const FORECAST_EMPTIES: [u32; 5] = [16, 24, 32, 40, 48];
const FORECAST_DEPTH: u32 = 10;
const ENDGAME_EMPTIES: [u32; 3] = [14, 17, 20];

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Measure searches on the positions of this file that have a perfect-play score, as WTHOR's do
    #[arg(long, value_name = "FILE", conflicts_with_all = ["size", "empties", "seed"])]
    games: Option<PathBuf>,
    /// The deepest of those searches
    #[arg(long, default_value_t = 8, requires = "games")]
    depth: u32,
    /// Measure how well shallow searches foretell deep ones, for ProbCut's margins
    #[arg(long, conflicts_with_all = ["games", "size", "empties"])]
    forecasts: bool,
    /// The side of the board
    #[arg(long, default_value_t = 8)]
    size: usize,
    /// The positions for each row [default: 200, or all of a file]
    #[arg(long)]
    positions: Option<usize>,
    /// The numbers of empty squares, with commas between
    #[arg(long, value_delimiter = ',', default_value = "4,8,12,16,20")]
    empties: Vec<u32>,
    /// The seed of the positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    ensure!(args.positions != Some(0), "--positions must be at least 1");
    let count = args.positions.unwrap_or(200);
    match &args.games {
        Some(file) => in_games(file, args),
        None if args.forecasts => of_forecasts(count, args.seed),
        None => by_phase(args, count),
    }
}

/// The root mean square of how far `estimates` lie above `truths`, and the mean.
fn error(estimates: &[f32], truths: &[f32]) -> (f32, f32) {
    let misses = || estimates.iter().zip(truths).map(|(estimate, truth)| estimate - truth);
    let count = truths.len() as f32;
    ((misses().map(|miss| miss * miss).sum::<f32>() / count).sqrt(), misses().sum::<f32>() / count)
}

/// What a search of `depth` plies makes of each position, with tables that know nothing yet.
fn values(game: Othello, by: Evaluation, positions: &[Position], depth: u32) -> Result<Vec<f32>> {
    let value = |position: &Position| {
        if depth == 0 {
            return Ok(by.estimate(&game, position).points());
        }
        let query = Query::new().depth(depth).line_limit(0);
        let points = match game.solver().evaluator(by).analyse(position, &query)? {
            Answer::Proved(solution) => solution.score.map(|score| score as f32),
            Answer::Guessed(guess) => guess.estimate.map(|estimate| estimate.points()),
        };
        points.context("the search gave no value")
    };
    positions.par_iter().map(value).collect()
}

fn exact_scores(game: Othello, positions: &[Position]) -> Result<Vec<f32>> {
    values(game, Evaluation::Best, positions, u32::MAX)
}

fn by_phase(args: &Args, count: usize) -> Result<()> {
    let game = Othello::new(Rules::Standard, args.size, args.size)?;
    println!("root mean square error against the exact score, in discs");
    println!("empties{}", EVALUATIONS.map(|evaluation| format!("{evaluation:>10}")).concat());
    for &empties in &args.empties {
        let positions = positions::from_games(game, empties, count, args.seed)?;
        let scores = exact_scores(game, &positions)?;
        print!("{empties:>7}");
        for evaluation in EVALUATIONS {
            print!("{:>10.1}", error(&values(game, evaluation, &positions, 0)?, &scores).0);
        }
        println!();
    }
    Ok(())
}

fn in_games(file: &Path, args: &Args) -> Result<()> {
    let (game, cannot_read) = (Othello::standard(), || format!("cannot read {}", file.display()));
    let (mut positions, mut scores) = (Vec::new(), Vec::new());
    for record in Reader::for_game(File::open(file).with_context(cannot_read)?, game) {
        let expected = record.with_context(cannot_read)?.expected;
        if let Some(expected) = expected.filter(|expected| !game.is_over(&expected.position)) {
            positions.push(expected.position);
            scores.push(expected.score as f32);
        }
    }
    positions.truncate(args.positions.unwrap_or(usize::MAX));
    scores.truncate(positions.len());
    let empties = || positions.iter().map(|position| game.empties(position));
    let (fewest, most) = (empties().min().zip(empties().max()))
        .with_context(|| format!("{} gives no perfect-play score", file.display()))?;

    println!("{} positions of {fewest} to {most} empties", positions.len());
    println!("root mean square error against perfect play, and the mean error, in discs");
    println!("depth{:>15}{:>15}", Evaluation::Patterns, Evaluation::Best);
    for depth in 0..=args.depth {
        print!("{depth:>5}");
        for evaluation in [Evaluation::Patterns, Evaluation::Best] {
            let (error, mean) = error(&values(game, evaluation, &positions, depth)?, &scores);
            print!("{error:>7.2} ({mean:+.2})");
        }
        println!();
    }
    for depth in START_DEPTHS {
        let value = values(game, Evaluation::Best, &[game.start()], depth)?[0];
        println!("the start, which is a draw, at depth {depth}: {value:+.1}");
    }
    Ok(())
}

fn of_forecasts(count: usize, seed: u64) -> Result<()> {
    let (game, best) = (Othello::standard(), Evaluation::Best);
    println!("root mean square difference between a search and its forecast, from depth 1 up");
    for empties in FORECAST_EMPTIES {
        let positions = positions::from_games(game, empties, count, seed)?;
        let by_depth = (0..=FORECAST_DEPTH).map(|depth| values(game, best, &positions, depth));
        let by_depth = by_depth.collect::<Result<Vec<_>>>()?;
        let errors = (1..=FORECAST_DEPTH).filter_map(|depth| {
            let shallow = best.forecast(&game, &positions[0], depth)?.depth();
            Some(error(&by_depth[shallow as usize], &by_depth[depth as usize]).0)
        });
        println!("{:.1?}, // {empties} empties", errors.collect::<Vec<_>>());
    }
    println!("root mean square error against the exact score, from depth 0 up");
    for empties in ENDGAME_EMPTIES {
        let positions = positions::from_games(game, empties, count, seed)?;
        let scores = exact_scores(game, &positions)?;
        let errors = (0..=empties / 2)
            .map(|depth| Ok(error(&values(game, best, &positions, depth)?, &scores).0));
        println!("{:.1?}, // {empties} empties", errors.collect::<Result<Vec<_>>>()?);
    }
    Ok(())
}
