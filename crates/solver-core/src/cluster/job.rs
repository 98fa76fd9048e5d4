//! What passes between the coordinator and its workers.

use crate::engines::alphabeta::{Known, Prospect};
use crate::model::{Bounds, Score};

/// What the coordinator wants of the worker with this number. `J` is a [`Job`], or its text.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order<J> {
    /// Do this job. The worker is idle, and gets no other until it has reported.
    Start(usize, J),
    /// Cancel the job in hand, and report all the same. If it has just reported, do nothing.
    Cancel(usize),
}

/// A question about a position, and how long to work on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Job<S> {
    pub(crate) state: S,
    pub(crate) task: Task,
    /// The nodes after which the job is split.
    pub(crate) budget: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Task {
    /// Look ahead for a first estimate, and split.
    Survey,
    /// Is the value likely to be at least this? That is a window of width zero.
    Guess(Score),
    /// Is the value at least this?
    Prove(Score),
    /// Find a line that keeps the value, which is proved to lie in this range.
    Line(Bounds),
}

/// What came of a [`Job`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Report<S, M> {
    pub(crate) job: Job<S>,
    pub(crate) result: JobResult<M>,
    pub(crate) nodes: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum JobResult<M> {
    Cancelled,
    Value(Known),
    /// The budget ran out. These are the moves, the most promising first.
    Split(Vec<Prospect<M>>),
    Line(Vec<M>),
}
