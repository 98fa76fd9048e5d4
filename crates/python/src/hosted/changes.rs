//! Catches a `play` that changes its state in place. The search would see loops where none are.

use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyBytes, PyFloat, PyFrozenSet, PyInt, PyString, PyTuple, PyType};

use super::answers::{self, quoted};
use crate::errors::GameError;

type Object<'py> = Bound<'py, PyAny>;

/// A snapshot costs more than most moves. So many parts of states may be looked at to begin with,
/// and one more for each move that is played.
const FIRST_PARTS: isize = 50_000;
/// Tuples that are nested deeper are left to a snapshot.
const MOST_DEPTH: u32 = 20;

/// Whether `object` is made only of what cannot change.
pub(super) fn is_frozen(object: &Object<'_>) -> bool {
    is_frozen_within(object, MOST_DEPTH)
}

fn is_frozen_within(object: &Object<'_>, depth: u32) -> bool {
    static ENUM: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    let is_enum = || object.get_type().is_subclass(ENUM.import(object.py(), "enum", "Enum")?);
    let is_part_frozen = |part: &Object<'_>| depth > 0 && is_frozen_within(part, depth - 1);
    if object.is_instance_of::<PyInt>() || object.is_instance_of::<PyString>() || object.is_none() {
        true
    } else if let Ok(tuple) = object.cast::<PyTuple>() {
        tuple.iter_borrowed().all(|part| is_part_frozen(&part))
    } else if let Ok(set) = object.cast::<PyFrozenSet>() {
        set.iter().all(|part| is_part_frozen(&part))
    } else {
        object.is_instance_of::<PyBytes>()
            || object.is_instance_of::<PyFloat>()
            || is_enum().unwrap_or(false)
            || (depth > 0 && is_frozen_dataclass(object, depth).unwrap_or(false))
    }
}

fn is_frozen_dataclass(object: &Object<'_>, depth: u32) -> PyResult<bool> {
    let py = object.py();
    // A subclass that is no dataclass itself may have fields that can be set.
    let own = object.get_type().getattr(intern!(py, "__dict__"))?;
    let options = intern!(py, "__dataclass_params__");
    if !own.contains(options)?
        || !own.get_item(options)?.getattr(intern!(py, "frozen"))?.is_truthy()?
    {
        return Ok(false);
    }
    for name in own.get_item(intern!(py, "__dataclass_fields__"))?.try_iter()? {
        // A field that is not hashed may hold a whole graph of positions, so few are followed.
        if !is_frozen_within(&object.getattr(name?.cast::<PyString>()?)?, depth / 4) {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Decides before which moves a state's contents are noted.
pub(super) struct Snapshots {
    parts_left: isize,
}

impl Snapshots {
    pub(super) fn new() -> Self {
        Self { parts_left: FIRST_PARTS }
    }

    /// A `Snapshot` of `_changes.py`, if one is due.
    pub(super) fn take<'py>(
        &mut self,
        game: &Object<'py>,
        state: &Object<'py>,
    ) -> PyResult<Option<Object<'py>>> {
        self.parts_left += 1;
        if self.parts_left < 0 {
            return Ok(None);
        }
        let snapshot =
            game.py().import("bestmove._changes")?.call_method1("Snapshot", (game, state))?;
        self.parts_left -= snapshot.getattr("cost")?.extract::<isize>()?;
        Ok(Some(snapshot))
    }
}

/// Fails unless `state` still has its `hash` and fits any `snapshot`, now that `play` gave `next`.
pub(super) fn require_unchanged(
    state: &Object<'_>,
    hash: isize,
    snapshot: Option<Object<'_>>,
    next: &Object<'_>,
) -> PyResult<()> {
    let is_changed = answers::try_hash(state)?.ok() != Some(hash)
        || (state.is(next) && answers::has_only_identity(state)?)
        || snapshot.map_or(Ok(false), |it| it.call_method0("is_outdated")?.is_truthy())?;
    if !is_changed {
        return Ok(());
    }
    Err(GameError::new_err(format!(
        "play() seems to have changed the state {} in place; leave it and all its parts as they \
         are, and return a new one, of tuples or of classes with __eq__ and __hash__",
        quoted(state)
    )))
}
