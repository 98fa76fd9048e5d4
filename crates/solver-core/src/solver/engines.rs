//! Choosing the engine for a query, and keeping its tables.

use std::cell::RefCell;

use super::{EngineState, Settings, Solver, Strategy};
use crate::engines::alphabeta::{AlphaBeta, Knowledge, Resources, Search};
use crate::engines::memo::Memo;
use crate::engines::retrograde::Graph;
use crate::engines::{probing, retrograde, solution};
use crate::limits::{Crew, Query, Watch};
use crate::model::{Answer, Error, Evaluator, Game, Hints, Method, Shortfall, Solution};

/// The memory for a graph that takes a few milliseconds.
const SMALL_GRAPH_BYTES: usize = 1 << 20;

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Solver<G, H, E> {
    /// Runs `job` on the chosen engine, and again backwards if that is what a loop calls for.
    pub(super) fn with_engine<T>(
        &mut self,
        (state, horizon): (&G::State, Option<u32>),
        mut job: impl FnMut(&mut Self, Strategy) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let first = match self.settings.strategy {
            Strategy::Auto if horizon.is_none() => {
                self.holder_of(state).unwrap_or(Strategy::AlphaBeta)
            }
            Strategy::Auto if self.settings.has_knowledge => Strategy::AlphaBeta,
            Strategy::Auto => Strategy::Retrograde,
            chosen => return job(self, chosen),
        };
        match job(self, first) {
            Err(Error::Loop) => job(self, Strategy::Retrograde),
            result => result,
        }
    }

    /// The engine whose tables hold all that can be asked about `state`, if one has solved it.
    fn holder_of(&self, state: &G::State) -> Option<Strategy> {
        match &self.tables {
            EngineState::Memo(memo) => {
                memo.value(&self.game, &self.hints, state).and(Some(Strategy::Memo))
            }
            EngineState::Graph(graph) => {
                graph.value((&self.game, &self.hints), state).and(Some(Strategy::Retrograde))
            }
            _ => None,
        }
    }

    /// The query's depth, if that may hide the end of the game.
    pub(super) fn horizon(&self, state: &G::State, query: &Query) -> Option<u32> {
        let plies_left = self.hints.plies_left(&self.game, state);
        query.depth.filter(|&depth| plies_left.is_none_or(|left| depth < left))
    }

    pub(super) fn answer(
        &mut self,
        engine: Strategy,
        state: &G::State,
        query: &Query,
        watch: &Watch,
    ) -> Result<Answer<G::Move>, Error> {
        let horizon = self.horizon(state, query);
        if engine == Strategy::AlphaBeta {
            return self.search(state, query, horizon, watch);
        }
        let Some(depth) = horizon else {
            return self.tabulate(engine, state, query, watch).map(Answer::Proved);
        };
        self.tables = EngineState::Empty;
        let limits = (depth, self.settings.resources.memory);
        let range = self.hints.score_range(&self.game);
        retrograde::answer_within(&self.game, state, query, limits, range, watch)
    }

    /// Answers by alpha-beta, as far as the tablebase does not hold the answer.
    fn search(
        &mut self,
        state: &G::State,
        query: &Query,
        horizon: Option<u32>,
        watch: &Watch,
    ) -> Result<Answer<G::Move>, Error> {
        if horizon.is_some() {
            let answer = self.alpha_beta(watch)?.answer(state, query, horizon)?;
            return Ok(self.exhaust_within(state, query, &answer, watch).unwrap_or(answer));
        }
        let Some(tablebase) = self.tablebase.clone() else {
            return self.prove((state, query, watch));
        };
        match self.prepare_tablebase(state, watch) {
            Err(Error::Unsolved) if query.time.is_some() => {
                let mut answer = self.alpha_beta(watch)?.answer(state, query, Some(u32::MAX))?;
                if let Answer::Guessed(guess) = &mut answer
                    && guess.shortfall != Shortfall::Cancelled
                {
                    guess.shortfall = Shortfall::Unsolved;
                }
                return Ok(answer);
            }
            prepared => prepared?,
        }
        if let Some(solution) = probing::solution(&self.game, &*tablebase, state, query, watch)? {
            return Ok(Answer::Proved(solution));
        }
        self.prove((state, query, watch))
    }

    /// A proof in place of `answer`, if the positions within the depth are few and give one. It is
    /// what the rules alone would have found.
    fn exhaust_within(
        &self,
        state: &G::State,
        query: &Query,
        answer: &Answer<G::Move>,
        watch: &Watch,
    ) -> Option<Answer<G::Move>> {
        let is_cut = matches!(answer, Answer::Guessed(it) if it.shortfall == Shortfall::Depth);
        let depth =
            query.depth.filter(|_| is_cut && self.may_race() && self.evaluator.is_none())?;
        let limits = (depth, SMALL_GRAPH_BYTES.min(self.settings.resources.memory / 8));
        let range = self.hints.score_range(&self.game);
        let exhaustive = retrograde::answer_within(&self.game, state, query, limits, range, watch);
        exhaustive.ok().filter(|it| matches!(it, Answer::Proved(_)))
    }

    /// Lets the tablebase solve what it lacks. If that needs their memory, the tables are dropped.
    pub(crate) fn prepare_tablebase(
        &mut self,
        state: &G::State,
        watch: &Watch,
    ) -> Result<(), Error> {
        let Some(tablebase) = &self.tablebase else { return Ok(()) };
        let Resources { threads, memory, .. } = self.settings.resources;
        let taken = if let EngineState::AlphaBeta(kept) = &self.tables { kept.bytes() } else { 0 };
        match tablebase.prepare(state, threads, memory.saturating_sub(taken), watch) {
            Err(Error::Memory) if taken > 0 => {
                self.tables = EngineState::Empty;
                tablebase.prepare(state, threads, memory, watch)
            }
            prepared => prepared,
        }
    }

    fn alpha_beta<'a>(&'a mut self, watch: &'a Watch) -> Result<Search<'a, G, H, E>, Error> {
        self.alpha_beta_resumed(watch).map(Search::anew)
    }

    /// A search that goes on from the last one, whose table entries so keep their standing.
    pub(crate) fn alpha_beta_resumed<'a>(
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
        if !matches!(tables, EngineState::AlphaBeta(_)) {
            *tables =
                EngineState::AlphaBeta(Box::new(AlphaBeta::new(game, hints, resources.memory)?));
        }
        let EngineState::AlphaBeta(kept) = tables else { unreachable!("it was just set") };
        let knowledge = Knowledge {
            game,
            hints,
            evaluator: evaluator.as_ref(),
            tablebase: tablebase.as_deref(),
            resources: *resources,
        };
        Ok(Search::new(kept, knowledge, watch))
    }

    pub(super) fn tabulate(
        &mut self,
        engine: Strategy,
        state: &G::State,
        query: &Query,
        watch: &Watch,
    ) -> Result<Solution<G::Move>, Error> {
        if engine == Strategy::Retrograde {
            return self.with_graph(watch, |rules, kept, means| {
                retrograde::solution(rules, kept, (state, query), means)
            });
        }
        let (game, hints, memory) = (&self.game, &self.hints, self.settings.resources.memory);
        let mut memo = match std::mem::replace(&mut self.tables, EngineState::Empty) {
            EngineState::Memo(memo) => memo,
            _ => Memo::default(),
        };
        let holds_earlier_jobs = memo.bytes() > 0;
        let mut filled = memo.fill((game, hints), state, memory, watch);
        if holds_earlier_jobs && matches!(filled, Err(Error::Memory)) {
            memo = Memo::default();
            filled = memo.fill((game, hints), state, memory, watch);
        }
        // Hints may fold two positions and not those that follow, so a line can leave the table.
        let memo = RefCell::new(memo);
        let table = |state: &G::State| {
            let memo = &mut *memo.borrow_mut();
            if let Some(value) = memo.value(game, hints, state) {
                return Ok(Some(value));
            }
            memo.fill((game, hints), state, memory, watch)?;
            Ok(memo.value(game, hints, state))
        };
        let how = (Method::Search, watch);
        let solution = filled.and_then(|()| solution::read(game, state, query, how, table));
        self.tables = EngineState::Memo(memo.into_inner());
        solution
    }

    /// Lends `job` the graph that is kept, if any, and keeps the one that it leaves.
    pub(super) fn with_graph<T>(
        &mut self,
        watch: &Watch,
        job: impl FnOnce((&G, &H), &mut Option<Graph<G, H>>, (usize, Crew<'_>)) -> T,
    ) -> T {
        let mut kept = match std::mem::replace(&mut self.tables, EngineState::Empty) {
            EngineState::Graph(graph) => Some(graph),
            _ => None,
        };
        let Resources { threads, memory, .. } = self.settings.resources;
        let result = job((&self.game, &self.hints), &mut kept, (memory, Crew { threads, watch }));
        self.tables = kept.map_or(EngineState::Empty, EngineState::Graph);
        result
    }
}
