use std::fmt;

use bestmove_hashtable::Map;

use super::aim::Aim;
use super::demand::{Demand, Question};
use super::goal::{Goal, Quest};
use super::job::{Job, JobResult, Order, Report, Task};
use super::roster::Roster;
use super::tree::{NodeId, ROOT, Tree, reaches};
use crate::limits::{Query, Ties};
use crate::model::{
    Bounds, Error, Estimate, Evaluator, Game, Guess, Hints, Method, Outcome, Shortfall, Solution,
    contradiction,
};
use crate::solver::Solver;

/// Plans one solve: it turns workers' reports into new orders, until the solution is proved.
///
/// It does no search, input or output, and has no clock. Where play can go on for ever,
/// it or a worker fails with [`Error::Loop`].
pub struct Coordinator<G: Game> {
    tree: Tree<G>,
    quest: Quest<G::Move>,
    aim: Aim,
    roster: Roster,
    done: Effort,
    resumed: Effort,
    /// Without an evaluator, the workers' estimates are only a way to order the jobs.
    shows_estimates: bool,
    /// Whether the hints promise that all play from the root ends.
    play_ends: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct Effort {
    jobs: u64,
    nodes: u64,
}

impl Effort {
    fn add<S, M>(&mut self, report: &Report<S, M>) {
        self.jobs += u64::from(!matches!(report.result, JobResult::Cancelled));
        self.nodes = self.nodes.saturating_add(report.nodes);
    }
}

/// How far a [`Coordinator`] has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing {
    /// The range in which the score is proved to lie.
    pub bounds: Bounds,
    /// The likely score, once a job is done.
    pub estimate: Option<Estimate>,
    /// The jobs that workers have finished or split.
    pub jobs_done: u64,
    /// The jobs that were done in earlier runs.
    pub jobs_resumed: u64,
    /// The jobs that workers have in hand.
    pub jobs_running: usize,
    /// The positions that workers have reported to have visited, without those of earlier runs.
    pub nodes: u64,
}

impl<G: Game> Coordinator<G> {
    /// A solve of `root` by so many workers, at least one, which are numbered from 0.
    ///
    /// Of the query, only `outcome_only` applies, and the ties: unless they are [`Ties::Any`], the
    /// best move is the first of the equally good.
    pub fn new(
        game: G,
        hints: impl Hints<G> + Send + 'static,
        root: G::State,
        query: &Query,
        workers: usize,
    ) -> Result<Self, Error> {
        let window = if query.outcome_only { Bounds::OUTCOMES } else { Bounds::ANY };
        Ok(Self {
            play_ends: hints.play_ends(&game, &root),
            tree: Tree::new(game, hints, &root)?,
            quest: Quest { window, wants_first: query.ties != Ties::Any, endings: Map::new() },
            aim: Aim::default(),
            roster: Roster::new(workers.max(1)),
            done: Effort::default(),
            resumed: Effort::default(),
            shows_estimates: true,
        })
    }

    /// Takes in a report from an earlier run, which may have had any number of workers.
    pub fn resume(&mut self, report: &Report<G::State, G::Move>) -> Result<(), Error> {
        self.resumed.add(report);
        self.learn(report).map(drop)
    }

    /// Takes in a worker's report, which leaves that worker idle.
    ///
    /// # Panics
    ///
    /// If there is no worker with that number.
    pub fn record(
        &mut self,
        worker: usize,
        report: &Report<G::State, G::Move>,
    ) -> Result<(), Error> {
        self.done.add(report);
        let node = self.learn(report)?;
        let children = self.tree[node].edges.iter().map(|edge| edge.child);
        let demand = self.roster.release(worker, node, children);
        // The worker is to go on below a split while its caches are warm, not wait for a plan.
        if let Some(Demand { task: Task::Guess(target) | Task::Prove(target), need, .. }) = demand
            && matches!(report.result, JobResult::Split(_))
            && reaches(self.tree[node].proved, target).is_none()
        {
            let demands = self.tree.demands(&[Question { node, target, need }]);
            demands.iter().for_each(|demand| self.roster.offer(demand));
        }
        Ok(())
    }

    /// What the workers are to do now. Call it at the start, and after one or more reports.
    pub fn orders(&mut self) -> Result<Vec<Order<Job<G::State>>>, Error> {
        let mut orders = Vec::new();
        if self.roster.is_stale() {
            let demands = self.demands()?;
            orders.extend(self.roster.plan(&demands).into_iter().map(Order::Cancel));
        }
        let assigned = self.roster.assign();
        let budget = self.roster.budget(self.done.nodes.saturating_add(self.resumed.nodes));
        orders.extend(assigned.into_iter().map(|(worker, Demand { node, task, .. })| {
            Order::Start(worker, Job { state: self.tree[node].state.clone(), task, budget })
        }));
        Ok(orders)
    }

    /// The solution, once the value and each move of the line are proved.
    pub fn solution(&self) -> Option<Solution<G::Move>> {
        let Goal::Done(line) = self.quest.goal(&self.tree) else { return None };
        let (game, proved) = (&self.tree.game, self.tree[ROOT].proved);
        let play = |state, &mv| game.play(&state, mv).into_state();
        // A drawn line from a database may stop where it repeats.
        let line_complete = game.is_over(&line.iter().fold(self.tree[ROOT].state.clone(), play));
        Some(Solution {
            outcome: Outcome::of(proved.lower),
            score: proved.score(),
            plies: None,
            best_move: line.first().copied(),
            is_progress_proved: proved.lower <= 0 || line.len() <= 1 || self.play_ends,
            line,
            line_complete,
            moves: Vec::new(),
            method: Method::Search,
            nodes: self.done.nodes,
        })
    }

    /// What is known when the solve is given up for this reason; `None` if the game is over.
    pub fn guess(&self, shortfall: Shortfall) -> Option<Guess<G::Move>> {
        let (tree, standing) = (&self.tree, self.standing());
        let best_edge = |node: NodeId| {
            tree[node].edges.iter().rev().max_by_key(|edge| {
                let child = &tree[edge.child];
                (edge.sign * child.estimate, edge.across(child.likely).lower)
            })
        };
        let edges = std::iter::successors(best_edge(ROOT), |edge| best_edge(edge.child));
        let line: Vec<_> = edges.map(|edge| edge.mv).collect();
        Some(Guess {
            estimate: standing.estimate,
            bounds: standing.bounds,
            best_move: line.first().copied().or(tree.game.moves(&tree[ROOT].state).next())?,
            depth: line.len() as u32,
            line,
            moves: Vec::new(),
            playouts: 0,
            shortfall,
            nodes: standing.nodes,
        })
    }

    /// How far the solve has come.
    pub fn standing(&self) -> Standing {
        let root = &self.tree[ROOT];
        Standing {
            bounds: root.proved,
            estimate: (self.shows_estimates && !root.edges.is_empty())
                .then_some(Estimate(root.estimate)),
            jobs_done: self.done.jobs,
            jobs_resumed: self.resumed.jobs,
            jobs_running: self.roster.running(),
            nodes: self.done.nodes,
        }
    }

    /// The memory that the top of the game tree takes. It grows with each job that is split.
    pub fn tree_bytes(&self) -> usize {
        self.tree.bytes()
    }

    fn learn(&mut self, report: &Report<G::State, G::Move>) -> Result<NodeId, Error> {
        let node = self.tree.node_of(&report.job.state)?;
        match (&report.result, report.job.task) {
            (JobResult::Value(known), _) => self.tree.learn(node, *known)?,
            (JobResult::Split(prospects), _) => self.tree.split(node, prospects)?,
            (JobResult::Line(line), Task::Line(value)) => {
                self.quest.endings.insert((node, value), line.clone());
            }
            (JobResult::Line(_) | JobResult::Cancelled, _) => {}
        }
        Ok(node)
    }

    fn demands(&mut self) -> Result<Vec<Demand>, Error> {
        let only = |node, task| vec![Demand { node, task, need: 1.0 }];
        let demands = match self.quest.goal(&self.tree) {
            Goal::Survey => only(ROOT, Task::Survey),
            Goal::Value => self.tree.demands(&self.aim.questions(&self.tree, self.quest.window)),
            Goal::Move(node, target) => self.tree.demands(&[Question { node, target, need: 1.0 }]),
            Goal::Line(node, value) => only(node, Task::Line(value)),
            Goal::Done(_) => return Ok(Vec::new()),
        };
        if demands.is_empty() { Err(contradiction()) } else { Ok(demands) }
    }
}

impl<G: Game, H: Hints<G> + Send + 'static, E: Evaluator<G>> Solver<G, H, E> {
    /// [`Coordinator::new`] with this solver's game and hints.
    pub fn into_coordinator(
        self,
        root: G::State,
        query: &Query,
        workers: usize,
    ) -> Result<Coordinator<G>, Error> {
        let (game, hints, evaluator) = self.into_parts();
        let coordinator = Coordinator::new(game, hints, root, query, workers)?;
        Ok(Coordinator { shows_estimates: evaluator.is_some(), ..coordinator })
    }
}

impl<G: Game> fmt::Debug for Coordinator<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Coordinator").field("standing", &self.standing()).finish_non_exhaustive()
    }
}
