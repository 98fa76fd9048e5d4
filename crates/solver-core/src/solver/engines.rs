//! Choosing the engine for a query, and keeping its tables.

use super::{EngineState, Settings, Solver, Strategy};
use crate::engines::alphabeta::{AlphaBeta, Knowledge, Resources, Search};
use crate::engines::memo::Memo;
use crate::engines::retrograde::Graph;
use crate::engines::{distance, probing, retrograde, solution};
use crate::limits::{Crew, Query, Watch};
use crate::model::{Answer, Error, Evaluator, Game, Hints, Method, Shortfall, Solution};

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Solver<G, H, E> {
    /// Runs `job` on the chosen engine, and again backwards if that is what a loop calls for.
    pub(super) fn with_engine<T>(
        &mut self,
        mut job: impl FnMut(&mut Self, Strategy) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let first = match self.settings.strategy {
            Strategy::Auto if matches!(self.tables, EngineState::Graph(_)) => Strategy::Retrograde,
            Strategy::Auto if self.settings.has_knowledge => Strategy::AlphaBeta,
            Strategy::Auto => Strategy::Memo,
            chosen => return job(self, chosen),
        };
        match job(self, first) {
            Err(Error::Loop) => job(self, Strategy::Retrograde),
            result => result,
        }
    }

    pub(super) fn answer(
        &mut self,
        engine: Strategy,
        state: &G::State,
        query: &Query,
        watch: &Watch,
    ) -> Result<Answer<G::Move>, Error> {
        let plies_left = self.hints.plies_left(&self.game, state);
        let horizon = query.depth.filter(|&depth| plies_left.is_none_or(|left| depth < left));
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
        let Some(tablebase) = self.tablebase.clone().filter(|_| horizon.is_none()) else {
            return self.alpha_beta(watch)?.answer(state, query, horizon);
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
        let mut answer = self.alpha_beta(watch)?.answer(state, query, None)?;
        if let Answer::Proved(solution) = &mut answer
            && !query.outcome_only
        {
            distance::add_distances(
                (&self.game, &self.hints, &*tablebase),
                state,
                query,
                solution,
                watch,
            )?;
        }
        Ok(answer)
    }

    pub(crate) fn prepare_tablebase(&self, state: &G::State, watch: &Watch) -> Result<(), Error> {
        let Resources { threads, memory, .. } = self.settings.resources;
        self.tablebase
            .as_ref()
            .map_or(Ok(()), |tablebase| tablebase.prepare(state, threads, memory, watch))
    }

    pub(super) fn alpha_beta<'a>(
        &'a mut self,
        watch: &'a Watch,
    ) -> Result<Search<'a, G, H, E>, Error> {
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
            *tables = EngineState::AlphaBeta(AlphaBeta::new(
                resources.memory >> u8::from(tablebase.is_some()),
            )?);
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
        let table = |state: &G::State| Ok(memo.value(game, hints, state));
        let how = (Method::Search, watch);
        let solution = filled.and_then(|()| solution::read(game, state, query, how, table));
        self.tables = EngineState::Memo(memo);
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
