//! Self-play. A solver meets good play, and also every bad move that it has to refute, so the
//! games hold both.

use std::ops::RangeInclusive;

use bestmove_games::othello::training::Weights;
use bestmove_games::othello::{Move, Othello, Position};
use bestmove_solver_core::Game;
use rand::RngExt;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;
use rayon::prelude::*;

use crate::train::stream;

/// The discs of noise on each estimate, so that games do not repeat.
const NOISE: f32 = 2.0;
const SLIP_RATE: f64 = 0.03;

pub(super) struct Games {
    game: Othello,
    seed: u64,
    records: Vec<Vec<Move>>,
}

/// A random opening, then greedy play. In half of the games one side later plays at random.
fn play_one(game: Othello, weights: Option<&Weights>, rng: &mut ChaCha8Rng) -> Vec<Move> {
    let plies = game.empties(&game.start()) as usize;
    let opening = rng.random_range(2..=plies / 4);
    let collapse = if rng.random() { rng.random_range(plies / 4..plies) } else { usize::MAX };
    let mut position = game.start();
    let mut record = Vec::with_capacity(plies + 4);
    loop {
        let ply = record.len();
        let has_collapsed = ply >= collapse && (ply - collapse).is_multiple_of(2);
        let is_careless = ply < opening || has_collapsed || rng.random_bool(SLIP_RATE);
        let chosen = match weights.filter(|_| !is_careless) {
            None => game.moves(&position).choose(rng),
            Some(weights) => {
                let cost = |mv| {
                    (
                        weights.estimate(game.play(&position, mv).state())
                            + NOISE * rng.random::<f32>(),
                        mv,
                    )
                };
                game.moves(&position).map(cost).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, mv)| mv)
            }
        };
        let Some(mv) = chosen else { return record };
        position = game.play(&position, mv).into_state();
        record.push(mv);
    }
}

impl Games {
    /// Without weights, every move is random.
    pub(super) fn play(game: Othello, weights: Option<&Weights>, count: usize, seed: u64) -> Self {
        let one = |index| play_one(game, weights, &mut stream(seed, index, 0));
        Self { game, seed, records: (0..count).into_par_iter().map(one).collect() }
    }

    /// Positions with so many empties, from one game in `share`. Half lie a random move off their
    /// game. In each, the player to move has a move to make.
    pub(super) fn sample(&self, empties: RangeInclusive<u32>, share: usize) -> Vec<Position> {
        let game = self.game;
        let of_game = |(index, record): (usize, &Vec<Move>)| {
            let mut rng = stream(self.seed, index, 1 + *empties.start());
            let mut position = game.start();
            let mut samples = Vec::new();
            for &mv in record {
                if mv != Move::Pass && empties.contains(&(game.empties(&position) - 1)) {
                    let turn =
                        if rng.random() { game.moves(&position).choose(&mut rng) } else { None };
                    let mut sample = game.play(&position, turn.unwrap_or(mv)).into_state();
                    if game.moves(&sample).next() == Some(Move::Pass) {
                        sample = game.play(&sample, Move::Pass).into_state();
                    }
                    samples.extend((!game.is_over(&sample)).then_some(sample));
                }
                position = game.play(&position, mv).into_state();
                if game.empties(&position) <= *empties.start() {
                    break;
                }
            }
            samples
        };
        self.records.par_iter().enumerate().step_by(share).flat_map_iter(of_game).collect()
    }
}
