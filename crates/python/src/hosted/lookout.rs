//! What must go on while a search holds the GIL: signals, other threads, progress, memory and the exit.

use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

use bestmove_analysis::Budget;
use pyo3::exceptions::{PyMemoryError, PySystemExit};
use pyo3::prelude::*;
use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use crate::errors::reworded;
use crate::progress::Meter;

/// The time between two looks.
const INTERVAL: Duration = Duration::from_millis(20);
/// The steps between two readings of the clock, where Python is not asked.
const STEPS: u32 = 1 << 10;
/// How long the interpreter's exit waits for the searches of daemon threads.
const EXIT_PATIENCE: Duration = Duration::from_secs(2);

static SEARCHES: AtomicUsize = AtomicUsize::new(0);
static IS_EXITING: AtomicBool = AtomicBool::new(false);

pub(super) struct Lookout {
    pub(super) budget: Budget,
    pub(super) meter: Option<Meter>,
    /// The process's memory at the first look, which a quick search never comes to.
    first_resident: Option<u64>,
    next_look: Instant,
    steps: u32,
}

impl Lookout {
    pub(super) fn new(budget: Budget) -> Self {
        SEARCHES.fetch_add(1, SeqCst);
        Self {
            budget,
            meter: None,
            first_resident: None,
            next_look: Instant::now() + INTERVAL,
            steps: 0,
        }
    }

    /// A quick piece of work is to be done without Python. If it cannot wait, take a [`step`](Self::step).
    #[inline]
    pub(super) fn can_wait(&mut self) -> bool {
        let can_wait = !self.steps.wrapping_add(1).is_multiple_of(STEPS);
        self.steps = self.steps.wrapping_add(can_wait.into());
        can_wait
    }

    /// A quick piece of work was done.
    #[inline]
    pub(super) fn step(&mut self, py: Python<'_>) -> PyResult<()> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(STEPS) { self.look(py) } else { Ok(()) }
    }

    /// Python is about to be asked, which may take any time and any memory.
    pub(super) fn look(&mut self, py: Python<'_>) -> PyResult<()> {
        if Instant::now() < self.next_look {
            return Ok(());
        }
        let resident = py.detach(resident_bytes);
        self.next_look = Instant::now() + INTERVAL;
        py.check_signals()?;
        self.meter.iter().try_for_each(|meter| meter.tick(py))?;
        // Only the process knows what the game's states take.
        let grown = resident.saturating_sub(*self.first_resident.get_or_insert(resident));
        if IS_EXITING.load(SeqCst) {
            Err(PySystemExit::new_err(()))
        } else if grown > self.budget.bytes() as u64 {
            let cause = reworded(&self.budget.exceeded().to_string());
            Err(PyMemoryError::new_err(format!("{cause}, if the game's positions are not endless")))
        } else {
            Ok(())
        }
    }
}

impl Drop for Lookout {
    fn drop(&mut self) {
        SEARCHES.fetch_sub(1, SeqCst);
    }
}

fn resident_bytes() -> u64 {
    let read = || {
        let (mut system, pid) = (System::new().ok()?, sysinfo::get_current_pid().ok()?);
        let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
        Some(system.process(pid)?.memory())
    };
    read().unwrap_or(0)
}

/// Ends the searches of daemon threads. Before 3.14, an exiting Python kills such a thread where it
/// stands, which inside a search would abort the process.
#[pyfunction]
pub(crate) fn stop_hosted(py: Python<'_>) {
    IS_EXITING.store(true, SeqCst);
    let started = Instant::now();
    while SEARCHES.load(SeqCst) > 0 && started.elapsed() < EXIT_PATIENCE {
        py.detach(|| std::thread::sleep(INTERVAL));
    }
    IS_EXITING.store(false, SeqCst);
}
