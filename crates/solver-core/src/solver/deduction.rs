//! Answers from a [`Theory`], and the choice between it and the search.

use super::plan::Task;
use super::{Solver, Tables};
use crate::engines::line;
use crate::engines::theory::{GrundyValues, Sum, Theory, Work, score_of_move};
use crate::limits::{Budget, Query, Watch};
use crate::model::{Error, Evaluator, Game, Hints, MoveValue, Outcome, Solution};

/// A game that is too long to search may be too long to write down.
const DEFAULT_LINE_LIMIT: usize = 1000;

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Solver<G, H, E> {
    /// Uses `theory` for the positions that are too large to search.
    pub fn theory(mut self, theory: impl Theory<G> + 'static) -> Self {
        self.theory = Some(Box::new(theory));
        self
    }

    /// Runs `search`, unless the theory takes the position, and then `read`s that solution.
    pub(super) fn search_or_deduce<T>(
        &mut self,
        &Task { state, query, watch, .. }: &Task<'_, G>,
        search: impl FnOnce(&mut Self) -> Result<T, Error>,
        read: impl FnOnce(Solution<G::Move>) -> T,
    ) -> Result<T, Error> {
        let Some(theory) = &self.theory else { return search(self) };
        if theory.prefers_search(&self.game, state) {
            return match search(self) {
                Err(Error::Memory | Error::Deadline) => self.deduce(state, query, watch).map(read),
                result => result,
            };
        }
        match self.deduce(state, query, watch) {
            Err(Error::Memory) => search(self),
            result => result.map(read),
        }
    }

    fn deduce(
        &mut self,
        state: &G::State,
        query: &Query,
        watch: &Watch,
    ) -> Result<Solution<G::Move>, Error> {
        self.tables = Tables::Empty;
        let (game, theory) = (&self.game, self.theory.as_deref_mut().expect("the caller saw it"));
        let budget = Budget::new(self.settings.resources.memory);
        theory.prepare(game, state, &mut Work { meter: watch.meter(), budget })?;
        let (theory, nodes_before) = (&*theory, watch.nodes());

        let query = query.clone().line_limit(query.line_limit.unwrap_or(DEFAULT_LINE_LIMIT));
        // The value and the best move are proved at once, so a limit only cuts the line short.
        let best_moves = |state: &G::State| {
            let plies = watch.nodes() - nodes_before;
            let is_late = plies >= watch.poll_interval() && watch.check().is_err();
            if is_late { Vec::new() } else { theory.best_moves(game, state) }
        };
        let line = line::follow(game, state, &query, true, &best_moves, &mut |state, moves| {
            watch.count(1);
            let keeps_score =
                |&mv: &_| score_of_move(theory, game, state, mv) == theory.score(game, state);
            let contradiction = || Error::Hint("the theory contradicts the rules".into());
            moves.first().copied().filter(keeps_score).ok_or_else(contradiction)
        })?;
        let mut meter = watch.meter();
        let moves = game.moves(state).take_while(|_| query.all_moves).map(|mv| {
            meter.step()?;
            let score = score_of_move(theory, game, state, mv);
            Ok(MoveValue { mv, outcome: Outcome::of(score), score: Some(score), plies: None })
        });
        let score = theory.score(game, state);
        Ok(Solution {
            outcome: Outcome::of(score),
            score: Some(score),
            plies: None,
            best_move: line.best_move,
            is_progress_proved: true,
            line: line.moves,
            line_complete: line.complete,
            moves: moves.collect::<Result<_, Error>>()?,
            method: theory.method(),
            nodes: watch.nodes(),
        })
    }
}

impl<G: Game> Sum<G> {
    /// A solver that works by [`Grundy`](crate::theory::Grundy) values, and fails as they do.
    pub fn solver(self) -> Solver<Self>
    where
        G: 'static,
    {
        Solver::new(self).theory(GrundyValues::new())
    }
}
