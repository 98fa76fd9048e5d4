use bestmove_solver_core::query::Control;

use super::puzzles::{self, Finds, Hunt};
use super::replay::{Replay, Sealed};
use crate::cluster;
use crate::error::Error;
use crate::history::History;
use crate::limits::{Budget, Resources};
use crate::playable::{AnySolver, Playable};
use crate::report::Report;
use crate::review::{self, Review, ReviewRequest};
use crate::search::{self, Request};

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
    #[doc(hidden)]
    fn puzzles(
        &mut self,
        replay: &dyn Replay,
        hunt: &Hunt,
        control: &Control,
    ) -> Result<Finds, Error>;

    /// Does a job of a cluster, and gives its report.
    #[doc(hidden)]
    fn work(&mut self, job: &str, control: &Control) -> Result<String, Error>;
}

pub(super) struct TypedAnalyst<G: Playable> {
    /// Any game under its rules.
    rules: History<G>,
    solver: Box<dyn AnySolver<G>>,
    budget: Budget,
}

impl<G: Playable> TypedAnalyst<G> {
    pub(super) fn new(history: &History<G>, resources: Resources) -> Self {
        let solver = G::clone(&history.game).engine().0.within(resources);
        Self { rules: history.from(history.start.clone()), solver, budget: resources.budget }
    }

    fn history<'a>(&self, replay: &'a dyn Replay) -> Result<&'a History<G>, Error> {
        let history = replay.history::<G>().filter(|other| other.has_rules_of(&self.rules));
        history.ok_or_else(|| Error::Failed("this analyst is for other rules".to_owned()))
    }
}

impl<G: Playable> Sealed for TypedAnalyst<G> {}

impl<G: Playable> Analyst for TypedAnalyst<G> {
    fn serves(&self, replay: &dyn Replay) -> bool {
        self.history(replay).is_ok()
    }

    fn report(
        &mut self,
        replay: &dyn Replay,
        request: &Request,
        control: &Control,
    ) -> Result<Report, Error> {
        let history = self.history(replay)?;
        search::report(&mut *self.solver, self.budget, history, request, control)
    }

    fn review(
        &mut self,
        replay: &dyn Replay,
        request: &ReviewRequest,
        control: &Control,
        on_move: &mut dyn FnMut(),
    ) -> Result<Review, Error> {
        let history = self.history(replay)?;
        let review = review::review(&mut *self.solver, history, request, control, on_move);
        review.map_err(|error| match error {
            bestmove_solver_core::Error::Unsolved => {
                let first = history.turns().nth(history.ply_of(request.from));
                Error::Failed(
                    history.game.why_unsolved(&first.unwrap_or(history.now.clone()).state),
                )
            }
            error => self.budget.explain(error),
        })
    }

    fn puzzles(
        &mut self,
        replay: &dyn Replay,
        hunt: &Hunt,
        control: &Control,
    ) -> Result<Finds, Error> {
        let history = self.history(replay)?;
        puzzles::hunt(&mut *self.solver, history, hunt, control)
            .map_err(|error| self.budget.explain(error))
    }

    fn work(&mut self, job: &str, control: &Control) -> Result<String, Error> {
        cluster::work(&mut *self.solver, &self.rules.game, job, control)
    }
}
