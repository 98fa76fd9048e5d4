//! The first rank: it runs the coordinator beside its own worker, and prints.

use std::sync::Mutex;
use std::time::Instant;

use anyhow::bail;
use bestmove_analysis::cluster::{Coordinator, Order, Standing};
use bestmove_analysis::report::Report;
use bestmove_analysis::system::lock;
use bestmove_analysis::words::count;
use bestmove_analysis::{Budget, Request, Resources};
use bestmove_solver_core::query::{Control, Shortfall};
use serde::Serialize;

use super::ClusterArgs;
use super::message::{Message, pause};
use super::ranks::Ranks;
use super::worker::Worker;
use crate::system::{output, progress};
use crate::text::report::{score_so_far, text};
use crate::verbs::Call;

#[derive(Serialize)]
struct ClusterReport {
    #[serde(flatten)]
    report: Report,
    workers: usize,
    jobs: u64,
    jobs_resumed: u64,
}

pub(super) fn run(
    call: &Call<'_>,
    args: &ClusterArgs,
    ranks: &Ranks,
    resources: Resources,
    control: &Control,
) -> anyhow::Result<()> {
    let (started, replay, mut request) = (Instant::now(), call.entry()?.replay, Request::default());
    request.outcome_only = args.wld;
    let mut coordinator = replay.coordinator(&request, ranks.count(), resources.budget)?;
    if let Some(path) = &args.journal {
        coordinator.keep_journal(path)?;
        if coordinator.standing().jobs_resumed > 0 {
            output::note(format_args!("{}: {}", path.display(), describe(coordinator.standing())));
        }
    }
    let game = Message::Game(replay.record());
    (1..ranks.count()).try_for_each(|rank| ranks.send(rank, &game))?;
    let worker = Worker::spawn(replay.analyst(resources))?;
    let standing = Mutex::new(coordinator.standing());
    let standing = || lock(&standing);
    let (budget, may_estimate) = (resources.budget, args.time.is_some());
    let mut leader = Leader { ranks, coordinator, worker, budget, may_estimate };

    let shortfall = || {
        let is_late = args.time.is_some_and(|time| started.elapsed() >= time);
        let cancelled = control.is_cancelled().then_some(Shortfall::Cancelled);
        cancelled.or(is_late.then_some(Shortfall::Deadline))
    };
    let solve = || leader.solve(shortfall, |now| *standing() = now);
    let report = progress::show(|| describe(*standing()), solve)?;

    let Standing { jobs_done: jobs, jobs_resumed, .. } = leader.coordinator.standing();
    let workers = ranks.count();
    if args.json {
        return output::json(&ClusterReport { report, workers, jobs, jobs_resumed });
    }
    let mut text = format!(
        "{}\nJobs:   {jobs} by {}",
        text(&report, call.listing, &*replay),
        count(workers as u64, "worker")
    );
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

fn describe(standing: Standing) -> String {
    format!(
        "{} done, {} running{}",
        count(standing.jobs_done + standing.jobs_resumed, "job"),
        standing.jobs_running,
        score_so_far(standing.estimate, Some(standing.bounds)),
    )
}

struct Leader<'a> {
    ranks: &'a Ranks,
    coordinator: Box<dyn Coordinator>,
    worker: Worker,
    budget: Budget,
    may_estimate: bool,
}

impl Leader<'_> {
    /// Hands out jobs until there is a solution or a `shortfall`.
    fn solve(
        &mut self,
        shortfall: impl Fn() -> Option<Shortfall>,
        show: impl Fn(Standing),
    ) -> anyhow::Result<Report> {
        loop {
            if let Some(report) = self.coordinator.report(None) {
                return Ok(report);
            }
            if self.coordinator.is_full() {
                let guess = self.coordinator.report(self.may_estimate.then_some(Shortfall::Memory));
                return guess.ok_or_else(|| self.budget.exceeded().into());
            }
            self.give_orders()?;
            show(self.coordinator.standing());
            let last_event = Instant::now();
            loop {
                if let Some(report) = shortfall().and_then(|why| self.coordinator.report(Some(why)))
                {
                    return Ok(report);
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
                Order::Start(rank, job) => self.ranks.send(rank, &Message::Job(job))?,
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
                Message::Report(text) => reports.push((rank, text)),
                Message::Failed(cause) => bail!("rank {rank}: {cause}"),
                message => bail!("rank {rank}: {message:?} is no report"),
            }
        }
        for (rank, report) in &reports {
            self.coordinator.record(*rank, report)?;
        }
        Ok(!reports.is_empty())
    }
}
