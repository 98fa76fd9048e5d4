//! Games written in Python. Their searches run on one thread, and hold the GIL.

mod answers;
mod board;
mod changes;
mod features;
mod game;
mod graph;
mod hints;
mod images;
mod interner;
mod line;
mod listing;
mod lookout;
mod notation;
mod objects;
mod playable;
mod sharing;
mod stacks;
mod turns;

use std::path::PathBuf;

use bestmove_analysis::files::Entry;
use bestmove_analysis::proof::Claim;
use bestmove_analysis::words::whole;
use bestmove_analysis::{Budget, Error, Registry, Resources};
use bestmove_solver_core::conformance::{Conformance, MoveIndex, Violation};
use bestmove_solver_core::{Error as SolverError, Game, Notation};
use game::{Hosted, Spelling, catching};
use graph::{Id, Move, ROOT};
use hints::HostedHints;
pub(crate) use listing::listing;
pub(crate) use lookout::stop_hosted;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
pub(crate) use sharing::Witness;

use crate::errors::{GameError, ProofError, exception, refusal};
use crate::keywords::Keywords;
use crate::progress::Meter;
use crate::verbs::{Job, Verb, from_json, to_json};

type Object<'py> = Bound<'py, PyAny>;

/// `answer`, JSON in words, with the state itself for its position.
fn with_state<'py>(py: Python<'py>, game: &Hosted, id: Id, answer: &str) -> PyResult<Object<'py>> {
    let fields = from_json(py, answer)?;
    fields.set_item("position", game.with(|graph, py| Ok(graph.state(py, id).unbind())))?;
    Ok(fields)
}

/// The answer to `verb`, about the position that `moves` lead to.
#[pyfunction]
pub(crate) fn ask_hosted<'py>(
    verb: &str,
    game: &Object<'py>,
    position: Option<&Object<'py>>,
    moves: Vec<Object<'py>>,
    mut keywords: Keywords,
    meter: Meter,
) -> PyResult<Object<'py>> {
    let (py, verb) = (game.py(), Verb::new(verb, &mut keywords).map_err(exception)?);
    let budget = keywords.resources().map_err(exception)?.budget;
    let database = keywords.path("db").map_err(exception)?;
    keywords.finish().map_err(exception)?;
    let (is_proof, is_build) =
        (matches!(verb, Verb::Prove { .. }), matches!(verb, Verb::Build { .. }));
    // A database may name its first position by the moves from the game's start.
    let needs_start = (is_build || database.is_some()) && !is_proof && game.hasattr("start")?;
    catching(|| {
        let spelling = if is_proof || is_build { Spelling::Words } else { Spelling::Numbers };
        let mut game = Hosted::new(game, position.filter(|_| !needs_start), budget, spelling)?;
        let start = position.map(Bound::as_unbound).filter(|_| needs_start).map_or(ROOT, |state| {
            game.with(|graph, py| graph.id("the position is", state.bind(py), None))
        });
        let control = meter.control.clone();
        game.show_progress(meter);
        game.doubts_positions = is_build || database.is_some();
        // A table has every position, so that hints could spare none.
        game.uses_hints = !matches!(verb, Verb::Table { .. });
        let (line, id) = line::follow(&game, start, &moves)?;
        game.needs_position =
            is_proof && position.is_some() && !game.with(|graph, py| graph.is_literal(py, id));
        let mut replay = game.replay(start);
        replay.use_database(database.as_deref());
        for mv in line {
            let played = replay.play(&game.format_move(mv));
            played.map_err(|cause| exception(Error::bad_input("moves", cause)))?;
        }
        let is_solve = matches!(verb, Verb::Solve(_));
        if is_solve {
            // A fault in the picture must not wait for the end of a long search.
            game.with(|graph, py| graph.picture(py, id));
        }
        let relabel = |tree: &mut _| game.with(|graph, py| graph.relabel(py, tree));
        let mut job = Job::new(verb, Resources::new(1, budget));
        let entry = Entry::new(replay);
        let answer = stacks::away(|| job.answer(&entry, &control, &relabel))?;
        let answer = answer.map_err(|error| match wrong_hint(&error) {
            Some(violation) if is_solve => {
                broken(&game, violation, &|indices| moves_at(&game, id, indices))
            }
            _ => exception(error),
        })?;
        if position.is_none() && moves.is_empty() {
            game.with(|graph, py| graph.warn_if_one_sided(py));
        }
        if spelling == Spelling::Words {
            return with_state(py, &game, id, &answer);
        }
        let fields = from_json(py, &answer)?.unbind();
        let restored =
            game.with(|graph, py| Ok(graph.restored("", fields.into_bound(py))?.unbind()));
        Ok(restored.into_bound(py))
    })
}

/// What the proof at `path` proves of `game`. Its lists of moves begin at `position`, or else at
/// the state in its header, or else at the start. A `position` and `moves` must lead to its own.
#[pyfunction]
pub(crate) fn check_hosted<'py>(
    path: PathBuf,
    game: &Object<'py>,
    position: Option<&Object<'py>>,
    moves: Vec<Object<'py>>,
    mut keywords: Keywords,
    meter: Meter,
) -> PyResult<Object<'py>> {
    let mut read = || Ok((keywords.encoding()?, keywords.time()?, keywords.resources()?.budget));
    let (encoding, time, budget) = read().map_err(exception)?;
    keywords.finish().map_err(exception)?;
    let (py, mut checked) = (game.py(), None);
    let advice = |cause| {
        let path = path.display();
        format!("{path}: {cause}; give check the position and the moves that prove was given")
    };
    let set_up = |claim: &Claim| -> PyResult<(Hosted, Option<Id>)> {
        if position.is_none() && claim.options.flag(notation::NEEDS_POSITION) {
            return Err(PyValueError::new_err(advice("it cannot name its position")));
        }
        let literal = literal(py, &claim.position)?.filter(|_| moves.is_empty());
        let mut game = Hosted::new(game, position.or(literal.as_ref()), budget, Spelling::Words)?;
        game.needs_position = claim.options.flag(notation::NEEDS_POSITION);
        let (_, given) = line::follow(&game, ROOT, &moves)?;
        let id = game.parse_position(&claim.position).ok();
        if (position.is_some() || !moves.is_empty()) && id != Some(given) {
            return Err(ProofError::new_err(advice("it is about another position")));
        }
        Ok((game, id))
    };
    catching(|| {
        let control = meter.control.clone();
        let verdict = Registry::check_with(&path, encoding, (budget, time), &control, |claim| {
            if claim.game != Claim::PYTHON {
                return Err(Error::bad_input(&claim.game, "this game is built in, so give none"));
            }
            let (game, id) = game::unwinding(set_up(claim));
            game.show_progress(meter);
            let id = id.ok_or_else(|| Error::bad_input("position", "the game has no such one"))?;
            checked = Some((game.clone(), id));
            Ok(game.replay(id))
        });
        let answer = verdict.and_then(|proof| to_json(&proof)).map_err(refusal)?;
        let (game, id) = checked.expect("a proof that holds was set up");
        with_state(py, &game, id, &answer)
    })
}

/// The state that a proof's `position` spells out, if it is no list of moves.
fn literal<'py>(py: Python<'py>, position: &str) -> PyResult<Option<Object<'py>>> {
    let read = notation::helper("read", PyString::new(py, position).as_any())?;
    Ok(match read.extract::<Option<(Object<'py>, Option<Object<'py>>)>>()? {
        Some((state, None)) => Some(state),
        _ => None,
    })
}

/// Tests the game and its hints. It gives the positions checked, those of them that were solved,
/// and whether they are all.
#[pyfunction]
pub(crate) fn conformance(
    game: &Object<'_>,
    position: Option<&Object<'_>>,
    mut keywords: Keywords,
) -> PyResult<(usize, usize, bool)> {
    let mut read = || Ok((keywords.seed()?, keywords.parsed("effort", whole(1..=usize::MAX))?));
    let (seed, effort) = read().map_err(exception)?;
    catching(|| {
        let game = Hosted::new(game, position, Budget::new(None), Spelling::Numbers)?;
        game.with(|graph, _| {
            graph.is_doubting = true;
            Ok(())
        });
        let hints = HostedHints::of(&game);
        let mut check = Conformance::new(&game).seed(seed.unwrap_or(0));
        check = effort.into_iter().fold(check, Conformance::effort);
        check = hints.iter().filter(|it| it.make_promises()).fold(check, Conformance::hints);
        let coverage =
            check.check().map_err(|violation| broken(&game, &violation, &<[Move]>::to_vec))?;
        Ok((coverage.positions, coverage.solved, coverage.is_whole))
    })
}

/// The fault, if the solver's own check of the hints has found one.
fn wrong_hint(error: &Error) -> Option<&Violation<MoveIndex>> {
    if let Error::Solver(SolverError::Hint(cause)) = error { cause.downcast_ref() } else { None }
}

fn moves_at(game: &Hosted, start: Id, indices: &[MoveIndex]) -> Vec<Move> {
    let step = |id: &mut Id, index: &MoveIndex| {
        let mv = game.moves(id).nth(index.0)?;
        *id = game.play(id, mv).into_state();
        Some(mv)
    };
    indices.iter().scan(start, step).collect()
}

fn broken<M>(game: &Hosted, violation: &Violation<M>, read: &dyn Fn(&[M]) -> Vec<Move>) -> PyErr {
    let place = |moves: Vec<Move>| match moves.is_empty() {
        true => "at the start".to_owned(),
        false => game.with(|graph, py| {
            let moves = PyList::new(py, moves.iter().map(|mv| graph.object(py, mv.edge)))?;
            Ok(format!("after {}", moves.repr()?))
        }),
    };
    let places: Vec<_> =
        [&violation.moves].into_iter().chain(&violation.twin).map(|it| place(read(it))).collect();
    GameError::new_err(format!("{}: {}", places.join(" and "), violation.cause))
}
