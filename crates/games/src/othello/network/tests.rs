use bestmove_solver_core::hints::Evaluator;
use bestmove_solver_core::query::{Answer, Ties};
use bestmove_solver_core::{Game, Query};

use super::tuning::{TUNING, Tuning};
use crate::othello::kernel::Cpu;
use crate::othello::tests::{random_game, random_position};
use crate::othello::{Evaluation, Othello, Position};

#[test]
fn every_kernel_gives_one_estimate_for_a_position_and_its_mirror_image() {
    let game = Othello::standard();
    let network = game.network.expect("the weights do not fit the features: train them");
    for Position { mover, other, .. } in (0..30).flat_map(|seed| random_game(&game, seed)) {
        let estimate = network.estimate(game.cpu, mover, other);
        let (mirrored_mover, mirrored_other) = game.geometry.canonical(mover, other);
        for cpu in Cpu::available() {
            assert_eq!(network.estimate(cpu, mover, other), estimate);
            assert_eq!(network.estimate(cpu, mirrored_mover, mirrored_other), estimate);
        }
    }
}

#[test]
fn a_recalled_estimate_is_the_position_s_own() {
    let game = Othello::standard();
    let network = game.network.unwrap();
    for Position { mover, other, .. } in (0..600).flat_map(|seed| random_game(&game, seed / 2)) {
        let [fresh, recalled] =
            [network.estimate(game.cpu, mover, other), network.recall(game.cpu, mover, other)];
        assert!((fresh - recalled).abs() < 1.0 / 64.0, "{fresh} {recalled}");
    }
}

#[test]
fn the_network_is_nearer_the_truth_than_the_patterns() {
    let game = Othello::standard();
    let (mut solver, mut squares) = (game.solver(), [0.0; 2]);
    for position in (0..200).map(|seed| random_position(&game, 11, seed)) {
        let score = solver.solve(&position).unwrap().score.unwrap() as f32;
        for (sum, evaluation) in squares.iter_mut().zip([Evaluation::Best, Evaluation::Patterns]) {
            *sum += (evaluation.estimate(&game, &position).points() - score).powi(2);
        }
    }
    assert!(squares[0] < 0.8 * squares[1], "{squares:?}");
}

#[test]
fn the_start_is_estimated_as_the_draw_that_it_is() {
    let game = Othello::standard();
    for depth in [11, 12] {
        let answer = game.solver().analyse(&game.start(), &Query::new().depth(depth)).unwrap();
        let Answer::Guessed(guess) = answer else { panic!("{depth} plies prove nothing") };
        assert!(guess.estimate.unwrap().points().abs() <= 1.0, "{guess:?}");
    }
}

#[test]
fn looking_into_the_contending_moves_makes_proofs_smaller() {
    const HASTY: Tuning = Tuning { first_round: f32::MAX, ..TUNING };
    const BLIND: Tuning = Tuning { hopeless_lead: f32::MAX, ..TUNING };
    let nodes = |tuning| {
        let game = Othello { tuning, ..Othello::standard() };
        let solve = |seed| {
            game.solver()
                .threads(1)
                .solve_with(&random_position(&game, 18, seed), &Query::new().ties(Ties::Any))
        };
        (0..12).map(|seed| solve(seed).unwrap().nodes).sum::<u64>()
    };
    let [planned, hasty, blind] = [&TUNING, &HASTY, &BLIND].map(nodes);
    assert!(planned < hasty && hasty < blind, "{planned} {hasty} {blind}");
}
