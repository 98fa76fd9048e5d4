//! Who does which job. A worker stays where its caches are warm, if there is need enough there.

use bestmove_hashtable::Map;

use super::demand::Demand;
use super::tree::NodeId;

/// A job of less need is not started. One that runs goes on until its need is lower still.
const LEAST_NEED: f32 = 0.03;
/// The part of the greatest need that a worker's own job must have, and that another's must.
const NEED_TO_STAY: f32 = 0.1;
const NEED_TO_STEAL: f32 = 0.8;
/// A plan is stale after one report for so many workers, or for so many vacancies.
const WORKERS_PER_REPORT: usize = 4;
const VACANCIES_PER_REPORT: usize = 8;

/// A full budget is a worker's share of all nodes so far, divided by this.
const JOBS_PER_WORKER: u64 = 8;
const FIRST_BUDGET: u64 = 800_000;
/// The most nodes in a job, which is all that a crash can cost a worker.
const MOST_BUDGET: u64 = 1 << 32;
/// With fewer vacancies for each worker, the budget shrinks, down to one of so many parts.
const ENOUGH_VACANCIES: u64 = 2;
const SCARCE_PARTS: u64 = 6;

#[derive(Clone, Copy, Debug)]
enum Duty {
    Idle,
    Busy(Demand),
    /// Told to cancel, and yet to report.
    Stopping,
}

/// The worker whose caches hold most about a node, and when it was there.
#[derive(Clone, Copy, Debug)]
struct Visit {
    worker: usize,
    time: u64,
}

/// A job that is worth a worker, and has none.
#[derive(Clone, Copy, Debug)]
struct Vacancy {
    demand: Demand,
    visit: Option<Visit>,
}

#[derive(Debug)]
pub(super) struct Roster {
    duties: Vec<Duty>,
    /// The most needed first. No node stands twice in these and the duties.
    vacancies: Vec<Vacancy>,
    visits: Map<NodeId, Visit>,
    /// Counts the reports.
    time: u64,
    /// The time of the last plan.
    planned: u64,
}

impl Roster {
    pub(super) fn new(workers: usize) -> Self {
        let duties = vec![Duty::Idle; workers];
        Self { duties, vacancies: Vec::new(), visits: Map::new(), time: 0, planned: 0 }
    }

    pub(super) fn workers(&self) -> usize {
        self.duties.len()
    }

    pub(super) fn running(&self) -> usize {
        self.workers() - self.idle().count()
    }

    fn idle(&self) -> impl Iterator<Item = usize> {
        (0..self.workers()).filter(|&worker| matches!(self.duties[worker], Duty::Idle))
    }

    fn busy(&self) -> impl Iterator<Item = (usize, Demand)> {
        self.duties.iter().enumerate().filter_map(|(worker, duty)| match *duty {
            Duty::Busy(demand) => Some((worker, demand)),
            Duty::Idle | Duty::Stopping => None,
        })
    }

    /// The nodes that a job may take, when the solve has `spent` so many. Jobs grow with the solve,
    /// and are split sooner when there are too few to go round.
    pub(super) fn budget(&self, spent: u64) -> u64 {
        let workers = self.workers() as u64;
        let full = (spent / workers / JOBS_PER_WORKER).clamp(FIRST_BUDGET, MOST_BUDGET);
        let enough = ENOUGH_VACANCIES * workers;
        (full * enough.min(self.vacancies.len() as u64) / enough).max(full / SCARCE_PARTS)
    }

    /// Frees a worker that has searched `node`, and so has looked at its `children`. It returns
    /// the demand behind the job, unless that was cancelled.
    pub(super) fn release(
        &mut self,
        worker: usize,
        node: NodeId,
        children: impl Iterator<Item = NodeId>,
    ) -> Option<Demand> {
        self.time += 1;
        let visit = Visit { worker, time: self.time };
        self.visits.insert(node, visit);
        for child in children {
            if self.visits.get(&child).is_none() {
                self.visits.insert(child, visit);
            }
        }
        match std::mem::replace(&mut self.duties[worker], Duty::Idle) {
            Duty::Busy(demand) => Some(demand),
            Duty::Idle | Duty::Stopping => None,
        }
    }

    /// Whether the vacancies should be planned afresh. That takes a walk over the whole tree, so
    /// a large cluster with plenty to do does it only after a share of its workers have reported.
    pub(super) fn is_stale(&self) -> bool {
        let reports = (self.time - self.planned) as usize;
        self.vacancies.len() < self.idle().count()
            || reports * WORKERS_PER_REPORT >= self.workers()
            || reports * VACANCIES_PER_REPORT >= self.vacancies.len()
    }

    /// Takes `demands`, the most needed first, as all there are. It returns the workers whose jobs
    /// are not among them.
    pub(super) fn plan(&mut self, demands: &[Demand]) -> Vec<usize> {
        let mut useless = Map::new();
        for (worker, Demand { node, task, .. }) in self.busy() {
            useless.insert(node, (worker, task));
        }
        for demand in demands {
            if let Some(&(worker, task)) = useless.get(&demand.node)
                && task == demand.task
            {
                self.duties[worker] = Duty::Busy(*demand);
                useless.remove(&demand.node);
            }
        }
        let is_useless = |(_, demand): &(usize, Demand)| useless.get(&demand.node).is_some();
        let stopping: Vec<_> = self.busy().filter(is_useless).map(|(worker, _)| worker).collect();
        stopping.iter().for_each(|&worker| self.duties[worker] = Duty::Stopping);

        let mut taken = Map::new();
        for (_, demand) in self.busy() {
            taken.insert(demand.node, ());
        }
        let is_free = |demand: &&Demand| taken.insert(demand.node, ()).is_none();
        self.vacancies = demands.iter().filter(is_free).filter_map(|it| self.vacancy(it)).collect();
        self.planned = self.time;
        stopping
    }

    /// Adds a demand between two plans.
    pub(super) fn offer(&mut self, demand: &Demand) {
        let is_taken = self.busy().any(|(_, it)| it.node == demand.node)
            || self.vacancies.iter().any(|it| it.demand.node == demand.node);
        if let Some(vacancy) = self.vacancy(demand).filter(|_| !is_taken) {
            let at = self.vacancies.partition_point(|it| it.demand.need >= demand.need);
            self.vacancies.insert(at, vacancy);
        }
    }

    fn vacancy(&self, &demand: &Demand) -> Option<Vacancy> {
        (demand.need >= LEAST_NEED)
            .then(|| Vacancy { demand, visit: self.visits.get(&demand.node).copied() })
    }

    /// Gives the idle workers jobs, as in work stealing: to each its own newest, or else another's
    /// oldest, which is likely to be large.
    pub(super) fn assign(&mut self) -> Vec<(usize, Demand)> {
        let idle: Vec<_> = self.idle().collect();
        let best = &self.vacancies[..idle.len().min(self.vacancies.len())];
        let need = best.last().map_or(0.0, |it| it.demand.need);
        let mut assigned = Vec::new();
        for worker in idle {
            let newest = |visit: Option<Visit>| Some(!visit.filter(|it| it.worker == worker)?.time);
            assigned.extend(self.take(worker, need * NEED_TO_STAY, newest));
        }
        for worker in self.idle().collect::<Vec<_>>() {
            let oldest = |visit: Option<Visit>| Some(visit.map_or(0, |it| it.time));
            assigned.extend(self.take(worker, need * NEED_TO_STEAL, oldest));
        }
        assigned
    }

    /// Gives `worker` the vacancy of the lowest rank among those that have one, and enough need.
    fn take(
        &mut self,
        worker: usize,
        least_need: f32,
        rank: impl Fn(Option<Visit>) -> Option<u64>,
    ) -> Option<(usize, Demand)> {
        let needed = self.vacancies.iter().take_while(|it| it.demand.need >= least_need);
        let (_, at) =
            needed.enumerate().filter_map(|(at, it)| Some((rank(it.visit)?, at))).min()?;
        let demand = self.vacancies.remove(at).demand;
        self.duties[worker] = Duty::Busy(demand);
        Some((worker, demand))
    }
}
