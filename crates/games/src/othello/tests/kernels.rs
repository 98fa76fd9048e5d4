use std::array::from_fn;

use bestmove_solver_core::conformance::perft;
use bestmove_solver_core::{Game, Query};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{game, random_game};
use crate::othello::geometry::squares;
use crate::othello::kernel::{
    Cpu, Kernel, LANES, Vector, flips_in_lanes, moves_in_lanes, with_kernel,
};
use crate::othello::{Rules, Side};

fn flips_square_by_square(mover: u64, other: u64, square: usize) -> u64 {
    let mut flips = 0;
    for (down, right) in [(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)] {
        let ray = (1..8).map(|n| (square as i32 / 8 + n * down, square as i32 % 8 + n * right));
        let ray = ray.take_while(|(row, column)| (0..8).contains(row) && (0..8).contains(column));
        let mut run = 0;
        for bit in ray.map(|(row, column)| 1u64 << (8 * row + column)) {
            if other & bit == 0 {
                flips |= if mover & bit == 0 { 0 } else { run };
                break;
            }
            run |= bit;
        }
    }
    flips
}

fn check_lanes<K: Kernel>(kernel: K, mover: u64, other: u64) {
    for squares in squares(!(mover | other)).collect::<Vec<_>>().as_chunks::<LANES>().0 {
        let taken = kernel.vector(squares.map(|square| square as u64));
        let (placed, flips) =
            (kernel.splat(1) << taken, flips_in_lanes(kernel, mover, other, taken));
        assert_eq!(
            flips.lanes(),
            squares.map(|square| flips_square_by_square(mover, other, square))
        );
        assert_eq!(
            kernel.count_ones(flips).lanes(),
            flips.lanes().map(|it| u64::from(it.count_ones()))
        );
        let (mover, other) = (kernel.splat(other) ^ flips, kernel.splat(mover) | flips | placed);
        let replies = (moves_in_lanes(kernel, mover, other) & !(mover | other)).lanes();
        assert_eq!(replies, from_fn(|lane| kernel.moves(mover.lanes()[lane], other.lanes()[lane])));
    }
    assert_eq!((kernel.splat(1) << kernel.splat(64)).lanes(), [0; LANES]);
}

#[test]
fn every_kernel_equals_a_walk_over_the_squares() {
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    for round in 0..20_000 {
        let mut dense = |words| (0..words).fold(0, |bits, _| bits | rng.random::<u64>());
        let filled = dense(1 + round % 4);
        let other = filled & dense(1 + round % 3);
        let mover = filled & !other;
        let mut moves = 0;
        for square in squares(!filled) {
            let flips = flips_square_by_square(mover, other, square);
            moves |= u64::from(flips != 0) << square;
            assert!(Cpu::available().all(|cpu| cpu.flips(mover, other, square) == flips));
            let on_a_full_board = flips_square_by_square(mover, !mover, square);
            for cpu in Cpu::available() {
                let count = with_kernel!(cpu, |kernel| kernel.last_flips(mover, square));
                assert_eq!(count, on_a_full_board.count_ones() as i32);
            }
        }
        for cpu in Cpu::available() {
            assert_eq!(cpu.moves(mover, other), moves);
            with_kernel!(cpu, |kernel| kernel.run(|| check_lanes(kernel, mover, other)));
        }
    }
}

#[test]
fn perft_has_the_known_counts() {
    for (side, counts) in [
        (8, [4, 12, 56, 244, 1396, 8200, 55092, 390_216]),
        (6, [4, 12, 56, 244, 1364, 7604, 47740, 308_716]),
    ] {
        let game = game(Rules::Standard, side, side);
        for (depth, count) in (1..).zip(counts) {
            assert_eq!(perft(&game, &game.start(), depth, &Query::new()).unwrap(), count);
        }
    }
}

#[test]
fn stable_discs_are_never_flipped() {
    let sizes = [
        (Rules::Standard, 8, 8),
        (Rules::Standard, 4, 6),
        (Rules::Free, 5, 8),
        (Rules::Free, 8, 3),
        (Rules::Free, 1, 7),
    ];
    for (rules, rows, columns) in sizes {
        let game = game(rules, rows, columns);
        for seed in 0..300 {
            let mut stable = 0;
            for position in random_game(&game, seed) {
                let x = if position.to_move == Side::X { position.mover } else { position.other };
                assert_eq!(stable & !x, 0);
                let empties = game.empty_squares(&position);
                let mut found =
                    Cpu::available().map(|cpu| cpu.stable(x, empties, &game.geometry.line_ends));
                let first = found.next().unwrap();
                assert!(found.all(|other| other == first));
                stable |= first;
                assert!(empties != 0 || stable == x, "a full board is all stable");
            }
        }
    }
}
