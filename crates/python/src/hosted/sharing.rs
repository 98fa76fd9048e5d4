//! Lends one graph to any threads, as the page's server has them.
//!
//! A method may let the GIL go while the graph is lent. So no thread waits for the graph with the
//! GIL, and none waits for it at all without asking the other to pause.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError, TryLockError};
use std::time::Duration;

use pyo3::exceptions::PyMemoryError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;

use super::graph::Graph;

/// How long a thread leaves the graph to one that waits. A search would take it back at once.
const PAUSE: Duration = Duration::from_millis(2);

/// Hears of an exception before it unwinds a thread, where no caller may be left to catch it.
pub(crate) type Witness = Arc<dyn Fn(Python<'_>, &PyErr) + Send + Sync>;

pub(super) struct SharedGraph {
    graph: Mutex<Graph>,
    waiting: AtomicUsize,
    is_out_of_memory: AtomicBool,
    pub(super) witness: OnceLock<Witness>,
}

impl SharedGraph {
    pub(super) fn new(graph: Graph) -> Self {
        let (waiting, is_out_of_memory, witness) = Default::default();
        Self { graph: Mutex::new(graph), waiting, is_out_of_memory, witness }
    }

    #[inline]
    fn if_free(&self) -> Option<MutexGuard<'_, Graph>> {
        match self.graph.try_lock() {
            Ok(graph) => Some(graph),
            Err(TryLockError::Poisoned(graph)) => Some(graph.into_inner()),
            Err(TryLockError::WouldBlock) => None,
        }
    }

    /// What the graph knows already, if that can be had without Python.
    #[inline]
    pub(super) fn peek<T>(&self, read: impl FnOnce(&Graph) -> Option<T>) -> Option<T> {
        let mut graph = self.if_free()?;
        if graph.lookout.can_wait() { read(&graph) } else { None }
    }

    #[inline]
    pub(super) fn lend<T>(
        &self,
        py: Python<'_>,
        job: impl FnOnce(&mut Graph) -> PyResult<T>,
    ) -> PyResult<T> {
        let mut graph = self.if_free().unwrap_or_else(|| self.without_looking(py));
        let result = graph.lookout.step(py).and_then(|()| job(&mut graph));
        drop(graph);
        if self.waiting.load(Relaxed) > 0 {
            py.detach(|| std::thread::sleep(PAUSE));
        }
        result.inspect_err(|error| self.note(py, error))
    }

    /// The graph, whatever its lookout would say.
    #[cold]
    pub(super) fn without_looking(&self, py: Python<'_>) -> MutexGuard<'_, Graph> {
        self.waiting.fetch_add(1, Relaxed);
        let graph = self.graph.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner);
        self.waiting.fetch_sub(1, Relaxed);
        graph
    }

    #[cold]
    fn note(&self, py: Python<'_>, error: &PyErr) {
        self.is_out_of_memory.fetch_or(error.is_instance_of::<PyMemoryError>(py), Relaxed);
        self.witness.get().into_iter().for_each(|witness| witness(py, error));
    }

    pub(super) fn is_out_of_memory(&self) -> bool {
        self.is_out_of_memory.load(Relaxed)
    }
}
