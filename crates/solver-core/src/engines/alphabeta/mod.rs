//! Alpha-beta with null windows, a shared transposition table and threads.
//!
//! Start with `search`, which holds the recursion and its contract.
//!
//! | above the search | |
//! |---|---|
//! | `root` | the plan for a query: estimates first, then the proof and its line |
//! | `deepening` | iterative deepening, and selective passes |
//! | `mtdf` | a value from a series of null-window passes |
//! | `jobs`, `prospect` | the same steps one at a time, for a cluster |
//!
//! | within it | |
//! |---|---|
//! | `transposition`, `entry`, `recall` | the transposition tables, and ETC |
//! | `children`, `ordering`, `threats` | the moves, their order, and those that end the game |
//! | `probcut`, `shallow` | selective and shallow searches, which only estimate |
//! | `worker`, `team` | one thread, and Young Brothers Wait among several |
//! | `deep` | long paths and loops |

mod children;
mod deep;
mod deepening;
mod entry;
mod jobs;
mod mtdf;
mod ordering;
mod probcut;
mod prospect;
mod recall;
mod root;
mod search;
mod shallow;
mod team;
mod threats;
mod transposition;
mod worker;

use std::sync::{Mutex, PoisonError};

pub(crate) use prospect::{Known, Prospect, target_after};
use team::Team;
use transposition::TranspositionTables;
use worker::{Halt, Shared, Worker};

use crate::limits::Watch;
use crate::model::{Error, Evaluator, Game, Hints};
use crate::tablebase::Probe;

/// What a search may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resources {
    pub(crate) memory: usize,
    pub(crate) threads: usize,
    /// A position is shared between threads once its first moves have cost this much.
    pub(crate) share_after_nodes: u64,
}

impl Resources {
    pub(crate) fn new(memory: usize) -> Self {
        Self { memory, threads: 1, share_after_nodes: 2000 }
    }

    /// What a path's moves and stack may take. Even a tiny cache leaves room for a short path.
    fn path_memory(self) -> usize {
        self.memory.max(1 << 20)
    }
}

/// The game, and all that the solver was told about it.
pub(crate) struct Knowledge<'a, G: Game, H, E> {
    pub(crate) game: &'a G,
    pub(crate) hints: &'a H,
    pub(crate) evaluator: Option<&'a E>,
    pub(crate) tablebase: Option<&'a dyn Probe<G>>,
    pub(crate) resources: Resources,
}

impl<G: Game, H, E> Clone for Knowledge<'_, G, H, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game, H, E> Copy for Knowledge<'_, G, H, E> {}

/// What alpha-beta keeps from one position to the next.
pub(crate) struct AlphaBeta<G: Game, H: Hints<G>> {
    tables: TranspositionTables<H::Key>,
    contexts: Mutex<Vec<H::Context>>,
}

impl<G: Game, H: Hints<G>> AlphaBeta<G, H> {
    pub(crate) fn new(memory: usize) -> Result<Self, Error> {
        Ok(Self { tables: TranspositionTables::new(memory)?, contexts: Mutex::default() })
    }
}

/// The work on one root position.
pub(crate) struct Search<'a, G: Game, H: Hints<G>, E> {
    kept: &'a mut AlphaBeta<G, H>,
    knowledge: Knowledge<'a, G, H, E>,
    watch: &'a Watch,
}

impl<'a, G: Game, H: Hints<G>, E: Evaluator<G>> Search<'a, G, H, E> {
    pub(crate) fn new(
        kept: &'a mut AlphaBeta<G, H>,
        knowledge: Knowledge<'a, G, H, E>,
        watch: &'a Watch,
    ) -> Self {
        Self { kept, knowledge, watch }
    }

    /// Makes this a search of its own, and not a part of the last one.
    pub(crate) fn anew(self) -> Self {
        self.kept.tables.start_root();
        self
    }

    /// Runs `job` with the team at hand. When a table fills up, the job is stopped and run again
    /// on a larger one, where it finds its earlier work.
    fn pass<T>(
        &mut self,
        job: impl Fn(&mut Worker<'_, G, H, E>) -> Result<T, Halt>,
    ) -> Result<T, Error> {
        loop {
            self.kept.tables.tend(self.watch.deadline);
            let shared = Shared {
                knowledge: self.knowledge,
                tables: &self.kept.tables,
                contexts: &self.kept.contexts,
                watch: self.watch,
                team: Team::new(),
                failure: Mutex::new(None),
            };
            let result = std::thread::scope(|scope| {
                let recruit = || {
                    for _ in 1..shared.knowledge.resources.threads {
                        let help = || shared.work(None, |worker| worker.help(None));
                        // With fewer threads than were asked for, the answer is the same.
                        if std::thread::Builder::new().spawn_scoped(scope, help).is_err() {
                            break;
                        }
                    }
                };
                shared.work(Some(&recruit), &job)
            });
            match (result, shared.failure.into_inner().unwrap_or_else(PoisonError::into_inner)) {
                (Ok(found), _) => return Ok(found),
                (Err(Halt), Some(error)) => return Err(error),
                (Err(Halt), None) => {}
            }
        }
    }
}
