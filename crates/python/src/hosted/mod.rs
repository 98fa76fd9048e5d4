//! Games written in Python. Their searches run on the caller's thread, and hold the GIL.

mod answers;
mod game;
mod graph;
mod hints;
mod interner;
mod lookout;
mod notation;
mod objects;

use std::path::PathBuf;

use bestmove_analysis::files::Entry;
use bestmove_analysis::words::whole;
use bestmove_analysis::{Budget, Error, Registry, Replay, Resources};
use bestmove_solver_core::conformance::{Conformance, Violation};
use bestmove_solver_core::query::Control;
use bestmove_solver_core::{Game, Notation};
use game::{Hosted, Spelling, catching};
use graph::{Graph, Id, Move, ROOT};
use hints::HostedHints;
pub(crate) use lookout::stop_hosted;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::errors::{GameError, exception, refusal};
use crate::keywords::Keywords;
use crate::verbs::{Job, Verb, from_json, to_json};

type Object<'py> = Bound<'py, PyAny>;

/// The game from `position`, or else from its start.
fn host(
    game: &Object<'_>,
    position: Option<&Object<'_>>,
    budget: Budget,
    spelling: Spelling,
) -> PyResult<Hosted> {
    let mut graph = Graph::new(game, budget)?;
    match position {
        Some(state) => graph.id("the position is", state, None)?,
        None => graph.id("start() returned", &game.call_method0("start")?, None)?,
    };
    Ok(Hosted::new(graph, notation::helper("rules", game)?.extract()?, spelling))
}

/// The legal moves from the root on that are equal to the `wanted` ones.
fn line(game: &Hosted, wanted: &[Object<'_>]) -> PyResult<Vec<Move>> {
    let (mut id, mut line) = (ROOT, Vec::new());
    for (number, wanted) in (1..).zip(wanted) {
        let is_wanted = |mv: &Move| game.with(|graph, py| graph.object(py, mv.edge).eq(wanted));
        let mv = game.moves(&id).find(is_wanted).ok_or_else(|| {
            let mv = answers::quoted(wanted);
            PyValueError::new_err(format!("moves: move {number}, {mv}, is not legal"))
        })?;
        id = game.play(&id, mv).into_state();
        line.push(mv);
    }
    Ok(line)
}

/// `answer`, a proof's JSON, with the state itself for its position.
fn proof<'py>(py: Python<'py>, game: &Hosted, id: Id, answer: &str) -> PyResult<Object<'py>> {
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
) -> PyResult<Object<'py>> {
    let (py, verb) = (game.py(), Verb::new(verb, &mut keywords).map_err(exception)?);
    let budget = keywords.resources().map_err(exception)?.budget;
    keywords.finish().map_err(exception)?;
    let is_proof = matches!(verb, Verb::Prove { .. });
    catching(|| {
        let spelling = if is_proof { Spelling::Words } else { Spelling::Numbers };
        let mut game = host(game, position, budget, spelling)?;
        // A table has every position, so that hints could spare none.
        game.uses_hints = !matches!(verb, Verb::Table);
        let (mut replay, mut id) = (<dyn Replay>::new(game.clone(), ROOT), ROOT);
        for mv in line(&game, &moves)? {
            let played = replay.play(&game.format_move(mv));
            played.map_err(|cause| exception(Error::bad_input("moves", cause)))?;
            id = game.play(&id, mv).into_state();
        }
        let relabel = |tree: &mut _| game.with(|graph, py| graph.relabel(py, tree));
        let mut job = Job::new(verb, Resources::new(1, budget));
        let answer = job
            .answer(&Entry::new(replay), &Control::for_slow_game(), &relabel)
            .map_err(exception)?;
        if is_proof {
            return proof(py, &game, id, &answer);
        }
        let fields = from_json(py, &answer)?;
        Ok(game.with(|graph, _| graph.restored("", fields).map(Bound::unbind)).into_bound(py))
    })
}

/// What the proof at `path` proves of `game`. Its lists of moves begin at `position`, or else at
/// the state in its header, or else at the start.
#[pyfunction]
pub(crate) fn check_hosted<'py>(
    path: PathBuf,
    game: &Object<'py>,
    position: Option<&Object<'py>>,
    mut keywords: Keywords,
) -> PyResult<Object<'py>> {
    let mut read = || Ok((keywords.encoding()?, keywords.time()?, keywords.resources()?.budget));
    let (encoding, time, budget) = read().map_err(exception)?;
    keywords.finish().map_err(exception)?;
    let (py, mut checked) = (game.py(), None);
    catching(|| {
        let verdict =
            Registry::check_with(&path, encoding, (budget, time), &Control::new(), |it| {
                if it.game != <Hosted as bestmove_analysis::Playable>::NAME {
                    return Err(Error::bad_input(&it.game, "this game is built in, so give none"));
                }
                let mut game = game::unwinding(host_claim(game, position, &it.position, budget));
                // Any class with the same rules may check it, so their name is only a label.
                game.name.clear();
                let id = game.parse_position(&it.position);
                let id = id.map_err(|cause| Error::bad_input("position", cause))?;
                if position.is_some() && id != ROOT {
                    return Err(Error::bad_input(&it.position, "it is about another position"));
                }
                checked = Some((game.clone(), id));
                Ok(<dyn Replay>::new(game, id))
            });
        let answer = verdict.and_then(|proof| to_json(&proof)).map_err(refusal)?;
        let (game, id) = checked.expect("a proof that holds was set up");
        proof(py, &game, id, &answer)
    })
}

fn host_claim(
    game: &Object<'_>,
    position: Option<&Object<'_>>,
    claimed: &str,
    budget: Budget,
) -> PyResult<Hosted> {
    let read = notation::helper("read", PyString::new(game.py(), claimed).as_any())?;
    let literal = match read.extract::<Option<(Object<'_>, Option<Object<'_>>)>>()? {
        Some((state, None)) => Some(state),
        _ => None,
    };
    host(game, position.or(literal.as_ref()), budget, Spelling::Words)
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
        let game = host(game, position, Budget::new(None), Spelling::Numbers)?;
        game.with(|graph, _| {
            graph.is_doubting = true;
            Ok(())
        });
        let hints = HostedHints::of(&game);
        let mut check = Conformance::new(&game).seed(seed.unwrap_or(0));
        check = effort.into_iter().fold(check, Conformance::effort);
        check = hints.iter().filter(|it| it.make_promises()).fold(check, Conformance::hints);
        let coverage = check.check().map_err(|violation| broken(&game, &violation))?;
        Ok((coverage.positions, coverage.solved, coverage.is_whole))
    })
}

fn broken(game: &Hosted, violation: &Violation<Move>) -> PyErr {
    let place = |moves: &Vec<Move>| match moves.is_empty() {
        true => "at the start".to_owned(),
        false => game.with(|graph, py| {
            let moves = PyList::new(py, moves.iter().map(|mv| graph.object(py, mv.edge)))?;
            Ok(format!("after {}", moves.repr()?))
        }),
    };
    let places: Vec<_> = [&violation.moves].into_iter().chain(&violation.twin).map(place).collect();
    GameError::new_err(format!("{}: {}", places.join(" and "), violation.cause))
}
