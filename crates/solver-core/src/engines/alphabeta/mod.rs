//! Alpha-beta with null windows, a shared transposition table and threads.
//!
//! Start with `search`, which holds the recursion and its contract.
//!
//! | above the search | |
//! |---|---|
//! | `root` | the plan for a query: estimates first, then the proof and its line |
//! | `deepening` | iterative deepening, and selective passes |
//! | `clock` | when a player has thought enough |
//! | `mtdf` | a value from a series of null-window passes |
//! | `measuring` | the plies to the end, by the search in `distance` |
//! | `jobs`, `prospect` | the same steps one at a time, for a cluster |
//!
//! | within it | |
//! |---|---|
//! | `transposition`, `entry`, `recall` | the transposition tables, and ETC |
//! | `children`, `ordering`, `history`, `sorting`, `threats` | the moves, their order, and those that end the game |
//! | `guide` | the order that a long proof learns from a game's features |
//! | `slow` | the moves of a game whose rules are slow |
//! | `probcut`, `shallow` | selective and shallow searches, which only estimate |
//! | `worker`, `team`, `events` | one thread, and Young Brothers Wait among several |
//! | `deep` | long paths and loops |

mod children;
mod clock;
mod deep;
mod deepening;
mod distance;
mod entry;
mod events;
mod guide;
mod history;
mod jobs;
mod measuring;
mod mtdf;
mod ordering;
mod probcut;
mod prospect;
mod recall;
mod root;
mod search;
mod shallow;
mod slow;
mod sorting;
mod team;
mod threats;
mod transposition;
mod worker;

use std::sync::{Mutex, PoisonError};

use entry::{Question, Reach};
use guide::Coach;
pub(crate) use prospect::{Known, Prospect, target_after};
pub(crate) use root::AS_IF_UNLIMITED;
use team::Team;
use transposition::TranspositionTables;
use worker::{Belongings, Halt, Job, Shared, Worker};

use crate::limits::{Measure, Watch, with_helpers};
use crate::model::{Error, Evaluator, Game, Hints};
use crate::tablebase::Probe;

/// What a search may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Resources {
    pub(crate) memory: usize,
    pub(crate) threads: usize,
    /// A position is shared between threads once its first moves have cost this much.
    pub(crate) share_after_nodes: u64,
    /// A proof begins to learn after so many steps of work.
    pub(crate) learn_after_steps: u64,
    /// On a longer path the search stops with [`Error::Depth`].
    most_plies: u32,
    /// What each thread's leaf solver may keep.
    leaf_memory: usize,
}

impl Resources {
    pub(crate) fn new(memory: usize) -> Self {
        Self {
            memory,
            threads: 1,
            share_after_nodes: 2000,
            learn_after_steps: guide::FIRST_ROUND,
            most_plies: u32::MAX,
            leaf_memory: 0,
        }
    }

    /// What a path's moves and stack may take. Even a tiny cache leaves room for a short path.
    pub(crate) fn path_memory(self) -> usize {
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

impl<G: Game, H, E> Knowledge<'_, G, H, E> {
    /// The most moves of one position that there is memory for.
    fn most_moves(&self) -> usize {
        self.most_children(size_of::<children::Child<G>>(), 0)
    }

    /// The same, where each takes `child_bytes`, and the path above has `taken` some of the memory.
    #[inline(always)]
    fn most_children(&self, child_bytes: usize, taken: usize) -> usize {
        let room = self.resources.path_memory().saturating_sub(taken) / child_bytes;
        room.min(entry::Finding::NO_MOVE as usize)
    }
}

impl<G: Game, H, E> Clone for Knowledge<'_, G, H, E> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game, H, E> Copy for Knowledge<'_, G, H, E> {}

/// What alpha-beta keeps from one position to the next.
pub(crate) struct AlphaBeta<G: Game, H: Hints<G>> {
    tables: TranspositionTables<G, H::Key>,
    belongings: Mutex<Vec<Belongings<G, H>>>,
    coach: Coach,
}

impl<G: Game, H: Hints<G>> AlphaBeta<G, H> {
    pub(crate) fn new(game: &G, hints: &H, memory: usize) -> Result<Self, Error> {
        let tables = TranspositionTables::new(hints.key(game, &game.start()).is_some(), memory)?;
        Ok(Self { tables, belongings: Mutex::default(), coach: Coach::default() })
    }

    pub(crate) fn bytes(&self) -> usize {
        self.tables.bytes() + self.coach.bytes()
    }

    /// Lets the entries of the searches so far give way first.
    pub(crate) fn start_root(&mut self) {
        self.tables.start_root();
        self.coach.start_root();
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
        Self { kept, knowledge, watch }.confined(0, u32::MAX)
    }

    pub(crate) fn game(&self) -> &'a G {
        self.knowledge.game
    }

    /// Leaves `taken` bytes of the memory to another engine, and follows no path beyond `most_plies`.
    pub(crate) fn confined(mut self, taken: usize, most_plies: u32) -> Self {
        let Knowledge { game, hints, resources, tablebase, .. } = &mut self.knowledge;
        let claimed = tablebase.map_or(0, |tablebase| tablebase.claim(resources.memory));
        let own = resources.memory.saturating_sub(claimed);
        let leaves = (own as f64 * hints.leaf_share(game).clamp(0.0, 1.0)) as usize;
        resources.leaf_memory = leaves / resources.threads;
        let own = own.saturating_sub(leaves);
        (self.kept.tables.memory, resources.most_plies) = (own.saturating_sub(taken), most_plies);
        self
    }

    /// Runs `job` with the team at hand. When a table fills up, the job is stopped and run again
    /// on a larger one, where it finds its earlier work.
    fn pass<T>(
        &mut self,
        job: impl Fn(&mut Worker<'_, G, H, E>) -> Result<T, Halt>,
    ) -> Result<T, Error> {
        let mut found = None;
        self.run(None, &mut |worker| job(worker).map(|it| found = Some(it)))?;
        Ok(found.expect("the job has succeeded"))
    }

    /// The same for a `job` that answers `question` about `state`. If that is a long proof, it
    /// learns as it goes.
    fn pass_on<T>(
        &mut self,
        (state, question): (&G::State, Question),
        job: impl Fn(&mut Worker<'_, G, H, E>) -> Result<T, Halt>,
    ) -> Result<T, Error> {
        let may_learn = self.knowledge.evaluator.is_none() && question.reach == Reach::PROOF;
        let mut found = None;
        let topic = may_learn.then_some((state, question));
        self.run(topic, &mut |worker| job(worker).map(|it| found = Some(it)))?;
        Ok(found.expect("the job has succeeded"))
    }

    /// The body of a pass, compiled once for all jobs.
    fn run(
        &mut self,
        topic: Option<(&G::State, Question)>,
        job: &mut Job<'_, G, H, E>,
    ) -> Result<(), Error> {
        let _proving = topic.map(|_| self.watch.phase("proving", Measure::Moves([(0, 0); 2])));
        loop {
            self.kept.tables.lent = self.kept.coach.bytes();
            self.kept.tables.tend(self.knowledge.game, self.watch.deadline());
            let shared = Shared {
                knowledge: self.knowledge,
                tables: &self.kept.tables,
                belongings: &self.kept.belongings,
                coach: &self.kept.coach,
                topic,
                watch: self.watch,
                team: Team::new(),
                failure: Mutex::new(None),
            };
            let help = || {
                _ = shared.work(None, &mut |worker| {
                    worker.help(None);
                    Ok(())
                });
            };
            let mut result = Ok(());
            with_helpers(self.knowledge.resources.threads - 1, &help, &mut |recruit| {
                result = shared.work(Some(recruit), job);
            });
            match (result, shared.failure.into_inner().unwrap_or_else(PoisonError::into_inner)) {
                (Ok(()), _) => return Ok(()),
                (Err(Halt), Some(error)) => return Err(error),
                (Err(Halt), None) => {}
            }
        }
    }
}
