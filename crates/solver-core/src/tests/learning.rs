//! A proof that learns gives the same values, in fewer nodes where the features tell the moves apart.

use super::random_game::{RandomGame, SIZE};
use crate::limits::{Control, Query};
use crate::model::{Bounds, Error, Game, HintSet, Next, Outcome, Score};
use crate::solver::{Solver, Strategy};

/// Two players take turns to name a digit, and no two lines meet again. Whoever first fails to name
/// the digit that the position hides loses in the end, so that no history of moves can tell it.
#[derive(Clone)]
struct Passwords {
    plies: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Named {
    digits: u64,
    plies: u32,
    is_doomed: bool,
}

impl Named {
    fn password(self) -> u64 {
        (self.digits.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 40) % 6
    }
}

impl Game for Passwords {
    type State = Named;
    type Move = u64;

    fn start(&self) -> Named {
        Named { digits: 1, plies: 0, is_doomed: false }
    }

    fn moves(&self, state: &Named) -> impl Iterator<Item = u64> {
        0..if state.plies < self.plies { 6 } else { 0 }
    }

    fn play(&self, state: &Named, digit: u64) -> Next<Named> {
        let is_doomed = !state.is_doomed && digit == state.password();
        Next::Opponent(Named {
            digits: state.digits * 6 + digit,
            plies: state.plies + 1,
            is_doomed,
        })
    }

    fn final_score(&self, state: &Named) -> Score {
        if state.is_doomed { -1 } else { 1 }
    }
}

fn outcomes() -> HintSet<Passwords> {
    HintSet::new().score_range(Bounds::OUTCOMES)
}

fn telling() -> HintSet<Passwords> {
    outcomes().features(|_, state, list| list.push(state.is_doomed.into()))
}

fn solver(hints: HintSet<Passwords>) -> Solver<Passwords, HintSet<Passwords>> {
    Solver::new(Passwords { plies: 10 }).trusted_hints(hints).threads(1).learning_after(20_000)
}

fn nodes(mut solver: Solver<Passwords, HintSet<Passwords>>) -> u64 {
    let query = Query::new().distance(false).line_limit(0);
    let solution = solver.solve_with(&solver.game().start(), &query).unwrap();
    assert_eq!(solution.outcome, Outcome::Win);
    solution.nodes
}

#[test]
fn telling_features_save_nodes_and_the_same_each_time() {
    let (plain, learned) = (nodes(solver(outcomes())), nodes(solver(telling())));
    assert!(learned < plain / 2, "{learned} against {plain}");
    assert_eq!(nodes(solver(telling())), learned);
    nodes(solver(telling()).threads(3));
}

#[test]
fn useless_features_cost_little_and_a_small_job_nothing() {
    let plain = nodes(solver(outcomes()));
    let useless = nodes(solver(outcomes().features(|_, _, list| list.push(u32::MAX))));
    assert!(plain < useless && useless < plain + plain / 8, "{useless} against {plain}");
    let unasked = outcomes().features(|_, _, _| panic!("the job is too small"));
    assert_eq!(nodes(solver(unasked).learning_after(1 << 30)), plain);
}

#[test]
fn it_does_without_a_guide_that_the_memory_cannot_hold() {
    let nodes = |hints| nodes(solver(hints).memory(1 << 20));
    assert_eq!(nodes(telling()), nodes(outcomes()));
}

#[test]
fn a_round_shows_as_a_phase_and_can_be_cancelled() {
    let control = Control::new();
    let watcher = control.clone();
    let mut solver = solver(outcomes().features(move |_, state, list| {
        list.push(state.is_doomed.into());
        if watcher.progress().phase.is_some_and(|phase| phase.name == "learning") {
            watcher.cancel();
        }
    }));
    let start = solver.game().start();
    let stopped = solver.solve_with(&start, &Query::new().control(&control));
    assert!(matches!(stopped, Err(Error::Cancelled)));
    nodes(solver);
}

#[test]
fn no_value_changes_in_games_with_scores_extra_turns_and_loops() {
    for seed in 0..60 {
        let game = RandomGame::new(seed, seed % 3 == 0);
        let truth = game.fixed_point();
        let hints = HintSet::new().features(|_, &state, list| list.push(state as u32));
        let strategy = if seed % 3 == 0 { Strategy::Auto } else { Strategy::AlphaBeta };
        let solver = Solver::new(game).trusted_hints(hints).strategy(strategy);
        let mut solver =
            solver.threads(1 + seed as usize % 2).sharing_everything().learning_after(4);
        for root in (0..SIZE).step_by(5) {
            assert_eq!(solver.solve(&root).unwrap().score, Some(truth[root].0), "{seed}");
        }
    }
}
