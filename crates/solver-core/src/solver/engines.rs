//! Choosing the engine for a query, and keeping its tables.

use super::plan::{Lineup, Task};
use super::{Settings, Solver, Strategy};
use crate::engines::alphabeta::{AlphaBeta, Knowledge, Resources, Search};
use crate::engines::memo::Memo;
use crate::engines::retrograde::Graph;
use crate::engines::{probing, retrograde};
use crate::limits::{Allowance, Crew, Watch};
use crate::model::{Error, Evaluator, Game, Hints, Solution};

/// Retrograde analysis has nothing to show if it is cut short, so it leaves time for an evaluator.
const BEFORE_GUESSING: Allowance = Allowance::Share(0.5);

/// One engine's tables at a time, so that each has the whole budget.
pub(super) enum Tables<G: Game, H: Hints<G>> {
    Empty,
    Memo(Memo<G, H>),
    AlphaBeta(Box<AlphaBeta<G, H>>),
    Graph(Box<Graph<G, H>>),
}

impl<G: Game, H: Hints<G>> Tables<G, H> {
    /// Lets alpha-beta's entries for earlier positions give way first.
    pub(super) fn start_root(&mut self) {
        if let Self::AlphaBeta(kept) = self {
            kept.start_root();
        }
    }
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Solver<G, H, E> {
    pub(super) fn answer(&mut self, task: &Task<'_, G>) -> Result<Solution<G::Move>, Error> {
        match self.horizon(task) {
            Some(depth) => self.answer_within(task, depth),
            None => self.with_engine(task, |solver| solver.search(task), |solution| solution),
        }
    }

    /// Runs `search` if alpha-beta is the engine, and otherwise `read`s another engine's solution.
    pub(super) fn with_engine<T>(
        &mut self,
        task: &Task<'_, G>,
        search: impl FnOnce(&mut Self) -> Result<T, Error>,
        read: impl Fn(Solution<G::Move>) -> T,
    ) -> Result<T, Error> {
        let strategy = self.settings.strategy;
        let rules @ (game, hints) = (&self.game, &self.hints);
        let engine = match &self.tables {
            _ if strategy != Strategy::Auto => strategy,
            Tables::Memo(memo) if memo.value(game, hints, task.state).is_some() => Strategy::Memo,
            Tables::Graph(graph) if graph.value(rules, task.state).is_some() => {
                Strategy::Retrograde
            }
            _ => Strategy::AlphaBeta,
        };
        let first = match engine {
            Strategy::Memo => self.by_memo(task).map(&read),
            Strategy::Retrograde => self.by_retrograde(task).map(&read),
            _ => search(self),
        };
        match first {
            Err(Error::Loop) if strategy == Strategy::Auto => self.by_retrograde(task).map(read),
            result => result,
        }
    }

    /// Answers by alpha-beta, as far as the tablebase does not hold the answer.
    fn search(
        &mut self,
        task @ &Task { state, query, watch, .. }: &Task<'_, G>,
    ) -> Result<Solution<G::Move>, Error> {
        match self.prepare_tablebase(state, watch) {
            Err(Error::Unsolved) if watch.is_timed() => {
                return self.estimate(task, Error::Unsolved);
            }
            prepared => prepared?,
        }
        if let Some(tablebase) = &self.tablebase
            && let Some(solution) =
                probing::solution(&self.game, &**tablebase, state, query, watch)?
        {
            return Ok(solution);
        }
        let plan = self.plan(task);
        match self.prove(task, plan) {
            Err(Error::Loop) if plan.lineup == Lineup::Evaluated && watch.is_timed() => {
                match watch.turn(BEFORE_GUESSING, || self.by_retrograde(task)) {
                    Ok(None) => self.estimate(task, Error::Deadline),
                    Err(Error::Memory) => self.estimate(task, Error::Memory),
                    Ok(Some(solution)) => Ok(solution),
                    Err(error) => Err(error),
                }
            }
            solution => solution,
        }
    }

    /// Spends the rest of the time on looking ahead, where `obstacle` bars the usual proof.
    fn estimate(
        &mut self,
        task: &Task<'_, G>,
        obstacle: Error,
    ) -> Result<Solution<G::Move>, Error> {
        self.tables.start_root();
        let answer = self.alpha_beta(task.watch)?.answer(task.state, task.query, Some(u32::MAX))?;
        task.proof(answer)
            .map_err(|limit| if let Error::Cancelled = limit { limit } else { obstacle })
    }

    /// The memory that alpha-beta's tables leave.
    pub(super) fn spare_memory(&self) -> usize {
        let taken = if let Tables::AlphaBeta(kept) = &self.tables { kept.bytes() } else { 0 };
        self.settings.resources.memory.saturating_sub(taken)
    }

    /// Lets the tablebase solve what it lacks. If that needs their memory, the tables are dropped.
    pub(crate) fn prepare_tablebase(
        &mut self,
        state: &G::State,
        watch: &Watch,
    ) -> Result<(), Error> {
        let Some(tablebase) = &self.tablebase else { return Ok(()) };
        let Resources { threads, memory, .. } = self.settings.resources;
        match tablebase.prepare(state, threads, self.spare_memory(), watch) {
            Err(Error::Memory) if self.spare_memory() < memory => {
                self.tables = Tables::Empty;
                tablebase.prepare(state, threads, memory, watch)
            }
            prepared => prepared,
        }
    }

    /// A search that goes on from the last one, whose table entries so keep their standing.
    pub(crate) fn alpha_beta<'a>(
        &'a mut self,
        watch: &'a Watch,
    ) -> Result<Search<'a, G, H, E>, Error> {
        let Self {
            game,
            hints,
            evaluator,
            tablebase,
            settings: Settings { resources, .. },
            tables,
            ..
        } = self;
        if !matches!(tables, Tables::AlphaBeta(_)) {
            *tables = Tables::AlphaBeta(Box::new(AlphaBeta::new(game, hints, resources.memory)?));
        }
        let Tables::AlphaBeta(kept) = tables else { unreachable!("it was just set") };
        let knowledge = Knowledge {
            game,
            hints,
            evaluator: evaluator.as_ref(),
            tablebase: tablebase.as_deref(),
            resources: *resources,
        };
        Ok(Search::new(kept, knowledge, watch))
    }

    pub(super) fn by_memo(
        &mut self,
        &Task { state, query, watch, .. }: &Task<'_, G>,
    ) -> Result<Solution<G::Move>, Error> {
        let (rules, means) = ((&self.game, &self.hints), (self.settings.resources.memory, watch));
        let mut memo = match std::mem::replace(&mut self.tables, Tables::Empty) {
            Tables::Memo(memo) => memo,
            _ => Memo::default(),
        };
        let holds_earlier_jobs = memo.bytes() > 0;
        let mut solution = memo.solution(rules, (state, query), means);
        if holds_earlier_jobs && matches!(solution, Err(Error::Memory)) {
            memo = Memo::default();
            solution = memo.solution(rules, (state, query), means);
        }
        self.tables = Tables::Memo(memo);
        solution
    }

    fn by_retrograde(&mut self, task: &Task<'_, G>) -> Result<Solution<G::Move>, Error> {
        self.with_graph(task.watch, |rules, kept, means| {
            retrograde::solution(rules, kept, (task.state, task.query), means)
        })
    }

    /// Lends `job` the graph that is kept, if any, and keeps the one that it leaves.
    pub(super) fn with_graph<T>(
        &mut self,
        watch: &Watch,
        job: impl FnOnce((&G, &H), &mut Option<Graph<G, H>>, (usize, Crew<'_>)) -> T,
    ) -> T {
        let mut kept = match std::mem::replace(&mut self.tables, Tables::Empty) {
            Tables::Graph(graph) => Some(*graph),
            _ => None,
        };
        let Resources { threads, memory, .. } = self.settings.resources;
        let result = job((&self.game, &self.hints), &mut kept, (memory, Crew { threads, watch }));
        self.tables = kept.map(Box::new).map_or(Tables::Empty, Tables::Graph);
        result
    }
}
