//! The parts, one at a time, for `cargo xtask bench`. Each benchmark checks its answer.

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::Duration;

use bestmove_games::othello::{Evaluation, Othello, OthelloHints, Position, Rules};
use bestmove_hashtable::Cache;
use bestmove_solver_core::conformance::perft;
use bestmove_solver_core::hints::Evaluator;
use bestmove_solver_core::query::Strategy;
use bestmove_solver_core::{Game, Query, Solver};
use criterion::Criterion;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const KEYS: usize = 100_000;

fn hashtable(criterion: &mut Criterion) {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let keys: Vec<u64> = (0..KEYS).map(|_| rng.random::<u64>() << 1).collect();
    let cache = Cache::<u128>::new(16 << 20).unwrap();
    criterion.bench_function("hashtable/100k cache writes and reads", |b| {
        b.iter(|| {
            for &key in &keys {
                cache.update(key.into(), 1, |_| key);
                assert_eq!(cache.get(key.into()), Some(key));
            }
        });
    });
}

fn engine(criterion: &mut Criterion) {
    let game = Othello::new(Rules::Standard, 4, 4).unwrap();
    for strategy in [Strategy::Memo, Strategy::AlphaBeta, Strategy::Retrograde] {
        criterion.bench_function(&format!("engine/4x4 Othello, no hints, {strategy:?}"), |b| {
            b.iter(|| {
                let solution = Solver::new(game).strategy(strategy).solve(&game.start()).unwrap();
                assert_eq!(solution.score, Some(-10));
            });
        });
    }
}

fn random_position(game: &Othello, empties: u32, rng: &mut ChaCha8Rng) -> Option<Position> {
    let next = |position: &Position| {
        Some(game.play(position, game.moves(position).choose(rng)?).into_state())
    };
    std::iter::successors(Some(game.start()), next)
        .find(|position| game.empties(position) == empties)
}

fn othello(criterion: &mut Criterion) {
    let game = Othello::standard();
    criterion.bench_function("othello/perft 8", |b| {
        b.iter(|| assert_eq!(perft(&game, &game.start(), 8, &Query::new()).unwrap(), 390_216));
    });

    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let positions: Vec<_> = std::iter::repeat_with(|| random_position(&game, 9, &mut rng))
        .flatten()
        .take(100)
        .collect();
    let total = |solve: &mut dyn FnMut(&Position) -> Option<i32>| {
        positions.iter().filter_map(solve).sum::<i32>()
    };
    // The other areas start this program too, and need not wait for it.
    let expected = LazyCell::new(|| {
        let mut plain = Solver::new(game).strategy(Strategy::AlphaBeta);
        total(&mut |position| plain.solve(position).unwrap().score)
    });
    criterion.bench_function("othello/100 endings of 9 empties", |b| {
        let expected = *expected;
        b.iter(|| {
            let mut solver = Solver::new(game).trusted_hints(OthelloHints::default());
            assert_eq!(total(&mut |position| solver.solve(position).unwrap().score), expected);
        });
    });

    let estimates = || {
        let estimate =
            |position| Evaluation::Patterns.estimate(&game, black_box(position)).points();
        positions.iter().map(estimate).sum::<f32>()
    };
    let first = estimates();
    criterion
        .bench_function("othello/100 estimates", |b| b.iter(|| assert_eq!(estimates(), first)));
}

fn main() {
    let second = Duration::from_secs(1);
    let criterion =
        Criterion::default().sample_size(20).warm_up_time(second / 2).measurement_time(2 * second);
    let criterion = &mut criterion.configure_from_args();
    hashtable(criterion);
    engine(criterion);
    othello(criterion);
}
