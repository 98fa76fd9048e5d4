//! A worker's side of a job.

use super::job::{Finding, Job, Report, Task};
use crate::control::Watch;
use crate::{Control, Error, Evaluator, Game, Hints, Solver};

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Solver<G, H, E> {
    /// Does a job for a [`Coordinator`](super::Coordinator), by alpha-beta on all of the solver's
    /// threads. A job that `control` cancels gets a report too.
    pub fn work(
        &mut self,
        job: Job<G::State>,
        control: &Control,
    ) -> Result<Report<G::State, G::Move>, Error> {
        let watch = Watch::start(control, None);
        watch.set_budget(job.budget);
        let mut search = self.alpha_beta_resumed(&watch)?;
        let attempt = match job.task {
            Task::Survey => search.first_look(&job.state).map(Finding::Split),
            Task::Guess(target) => search.guess_at(&job.state, target).map(Finding::Value),
            Task::Prove(target) => search.prove_at(&job.state, target).map(Finding::Value),
            Task::Line(value) => search.line_within(&job.state, value).map(Finding::Line),
        };
        let attempt = match (attempt, job.task) {
            (Err(Error::Deadline), Task::Guess(target) | Task::Prove(target)) => {
                search.prospects(&job.state, target).map(Finding::Split)
            }
            (Err(Error::Deadline), Task::Line(value)) => {
                search.prospects(&job.state, value.lower).map(Finding::Split)
            }
            (attempt, _) => attempt,
        };
        let finding = match attempt {
            Err(Error::Cancelled) => Finding::Cancelled,
            attempt => attempt?,
        };
        Ok(Report { job, finding, nodes: watch.nodes() })
    }
}
