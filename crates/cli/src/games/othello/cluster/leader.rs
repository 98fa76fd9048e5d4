//! The first rank: it runs the coordinator beside its own worker, keeps the journal, and prints.

use std::path::Path;
use std::sync::Mutex;
use std::time::Instant;

use anyhow::{Context, anyhow, bail};
use bestmove_games::othello::{Move, Othello, OthelloHints, Position, Rules};
use bestmove_solver_core::cluster::{self, Journal, JournalError, Order, Standing};
use bestmove_solver_core::{Answer, Control, Query, Shortfall, Ties};
use serde::Serialize;

use super::ClusterArgs;
use super::message::{Message, pause};
use super::ranks::Ranks;
use super::worker::{JobReport, Worker};
use crate::args::options::Resources;
use crate::game::{CliGame, GameArgs, Setup};
use crate::report::Report;
use crate::solve::{Request, describe_score};
use crate::status::bad_input;
use crate::system::threads::lock;
use crate::system::{output, progress};
use crate::words::count;

type Coordinator = cluster::Coordinator<Othello, OthelloHints>;

#[derive(Serialize)]
struct ClusterReport {
    #[serde(flatten)]
    report: Report,
    workers: usize,
    jobs: u64,
    jobs_resumed: u64,
}

pub(super) fn run(
    args: &ClusterArgs,
    ranks: &Ranks,
    resources: &Resources,
    control: &Control,
) -> anyhow::Result<()> {
    let started = Instant::now();
    let Setup { game, state } = args.position.setup()?;
    let ties = if game.may_name_any_best_move() { Ties::Any } else { Ties::First };
    let query = Query::new().outcome_only(args.wld).ties(ties);
    let mut coordinator =
        Coordinator::new(game, OthelloHints::default(), state, &query, ranks.count())?;
    let journal = match args.journal.as_deref() {
        Some(path) => Some((resume(path, &game, &state, &mut coordinator)?, path)),
        None => None,
    };
    let worker = Worker::spawn(game, resources)?;
    let standing = Mutex::new(coordinator.standing());
    let standing = || lock(&standing);
    let mut leader = Leader { game, ranks, coordinator, journal, worker };

    let shortfall = || {
        let is_late = args.time.is_some_and(|time| started.elapsed() >= time);
        let cancelled = control.is_cancelled().then_some(Shortfall::Cancelled);
        cancelled.or(is_late.then_some(Shortfall::Deadline))
    };
    let solve = || leader.solve(shortfall, |now| *standing() = now);
    let answer = progress::show(|| describe(*standing()), solve)?;

    let request = Request { outcome_only: args.wld, ..Request::default() };
    let report = Report::new(&game, &state, &request, &answer, started.elapsed());
    let Standing { jobs_done: jobs, jobs_resumed, .. } = leader.coordinator.standing();
    let workers = ranks.count();
    if args.json {
        return output::json(&ClusterReport { report, workers, jobs, jobs_resumed });
    }
    let mut text =
        format!("{}\nJobs:   {jobs} by {}", report.text(), count(workers as u64, "worker"));
    if jobs_resumed > 0 {
        text += &format!(", after {jobs_resumed} from the journal");
    }
    output::print(text)
}

/// Ends the other ranks, and takes in all that they still had to say.
pub(super) fn dismiss(ranks: &Ranks) -> anyhow::Result<()> {
    (1..ranks.count()).try_for_each(|rank| ranks.send(rank, &Message::Dismissed))?;
    for _ in 1..ranks.count() {
        while !matches!(ranks.next_message()?, Message::Gone) {}
    }
    Ok(())
}

/// Opens the journal, and gives the coordinator what it holds.
fn resume(
    path: &Path,
    game: &Othello,
    root: &Position,
    coordinator: &mut Coordinator,
) -> anyhow::Result<Journal> {
    let rules = format!("{} {}", Othello::NAME, game.rules());
    let (journal, reports) =
        Journal::open(path, game, &rules, root).map_err(|error| match error {
            JournalError::NotAJournal | JournalError::OtherPosition(_) => {
                bad_input(path.display(), format_args!("{error}; give --journal another file"))
            }
            JournalError::Damaged(line @ 2..) => anyhow!(
                "{}: {error}; a copy of its first {} is a sound journal",
                path.display(),
                count(line as u64 - 1, "line")
            ),
            error => anyhow!("{}: {error}", path.display()),
        })?;
    let resumed = reports.iter().try_for_each(|report| coordinator.resume(report));
    resumed.with_context(|| format!("{}: its records cannot all be true", path.display()))?;
    if !reports.is_empty() {
        output::note(format_args!("{}: {}", path.display(), describe(coordinator.standing())));
    }
    Ok(journal)
}

fn describe(standing: Standing) -> String {
    format!(
        "{} done, {} running{}",
        count(standing.jobs_done + standing.jobs_resumed, "job"),
        standing.jobs_running,
        describe_score(standing.estimate, Some(standing.bounds)),
    )
}

struct Leader<'a> {
    game: Othello,
    ranks: &'a Ranks,
    coordinator: Coordinator,
    journal: Option<(Journal, &'a Path)>,
    worker: Worker,
}

impl Leader<'_> {
    /// Hands out jobs until there is a solution or a `shortfall`.
    fn solve(
        &mut self,
        shortfall: impl Fn() -> Option<Shortfall>,
        show: impl Fn(Standing),
    ) -> anyhow::Result<Answer<Move>> {
        let (rows, columns) = (self.game.rows(), self.game.columns());
        let game = Message::Game { is_free: self.game.rules() == Rules::Free, rows, columns };
        (1..self.ranks.count()).try_for_each(|rank| self.ranks.send(rank, &game))?;
        loop {
            if let Some(solution) = self.coordinator.solution() {
                return Ok(Answer::Proved(solution));
            }
            self.give_orders()?;
            show(self.coordinator.standing());
            let last_event = Instant::now();
            loop {
                if let Some(guess) = shortfall().and_then(|why| self.coordinator.guess(why)) {
                    return Ok(Answer::Guessed(guess));
                }
                if self.take_reports(last_event)? {
                    break;
                }
            }
        }
    }

    fn give_orders(&mut self) -> anyhow::Result<()> {
        for order in self.coordinator.orders()? {
            match order {
                Order::Start(0, job) => self.worker.start(job),
                Order::Cancel(0) => self.worker.cancel(),
                Order::Start(rank, job) => {
                    self.ranks.send(rank, &Message::Job(job.encode(&self.game)))?;
                }
                Order::Cancel(rank) => self.ranks.send(rank, &Message::Cancel)?,
            }
        }
        Ok(())
    }

    /// Takes all reports that have come after one pause, and says whether there were any.
    fn take_reports(&mut self, last_event: Instant) -> anyhow::Result<bool> {
        let own = self.worker.report(pause(last_event))?;
        let mut reports = Vec::from_iter(own.map(|report| (0, report)));
        while let Some((rank, message)) = self.ranks.receive()? {
            match message {
                Message::Report(text) => {
                    reports.push((rank, JobReport::decode(&self.game, &text)?))
                }
                Message::Failed(cause) => bail!("rank {rank}: {cause}"),
                message => bail!("rank {rank}: {message:?} is no report"),
            }
        }
        for (rank, report) in &reports {
            self.coordinator.record(*rank, report)?;
            if let Some((journal, path)) = &mut self.journal {
                let appended = journal.append(&self.game, report);
                appended.with_context(|| format!("cannot write to {}", path.display()))?;
            }
        }
        Ok(!reports.is_empty())
    }
}
