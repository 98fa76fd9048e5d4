//! Every position that can arise from one, each with its value.

use std::collections::HashSet;
use std::time::Duration;

use bestmove_solver_core::query::Control;
use bestmove_solver_core::{Query, Score};
use serde::Serialize;

use crate::database;
use crate::error::Error;
use crate::history::History;
use crate::limits::Resources;
use crate::playable::Playable;
use crate::reach::{Deadline, require_room};
use crate::search::proved_report;

/// One position. The fields are those of a [`Report`](crate::report::Report).
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each is the report's field of the same name")]
pub struct Row {
    pub position: String,
    pub to_move: Option<String>,
    pub outcome: Option<String>,
    pub score: Option<Score>,
    pub plies: Option<u64>,
    pub best_move: Option<String>,
}

/// Each row is solved as it is asked for.
pub(crate) type Rows = Box<dyn ExactSizeIterator<Item = Result<Row, Error>>>;

/// The nearest positions come first. Half of the memory holds the positions, and half the solver.
pub(crate) fn rows<G: Playable>(
    history: &History<G>,
    (resources, time): (Resources, Option<Duration>),
    control: &Control,
) -> Result<Rows, Error> {
    let (game, root, budget) = (&history.game, &history.now.state, resources.budget);
    // A position stands in a vector and in a hash set, and both may be doubling.
    let each = 7 * size_of::<G::State>() + 4 + 2 * game.heap_bytes(root);
    let deadline = Deadline::after(time);
    require_room(&**game, root, 2 * each, budget, &deadline.apply(Query::new().control(control)))?;
    let (mut states, mut known) = (vec![root.clone()], HashSet::from([root.clone()]));
    let mut expanded = 0;
    while let Some(state) = states.get(expanded).cloned() {
        for next in game.moves(&state).map(|mv| game.play(&state, mv).into_state()) {
            deadline.check(control)?;
            if states.len() * each > budget.bytes() / 2 {
                return Err(budget.exceeded());
            } else if known.insert(next.clone()) {
                states.push(next);
            }
        }
        expanded += 1;
    }
    let for_solver = Resources::new(resources.threads, budget.share(1, 2));
    let mut solver = database::engine(history, for_solver).0;
    let (rules, control) = (history.clone(), control.clone());
    Ok(Box::new(states.into_iter().map(move |state| {
        let report = proved_report(&mut *solver, (budget, deadline), &rules.from(state), &control)?;
        Ok(Row {
            position: report.subject.position,
            to_move: report.subject.to_move,
            outcome: report.value.outcome.map(|outcome| outcome.to_string()),
            score: report.value.score,
            plies: report.value.plies,
            best_move: report.best_move,
        })
    })))
}
