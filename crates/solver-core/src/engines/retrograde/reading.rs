//! Reads an answer from a graph, and solves one first if need be.

use std::cell::RefCell;

use super::Graph;
use crate::engines::solution;
use crate::limits::{Crew, Query};
use crate::model::{Error, Game, Hints, Method, Solution, Tally};

/// The solution of `root`, from the `kept` graph or else from a new one that takes its place.
///
/// A key may fold two positions and not those that follow them. The graph then holds the future of
/// only one of the two, and a line through the other leads out of it. The positions that were missed
/// become further roots.
pub(crate) fn solution<G: Game, H: Hints<G>>(
    (game, hints): (&G, &H),
    kept: &mut Option<Graph<G, H>>,
    (root, query): (&G::State, &Query),
    (memory, crew): (usize, Crew<'_>),
) -> Result<Solution<G::Move>, Error> {
    let mut roots = Vec::new();
    loop {
        let missed = RefCell::new(Vec::new());
        if let Some(graph) = kept {
            let table = |state: &G::State| {
                let value = graph.value((game, hints), state);
                missed.borrow_mut().extend(value.is_none().then(|| state.clone()));
                Ok(value)
            };
            let read = solution::read(game, root, query, (Method::Retrograde, crew.watch), &table);
            if missed.borrow().is_empty() {
                return read;
            }
        }
        let missed = missed.into_inner();
        if roots.is_empty() {
            roots.push(root.clone());
        } else if missed.iter().any(|state| roots.contains(state)) {
            return Err(Error::Hint("a position's key is not the same on every call".into()));
        } else {
            roots.extend(missed);
        }
        *kept = None;
        *kept = Some(Graph::solve((game, Some(hints)), roots.clone(), None, (memory, crew))?);
    }
}

/// The outcomes of all positions that can arise from `root`, with none folded.
pub(crate) fn census<G: Game, H: Hints<G>>(
    game: &G,
    kept: &mut Option<Graph<G, H>>,
    root: &G::State,
    means: (usize, Crew<'_>),
) -> Result<Tally, Error> {
    if let Some(tally) = kept.as_ref().and_then(|graph| graph.census(root)) {
        return Ok(tally);
    }
    *kept = None;
    let graph = kept.insert(Graph::solve((game, None), vec![root.clone()], None, means)?);
    Ok(graph.census(root).expect("the graph is whole and unfolded"))
}
