//! Monte Carlo tree search: what it proves is true, and what it guesses is of use.

use std::time::Duration;

use super::random_game::{RandomGame, SIZE};
use crate::limits::{Control, Query, Ties, TreeSearch};
use crate::model::{Answer, Bounds, Game, Guess, HintSet, Next, Score, Shortfall};
use crate::play::{Expert, Match, RandomPlayer, Seat, flat_monte_carlo};
use crate::solver::{Solver, Strategy};

fn alone(playouts: u64, seed: u64) -> Query {
    Query::new().tree_search(TreeSearch::Alone).playouts(playouts).ties(Ties::Random(seed))
}

fn guessed<M>(answer: Answer<M>) -> Guess<M> {
    match answer {
        Answer::Guessed(guess) => guess,
        Answer::Proved(_) => panic!("this was to be a guess"),
    }
}

#[test]
fn its_bounds_are_true_and_its_move_keeps_a_proved_win() {
    let (mut wins, mut exact) = (0, 0);
    for seed in 0..40 {
        let game = RandomGame::new(seed, seed % 2 == 0);
        let truth: Vec<_> = game.fixed_point().iter().map(|it| it.0).collect();
        let known = truth.clone();
        let hints = HintSet::new().bounds(move |_, &at: &usize| match at % 5 {
            0 if seed % 4 < 2 => Bounds::new(known[at % SIZE] - at as Score % 2, known[at % SIZE]),
            _ => Bounds::ANY,
        });
        let mut solver = Solver::new(game.clone()).trusted_hints(hints);
        for root in (0..SIZE).step_by(3).filter(|root| !game.is_over(root)) {
            let query = alone(100, seed).all_moves(root % 2 == 0);
            let guess = guessed(solver.analyse(&root, &query).unwrap());
            let Bounds { lower, upper } = guess.bounds;
            assert!((lower..=upper).contains(&truth[root]), "seed {seed}, root {root}");
            let next = game.play(&root, guess.best_move);
            assert!(lower <= 0 || next.sign() * truth[next.state() % SIZE] > 0, "seed {seed}");
            (wins, exact) = (wins + u32::from(lower > 0), exact + u32::from(lower == upper));
        }
    }
    assert!(wins > 20 && exact > 20, "{wins} wins and {exact} scores were proved");
}

/// Players take turns to claim one of 24 coins, of which the higher are worth more. Whoever takes
/// the least moves again. No two games meet, so there is no proof.
#[derive(Clone)]
struct Coins;

impl Game for Coins {
    /// The coins that are left, the mover's lead, and the way there.
    type State = (u32, Score, u64);
    type Move = Score;

    fn start(&self) -> Self::State {
        ((1 << 24) - 1, 0, 0)
    }

    fn moves(&self, &(left, ..): &Self::State) -> impl Iterator<Item = Score> {
        (0..24).filter(move |coin| left >> coin & 1 == 1)
    }

    fn play(&self, &(left, lead, way): &Self::State, coin: Score) -> Next<Self::State> {
        let (left, way) = (left ^ 1 << coin, way.wrapping_mul(31) ^ coin as u64);
        match coin {
            0 => Next::Again((left, lead, way)),
            _ => Next::Opponent((left, -lead - coin, way)),
        }
    }

    fn final_score(&self, &(_, lead, _): &Self::State) -> Score {
        lead
    }
}

#[test]
fn it_follows_any_engine_that_runs_out_of_time_or_memory() {
    for strategy in [Strategy::Auto, Strategy::AlphaBeta, Strategy::Memo, Strategy::Retrograde] {
        let query = Query { nodes: Some(60_000), ..Query::new().all_moves(true) };
        let mut solver = Solver::new(Coins).strategy(strategy);
        let guess = guessed(solver.analyse(&Coins.start(), &query).unwrap());
        assert_eq!(guess.shortfall, Shortfall::Deadline);
        assert!(guess.playouts > 500 && guess.nodes < 70_000, "{guess:?}");
        let points = |coin: usize| guess.moves[coin].estimate.unwrap().points();
        assert!(guess.best_move > 15 && points(23) > points(1) + 5.0, "{guess:?}");
    }
    let mut solver = Solver::new(Coins).strategy(Strategy::Memo).memory(1 << 16);
    let guess = guessed(solver.analyse(&Coins.start(), &Query::new()).unwrap());
    assert_eq!(guess.shortfall, Shortfall::Memory);
    assert!((1..2000).contains(&guess.playouts), "a full tree ends the search: {guess:?}");
}

#[test]
fn a_seed_repeats_it_and_a_limit_stops_it() {
    let guess = |query| guessed(Solver::new(Coins).analyse(&Coins.start(), &query).unwrap());
    assert_eq!(guess(alone(300, 1)), guess(alone(300, 1)));
    assert_ne!(guess(alone(300, 1)), guess(alone(300, 2)));
    assert_eq!(guess(alone(300, 1)).playouts, 300);
    let control = Control::new();
    control.cancel();
    assert_eq!(guess(alone(u64::MAX, 1).control(&control)).shortfall, Shortfall::Cancelled);
    assert!(guess(alone(u64::MAX, 1).time(Duration::ZERO)).playouts < 1000);
    let query = Query { nodes: Some(10_000), ..Query::new().tree_search(TreeSearch::Never) };
    assert_eq!(guess(query).playouts, 0);
}

#[test]
fn an_expert_without_a_proof_still_beats_chance() {
    let query = Query { nodes: Some(15_000), ..Query::new() };
    let (mut expert, mut novice) =
        (Expert::new(Solver::new(Coins), 1).query(query), RandomPlayer::new(2));
    for _ in 0..3 {
        let finish = Match::new(&Coins).play(&Coins.start(), &mut novice, &mut expert).unwrap();
        assert!(finish.score(Seat::Second) > Some(20), "{finish:?}");
    }
}

#[test]
fn flat_monte_carlo_takes_the_coin_that_wins() {
    let best = |state| flat_monte_carlo(&Coins, &state, 20, &Query::new()).unwrap();
    assert_eq!([best((0b110, 0, 0)), best((0, 0, 0))], [Some(2), None]);
}
