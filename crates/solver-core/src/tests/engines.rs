use super::random_game::{Advice, RandomGame, SIZE, Truth};
use crate::limits::{Query, Ties};
use crate::model::{Answer, Bounds, Error, Evaluator, Game, Hints, Outcome, Solution};
use crate::solver::{Solver, Strategy};

const GAMES: u64 = 300;

/// Checks the value, every move's value, and each step of the line.
fn check(
    game: &RandomGame,
    truth: &[Truth],
    root: usize,
    solution: &Solution<usize>,
    distances: bool,
) {
    let agrees = |found: (Outcome, Option<i32>, Option<u64>), (score, plies): Truth| {
        assert_eq!(found.0, Outcome::of(score));
        assert_eq!(found.1.unwrap_or(score), score);
        assert_eq!(found.2.or(plies.filter(|_| !distances)), plies);
    };
    let of_move = |state: usize, mv| {
        let next = game.play(&state, mv);
        RandomGame::after(next, truth[next.into_state() % SIZE])
    };
    agrees((solution.outcome, solution.score, solution.plies), truth[root % SIZE]);
    assert!(solution.moves.iter().map(|value| value.mv).eq(game.moves(&root)));
    for value in &solution.moves {
        agrees((value.outcome, value.score, value.plies), of_move(root, value.mv));
    }
    assert_eq!(solution.best_move, solution.line.first().copied());
    let mut path = vec![root];
    for &mv in &solution.line {
        let state = path[path.len() - 1];
        let (kept, held) = (of_move(state, mv).0, truth[state % SIZE].0);
        assert_eq!(Outcome::of(kept), Outcome::of(held));
        assert!(solution.score.is_none() || kept == held);
        path.push(game.play(&state, mv).into_state());
    }
    let end = path.pop().unwrap();
    assert_eq!(solution.line_complete, game.is_over(&end));
    assert!(solution.line_complete || (solution.outcome == Outcome::Draw && path.contains(&end)));
    assert!(solution.plies.is_none_or(|plies| plies == solution.line.len() as u64));
}

/// One solver answers many queries, so what it keeps between them is tested too.
fn exercise<H: Hints<RandomGame>, E: Evaluator<RandomGame>>(
    mut solver: Solver<RandomGame, H, E>,
    truth: &[Truth],
    distances: bool,
) {
    let game = solver.game().clone();
    for (root, ties) in
        [(9, Ties::Any), (0, Ties::First), (SIZE + 3, Ties::Random(7)), (1, Ties::Any)]
    {
        for outcome_only in [true, false] {
            let query = Query::new().all_moves(true).ties(ties).outcome_only(outcome_only);
            let solution = solver.solve_with(&root, &query).unwrap();
            assert!(outcome_only || solution.score.is_some());
            check(&game, truth, root, &solution, distances);
        }
    }
    let (score, window) = (truth[2].0, Bounds::new(-2, 1));
    let bounds = solver.solve_within(&2, window, &Query::new()).unwrap();
    assert!(bounds.lower <= score && score <= bounds.upper);
    assert!(bounds.score().is_some() || bounds.upper <= -2 || bounds.lower >= 1);
}

#[test]
fn every_engine_equals_minimax() {
    for seed in 0..GAMES / 3 {
        let game = RandomGame::new(seed, false);
        let truth: Vec<_> = (0..SIZE).map(|state| game.minimax(state)).collect();
        let advice = Advice { truth: truth.clone(), loops: false };
        for (strategy, threads, memory) in [
            (Strategy::Memo, 1, 1 << 20),
            (Strategy::Retrograde, 1, 1 << 20),
            (Strategy::AlphaBeta, 1, 1 << 20),
            (Strategy::AlphaBeta, 1, 64),
            (Strategy::AlphaBeta, if seed % 5 == 0 { 4 } else { 1 }, 256),
        ] {
            let distances = strategy != Strategy::AlphaBeta;
            let solver = || {
                Solver::new(game.clone())
                    .strategy(strategy)
                    .threads(threads)
                    .memory(memory)
                    .sharing_everything()
            };
            exercise(solver(), &truth, distances);
            exercise(solver().hints(advice.clone()), &truth, distances);
            exercise(solver().evaluator(advice.clone()), &truth, distances);
            exercise(solver().hints(advice.clone()).evaluator(advice.clone()), &truth, distances);
        }
    }
}

#[test]
fn games_with_loops_equal_the_fixed_point() {
    for seed in 0..GAMES {
        let game = RandomGame::new(seed, true);
        let truth = game.fixed_point();
        exercise(Solver::new(game.clone()).strategy(Strategy::Retrograde), &truth, true);
        exercise(Solver::new(game.clone()), &truth, true);
        let advice = Advice { truth: truth.clone(), loops: true };
        exercise(Solver::new(game).hints(advice), &truth, false);
    }
}

#[test]
fn depth_first_engines_report_a_loop_or_are_right() {
    for strategy in [Strategy::Memo, Strategy::AlphaBeta] {
        let mut loops = 0;
        for seed in 0..GAMES {
            let game = RandomGame::new(seed, true);
            let truth = game.fixed_point();
            match Solver::new(game).strategy(strategy).solve(&0) {
                Ok(solution) => assert_eq!(solution.score, Some(truth[0].0)),
                Err(Error::Loop) => loops += 1,
                Err(other) => panic!("{other}"),
            }
        }
        assert!(loops > GAMES / 2);
    }
}

#[test]
fn all_engines_settle_ties_alike_on_any_number_of_threads() {
    for seed in 0..GAMES / 3 {
        let game = RandomGame::new(seed, false);
        let score = game.minimax(0).0;
        let keeps_score = |&mv: &usize| {
            let next = game.play(&0, mv);
            RandomGame::after(next, game.minimax(next.into_state())).0 == score
        };
        let mut solver =
            Solver::new(game.clone()).strategy(Strategy::AlphaBeta).threads(3).sharing_everything();
        let solution = solver.solve_with(&0, &Query::new().distance(false)).unwrap();
        assert_eq!(solution.best_move, game.moves(&0).find(keeps_score));
    }
}

#[test]
fn a_depth_limit_never_proves_anything_false() {
    let (mut proved, mut guessed) = (0, 0);
    for seed in 0..GAMES {
        let loops = seed % 8 < 4;
        let game = RandomGame::new(seed, loops);
        let truth = game.fixed_point();
        let advice = Advice { truth: truth.clone(), loops };
        for strategy in [Strategy::Retrograde, Strategy::AlphaBeta] {
            let mut solver = Solver::new(game.clone())
                .hints(advice.clone())
                .evaluator(advice.clone())
                .strategy(strategy);
            for depth in [1, 2, 3, 5, 9] {
                match solver.analyse(&0, &Query::new().depth(depth).all_moves(true)).unwrap() {
                    Answer::Proved(solution) => {
                        proved += 1;
                        check(&game, &truth, 0, &solution, true);
                    }
                    Answer::Guessed(guess) => {
                        guessed += 1;
                        assert!((guess.bounds.lower..=guess.bounds.upper).contains(&truth[0].0));
                        assert!(guess.moves.iter().map(|guess| guess.mv).eq(game.moves(&0)));
                    }
                }
            }
        }
    }
    assert!(proved > GAMES && guessed > GAMES);
}
