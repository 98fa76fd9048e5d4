use bestmove_solver_core::query::Method;
use bestmove_solver_core::theory::Grundy;
use bestmove_solver_core::{Error, Outcome, Query};

use super::*;

fn losing_piles(game: Takeaway, up_to: u64) -> Vec<u64> {
    let mut solver = game.solver();
    (0..=up_to).filter(|pile| solver.solve(pile).unwrap().outcome == Outcome::Loss).collect()
}

fn piles_where(up_to: u64, holds: impl Fn(&u64) -> bool) -> Vec<u64> {
    (0..=up_to).filter(holds).collect()
}

#[test]
fn the_mover_loses_one_above_a_multiple_of_four() {
    assert_eq!(losing_piles(Takeaway::new(0), 300), piles_where(300, |pile| pile % 4 == 1));
}

#[test]
fn when_the_last_wins_the_mover_loses_multiples_of_four() {
    let game = Takeaway::new(0).with_last_wins(true);
    assert_eq!(losing_piles(game, 300), piles_where(300, |pile| pile % 4 == 0));
}

#[test]
fn other_amounts_have_their_own_period() {
    let game = Takeaway::new(0).with_amounts([4, 1, 3, 1]).unwrap().with_last_wins(true);
    assert_eq!(losing_piles(game, 300), piles_where(300, |pile| matches!(pile % 7, 0 | 2)));
}

#[test]
fn the_game_ends_when_no_amount_fits() {
    let solution = Takeaway::new(1).with_amounts([2, 5]).unwrap().solver().solve(&1).unwrap();
    assert_eq!((solution.outcome, solution.best_move), (Outcome::Win, None));
}

#[test]
fn a_long_game_has_the_right_move_and_distance() {
    let solution = Takeaway::new(0).solver().solve(&100_003).unwrap();
    assert_eq!((solution.best_move, solution.plies), (Some(2), Some(50_002)));
}

#[test]
fn unplayable_amounts_are_refused() {
    assert_eq!(Takeaway::new(5).with_amounts([]), Err(AmountsError::Empty));
    assert_eq!(Takeaway::new(5).with_amounts([2, 0]), Err(AmountsError::Zero));
}

#[test]
fn a_bad_move_gets_its_reason() {
    let reason = |text| Takeaway::new(0).parse_move(&2, text).unwrap_err().to_string();
    assert_eq!(reason("3"), "the pile holds only 2");
    assert_eq!(reason("4"), "a move takes one of 1, 2, 3");
    assert_eq!(Takeaway::new(0).parse_move(&2, " 2 "), Ok(2));
}

/// Every set of amounts from 1 to 7, and the same sets three times as large.
fn small_rules() -> impl Iterator<Item = Takeaway> {
    let game = |(set, scale, last_wins): (u64, u64, bool)| {
        let amounts = (1..=7).filter(|amount| set >> (amount - 1) & 1 == 1).map(|it| it * scale);
        Takeaway::new(0).with_amounts(amounts).unwrap().with_last_wins(last_wins)
    };
    (1..128).flat_map(|set| [(set, 1, false), (set, 1, true), (set, 3, set % 2 == 0)]).map(game)
}

#[test]
fn the_period_agrees_with_the_search() {
    let query = Query::new().all_moves(true).line_limit(0);
    for game in small_rules() {
        let mut by_period = Solver::new(game.clone()).theory(Periodicity::always());
        let mut by_search = Solver::new(game.clone());
        for pile in game.amounts[0]..150 {
            let found = by_period.solve_with(&pile, &query).unwrap();
            let expected = by_search.solve_with(&pile, &query).unwrap();
            assert_eq!((found.method, found.score), (Method::Grundy, expected.score), "{game:?}");
            assert!(
                found.moves.iter().map(|it| it.score).eq(expected.moves.iter().map(|it| it.score))
            );
        }
    }
}

#[test]
fn the_period_holds_the_generic_grundy_values() {
    for game in small_rules().filter(Takeaway::last_wins) {
        let (period, mut grundy) = (game.period().unwrap(), Grundy::new(game.clone()));
        for pile in 0..300 {
            assert_eq!(period.value(pile), grundy.value(&pile).unwrap(), "{game:?}");
        }
    }
}

#[test]
fn known_periods_are_found() {
    for (amounts, start, length) in [
        (&[1, 2, 3][..], 0, 4),
        (&[1, 3, 4], 0, 7),
        (&[2, 5, 7], 0, 22),
        (&[2, 4, 7], 8, 3),
        (&[10, 30, 40], 0, 70),
        (&[1 << 63], 0, 1 << 64),
        (&[1, 100_000], 0, 100_001),
    ] {
        let game = Takeaway::new(0).with_amounts(amounts.to_vec()).unwrap().with_last_wins(true);
        let period = game.period().unwrap();
        assert_eq!((period.start(), period.length()), (start, length), "{amounts:?}");
    }
}

#[test]
fn a_huge_pile_goes_by_the_period_unless_it_has_few_positions() {
    let solve = |amounts: &[u64], pile| {
        let game = Takeaway::new(0).with_amounts(amounts.to_vec()).unwrap();
        let solution = game.solver().memory(1 << 20).solve(&pile)?;
        Ok::<_, Error>((solution.method, solution.outcome, solution.line.len()))
    };
    assert_eq!(solve(&[1, 2, 3], u64::MAX - 2).unwrap(), (Method::Grundy, Outcome::Loss, 1000));
    assert_eq!(solve(&[1 << 62, u64::MAX], u64::MAX).unwrap(), (Method::Search, Outcome::Loss, 3));
    assert_eq!(solve(&[1 << 20], u64::MAX).unwrap(), (Method::Grundy, Outcome::Loss, 1000));
    assert!(matches!(solve(&[1, 1 << 40], u64::MAX), Err(Error::Memory)));
}
