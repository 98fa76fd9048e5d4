//! Reads an answer from a graph, and solves one first if need be.

use std::cell::RefCell;

use super::numbering::{Numbering, hash_of};
use super::{Folding, Graph, Job, unsteady_key};
use crate::engines::solution;
use crate::limits::{Crew, Query};
use crate::model::{Error, Game, Hints, Method, Outcome, Solution, Tally, checked_score};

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
            return Err(unsteady_key());
        } else {
            roots.extend(missed);
        }
        *kept = None;
        let job = Job { game, hints, folding: Folding::ByKey, crew };
        *kept = Some(Graph::solve(&job, (roots.clone(), None), memory, None)?);
    }
}

/// The outcomes of all positions that can arise from `root`, with none folded.
pub(crate) fn census<G: Game, H: Hints<G>>(
    (game, hints): (&G, &H),
    kept: &mut Option<Graph<G, H>>,
    root: &G::State,
    (memory, crew): (usize, Crew<'_>),
) -> Result<Tally, Error> {
    kept.take_if(|graph| graph.names.may_fold || graph.is_cut || graph.roots.iter().ne([root]));
    let job = Job { game, hints, folding: Folding::None, crew };
    let graph = match kept {
        Some(graph) => graph,
        None => kept.insert(Graph::solve(&job, (vec![root.clone()], None), memory, None)?),
    };
    let mut tally: Tally =
        (0..graph.names.len()).map(|it| graph.values.value(it).outcome()).collect();
    // The graph has no finished positions.
    let (mut endings, mut budget, mut meter) = (Numbering::new(), graph.budget, crew.watch.meter());
    let after = |state| game.moves(state).map(move |mv| game.play(state, mv).into_state());
    for state in graph.names.states().flat_map(after).chain([root.clone()]) {
        meter.step()?;
        if game.is_over(&state) && endings.find(hash_of(&state), &state).is_none() {
            tally.record(Outcome::of(checked_score(game, &state)?));
            budget.take(game.heap_bytes(&state))?;
            endings.add(hash_of(&state), state, &mut budget)?;
        }
    }
    Ok(tally)
}
