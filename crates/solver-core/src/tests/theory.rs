use std::time::Duration;

use crate::engines::theory::{Grundy, Sum, Theory};
use crate::limits::{Control, Query};
use crate::model::{Answer, Bounds, Error, Game, Method, Next, Score, Shortfall};
use crate::solver::{Solver, Strategy};

/// A queen moves left, down or diagonally towards the corner.
#[derive(Clone, Copy, Debug)]
enum Wythoff {
    Normal,
    Misere,
    MovesTwice,
    Wraps,
}

impl Game for Wythoff {
    type State = (u32, u32);
    type Move = (u32, u32);

    fn start(&self) -> (u32, u32) {
        (5, 7)
    }

    fn moves(&self, &(x, y): &(u32, u32)) -> impl Iterator<Item = (u32, u32)> {
        let straight = (0..x).map(move |to| (to, y)).chain((0..y).map(move |to| (x, to)));
        let wrap = (matches!(self, Self::Wraps) && (x, y) == (0, 1)).then_some((2, 2));
        straight.chain((1..=x.min(y)).map(move |by| (x - by, y - by))).chain(wrap)
    }

    fn play(&self, _: &(u32, u32), to: (u32, u32)) -> Next<(u32, u32)> {
        if matches!(self, Self::MovesTwice) { Next::Again(to) } else { Next::Opponent(to) }
    }

    fn final_score(&self, _: &(u32, u32)) -> Score {
        if matches!(self, Self::Misere) { 1 } else { -1 }
    }
}

#[test]
fn wythoffs_game_has_its_known_values() {
    let mut grundy = Grundy::new(Wythoff::Normal);
    let row: Vec<_> = (0..8).map(|y| grundy.value(&(3, y)).unwrap()).collect();
    assert_eq!(row, [3, 4, 5, 6, 2, 0, 1, 9]);
    let golden = (1.0 + 5f64.sqrt()) / 2.0;
    for n in 0..20 {
        let x = (f64::from(n) * golden) as u32;
        assert_eq!(grundy.value(&(x, x + n)).unwrap(), 0);
    }
}

#[test]
fn a_sum_has_the_values_that_the_search_finds() {
    let sum = Sum::new(Wythoff::Normal, []);
    let (mut by_values, mut by_search) = (sum.clone().solver(), Solver::new(sum.clone()));
    let query = Query::new().all_moves(true);
    for n in 0..324 {
        let parts = vec![(n % 3, n / 3 % 3), (n / 9 % 4, n / 36 % 3), (n / 108, 1)];
        let found = by_values.solve_with(&parts, &query).unwrap();
        let expected = by_search.solve_with(&parts, &query).unwrap();
        assert_eq!((found.method, found.score), (Method::Grundy, expected.score));
        let scores = |moves: &[crate::query::MoveValue<_>]| {
            moves.iter().map(|it| it.score).collect::<Vec<_>>()
        };
        assert_eq!(scores(&found.moves), scores(&expected.moves));
        let end = found.line.iter().fold(parts, |parts, &mv| sum.play(&parts, mv).into_state());
        assert!(found.line_complete && sum.is_over(&end));
        assert_eq!(found.line.len() % 2 == 1, found.score == Some(1));
    }
}

#[test]
fn games_outside_the_theory_are_refused() {
    let value = |game: Wythoff| Grundy::new(game).value(&game.start());
    assert!(matches!(value(Wythoff::Misere), Err(Error::NotImpartial)));
    assert!(matches!(value(Wythoff::MovesTwice), Err(Error::NotImpartial)));
    assert!(matches!(value(Wythoff::Wraps), Err(Error::Loop)));
}

#[test]
fn values_keep_to_the_limits() {
    let huge = (u32::MAX, 0);
    assert!(matches!(Grundy::new(Wythoff::Normal).memory(9999).value(&huge), Err(Error::Memory)));
    let control = Control::new();
    control.cancel();
    let mut solver = Sum::new(Wythoff::Normal, []).solver();
    let answer = solver.analyse(&vec![huge], &Query::new().control(&control)).unwrap();
    assert!(matches!(answer, Answer::Guessed(guess) if guess.shortfall == Shortfall::Cancelled));
}

/// On an edge the mover wins by going to the corner.
struct Edge {
    is_right: bool,
}

impl Theory<Wythoff> for Edge {
    fn score(&self, _: &Wythoff, &(x, _): &(u32, u32)) -> Score {
        if x == 0 && self.is_right { -1 } else { 1 }
    }

    fn prefers_search(&self, _: &Wythoff, &(x, _): &(u32, u32)) -> bool {
        x <= 1000
    }
}

#[test]
fn the_theory_answers_where_the_search_cannot() {
    let solver = || Solver::new(Wythoff::Normal).theory(Edge { is_right: true });
    let method =
        |mut solver: Solver<_>, x, query| solver.solve_with(&(x, 0), &query).unwrap().method;
    assert_eq!(method(solver(), 1000, Query::new()), Method::Search);
    assert_eq!(method(solver(), 1001, Query::new()), Method::Theorem);
    assert_eq!(
        method(solver().strategy(Strategy::Memo).memory(100), 1000, Query::new()),
        Method::Theorem
    );
    assert_eq!(method(solver(), 1000, Query::new().time(Duration::ZERO)), Method::Theorem);
    let bounds = solver().memory(100).solve_within(&(5000, 0), Bounds::ANY, &Query::new());
    assert_eq!(bounds.unwrap().score(), Some(1));
}

#[test]
fn a_theory_that_contradicts_the_rules_is_an_error() {
    let mut solver = Solver::new(Wythoff::Normal).theory(Edge { is_right: false });
    assert!(matches!(solver.solve(&(2000, 0)), Err(Error::Hint(_))));
}
