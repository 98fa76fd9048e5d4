use bestmove_solver_core::query::Control;

use super::puzzles::{self, Finds, Hunt};
use super::replay::{Replay, Sealed};
use crate::cluster;
use crate::database;
use crate::error::Error;
use crate::history::History;
use crate::limits::Resources;
use crate::playable::{Engine, Playable, why_unsolved};
use crate::report::Report;
use crate::review::{self, Review, ReviewRequest};
use crate::search::{self, Request};

/// A review or a hunt for puzzles keeps up to so many copies of each position of its game.
const COPIES_OF_A_GAME: usize = 4;
/// So many bytes of them are not worth a smaller solver, with empty tables.
const PETTY_BYTES: usize = 1 << 20;

/// A solver for one game under one set of rules. It keeps its tables from one question to the next.
///
/// [`Replay::analyst`] makes one. A replay that it does not [serve](Self::serves) is an error.
pub trait Analyst: Send + Sealed {
    /// Whether `replay` is of its game and rules.
    fn serves(&self, replay: &dyn Replay) -> bool;

    /// Answers for the last position of `replay`.
    fn report(
        &mut self,
        replay: &dyn Replay,
        request: &Request,
        control: &Control,
    ) -> Result<Report, Error>;

    /// Judges each move of `replay`, from the last to the first, and calls `on_move` after each.
    fn review(
        &mut self,
        replay: &dyn Replay,
        request: &ReviewRequest,
        control: &Control,
        on_move: &mut dyn FnMut(),
    ) -> Result<Review, Error>;

    /// The positions of `replay` in which exactly one move wins.
    fn puzzles(
        &mut self,
        replay: &dyn Replay,
        hunt: &Hunt,
        control: &Control,
    ) -> Result<Finds, Error>;

    /// Does a job of a cluster, and gives its report.
    fn work(&mut self, job: &str, control: &Control) -> Result<String, Error>;
}

pub(super) struct TypedAnalyst<G: Playable> {
    /// Any game under its rules.
    rules: History<G>,
    engine: Engine<G>,
    resources: Resources,
}

impl<G: Playable> TypedAnalyst<G> {
    pub(super) fn new(history: &History<G>, resources: Resources) -> Self {
        let engine = database::engine(history, resources);
        Self { rules: history.from(history.start.clone()), engine, resources }
    }

    /// Runs a `job` that keeps all positions of `history`, with a solver that leaves room for them.
    fn with_whole_game<T>(
        &mut self,
        history: &History<G>,
        job: impl FnOnce(&mut Engine<G>) -> T,
    ) -> Result<T, Error> {
        let each = size_of::<G::State>() + history.game.heap_bytes(&history.start);
        let bytes = COPIES_OF_A_GAME * each * (history.moves.len() + 1);
        if bytes <= PETTY_BYTES {
            return Ok(job(&mut self.engine));
        }
        let rest = Resources::new(self.resources.threads, self.resources.budget.without(bytes)?);
        *self = Self::new(history, self.resources);
        Ok(job(&mut Self::new(history, rest).engine))
    }

    fn history<'a>(&self, replay: &'a dyn Replay) -> Result<&'a History<G>, Error> {
        let history = replay.history::<G>().filter(|other| other.has_rules_of(&self.rules));
        history.ok_or_else(|| Error::Failed("this analyst is for other rules".to_owned()))
    }
}

impl<G: Playable> Sealed for TypedAnalyst<G> {}

impl<G: Playable> Analyst for TypedAnalyst<G> {
    fn serves(&self, replay: &dyn Replay) -> bool {
        self.history(replay).is_ok_and(|it| it.rules.database == self.rules.rules.database)
    }

    fn report(
        &mut self,
        replay: &dyn Replay,
        request: &Request,
        control: &Control,
    ) -> Result<Report, Error> {
        let history = self.history(replay)?;
        search::report(&mut *self.engine.0, self.resources.budget, history, request, control)
    }

    fn review(
        &mut self,
        replay: &dyn Replay,
        request: &ReviewRequest,
        control: &Control,
        on_move: &mut dyn FnMut(),
    ) -> Result<Review, Error> {
        let history = self.history(replay)?;
        let budget = self.resources.budget;
        let review = self.with_whole_game(history, |solver| {
            review::review(solver, budget, history, request, control, on_move)
        })?;
        review.map_err(|error| match error {
            bestmove_solver_core::Error::Unsolved => {
                let first = history.turns().nth(history.ply_of(request.from));
                Error::Failed(why_unsolved(
                    &*history.game,
                    &first.unwrap_or(history.now.clone()).state,
                ))
            }
            error => self.resources.budget.explain(error),
        })
    }

    fn puzzles(
        &mut self,
        replay: &dyn Replay,
        hunt: &Hunt,
        control: &Control,
    ) -> Result<Finds, Error> {
        let history = self.history(replay)?;
        let budget = self.resources.budget;
        self.with_whole_game(history, |solver| {
            puzzles::hunt(&mut *solver.0, budget, history, hunt, control)
        })?
        .map_err(|error| self.resources.budget.explain(error))
    }

    fn work(&mut self, job: &str, control: &Control) -> Result<String, Error> {
        cluster::work(&mut *self.engine.0, &self.rules.game, job, self.resources.budget, control)
    }
}
