//! One job of the ladder, and the questions that most of them ask.

use std::fmt::Debug;

use bestmove_solver_core::hints::Hints;
use bestmove_solver_core::query::Ties;
use bestmove_solver_core::{Game, Outcome, Query, Score, Solver};

/// The nodes that a right answer took.
pub(crate) type Nodes = Result<u64, Box<dyn std::error::Error>>;

pub(crate) struct Rung {
    pub(crate) name: &'static str,
    pub(crate) climb: fn() -> Nodes,
    /// It is run only when it is named.
    pub(crate) is_long: bool,
}

impl Rung {
    pub(crate) const fn new(name: &'static str, climb: fn() -> Nodes) -> Self {
        Self { name, climb, is_long: false }
    }
}

pub(crate) fn expect<T: Debug + PartialEq>(found: T, known: T, nodes: u64) -> Nodes {
    if found == known { Ok(nodes) } else { Err(format!("got {found:?}, not {known:?}").into()) }
}

/// Asks for the value and one move that keeps it.
pub(crate) fn value_alone() -> Query {
    Query::new().distance(false).line_limit(0).ties(Ties::Any)
}

pub(crate) fn outcome<G: Game>(mut solver: Solver<G, impl Hints<G>>, known: Outcome) -> Nodes {
    let solution = solver.solve_with(&solver.game().start(), &value_alone().outcome_only(true))?;
    expect(solution.outcome, known, solution.nodes)
}

pub(crate) fn score<G: Game>(mut solver: Solver<G, impl Hints<G>>, known: Score) -> Nodes {
    let solution = solver.solve_with(&solver.game().start(), &value_alone())?;
    expect(solution.score, Some(known), solution.nodes)
}

#[cfg(test)]
#[track_caller]
pub(crate) fn assert_conforms<G: Game<Move: Debug>>(game: &G, hints: &impl Hints<G>) {
    let check = bestmove_solver_core::conformance::Conformance::new(game).hints(hints);
    check.effort(100_000).check().unwrap_or_else(|violation| panic!("{violation}"));
}
