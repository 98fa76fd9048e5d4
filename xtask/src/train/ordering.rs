//! Fits the order in which a proof tries its moves: by the chance that a move succeeds, over the
//! size of its proof. It prints the table for `othello/network/ordering.rs`.

use std::array::from_fn;

use bestmove_games::othello::network_training::{LeafSolver, TERMS, terms};
use bestmove_games::othello::{Evaluation, Move, Othello, Position};
use bestmove_solver_core::hints::Evaluator;
use bestmove_solver_core::{Game, Score};
use rand::RngExt;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use super::stream;

/// For each stage: the empty squares after the move, and how many positions to try every move of.
const STAGES: [(u32, usize); 2] = [(13, 4000), (16, 900)];
const OPENING_PLIES: u32 = 10;
/// A sampled proof starts so many plies above its position, at most.
const PROOF_PLIES: u32 = 10;

/// What trying one move came to.
struct Trial {
    lead: f32,
    terms: [f32; TERMS],
    succeeded: bool,
    log_nodes: f64,
}

fn children(game: &Othello, position: &Position) -> impl Iterator<Item = Position> {
    game.moves(position).map(|mv| game.play(position, mv).into_state())
}

fn value(game: &Othello, position: &Position, depth: u32) -> f32 {
    match depth {
        _ if game.is_over(position) => game.final_score(position) as f32,
        0 => Evaluation::Best.estimate(game, position).points(),
        _ => children(game, position)
            .map(|next| -value(game, &next, depth - 1))
            .fold(-64.0, f32::max),
    }
}

/// A position in a proof, with `empties` empty squares, whose mover must reach the score returned.
/// The proof starts in a fair game. The prover plays well, and the other side tries anything.
fn sample(game: &Othello, empties: u32, rng: &mut ChaCha8Rng) -> Option<(Position, Score)> {
    let root = empties + rng.random_range(2..=PROOF_PLIES);
    let (mut position, mut target) = (game.start(), 0);
    while game.empties(&position) > empties {
        let left = game.empties(&position);
        let is_prover = (left - empties).is_multiple_of(2);
        if left == root {
            let score = value(game, &position, 2) * if is_prover { 1.0 } else { -1.0 };
            target = (score / 2.0).round() as Score * 2;
        }
        // Close lines have larger proofs, so the other side takes the better of two random moves.
        let choices = match () {
            () if left > 60 - OPENING_PLIES => 1,
            () if left <= root && !is_prover => 2,
            () => 64,
        };
        game.moves(&position).next().filter(|&mv| mv != Move::Pass)?;
        let choices = children(game, &position).sample(rng, choices).into_iter();
        let costs = choices.map(|next| (value(game, &next, 0), next));
        position = costs.min_by(|a, b| a.0.total_cmp(&b.0))?.1;
    }
    (game.moves(&position).count() > 1).then_some((position, target))
}

fn try_each_move(game: &Othello, position: &Position, target: Score) -> Vec<Trial> {
    let trial = |next: Position| {
        let depth = Evaluation::Best.ordering_depth(game, position, game.empties(position));
        let lead = -value(game, &next, depth.unwrap_or(0)) - (target - 1) as f32;
        let (bound, nodes) = LeafSolver::default().bound(game, &next, 1 - target);
        let (succeeded, log_nodes) = (-bound >= target, (nodes as f64).ln());
        Trial { lead, terms: terms(game, &next, lead), succeeded, log_nodes }
    };
    children(game, position).map(trial).collect()
}

/// Weighted least squares, over rows of a weight, the terms and what they should sum to.
fn least_squares<const N: usize>(rows: impl Iterator<Item = (f64, [f64; N], f64)>) -> [f64; N] {
    let (mut products, mut targets) = ([[0.0; N]; N], [0.0; N]);
    for (weight, terms, target) in rows {
        for row in 0..N {
            targets[row] += weight * terms[row] * target;
            (0..N).for_each(|column| products[row][column] += weight * terms[row] * terms[column]);
        }
    }
    for pivot in 0..N {
        for row in (0..N).filter(|&row| row != pivot) {
            let factor = products[row][pivot] / products[pivot][pivot];
            products[row] = from_fn(|at| products[row][at] - factor * products[pivot][at]);
            targets[row] -= factor * targets[pivot];
        }
    }
    from_fn(|row| targets[row] / products[row][row])
}

/// Logistic regression of success on the lead, by Newton's method: the slope and the constant.
fn fit_chance(positions: &[Vec<Trial>]) -> [f64; 2] {
    (0..20).fold([0.0; 2], |[slope, constant], _| {
        least_squares(positions.iter().flatten().map(|trial| {
            let odds = slope * f64::from(trial.lead) + constant;
            let chance = 1.0 / (1.0 + (-odds).exp());
            let weight = (chance * (1.0 - chance)).max(1e-9);
            let miss = f64::from(u8::from(trial.succeeded)) - chance;
            (weight, [trial.lead.into(), 1.0], odds + miss / weight)
        }))
    })
}

/// Only the differences between the successful moves of one position matter. Positions with larger
/// proofs count for more.
fn fit_size(positions: &[Vec<Trial>]) -> [f64; TERMS] {
    least_squares(positions.iter().flat_map(|trials| {
        let good = || trials.iter().filter(|trial| trial.succeeded);
        let mean = |of: &dyn Fn(&Trial) -> f64| good().map(of).sum::<f64>() / good().count() as f64;
        let terms: [f64; TERMS] = from_fn(|term| mean(&|trial| trial.terms[term].into()));
        let log_nodes = mean(&|trial| trial.log_nodes);
        good().map(move |trial| {
            let differences = from_fn(|term| f64::from(trial.terms[term]) - terms[term]);
            (log_nodes.exp(), differences, trial.log_nodes - log_nodes)
        })
    }))
}

pub(super) fn run(seed: u64) {
    let game = Othello::standard();
    for (empties, count) in STAGES {
        let trials = |index| {
            let (position, target) = sample(&game, empties + 1, &mut stream(seed, index, empties))?;
            Some(try_each_move(&game, &position, target))
        };
        let positions: Vec<_> = (0..count).into_par_iter().filter_map(trials).collect();
        let (odds, size) = (fit_chance(&positions), fit_size(&positions));
        println!("Stage {{ odds: {odds:.3?}, size: {size:.3?} }},");
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn least_squares_finds_a_line() {
        let rows = [0.0, 1.0, 5.0].map(|x| (1.0 + x, [x, 1.0], 3.0 * x - 2.0));
        let [slope, constant] = least_squares(rows.into_iter());
        assert!((slope - 3.0).abs() < 1e-9 && (constant + 2.0).abs() < 1e-9);
    }
}
