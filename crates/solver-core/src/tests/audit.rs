//! The check that a solver makes of its hints by default.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use crate::conformance::{Conformance, MoveIndex, Promise, Violation};
use crate::limits::Query;
use crate::model::{Bounds, Error, Game, HintSet, Next, Score};
use crate::solver::Solver;

/// Three in a row on a board of three rows and so many columns. It counts the moves that are made.
#[derive(Clone)]
struct Marks(u32, Arc<AtomicUsize>);

/// Each colour's squares, and the colour to move.
type Board = ([u64; 2], usize);

impl Marks {
    fn has_row(&self, own: u64) -> bool {
        [1, 3, 4, 5].into_iter().any(|step| own & own >> step & own >> (2 * step) != 0)
    }
}

impl Game for Marks {
    type State = Board;
    type Move = u32;

    fn start(&self) -> Board {
        ([0, 0], 0)
    }

    fn moves(&self, &(marks, turn): &Board) -> impl Iterator<Item = u32> {
        let squares = if self.has_row(marks[1 - turn]) { 0 } else { 4 * self.0 };
        (0..squares).filter(move |at| at % 4 < 3 && (marks[0] | marks[1]) >> at & 1 == 0)
    }

    fn play(&self, &(mut marks, turn): &Board, at: u32) -> Next<Board> {
        self.1.fetch_add(1, Relaxed);
        marks[turn] |= 1 << at;
        Next::Opponent((marks, 1 - turn))
    }

    fn final_score(&self, &(marks, turn): &Board) -> Score {
        -Score::from(self.has_row(marks[1 - turn]))
    }
}

/// One player takes one or two matches, and the other one or three.
struct Unequal;

impl Game for Unequal {
    type State = (u64, u64);
    type Move = u64;

    fn start(&self) -> (u64, u64) {
        (300, 0)
    }

    fn moves(&self, &(left, turn): &(u64, u64)) -> impl Iterator<Item = u64> {
        [1, 2 + turn].into_iter().filter(move |&take| take <= left)
    }

    fn play(&self, &(left, turn): &(u64, u64), take: u64) -> Next<(u64, u64)> {
        Next::Opponent((left - take, 1 - turn))
    }

    fn final_score(&self, _: &(u64, u64)) -> Score {
        -1
    }
}

fn violation<G: Game>(game: G, hints: HintSet<G>) -> Violation<MoveIndex> {
    let (start, mut solver) = (game.start(), Solver::new(game).hints(hints));
    assert!(solver.solve_within(&start, Bounds::ANY, &Query::new()).is_err());
    match solver.solve(&start) {
        Err(Error::Hint(cause)) => *cause.downcast().unwrap(),
        _ => panic!("the hints passed"),
    }
}

#[test]
fn wrong_hints_fail_by_default() {
    for columns in [3, 4, 5] {
        let (game, hints) = (Marks(columns, Arc::default()), HintSet::<Marks>::new);
        for (hints, promise) in [
            (hints().images(|_, &([x, o], turn)| [([o, x], turn)]), Promise::Key),
            (hints().key(|_, &([x, o], _)| Some(x | o)), Promise::Key),
            (hints().score_range(Bounds::new(0, 1)), Promise::Value),
            (hints().bounds(|_, _| Bounds::new(-1, 0)), Promise::Value),
            (hints().plies_left(|_, _| 3), Promise::Length),
        ] {
            assert_eq!(violation(game.clone(), hints).promise, promise);
        }
    }
    let colourless = HintSet::new().key(|_, &([x, o], _): &Board| Some(x.min(o) << 32 | x.max(o)));
    assert_eq!(violation(Marks(3, Arc::default()), colourless).promise, Promise::Key);
    let sideless = HintSet::new().key(|_, &(left, _)| Some(left));
    assert_eq!(violation(Unequal, sideless).promise, Promise::Key);
}

#[test]
fn it_fails_as_the_conformance_checker_does_unless_the_hints_are_trusted() {
    let hints = HintSet::new().key(|_, &(left, turn)| Some(left % 4 * 2 + turn));
    let expected = Conformance::new(&Unequal).hints(&hints).start((7, 0)).check().unwrap_err();
    let error = Solver::new(Unequal).hints(hints.clone()).solve(&(7, 0)).unwrap_err().to_string();
    assert!(error.ends_with(&expected.cause) && error.contains("after [move #"), "{error}");

    let wrong = HintSet::new().bounds(|_, _| Bounds::new(0, 0));
    let mut solver = Solver::new(Unequal).trusted_hints(wrong);
    assert_eq!(solver.solve_within(&(7, 0), Bounds::ANY, &Query::new()).unwrap().score(), Some(0));
}

#[test]
fn true_hints_pass_for_a_few_thousand_moves() {
    for columns in [3, 5, 15] {
        let hints = HintSet::<Marks>::new().images(|_, &([x, o], turn)| [([o, x], 1 - turn)]);
        let cost = |is_checked| {
            let (game, hints) = (Marks(columns, Arc::default()), hints.clone());
            let solver = Solver::new(game.clone());
            let mut solver =
                if is_checked { solver.hints(hints) } else { solver.trusted_hints(hints) };
            let answers =
                [2, 3, 4].map(|it| solver.analyse(&game.start(), &Query::new().depth(it)));
            (answers.map(Result::unwrap), game.1.load(Relaxed))
        };
        let ((checked, more), (trusted, less)) = (cost(true), cost(false));
        assert_eq!(checked, trusted);
        assert!((1000..10_000).contains(&(more - less)), "{}", more - less);
    }
}
