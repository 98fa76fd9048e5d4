//! One thread's state, and the reasons for which it stops.

use std::sync::{Arc, Mutex};

use bestmove_hashtable::Map;

use super::Knowledge;
use super::children::Child;
use super::deep::DEEP;
use super::entry::Question;
use super::guide::{Coach, Guide, Pace, Size};
use super::history::History;
use super::team::{Split, Team};
use super::threats::Credit;
use super::transposition::{Added, Identity, TranspositionTables};
use crate::limits::{Watch, lock};
use crate::model::{Error, Evaluator, Game, Hints};

/// The work of entering a position, beyond that of its moves.
const NODE_STEPS: u64 = 2;
/// The nodes between two looks at a limit on the work.
const CLOSE_WATCH: u64 = 64;

/// The search is being unwound, and nothing that it found on the way may be stored. Either the
/// [`Team`] has stopped, or a cut-off made this subtree useless.
#[derive(Debug)]
pub(super) struct Halt;

/// What a thread does in one pass.
pub(super) type Job<'a, G, H, E> = dyn FnMut(&mut Worker<'_, G, H, E>) -> Result<(), Halt> + 'a;

/// What a thread keeps from one pass to the next.
pub(super) type Belongings<G, H> =
    (<H as Hints<G>>::Context, Option<Box<History<<G as Game>::Move>>>);

/// What the threads of one pass have in common.
pub(super) struct Shared<'a, G: Game, H: Hints<G>, E> {
    pub(super) knowledge: Knowledge<'a, G, H, E>,
    pub(super) tables: &'a TranspositionTables<G, H::Key>,
    pub(super) belongings: &'a Mutex<Vec<Belongings<G, H>>>,
    pub(super) coach: &'a Coach,
    /// What is being proved, if a long proof of it may learn.
    pub(super) topic: Option<(&'a G::State, Question)>,
    pub(super) watch: &'a Watch,
    pub(super) team: Team<G>,
    /// Why the team stopped. With none, it stopped to let the tables grow or to take a new order.
    pub(super) failure: Mutex<Option<Error>>,
}

pub(super) struct Worker<'a, G: Game, H: Hints<G>, E> {
    pub(super) game: &'a G,
    pub(super) hints: &'a H,
    pub(super) evaluator: Option<&'a E>,
    pub(super) shared: &'a Shared<'a, G, H, E>,
    pub(super) context: H::Context,
    /// `None` if the order of moves is not learned.
    pub(super) history: Option<Box<History<G::Move>>>,
    /// `None` until a proof has turned out to be long.
    pub(super) guide: Option<Box<Guide>>,
    /// What the guide expects of the position that is being entered.
    pub(super) size: Size,
    /// Starts the other threads. A pass too small to share never pays for them.
    pub(super) recruit: Option<&'a dyn Fn()>,
    /// The innermost shared position that this thread is working under.
    pub(super) split: Option<Arc<Split<G>>>,
    pub(super) spare_lists: Vec<Vec<Child<G>>>,
    /// What the children of all positions on the path take.
    pub(super) children_bytes: usize,
    /// Room for the identities of the children that are being looked up.
    pub(super) identities: Vec<Identity<G::State, H::Key>>,
    /// Room for the priorities that the hints give together.
    pub(super) priorities: Vec<i32>,
    /// The part of the path that is deep enough to be checked for loops.
    pub(super) deep_path: Map<G::State, ()>,
    /// The first ply that is deep, or at the limit of the path.
    pub(super) deep_from: u32,
    pub(super) deep_bytes: usize,
    pub(super) credit: Credit,
    pub(super) nodes: u64,
    reported_nodes: u64,
    /// The moves that it has made, and the like. They are part of its [`work`](Self::work).
    pub(super) steps: u64,
    reported_work: u64,
    /// What it has finished since it last reported.
    pub(super) pace: Pace,
    /// It halts after so much work.
    most_work: Option<u64>,
    /// The count of nodes at which it next looks for a reason to stop.
    next_poll: u64,
    /// In so many positions it will look whether priorities are slow: in one after each poll.
    pub(super) timed_rankings: u32,
    /// For the proofs, the guesses and the distances.
    pub(super) added: [Added; 3],
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Shared<'_, G, H, E> {
    /// Runs `job` on this thread. When it ends, by a panic too, the whole team stops.
    pub(super) fn work(
        &self,
        recruit: Option<&dyn Fn()>,
        job: &mut Job<'_, G, H, E>,
    ) -> Result<(), Halt> {
        let _stop = self.team.stop_on_drop();
        let Knowledge { game, hints, evaluator, .. } = self.knowledge;
        let belongings = lock(self.belongings).pop();
        let (context, history) = belongings.unwrap_or_else(|| {
            let learns = evaluator.is_none() && hints.learns_ordering(game);
            (H::Context::default(), learns.then(|| Box::new(History::new())))
        });
        let interval = self.watch.nodes_to_next_poll();
        let mut worker = Worker {
            game,
            hints,
            evaluator,
            shared: self,
            context,
            history,
            guide: self.coach.lend(),
            size: Size::UNKNOWN,
            identities: Vec::new(),
            priorities: Vec::new(),
            recruit,
            split: None,
            spare_lists: Vec::new(),
            children_bytes: 0,
            deep_path: Map::new(),
            deep_from: DEEP.min(self.knowledge.resources.most_plies),
            deep_bytes: 0,
            credit: Credit::new(self.watch.is_game_slow()),
            nodes: 0,
            reported_nodes: 0,
            steps: 0,
            reported_work: 0,
            pace: Pace::default(),
            most_work: None,
            next_poll: interval.min(self.knowledge.resources.learn_after_steps),
            timed_rankings: 1,
            added: Default::default(),
        };
        let result = job(&mut worker);
        worker.report();
        lock(self.belongings).push((worker.context, worker.history));
        self.coach.take_back(worker.guide);
        result
    }
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Worker<'_, G, H, E> {
    #[cold]
    pub(super) fn fail(&self, error: Error) -> Halt {
        lock(&self.shared.failure).get_or_insert(error);
        self.shared.team.stop();
        Halt
    }

    /// A measure of its time that is the same in every run. Making one move is a step of it.
    #[inline(always)]
    pub(super) fn work(&self) -> u64 {
        self.steps + NODE_STEPS * self.nodes
    }

    /// Makes it halt soon after it has done `most` work.
    pub(super) fn limit_work(&mut self, most: u64) {
        (self.most_work, self.next_poll) = (Some(most), self.nodes);
    }

    fn is_spent(&self) -> bool {
        self.most_work.is_some_and(|most| self.work() >= most)
    }

    /// Halts if there is no point in going on.
    #[inline]
    pub(super) fn poll(&mut self) -> Result<(), Halt> {
        if self.nodes >= self.next_poll { self.look_around() } else { Ok(()) }
    }

    #[cold]
    pub(super) fn look_around(&mut self) -> Result<(), Halt> {
        self.report();
        self.shared.watch.check().map_err(|error| self.fail(error))?;
        self.learn_if_due().map_err(|error| self.fail(error))?;
        if self.shared.tables.need_tending() {
            self.shared.team.stop();
        }
        if self.is_needed() && !self.is_spent() { Ok(()) } else { Err(Halt) }
    }

    pub(super) fn is_needed(&self) -> bool {
        !self.shared.team.is_stopped() && !self.split.as_ref().is_some_and(|split| split.is_moot())
    }

    fn report(&mut self) {
        self.shared.watch.count(self.nodes - self.reported_nodes);
        self.reported_nodes = self.nodes;
        self.pace.work = self.work() - self.reported_work;
        self.shared.coach.count(&std::mem::take(&mut self.pace));
        self.reported_work = self.work();
        let interval = self.shared.watch.nodes_to_next_poll();
        self.timed_rankings = self.timed_rankings.max(1);
        self.next_poll =
            self.nodes + self.most_work.map_or(interval, |_| interval.min(CLOSE_WATCH));
        for (table, added) in
            self.shared.tables.all().into_iter().zip(std::mem::take(&mut self.added))
        {
            table.count_added(added);
        }
    }
}
