//! What a game's methods return, checked. Each message names the method.

use bestmove_analysis::words::digits;
use bestmove_solver_core::{Bounds, MAX_SCORE, Score};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyBool;

use crate::errors::GameError;

/// No position with more moves could be solved, so their generator is taken to be endless.
const MOST_MOVES: usize = 1_000_000;
const MOST_QUOTED_CHARS: usize = 80;

type Object<'py> = Bound<'py, PyAny>;

pub(super) fn quoted(object: &Object<'_>) -> String {
    let text = object.repr().map_or("an object".into(), |it| it.to_string_lossy().into_owned());
    match text.char_indices().nth(MOST_QUOTED_CHARS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}

pub(super) fn wrong(method: &str, answer: &Object<'_>, advice: &str) -> PyErr {
    let advice = if answer.is_none() { "is a `return` missing?" } else { advice };
    GameError::new_err(format!("{method}() returned {}; {advice}", quoted(answer)))
}

/// The hash of `object`, or the `TypeError` that says that it has none.
pub(super) fn try_hash(object: &Object<'_>) -> PyResult<Result<isize, PyErr>> {
    match object.hash() {
        Err(error) if !error.is_instance_of::<PyTypeError>(object.py()) => Err(error),
        hash => Ok(hash),
    }
}

/// Whether no other object can ever equal this one, as its class has no `__eq__` and `__hash__`.
pub(super) fn has_only_identity(object: &Object<'_>) -> PyResult<bool> {
    let plain = object.py().get_type::<PyAny>().getattr("__hash__")?;
    Ok(!object.is_none() && object.get_type().getattr("__hash__")?.is(plain))
}

/// The hash of a state or a key. `source` says where that came from, as in `play() returned`.
pub(super) fn hash(source: &str, object: &Object<'_>) -> PyResult<isize> {
    try_hash(object)?.map_err(|cause| {
        let error = GameError::new_err(format!(
            "{source} {}, which is not hashable; use tuples for lists, frozensets for sets, and \
             frozen dataclasses",
            quoted(object)
        ));
        error.set_cause(object.py(), Some(cause));
        error
    })
}

/// Gives each of the moves in `answer` to `take`, with its place among them.
pub(super) fn moves<'py>(
    answer: &Object<'py>,
    mut take: impl FnMut(usize, Object<'py>) -> PyResult<()>,
) -> PyResult<()> {
    let moves = answer.try_iter().or_else(|error| match answer.hasattr("__iter__")? {
        true => Err(error),
        false => Err(wrong("moves", answer, "give a list or another iterable")),
    })?;
    for (place, mv) in moves.enumerate() {
        if place == MOST_MOVES {
            let most = digits(MOST_MOVES as u64);
            return Err(GameError::new_err(format!("moves() gives more than {most} moves")));
        }
        take(place, mv?)?;
    }
    Ok(())
}

/// Any number but NaN, such as an `int`, a `float` or one of NumPy's.
pub(super) fn number(method: &str, answer: &Object<'_>) -> PyResult<f64> {
    let number = answer.extract().ok().filter(|number: &f64| !number.is_nan());
    number.ok_or_else(|| wrong(method, answer, "give a number"))
}

/// A final score, which must lie in the game's own `range`.
pub(super) fn score(answer: &Object<'_>, range: Bounds) -> PyResult<Score> {
    let refuse = |advice: &str| Err(wrong("final_score", answer, advice));
    match answer.extract::<f64>() {
        // Whoever returns False means a loss, and would silently get a draw.
        _ if is_bool(answer) => refuse("give an integer: 1 for a win, -1 for a loss, 0 for a draw"),
        Ok(score) if score.abs() > MAX_SCORE.into() => {
            refuse(&format!("give an integer within ±{MAX_SCORE}"))
        }
        Ok(score) if score < range.lower.into() || score > range.upper.into() => {
            refuse("score_range() must hold that")
        }
        Ok(score) if score.fract() == 0.0 => Ok(score as Score),
        _ => refuse("give an integer"),
    }
}

fn is_bool(answer: &Object<'_>) -> bool {
    let is_int = answer.is_instance_of::<pyo3::types::PyInt>();
    answer.is_instance_of::<PyBool>() || (!is_int && answer.extract::<bool>().is_ok())
}

/// A pair of scores, either of which may be infinite.
pub(super) fn bounds(method: &str, answer: &Object<'_>) -> PyResult<Bounds> {
    let held = |end: f64| (end as Score).clamp(-MAX_SCORE, MAX_SCORE);
    match answer.extract::<[f64; 2]>() {
        Ok([lower, upper]) if lower.ceil() <= upper.floor() => {
            Ok(Bounds::new(held(lower.ceil()), held(upper.floor())))
        }
        _ => Err(wrong(method, answer, "give the lowest and the highest score, such as (-1, 1)")),
    }
}

/// The game's range of scores, for both players: what one loses, the other wins.
pub(super) fn score_range(answer: &Object<'_>) -> PyResult<Bounds> {
    let Bounds { lower, upper } = bounds("score_range", answer)?;
    Ok(Bounds::new(lower.min(-upper), upper.max(-lower)))
}

/// The hash of a key. With `None` for a key, all positions would be taken for one.
pub(super) fn key(answer: &Object<'_>) -> PyResult<isize> {
    if answer.is_none() { Err(wrong("key", answer, "")) } else { hash("key() returned", answer) }
}
