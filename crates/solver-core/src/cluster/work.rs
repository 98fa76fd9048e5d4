//! A worker's side of a job.

use super::job::{Job, JobResult, Report, Task};
use crate::limits::{Control, Watch};
use crate::model::{Error, Evaluator, Game, Hints};
use crate::solver::Solver;

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Solver<G, H, E> {
    /// Does a job for a [`Coordinator`](super::Coordinator), by alpha-beta on all of the solver's
    /// threads. A job that `control` cancels gets a report too.
    ///
    /// It fails with [`Error::Loop`] if it meets play that can go on for ever.
    pub fn work(
        &mut self,
        job: Job<G::State>,
        control: &Control,
    ) -> Result<Report<G::State, G::Move>, Error> {
        let watch = Watch::start(control, None).paced(self.game(), &job.state);
        let result = match self.attempt(&job, &watch) {
            Err(Error::Cancelled) => JobResult::Cancelled,
            attempt => attempt?,
        };
        watch.set_budget(None);
        self.audit_after(&job.state, &watch)?;
        Ok(Report { job, result, nodes: watch.nodes() })
    }

    fn attempt(&mut self, job: &Job<G::State>, watch: &Watch) -> Result<JobResult<G::Move>, Error> {
        self.prepare_tablebase(&job.state, watch)?;
        watch.set_budget(job.budget.checked_add(watch.nodes()));
        let mut search = self.alpha_beta(watch)?;
        let attempt = match job.task {
            Task::Survey => search.first_look(&job.state).map(JobResult::Split),
            Task::Guess(target) => search.guess_at(&job.state, target).map(JobResult::Value),
            Task::Prove(target) => search.prove_at(&job.state, target).map(JobResult::Value),
            Task::Line(value) => search.line_within(&job.state, value).map(JobResult::Line),
        };
        match (attempt, job.task) {
            (Err(Error::Deadline), Task::Guess(target) | Task::Prove(target)) => {
                search.prospects(&job.state, target).map(JobResult::Split)
            }
            (Err(Error::Deadline), Task::Line(value)) => {
                search.prospects(&job.state, value.lower).map(JobResult::Split)
            }
            (attempt, _) => attempt,
        }
    }
}
