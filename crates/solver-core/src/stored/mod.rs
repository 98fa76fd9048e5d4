//! Answers from a database, whose type the solver does not know.

mod gauge;

use std::cell::Cell;

pub(crate) use gauge::add_distances;

use crate::control::Watch;
use crate::tabled::{self, Value};
use crate::{Error, Game, Method, Query, Score, Solution};

/// Holds the values of a game's late positions. Of the others, it says `None`.
pub(crate) trait Store<G: Game>: Send + Sync {
    /// Makes sure that it holds all that can follow from `state`, or fails with
    /// [`Error::Unsolved`]. Afterwards it keeps to half of `memory`.
    fn prepare(
        &self,
        state: &G::State,
        threads: usize,
        memory: usize,
        watch: &Watch,
    ) -> Result<(), Error>;

    fn value(&self, state: &G::State) -> Result<Option<Value>, Error>;

    /// The score alone, which is quick enough for a search.
    fn score(&self, state: &G::State) -> Result<Option<Score>, Error>;
}

/// The solution of `root`, if the store holds it.
pub(crate) fn solution<G: Game>(
    game: &G,
    store: &dyn Store<G>,
    root: &G::State,
    query: &Query,
    watch: &Watch,
) -> Result<Option<Solution<G::Move>>, Error> {
    if store.value(root)?.is_none() {
        return Ok(None);
    }
    let failure = Cell::new(None);
    let table = |state: &G::State| {
        watch.count(1);
        stored_or_final(game, store, state).map_err(|error| failure.set(Some(error))).ok()?
    };
    let solution = tabled::solution(game, root, query, (Method::Database, watch), table);
    failure.take().map_or(solution.map(Some), Err)
}

/// The first of the `legal` moves that keeps the value and the distance, if the store holds them.
pub(crate) fn best_move<G: Game>(
    game: &G,
    store: &dyn Store<G>,
    state: &G::State,
    legal: &[G::Move],
) -> Result<Option<G::Move>, Error> {
    let Some(best) = store.value(state)? else { return Ok(None) };
    for &mv in legal {
        let next = game.play(state, mv);
        let value = stored_or_final(game, store, next.state())?;
        if value.is_some_and(|value| value.before_move(next.sign()).rank() == best.rank()) {
            return Ok(Some(mv));
        }
    }
    Err(Error::Hint("no move keeps the value that the database gives".into()))
}

fn stored_or_final<G: Game>(
    game: &G,
    store: &dyn Store<G>,
    state: &G::State,
) -> Result<Option<Value>, Error> {
    let at_end = || game.is_over(state).then(|| Value::at_end(game.final_score(state)));
    Ok(store.value(state)?.or_else(at_end))
}
