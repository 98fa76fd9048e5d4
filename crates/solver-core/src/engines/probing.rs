//! Answers from a tablebase.

use super::solution;
use crate::limits::{Query, Watch};
use crate::model::{Error, Game, Method, Solution, Value};
use crate::tablebase::Probe;

/// The solution of `root`, if the tablebase holds it.
pub(crate) fn solution<G: Game>(
    game: &G,
    tablebase: &dyn Probe<G>,
    root: &G::State,
    query: &Query,
    watch: &Watch,
) -> Result<Option<Solution<G::Move>>, Error> {
    if tablebase.value(root)?.is_none() {
        return Ok(None);
    }
    let table = |state: &G::State| {
        watch.count(1);
        stored_or_final(game, tablebase, state)
    };
    solution::read(game, root, query, (Method::Database, watch), &table).map(Some)
}

/// The first of the `legal` moves that keeps the value and the distance, if those are stored.
pub(crate) fn best_move<G: Game>(
    game: &G,
    tablebase: &dyn Probe<G>,
    state: &G::State,
    legal: &[G::Move],
) -> Result<Option<G::Move>, Error> {
    let table = |state: &G::State| stored_or_final(game, tablebase, state);
    tablebase.value(state)?.map(|_| solution::best_move(game, state, legal, &table)).transpose()
}

fn stored_or_final<G: Game>(
    game: &G,
    tablebase: &dyn Probe<G>,
    state: &G::State,
) -> Result<Option<Value>, Error> {
    let at_end = || game.is_over(state).then(|| Value::at_end(game.final_score(state)));
    Ok(tablebase.value(state)?.or_else(at_end))
}
