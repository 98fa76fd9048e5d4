//! Each fast path against a plain one.

mod kernels;
mod notation;
mod solving;

use bestmove_solver_core::Game;
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use super::records::Record;
use super::{Othello, Position, Rules};

fn game(rules: Rules, rows: usize, columns: usize) -> Othello {
    Othello::new(rules, rows, columns).unwrap()
}

/// The positions of a random game, its first and last included.
pub(super) fn random_game(game: &Othello, seed: u64) -> Vec<Position> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let next = |position: &Position| {
        Some(game.play(position, game.moves(position).choose(&mut rng)?).into_state())
    };
    std::iter::successors(Some(game.start()), next).collect()
}

/// The position of a random game with so many empties, or its end if that comes first.
pub(super) fn random_position(game: &Othello, empties: u32, seed: u64) -> Position {
    let positions = random_game(game, seed);
    *positions
        .iter()
        .find(|position| game.empties(position) <= empties)
        .or(positions.last())
        .unwrap()
}

/// A whole game of random moves, of which up to `opening` are already on the board at its start.
pub(super) fn random_record(size: usize, opening: usize, seed: u64) -> Record {
    let game = game(Rules::Standard, size, size);
    let (mut record, mut rng) = (Record::new(game, game.start()), ChaCha8Rng::seed_from_u64(seed));
    while let Some(mv) = game.moves(&record.end()).choose(&mut rng) {
        record.moves.push(mv);
    }
    let opening = (0..=opening.min(record.moves.len())).choose(&mut rng).unwrap();
    let start = record.positions().nth(opening).unwrap();
    Record::new(game, start).with_moves(record.moves.split_off(opening))
}
