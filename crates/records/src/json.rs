//! The answers that `--json` prints, read back as positions.

use bestmove_solver_core::NotationError;
use serde_json::Value;

use super::draft::Draft;
use super::tags::Role;

pub(super) fn read(line: &str) -> Result<Draft, NotationError> {
    let object: Value = serde_json::from_str(line)
        .map_err(|cause| NotationError::new(format_args!("this is not JSON: {cause}")))?;
    let mut entry = Draft::default();
    for (field, role) in [("game", Role::Kind), ("rules", Role::Kind), ("position", Role::Position)]
    {
        entry.set(role, field, object[field].as_str().unwrap_or_default());
    }
    match entry.position {
        Some(_) => Ok(entry),
        None => Err(NotationError::new("this JSON has no field \"position\"")),
    }
}
