//! Our own search as a player, which picks at random among equally good moves.

use bestmove_analysis::{Engine, Replay, Resources};
use bestmove_games::othello::{Evaluation, Othello};
use bestmove_solver_core::Query;
use bestmove_solver_core::query::Ties;

use super::{DEFAULT_LIMITS, position_of};
use crate::contest::{Player, Terms};

pub(super) struct Searcher<'a> {
    game: Othello,
    evaluation: Evaluation,
    terms: &'a Terms<'a>,
    engine: Option<Engine<Othello>>,
}

impl<'a> Searcher<'a> {
    pub(super) fn new(game: Othello, evaluation: Evaluation, terms: &'a Terms<'_>) -> Self {
        Self { game, evaluation, terms, engine: None }
    }
}

impl Player for Searcher<'_> {
    /// With new tables, a game does not depend on those before it.
    fn start(&mut self, _: &dyn Replay) -> anyhow::Result<()> {
        self.engine = None;
        Ok(())
    }

    fn choose(&mut self, replay: &dyn Replay, seed: u64) -> anyhow::Result<Option<String>> {
        let Terms { limits, budget, control } = *self.terms;
        let engine = || self.game.engine_with(self.evaluation).within(Resources::new(1, budget));
        let query =
            Query::new().line_limit(0).ties(Ties::Random(seed)).spare_time(true).control(control);
        let (position, query) =
            (position_of(&self.game, replay)?, limits.or(DEFAULT_LIMITS).apply(query));
        let answer = self.engine.get_or_insert_with(engine).analyse(&position, &query)?;
        Ok(answer.best_move().map(|mv| mv.to_string()))
    }
}
