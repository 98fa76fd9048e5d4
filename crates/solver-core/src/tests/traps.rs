//! Hints and queries that once made the solver worse.

use std::time::Duration;

use crate::engines::theory::Theory;
use crate::limits::{Query, Ties};
use crate::model::{Answer, Bounds, Error, Game, HintSet, Next, Outcome, Score, Shortfall};
use crate::play::{Ending, Expert, Match};
use crate::solver::{Solver, Strategy};

/// Whoever cannot move loses.
#[derive(Clone, Copy)]
enum Toy {
    /// From 2 to 3 or 0, and from 3 back to 2.
    Circle,
    /// Take up to so many matches.
    Matches(u64),
    /// Take one of the bits. There are many positions, and the order of the moves does not matter.
    Bits,
    /// Steps round a ring of three, either way.
    Ring,
    /// A ring of 600 rows of 100 positions. In an even row the mover can also end the game, at 0.
    Wheel,
}

impl Game for Toy {
    type State = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        2
    }

    fn moves(&self, &state: &u64) -> impl Iterator<Item = u64> {
        let count = match *self {
            Self::Circle => [0, 0, 2, 1][state as usize],
            Self::Matches(most) => state.min(most),
            Self::Bits => state.count_ones().into(),
            Self::Ring => 2,
            Self::Wheel if state == 0 => 0,
            Self::Wheel => 3 - (state - 1) / 100 % 2,
        };
        1..=count
    }

    fn play(&self, &state: &u64, mv: u64) -> Next<u64> {
        Next::Opponent(match self {
            Self::Circle if mv == 1 => 5 - state,
            Self::Circle => 0,
            Self::Matches(_) => state - mv,
            Self::Bits => {
                state ^ 1 << (1..mv).fold(state, |bits, _| bits & (bits - 1)).trailing_zeros()
            }
            Self::Ring => (state + mv) % 3,
            Self::Wheel if mv == 3 => 0,
            Self::Wheel => 1 + ((state - 1) / 100 + 1) % 600 * 100 + (3 * state + mv) % 100,
        })
    }

    fn final_score(&self, _: &u64) -> Score {
        -1
    }
}

fn hinted(toy: Toy) -> Solver<Toy, HintSet<Toy>> {
    Solver::new(toy).hints(HintSet::new().score_range(Bounds::OUTCOMES))
}

#[test]
fn a_winning_move_never_just_leads_back() {
    let brief = Query::new().line_limit(0);
    for query in [brief.clone(), brief.clone().distance(false), brief.outcome_only(true)] {
        for strategy in [Strategy::Auto, Strategy::AlphaBeta] {
            let solution = hinted(Toy::Circle).strategy(strategy).solve_with(&2, &query).unwrap();
            assert_eq!(solution.best_move, Some(2));
        }
    }
    for seed in 0..20 {
        let mut first = Expert::new(hinted(Toy::Circle), seed).query(Query::new().distance(false));
        let mut second = first.colleague(seed);
        let finish = Match::new(&Toy::Circle).play(&2, &mut first, &mut second).unwrap();
        assert_eq!(finish.ending(), Ending::Over);
    }
}

#[test]
fn a_winning_move_never_starts_round_a_long_circle() {
    let brief = Query::new().line_limit(0);
    for query in [brief.clone().distance(false), brief.outcome_only(true)] {
        assert_eq!(hinted(Toy::Wheel).solve_with(&1, &query).unwrap().best_move, Some(3));
    }
}

#[test]
fn a_win_within_the_depth_is_a_proof_whatever_the_hints() {
    let solver = |toy, strategy| Solver::new(toy).hints(HintSet::new()).strategy(strategy);
    let shallow = Query::new().depth(3);
    let exact = solver(Toy::Matches(2), Strategy::Auto).solve_with(&5, &shallow).unwrap();
    assert_eq!((exact.score, exact.plies), (Some(1), Some(3)));

    for strategy in [Strategy::AlphaBeta, Strategy::Retrograde] {
        // Beyond the depth there may be a larger win, so only the outcome is known.
        let mut solver = solver(Toy::Wheel, strategy);
        let outcome = shallow.clone().outcome_only(true);
        let won = solver.solve_with(&1, &outcome).unwrap();
        assert_eq!((won.outcome, won.score, won.best_move), (Outcome::Win, None, Some(3)));
        for query in [shallow.clone(), outcome.distance(true)] {
            match solver.analyse(&1, &query).unwrap() {
                Answer::Guessed(guess) => assert_eq!(guess.bounds.lower, 1),
                Answer::Proved(_) => panic!("three plies do not prove the score"),
            }
        }
    }
}

#[test]
fn hints_without_a_key_keep_a_table() {
    let solution = hinted(Toy::Matches(2)).solve(&99).unwrap();
    assert_eq!((solution.outcome, solution.plies), (Outcome::Loss, Some(66)));
    assert!(solution.nodes < 2000, "{}", solution.nodes);
}

#[test]
fn a_game_too_long_for_alpha_beta_goes_to_the_memo() {
    let query = Query::new().line_limit(0);
    let solution = hinted(Toy::Matches(2)).memory(4 << 20).solve_with(&30_001, &query).unwrap();
    assert_eq!(solution.plies, Some(20_001));
    let solution = hinted(Toy::Matches(2)).solve_with(&30_001, &query).unwrap();
    assert_eq!(solution.plies, Some(20_001));
    let solution = Solver::new(Toy::Matches(2)).solve_with(&30_001, &query).unwrap();
    assert_eq!(solution.plies, Some(20_001));
    assert!(solution.nodes < 50_000, "{}", solution.nodes);
}

#[test]
fn a_game_too_wide_for_the_memo_keeps_its_distances() {
    let (state, query) = ((1 << 15) - 1, Query::new().all_moves(true));
    let solver = || Solver::new(Toy::Bits).memory(256 << 10);
    assert!(matches!(solver().strategy(Strategy::Memo).solve(&state), Err(Error::Memory)));
    let solution = solver().solve_with(&state, &query).unwrap();
    assert_eq!((solution.plies, solution.line), (Some(15), vec![1; 15]));
    assert!(solution.moves.iter().all(|value| value.plies == Some(15)));
}

#[test]
fn a_census_does_not_choose_the_next_engine() {
    let mut solver = hinted(Toy::Bits).memory(256 << 10);
    assert_eq!(solver.census(&7, &Query::new()).unwrap().total(), 8);
    let query = Query::new().outcome_only(true).ties(Ties::Any);
    assert_eq!(solver.solve_with(&((1 << 15) - 1), &query).unwrap().outcome, Outcome::Win);
}

struct TakeAll;

impl Theory<Toy> for TakeAll {
    fn score(&self, _: &Toy, &left: &u64) -> Score {
        if left == 0 { -1 } else { 1 }
    }

    fn best_moves(&self, _: &Toy, &left: &u64) -> Vec<u64> {
        vec![left]
    }
}

#[test]
fn all_moves_keep_to_the_memory_and_the_time() {
    let (pile, all) = (Toy::Matches(u64::MAX), Query::new().all_moves(true));
    for (memory, query, shortfall) in [
        (1 << 20, all.clone(), Shortfall::Memory),
        (1 << 20, all.clone().depth(2), Shortfall::Memory),
        (usize::MAX, all.time(Duration::from_millis(1)), Shortfall::Deadline),
    ] {
        for solver in
            [hinted(pile), hinted(pile).theory(TakeAll), hinted(pile).strategy(Strategy::Memo)]
        {
            match solver.memory(memory).analyse(&u64::MAX, &query).unwrap() {
                Answer::Guessed(guess) => assert_eq!(guess.shortfall, shortfall),
                Answer::Proved(_) => panic!("there is no room for all those moves"),
            }
        }
    }
}

#[test]
fn passes_round_a_loop_use_up_the_depth() {
    let solver = || Solver::new(Toy::Ring).trusted_hints(HintSet::new().plies_left(|_, _| 100));
    let query = Query::new().depth(5);
    assert_eq!(solver().solve_with(&0, &query).unwrap().outcome, Outcome::Draw);
    match solver().strategy(Strategy::AlphaBeta).analyse(&0, &query).unwrap() {
        Answer::Guessed(guess) => assert_eq!((guess.shortfall, guess.depth), (Shortfall::Depth, 5)),
        Answer::Proved(_) => panic!("five plies prove nothing"),
    }
}

#[test]
fn the_memo_uses_its_whole_budget_and_says_how_far_it_came() {
    for budget in [300_000, 400_000, 500_000] {
        let mut solver = Solver::new(Toy::Bits).strategy(Strategy::Memo).memory(budget);
        assert!(matches!(solver.solve(&((1 << 20) - 1)), Err(Error::Memory)));
        let shortage = solver.shortage().unwrap();
        // An entry takes 17 bytes, in a map that is at most seven eighths full.
        assert!(shortage.nodes as usize * 17 * 8 / 7 > budget * 9 / 10, "{shortage}");
        assert!(shortage.to_string().starts_with(&format!("{budget} bytes")));
        assert_eq!((solver.solve(&3).is_ok(), solver.shortage()), (true, None));
    }
}

#[test]
fn the_exhaustive_engines_solve_one_image_for_all() {
    let turns = |_: &Toy, &bits: &u64| (1..64).map(move |turn| bits.rotate_left(turn));
    for strategy in [Strategy::Memo, Strategy::Retrograde] {
        let mut solver =
            Solver::new(Toy::Bits).hints(HintSet::new().images(turns)).strategy(strategy);
        let solution = solver.solve(&0xFF).unwrap();
        // Up to shifts, the subsets of eight bits are the empty one and those with the lowest bit.
        // The first is finished, and so only the memo keeps it.
        let nodes = 128 + u64::from(strategy == Strategy::Memo);
        assert_eq!((solution.plies, solution.nodes), (Some(8), nodes));
        assert_eq!(solver.census(&0xFF, &Query::new()).unwrap().total(), 256);
    }
}
