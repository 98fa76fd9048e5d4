//! The memory that tables may take.

use sysinfo::{MemoryRefreshKind, System};

use super::control_group;
use crate::error::Error;
use crate::words;

/// What a machine that does not say is taken to have free.
const ASSUMED_FREE: u64 = 2 << 30;

/// A budget for memory that the machine can afford.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    bytes: u64,
    /// Whether the machine set the limit, so that asking for more would not help.
    is_capped: bool,
    /// The most that anybody could ask for.
    spare: u64,
}

impl Budget {
    /// The bytes that the user asks for, as far as they are free; by default, half of what is free.
    pub fn new(requested: Option<u64>) -> Self {
        Self::out_of(free_bytes().unwrap_or(ASSUMED_FREE), requested)
    }

    fn out_of(free: u64, requested: Option<u64>) -> Self {
        let most = free - free / 8;
        let wanted = requested.unwrap_or(free / 2);
        Self { bytes: wanted.min(most), is_capped: wanted > most, spare: most }
    }

    /// Its size.
    pub fn bytes(self) -> usize {
        usize::try_from(self.bytes).unwrap_or(usize::MAX)
    }

    pub(crate) fn spare(self) -> u64 {
        self.spare
    }

    /// So many parts in `whole` of it.
    pub fn share(self, parts: u64, whole: u64) -> Self {
        Self { bytes: self.bytes / whole * parts, ..self }
    }

    /// What is left of it beside so many `bytes`, or the error for a job that does not fit.
    pub(crate) fn without(self, bytes: usize) -> Result<Self, Error> {
        let left = self.bytes.checked_sub(bytes as u64).ok_or_else(|| self.exceeded())?;
        Ok(Self { bytes: left, ..self })
    }

    /// The error for a job that does not fit.
    pub fn exceeded(self) -> Error {
        let bytes = words::bytes(self.bytes);
        Error::OutOfMemory(if self.is_capped {
            format!("out of memory: this machine can spare only {bytes} of --memory, too little")
        } else {
            format!("out of memory: the job needs more than {bytes}; allow more with --memory")
        })
    }

    /// The solver's error, with this budget named if that is what ran out.
    pub(crate) fn explain(self, error: bestmove_solver_core::Error) -> Error {
        match error {
            bestmove_solver_core::Error::Memory => self.exceeded(),
            error => error.into(),
        }
    }
}

/// The memory that is free both on the machine and in this process's control groups.
fn free_bytes() -> Option<u64> {
    let mut system = System::new().ok()?;
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let on_machine = Some(system.available_memory()).filter(|&bytes| bytes > 0)?;
    Some(on_machine.min(control_group::free_bytes("/".as_ref()).unwrap_or(u64::MAX)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_budget_never_takes_all_that_is_free() {
        assert_eq!(Budget::out_of(800, None), Budget { bytes: 400, is_capped: false, spare: 700 });
        assert_eq!(
            Budget::out_of(800, Some(600)),
            Budget { bytes: 600, is_capped: false, spare: 700 }
        );
        assert_eq!(
            Budget::out_of(800, Some(9000)),
            Budget { bytes: 700, is_capped: true, spare: 700 }
        );
    }
}
