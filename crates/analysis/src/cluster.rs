//! One solve by many workers, for any game. Jobs and reports are lines of text, which the caller
//! carries to and fro.

use std::path::{Path, PathBuf};
use std::time::Instant;

use bestmove_solver_core::cluster::{self, Job, Journal, JournalError};
pub use bestmove_solver_core::cluster::{Order, Standing};
use bestmove_solver_core::query::{Answer, Control, Shortfall};
use bestmove_solver_core::{Error as SolverError, NotationError};

use crate::error::Error;
use crate::history::History;
use crate::limits::Budget;
use crate::playable::{AnySolver, Playable};
use crate::reach::random_play_loops;
use crate::report::Report;
use crate::search::Request;
use crate::words::count;

/// The top of the game tree may take half as much as a worker's tables, and never less than this.
const LEAST_TREE_BYTES: usize = 4 << 20;

/// Turns workers' reports into new orders, and keeps the journal.
pub trait Coordinator {
    /// Takes in the reports of earlier runs from this journal, and appends new ones to it.
    fn keep_journal(&mut self, path: &Path) -> Result<(), Error>;

    /// What the workers are to do now. A job goes to [`Analyst::work`](crate::Analyst::work).
    fn orders(&mut self) -> Result<Vec<Order<String>>, Error>;

    /// Takes in what a worker made of its job.
    fn record(&mut self, worker: usize, report: &str) -> Result<(), Error>;

    /// How far the solve has come.
    fn standing(&self) -> Standing;

    /// Whether the top of the game tree has outgrown its memory, so that no more should be ordered.
    fn is_full(&self) -> bool;

    /// The report, once there is a proof or a reason to give up.
    fn report(&self, shortfall: Option<Shortfall>) -> Option<Report>;
}

struct Solve<G: Playable> {
    history: History<G>,
    outcome_only: bool,
    coordinator: cluster::Coordinator<G>,
    journal: Option<(Journal, PathBuf)>,
    started: Instant,
    most_tree_bytes: usize,
}

pub(crate) fn coordinator<G: Playable>(
    history: &History<G>,
    request: &Request,
    workers: usize,
    budget: Budget,
) -> Result<Box<dyn Coordinator>, Error> {
    let (started, game, root) = (Instant::now(), &*history.game, &history.now.state);
    // A worker that finds a quick win would never run into the loop.
    if random_play_loops(game, root) {
        return Err(explain(SolverError::Loop));
    }
    let solver = game.clone().engine().0;
    let coordinator = solver.coordinator(root.clone(), &request.query(game), workers)?;
    let (history, outcome_only) = (history.clone(), request.outcome_only);
    let most_tree_bytes = LEAST_TREE_BYTES.max(budget.bytes() / 2);
    Ok(Box::new(Solve {
        history,
        outcome_only,
        coordinator,
        journal: None,
        started,
        most_tree_bytes,
    }))
}

pub(crate) fn work<G: Playable>(
    solver: &mut dyn AnySolver<G>,
    game: &G,
    job: &str,
    budget: Budget,
    control: &Control,
) -> Result<String, Error> {
    let job = Job::decode(game, job).map_err(unreadable)?;
    match solver.work(job, control) {
        Err(SolverError::Memory) => Err(budget.exceeded()),
        report => Ok(report.map_err(explain)?.encode(game)),
    }
}

fn explain(error: SolverError) -> Error {
    let SolverError::Loop = error else { return error.into() };
    let cause = "this game can repeat a position, and a game that loops cannot be shared out; solve it without \
         `cluster`";
    Error::bad_input("cluster", cause)
}

fn unreadable(cause: NotationError) -> Error {
    Error::Failed(format!("the game's notation does not read what it wrote: {cause}"))
}

impl<G: Playable> Coordinator for Solve<G> {
    fn keep_journal(&mut self, path: &Path) -> Result<(), Error> {
        let (History { game, now, .. }, file) = (&self.history, path.display());
        let facts = self.history.facts();
        let mut rules = format!("{} {}", facts.name, self.history.rules_name());
        rules.extend(facts.source.as_ref().map(|file| format!(" {:?}", file.essence())));
        let opened = Journal::open(path, &**game, &rules, &now.state);
        let (journal, reports) = opened.map_err(|error| match error {
            JournalError::NotAJournal | JournalError::OtherPosition(_) => {
                Error::bad_input(&file, format_args!("{error}; give --journal another file"))
            }
            JournalError::Damaged(line @ 2..) => Error::Failed(format!(
                "{file}: {error}; a copy of its first {} is a sound journal",
                count(line as u64 - 1, "line")
            )),
            error => Error::Failed(format!("{file}: {error}")),
        })?;
        reports.iter().try_for_each(|report| self.coordinator.resume(report)).map_err(|cause| {
            Error::Failed(format!("{file}: its records cannot all be true: {cause}"))
        })?;
        self.journal = Some((journal, path.to_owned()));
        Ok(())
    }

    fn orders(&mut self) -> Result<Vec<Order<String>>, Error> {
        let in_text = |order: Order<Job<G::State>>| match order {
            Order::Start(to, job) => Order::Start(to, job.encode(&*self.history.game)),
            Order::Cancel(to) => Order::Cancel(to),
        };
        Ok(self.coordinator.orders().map_err(explain)?.into_iter().map(in_text).collect())
    }

    fn record(&mut self, worker: usize, report: &str) -> Result<(), Error> {
        let game = &*self.history.game;
        let report = cluster::Report::decode(game, report).map_err(unreadable)?;
        self.coordinator.record(worker, &report).map_err(explain)?;
        let Some((journal, path)) = &mut self.journal else { return Ok(()) };
        let appended = journal.append(game, &report);
        appended.map_err(|why| Error::Failed(format!("cannot write to {}: {why}", path.display())))
    }

    fn standing(&self) -> Standing {
        self.coordinator.standing()
    }

    fn is_full(&self) -> bool {
        self.coordinator.tree_bytes() > self.most_tree_bytes
    }

    fn report(&self, shortfall: Option<Shortfall>) -> Option<Report> {
        let answer = match self.coordinator.solution() {
            Some(solution) => Answer::Proved(solution),
            None => Answer::Guessed(self.coordinator.guess(shortfall?)?),
        };
        Some(Report::new(&self.history, &answer, self.outcome_only, self.started.elapsed()))
    }
}
