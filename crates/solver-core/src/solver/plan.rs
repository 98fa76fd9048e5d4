//! What the solver sets out to do for a query. It is all decided here, before any search.
//!
//! | the query | is answered in |
//! |---|---|
//! | has a depth that may hide the end | `depth` |
//! | is for the memo or retrograde analysis, or their tables hold it | `engines` |
//! | any other | `proof`, by a [`Plan`]: the value, the distances, and the winner's `progress` |

use std::cell::Cell;

use super::{Solver, Strategy};
use crate::limits::{Query, Watch};
use crate::model::{Answer, Error, Evaluator, Game, Guess, Hints, Solution};

/// A position, what is asked of it, and the limits.
pub(super) struct Task<'a, G: Game> {
    pub(super) state: &'a G::State,
    pub(super) query: &'a Query,
    pub(super) watch: &'a Watch,
    /// What to say if a limit comes first.
    pub(super) guess: Cell<Option<Guess<G::Move>>>,
}

impl<'a, G: Game> Task<'a, G> {
    pub(super) fn new(state: &'a G::State, query: &'a Query, watch: &'a Watch) -> Self {
        Self { state, query, watch, guess: Cell::new(None) }
    }

    /// The proof in `answer`. A guess is kept, and its limit becomes the error.
    pub(super) fn proof(&self, answer: Answer<G::Move>) -> Result<Solution<G::Move>, Error> {
        match answer {
            Answer::Proved(solution) => Ok(solution),
            Answer::Guessed(guess) => {
                let shortfall = guess.shortfall;
                self.guess.set(Some(guess));
                Err(shortfall.into())
            }
        }
    }
}

/// How alpha-beta shares the work with the memo.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Lineup {
    /// It works alone, on paths of up to so many plies.
    Alone { most_plies: u32 },
    /// With the rules alone, neither is the favourite. On a long path the memo takes over.
    Level,
    /// With hints, alpha-beta is the favourite until it meets a long path.
    Hinted,
    /// With an evaluator it stays the favourite, since only it can guess.
    Evaluated,
    /// The memo is the favourite. A race that began as `Hinted` may come to this.
    Long,
}

/// How much the plies to the end are worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Distances {
    Declined,
    /// As much as the value cost, in a game that is just won or lost.
    IfCheap,
    IfInTime,
    Required,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    pub(super) lineup: Lineup,
    pub(super) distances: Distances,
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Solver<G, H, E> {
    /// Whether it knows more than the rules.
    pub(super) fn is_informed(&self) -> bool {
        !self.hints.is_empty() || self.evaluator.is_some()
    }

    pub(super) fn plan(&self, task: &Task<'_, G>) -> Plan {
        let lineup = if self.settings.strategy != Strategy::Auto || self.tablebase.is_some() {
            Lineup::Alone { most_plies: u32::MAX }
        } else if self.evaluator.is_some() {
            Lineup::Evaluated
        } else if self.hints.is_empty() {
            Lineup::Level
        } else {
            Lineup::Hinted
        };
        let distances = match (task.query.distance, lineup) {
            (Some(true), _) => Distances::Required,
            (Some(false), _) => Distances::Declined,
            _ if task.query.outcome_only => Distances::Declined,
            (None, Lineup::Level) if task.watch.is_timed() => Distances::IfInTime,
            (None, Lineup::Level) => Distances::Required,
            (None, _) => Distances::IfCheap,
        };
        Plan { lineup, distances }
    }
}
