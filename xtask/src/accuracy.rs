//! How far the built-in evaluation is from the truth, on positions that training never saw.

use anyhow::{Context, Result};
use bestmove_games::othello::{Evaluation, Othello, Position, Rules};
use bestmove_solver_core::Evaluator;
use rayon::prelude::*;

use crate::positions;

const EVALUATIONS: [Evaluation; 3] = [Evaluation::Discs, Evaluation::Corners, Evaluation::Patterns];

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// The side of the board
    #[arg(long, default_value_t = 8)]
    size: usize,
    /// The positions to solve for each row
    #[arg(long, default_value_t = 200)]
    positions: usize,
    /// The numbers of empty squares, with commas between
    #[arg(long, value_delimiter = ',', default_value = "4,8,12,16,20")]
    empties: Vec<u32>,
    /// The seed of the positions
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

pub(crate) fn run(args: &Args) -> Result<()> {
    let game = Othello::new(Rules::Standard, args.size, args.size)?;
    println!("root mean square error against the exact score, in discs");
    println!("empties{}", EVALUATIONS.map(|evaluation| format!("{evaluation:>10}")).concat());
    for &empties in &args.empties {
        let positions = positions::from_games(game, empties, args.positions, args.seed)?;
        let solve = |position: &Position| game.solver().solve(position)?.score.context("no score");
        let scores = positions.par_iter().map(solve).collect::<Result<Vec<_>>>()?;
        let error = |evaluation: Evaluation| {
            let miss =
                |(position, &score)| evaluation.estimate(&game, position).points() - score as f32;
            let squares: f32 =
                positions.iter().zip(&scores).map(miss).map(|miss| miss * miss).sum();
            format!("{:>10.1}", (squares / scores.len() as f32).sqrt())
        };
        println!("{empties:>7}{}", EVALUATIONS.map(error).concat());
    }
    Ok(())
}
