use std::time::Duration;

use crate::conformance::perft;
use crate::limits::{Control, Query};
use crate::model::{Answer, Error, Game, Hints, Leaf, Next, Score, Shortfall};
use crate::solver::{Solver, Strategy};

const ENGINES: [Strategy; 3] = [Strategy::Memo, Strategy::AlphaBeta, Strategy::Retrograde];

/// Count down by 1 to `widest`. Whoever faces 0 gets `at_zero`.
#[derive(Clone, Copy)]
struct Countdown {
    widest: u64,
    at_zero: Score,
}

const ONE_BY_ONE: Countdown = Countdown { widest: 1, at_zero: -1 };
const ONE_OR_TWO: Countdown = Countdown { widest: 2, at_zero: -1 };

impl Game for Countdown {
    type State = u64;
    type Move = u64;

    fn start(&self) -> u64 {
        0
    }

    fn moves(&self, &left: &u64) -> impl Iterator<Item = u64> {
        1..=left.min(self.widest)
    }

    fn play(&self, left: &u64, step: u64) -> Next<u64> {
        Next::Opponent(left - step)
    }

    fn final_score(&self, _: &u64) -> Score {
        self.at_zero
    }
}

#[test]
fn depth_is_not_bound_by_the_call_stack() {
    for strategy in ENGINES {
        let query = Query::new().line_limit(3);
        let solution =
            Solver::new(ONE_BY_ONE).strategy(strategy).solve_with(&200_001, &query).unwrap();
        assert_eq!(
            (solution.score, solution.line.len(), solution.line_complete),
            (Some(1), 3, false)
        );
    }
    assert_eq!(perft(&ONE_BY_ONE, &200_001, 200_000, &Query::new()).unwrap(), 1);
}

#[test]
fn an_unfinished_search_is_no_value() {
    let cancelled = Control::new();
    cancelled.cancel();
    for strategy in ENGINES {
        for (query, memory, shortfall) in [
            (Query::new().control(&cancelled), 1 << 30, Shortfall::Cancelled),
            (Query::new().time(Duration::ZERO), 1 << 30, Shortfall::Deadline),
            (Query::new().depth(4), 1 << 30, Shortfall::Depth),
            (Query::new(), 1 << 20, Shortfall::Memory),
        ] {
            let mut solver = Solver::new(ONE_OR_TWO).strategy(strategy).memory(memory);
            let Answer::Guessed(guess) = solver.analyse(&u64::MAX, &query).unwrap() else {
                panic!("{strategy:?} claimed a proof");
            };
            assert_eq!((guess.shortfall, guess.estimate), (shortfall, None));
            assert!(solver.solve_with(&u64::MAX, &query).is_err());
            assert_eq!(solver.solve(&9).unwrap().score, Some(-1), "it can be used again");
        }
    }
}

#[test]
fn an_interrupted_memo_is_not_mistaken_for_a_loop() {
    let mut solver = Solver::new(ONE_OR_TWO).strategy(Strategy::Memo);
    assert!(matches!(
        solver.solve_with(&30_000, &Query::new().time(Duration::ZERO)),
        Err(Error::Deadline)
    ));
    assert_eq!(solver.solve(&30_001).unwrap().plies, Some(20_001));
}

/// A track whose last square leads back to `rejoin`. Each square also has a move that ends the game.
struct Lasso {
    length: u32,
    rejoin: u32,
}

impl Game for Lasso {
    type State = Option<u32>;
    type Move = Option<u32>;

    fn start(&self) -> Option<u32> {
        Some(0)
    }

    fn moves(&self, square: &Option<u32>) -> impl Iterator<Item = Option<u32>> {
        let after = |square: u32| if square + 1 == self.length { self.rejoin } else { square + 1 };
        square.map(after).into_iter().flat_map(|next| [Some(next), None])
    }

    fn play(&self, _: &Option<u32>, to: Option<u32>) -> Next<Option<u32>> {
        Next::Opponent(to)
    }

    fn final_score(&self, _: &Option<u32>) -> Score {
        1
    }
}

#[test]
fn the_memo_finds_a_loop_of_any_length_at_any_depth() {
    for length in [1, 2, 3, 7, 8, 9, 10_000] {
        for rejoin in [0, length / 2, length - 1] {
            let mut solver = Solver::new(Lasso { length, rejoin }).strategy(Strategy::Memo);
            assert!(matches!(solver.solve(&Some(0)), Err(Error::Loop)), "{length} {rejoin}");
        }
    }
}

#[test]
fn endless_move_lists_meet_the_budget() {
    for strategy in ENGINES {
        let mut solver = Solver::new(Countdown { widest: u64::MAX, at_zero: -1 })
            .strategy(strategy)
            .memory(1 << 20);
        assert!(matches!(solver.solve(&u64::MAX), Err(Error::Memory)));
    }
}

#[test]
fn scores_out_of_range_are_refused() {
    for strategy in ENGINES {
        let mut solver =
            Solver::new(Countdown { widest: 2, at_zero: Score::MIN }).strategy(strategy);
        assert!(matches!(solver.solve(&5), Err(Error::ScoreRange(Score::MIN))));
    }
}

/// A leaf solver that is cancelled halfway.
struct LongLeaf(Control);

impl Hints<Countdown> for LongLeaf {
    type Key = u64;
    type Context = ();

    fn solve_leaf(
        &self,
        _: &Countdown,
        _: &u64,
        (): &mut (),
        leaf: &mut Leaf<'_>,
    ) -> Result<Option<Score>, Error> {
        leaf.check_after(10_000)?;
        assert!(self.0.progress().nodes >= 10_000);
        self.0.cancel();
        leaf.count_nodes(50_000);
        leaf.check().map(|()| None)
    }
}

#[test]
fn the_nodes_of_an_unfinished_leaf_are_shown_and_counted() {
    let control = Control::new();
    let solver = Solver::new(ONE_OR_TWO).trusted_hints(LongLeaf(control.clone()));
    let mut solver = solver.strategy(Strategy::AlphaBeta).threads(1);
    let result = solver.solve_with(&20, &Query::new().control(&control));
    assert!(matches!(result, Err(Error::Cancelled)));
    assert!(control.progress().nodes > 40_000);
}

/// Fails or panics at 3.
struct Faulty {
    panics: bool,
}

impl Hints<Countdown> for Faulty {
    type Key = u64;
    type Context = ();

    fn solve_leaf(
        &self,
        _: &Countdown,
        &left: &u64,
        (): &mut (),
        _: &mut Leaf<'_>,
    ) -> Result<Option<Score>, Error> {
        assert!(!self.panics || left != 3, "a fault in the game");
        if left == 3 { Err(Error::Hint("unreadable".into())) } else { Ok(None) }
    }
}

#[test]
fn a_failing_hint_stops_every_thread() {
    let solver = |panics| {
        Solver::new(ONE_OR_TWO).trusted_hints(Faulty { panics }).threads(4).sharing_everything()
    };
    assert_eq!(solver(false).solve(&20).unwrap_err().to_string(), "a hint failed: unreadable");
    assert!(std::panic::catch_unwind(|| solver(true).solve(&20).is_ok()).is_err());
}
