use bestmove_solver_core::hints::Evaluator;
use bestmove_solver_core::query::{Answer, Ties};
use bestmove_solver_core::{Game, Outcome, Query, Score, Solution, Solver};

use super::{game, random_position};
use crate::othello::kernel::Cpu;
use crate::othello::{Evaluation, Move, Othello, Position, Rules, leaf};

fn plain_alpha_beta(game: &Othello, position: &Position, mut alpha: Score, beta: Score) -> Score {
    if game.is_over(position) {
        return game.final_score(position);
    }
    for mv in game.moves(position) {
        alpha = alpha.max(-plain_alpha_beta(game, game.play(position, mv).state(), -beta, -alpha));
        if alpha >= beta {
            break;
        }
    }
    alpha
}

fn plain_score(game: &Othello, position: &Position) -> Score {
    plain_alpha_beta(game, position, -65, 65)
}

/// The score at the end of the line, for the player who starts it.
fn replay(game: &Othello, mut position: Position, solution: &Solution<Move>) -> Score {
    for &mv in &solution.line {
        assert!(game.moves(&position).any(|legal| legal == mv));
        position = game.play(&position, mv).into_state();
    }
    assert!(solution.line_complete && game.is_over(&position));
    game.final_score(&position) * if solution.line.len().is_multiple_of(2) { 1 } else { -1 }
}

#[test]
fn small_boards_have_their_known_scores() {
    for (rules, rows, columns, score) in [
        (Rules::Standard, 4, 4, -10),
        (Rules::Standard, 4, 6, 16),
        (Rules::Standard, 6, 4, 16),
        (Rules::Free, 3, 4, 0),
    ] {
        let game = game(rules, rows, columns);
        let solution = game.solver().solve(&game.start()).unwrap();
        assert_eq!(solution.score, Some(score));
        assert_eq!(replay(&game, game.start(), &solution), score);
    }
}

#[test]
fn on_the_empty_3x4_board_only_the_outer_columns_draw() {
    let game = game(Rules::Free, 3, 4);
    let solution = game.solver().solve_with(&game.start(), &Query::new().all_moves(true)).unwrap();
    let scores: Vec<_> = solution.moves.iter().filter_map(|value| value.score).collect();
    assert_eq!(scores, [0, -2, -2, 0].repeat(3));
}

#[test]
fn random_endgames_equal_plain_alpha_beta_on_every_kernel() {
    let sizes = [
        (Rules::Standard, 8, 8, 1500, 12),
        (Rules::Standard, 6, 6, 600, 12),
        (Rules::Standard, 8, 4, 300, 12),
        (Rules::Free, 3, 3, 60, 8),
        (Rules::Free, 5, 7, 100, 7),
        (Rules::Free, 8, 8, 100, 7),
    ];
    for (rules, rows, columns, count, most_empties) in sizes {
        let game = game(rules, rows, columns);
        let mut solvers: Vec<_> =
            Cpu::available().map(|cpu| Othello { cpu, ..game }.solver()).collect();
        solvers.push(game.solver().memory(1 << 10).threads(8));
        for seed in 0..count {
            let position = random_position(&game, seed as u32 % (most_empties + 1), seed);
            let score = plain_score(&game, &position);
            for solver in &mut solvers {
                let solution = solver.solve(&position).unwrap();
                assert_eq!(solution.score, Some(score));
                assert_eq!(replay(&game, position, &solution), score);
            }
        }
    }
}

/// One solver's table meets every target, and bounds that are far from the score.
#[test]
fn the_leaf_solver_bounds_the_score_beyond_its_usual_reach() {
    let (game, mut scratch) = (Othello::standard(), leaf::Scratch::default());
    for seed in 0..24 {
        let position = random_position(&game, 13 + seed as u32 % 2, seed);
        let score = plain_score(&game, &position);
        for (cpu, lead) in
            std::iter::repeat_with(Cpu::available).flatten().zip([40, -1, 0, -40, 9, -2, 1, -9, 0])
        {
            let target = score - lead;
            let (bound, _) = leaf::solve(&Othello { cpu, ..game }, &position, target, &mut scratch);
            assert!(if lead >= 0 {
                (target..=score).contains(&bound)
            } else {
                (score..target).contains(&bound)
            });
        }
    }
}

/// Deep enough for selective passes and for the threads to share the work.
#[test]
fn eight_threads_on_a_tiny_table_agree_with_one() {
    for (side, count) in [(8, 40), (6, 40)] {
        let game = game(Rules::Standard, side, side);
        for seed in 0..count {
            let position = random_position(&game, 14 + seed as u32 % 4, seed);
            let query = Query::new().all_moves(seed % 4 == 0);
            let alone = game.solver().solve_with(&position, &query).unwrap();
            let shared =
                game.solver().memory(4 << 10).threads(8).solve_with(&position, &query).unwrap();
            assert_eq!(
                (shared.score, &shared.line, &shared.moves),
                (alone.score, &alone.line, &alone.moves)
            );
            assert_eq!(Some(replay(&game, position, &shared)), alone.score);
            if seed % 8 == 0 {
                assert_eq!(alone.score, Some(plain_score(&game, &position)));
            }

            let query = Query::new().outcome_only(true).ties(Ties::Any);
            let outcome = game.solver().threads(3).solve_with(&position, &query).unwrap();
            assert_eq!(outcome.outcome, alone.outcome);
            assert_eq!(Outcome::of(replay(&game, position, &outcome)), alone.outcome);
        }
    }
}

#[test]
fn hints_change_no_value() {
    let game = game(Rules::Free, 3, 3);
    let query = Query::new().all_moves(true);
    let scores = |solution: Solution<Move>| {
        solution.moves.iter().map(|value| value.score).collect::<Vec<_>>()
    };
    let plain = Solver::new(game).solve_with(&game.start(), &query).unwrap();
    assert_eq!(scores(game.solver().solve_with(&game.start(), &query).unwrap()), scores(plain));
}

#[test]
fn a_depth_short_of_the_end_gives_only_a_guess() {
    let game = Othello::standard();
    let position = random_position(&game, 12, 5);
    let mut solver = game.solver();
    assert!(matches!(solver.analyse(&position, &Query::new().depth(11)), Ok(Answer::Guessed(_))));
    assert!(matches!(solver.analyse(&position, &Query::new().depth(12)), Ok(Answer::Proved(_))));
}

#[test]
fn a_guess_comes_with_a_line_and_is_near_the_truth() {
    let game = Othello::standard();
    let (mut misses, mut plies) = (0.0, 0);
    for seed in 0..20 {
        let position = random_position(&game, 16, seed);
        let Ok(Answer::Guessed(guess)) = game.solver().analyse(&position, &Query::new().depth(8))
        else {
            panic!("8 plies cannot prove 16 empties");
        };
        assert_eq!(guess.line[0], guess.best_move);
        plies += guess.line.len();
        let score = game.solver().solve(&position).unwrap().score.unwrap();
        misses += (guess.estimate.unwrap().points() - score as f32).abs();
    }
    assert!(misses / 20.0 < 5.0 && plies / 20 >= 3, "{misses} {plies}");
}

#[test]
fn the_trained_evaluation_is_built_in_and_has_no_favourite_side_of_the_board() {
    for side in [6, 8] {
        let game = game(Rules::Standard, side, side);
        assert!(game.model.is_some(), "the weights do not fit the patterns: train them");
        for position in (0..20).flat_map(|seed| super::random_game(&game, seed)) {
            let (mover, other) = game.geometry.canonical(position.mover, position.other);
            let estimate = |position| Evaluation::Patterns.estimate(&game, &position);
            assert_eq!(estimate(position), estimate(Position { mover, other, ..position }));
        }
    }
}

/// Any change to the search, its hints or the weights changes these numbers. Put the new ones in
/// only when the change is meant, and `cargo xtask bench othello` shows it to be no loss.
#[test]
fn the_node_counts_on_one_thread_are_the_signature() {
    for cpu in Cpu::available() {
        let nodes = |rules, side, empties, query: Query| {
            let game = Othello { cpu, ..game(rules, side, side) };
            let count = |seed| match game
                .solver()
                .analyse(&random_position(&game, empties, seed), &query)
            {
                Ok(Answer::Proved(solution)) => solution.nodes,
                Ok(Answer::Guessed(guess)) => guess.nodes,
                Err(error) => panic!("{error}"),
            };
            (0..3).map(count).sum::<u64>()
        };
        let signature = [
            nodes(Rules::Standard, 8, 19, Query::new().ties(Ties::Any)),
            nodes(Rules::Standard, 6, 19, Query::new().ties(Ties::Any)),
            nodes(Rules::Standard, 8, 40, Query::new().depth(8)),
            nodes(Rules::Free, 4, 10, Query::new()),
        ];
        assert_eq!(signature, [14304891, 930113, 31479, 28656]);
    }
}
