//! A game written in Python, as the command line and the page take one.

use std::sync::Mutex;

use bestmove_analysis::system::lock;
use bestmove_analysis::{Budget, Error, Facts, Listing, Playable};
use bestmove_solver_core::Notation;
use pyo3::prelude::*;

use super::game::{Hosted, Spelling, catching};
use super::graph::ROOT;
use super::sharing::Witness;
use super::{line, notation, turns};

type Object<'py> = Bound<'py, PyAny>;

/// A server begins a new graph once one has so many moves, which is about a gigabyte.
const MOST_KEPT_MOVES: usize = 1 << 24;

/// The listing of `game`, which starts at any `position`, and the names of `moves` from there.
///
/// All games that it makes share one graph, so that what one search has found serves the next.
pub(crate) fn listing(
    (game, position, moves): (&Object<'_>, Option<&Object<'_>>, &[Object<'_>]),
    budget: Budget,
    witness: Witness,
) -> PyResult<(Listing, Vec<String>)> {
    catching(|| {
        let first = Hosted::new(game, position, budget, Spelling::Typed)?;
        // A fault should show now, and not in the middle of a game.
        first.picture(&ROOT, 0, &[]);
        first.board(&ROOT, 0);
        if position.is_none() && first.sides.is_none() {
            turns::play_trials(&first, true);
            first.with(|graph, py| graph.warn_if_one_sided(py));
        }
        let names =
            line::follow(&first, ROOT, moves)?.0.into_iter().map(|mv| first.format_move(mv));
        let names = names.collect();
        let (about, help, score_unit) = notation::helper("description", game)?.extract()?;
        let title = first.name.clone();
        let facts = Facts { title, about, help, score_unit, ..first.facts() };
        first.report_to(witness.clone());
        let latest = Mutex::new(first);
        let make = move |_: &_| {
            let mut game = lock(&latest).clone();
            if game.is_spent(MOST_KEPT_MOVES) {
                let fresh = Python::attach(|py| game.afresh(py));
                game = fresh.map_err(|error| Error::Failed(error.to_string()))?;
                game.report_to(witness.clone());
                *lock(&latest) = game.clone();
            }
            Ok(game)
        };
        Ok((Listing::new(facts, make), names))
    })
}
