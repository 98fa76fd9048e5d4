use std::collections::BTreeMap;

use bestmove_solver_core::hints::Hints;
use bestmove_solver_core::query::Method;
use bestmove_solver_core::theory::Theory;
use bestmove_solver_core::{Notation, Outcome, Query};

use super::bouton::Bouton;
use super::*;

fn piles(sizes: &[u64]) -> Piles {
    sizes.iter().copied().collect()
}

/// Every position of four piles, each of one of these sizes.
fn four_piles(sizes: &[u64]) -> impl Iterator<Item = Piles> {
    let base = sizes.len();
    (0..base.pow(4)).map(move |n| (0..4).map(|pile| sizes[n / base.pow(pile) % base]).collect())
}

#[test]
fn the_search_agrees_with_boutons_theorem() {
    for misere in [false, true] {
        let game = Nim::new([]).with_misere(misere);
        let mut solver = game.clone().solver();
        for position in four_piles(&[0, 1, 2, 3, 4, 5, 6, 7, 8]) {
            let searched = solver.solve_with(&position, &Query::new().all_moves(true)).unwrap();
            let expected = (searched.method, searched.score);
            assert_eq!((Method::Search, Some(Bouton.score(&game, &position))), expected);
            if searched.outcome == Outcome::Win {
                let wins = searched.moves.iter().filter(|value| value.outcome == Outcome::Win);
                let wins: Vec<_> = wins.map(|value| value.mv).collect();
                assert_eq!(Bouton.best_moves(&game, &position), wins, "{position:?}, {misere}");
            }
        }
    }
}

#[test]
fn the_theorem_begins_where_the_search_would_be_slow() {
    let is_searched = |sizes: &[u64]| Bouton.prefers_search(&Nim::new([]), &piles(sizes));
    assert!(is_searched(&[40, 50, 60]) && is_searched(&[5000]) && is_searched(&[3; 20]));
    assert!(!is_searched(&[200, 300, 400]) && !is_searched(&[20; 10]) && !is_searched(&[1; 122]));
}

#[test]
fn huge_piles_get_a_legal_line_that_keeps_the_win() {
    for (misere, stones) in [(false, u64::MAX - 1), (true, u64::MAX)] {
        let game = Nim::new([1, u64::MAX]).with_misere(misere);
        let solution = game.clone().solver().solve(&game.start()).unwrap();
        assert_eq!((solution.method, solution.outcome), (Method::Theorem, Outcome::Win));
        assert_eq!(solution.line[0], Move { pile: 1, stones });
        assert!(solution.line_complete && game.is_legal(&game.start(), solution.line[0]));
    }
}

#[test]
fn three_four_five_has_one_winning_move() {
    let query = Query::new().all_moves(true);
    let solution = Nim::new([]).solver().solve_with(&piles(&[3, 4, 5]), &query).unwrap();
    let wins = solution.moves.iter().filter(|value| value.outcome == Outcome::Win);
    assert_eq!(wins.map(|value| value.mv).collect::<Vec<_>>(), [Move { pile: 0, stones: 2 }]);
}

#[test]
fn keys_change_no_distance() {
    let (mut keyed, mut plain) = (Nim::new([]).solver(), Solver::new(Nim::new([])));
    for position in four_piles(&[0, 1, 3, 4]) {
        assert_eq!(keyed.solve(&position).unwrap().plies, plain.solve(&position).unwrap().plies);
    }
}

#[test]
fn only_the_same_piles_share_a_key() {
    let game = Nim::new([]);
    let mut owners = BTreeMap::new();
    for position in four_piles(&[0, 1, 2, 3, 5, 15, (1 << 30) - 1, 1 << 30, 1 << 60, u64::MAX]) {
        let Some(key) = NimHints.key(&game, &position) else { continue };
        let mut sorted = position.sizes().to_vec();
        sorted.sort_unstable();
        assert_eq!(*owners.entry(key).or_insert_with(|| sorted.clone()), sorted);
    }
    assert!(NimHints.key(&game, &piles(&[0, u64::MAX])).is_some());
    assert_eq!(NimHints.key(&game, &piles(&[1, u64::MAX])), None);
    assert_eq!(NimHints.key(&game, &piles(&[1; 122])), None);
}

#[test]
fn many_piles_are_solved_and_counted_as_heap() {
    let game = Nim::new([1; 101]);
    let start = game.start();
    assert_eq!((game.heap_bytes(&start), game.heap_bytes(&piles(&[3, 4, 5]))), (808, 0));
    assert_eq!(game.solver().solve(&start).unwrap().plies, Some(101));
}

#[test]
fn the_moves_of_a_huge_pile_come_one_at_a_time() {
    let game = Nim::new([0, u64::MAX]);
    assert_eq!(game.moves(&game.start()).nth(2), Some(Move { pile: 1, stones: 3 }));
}

#[test]
fn notation_round_trips() {
    let game = Nim::new([3, 0, u64::MAX]);
    let start = game.start();
    assert_eq!(game.parse_position(&game.format_position(&start)), Ok(start.clone()));
    for mv in game.moves(&start).take(10) {
        assert_eq!(game.parse_move(&start, &game.format_move(mv)), Ok(mv));
    }
    assert_eq!(game.parse_move(&start, " 0 2 "), Ok(Move { pile: 0, stones: 2 }));
}

#[test]
fn a_bad_move_gets_its_reason() {
    let game = Nim::new([3, 0]);
    let reason = |text| game.parse_move(&game.start(), text).unwrap_err().to_string();
    assert_eq!(reason("2:1"), "there is no pile 2; the piles count from 0 to 1");
    assert_eq!(reason("1:1"), "pile 1 is empty");
    assert_eq!(reason("0:4"), "pile 0 holds only 3");
    assert_eq!(reason("0:0"), "a move takes at least one stone");
    assert!(reason("0:1:1").starts_with("a move is pile:stones"));
}
