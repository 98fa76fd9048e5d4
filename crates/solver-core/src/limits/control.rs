use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::{Measure, Phase, lock};
use crate::model::{Bounds, Error, Estimate, Game, Interrupt};

/// A handle to watch a search and stop it, from any thread. Clones share one state.
///
/// ```
/// use bestmove_solver_core::query::Control;
/// use bestmove_solver_core::{Error, Query, Solver};
#[doc = include_str!("../matches.txt")]
///
/// let control = Control::new();
/// let query = Query::new().control(&control);
/// let search = std::thread::spawn(move || Solver::new(Matches).solve_with(&u32::MAX, &query));
/// control.cancel();
/// assert!(matches!(search.join().unwrap(), Err(Error::Cancelled)));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Control(Arc<State>);

#[derive(Debug, Default)]
struct State {
    cancelled: AtomicBool,
    nodes: AtomicU64,
    progress: Mutex<Progress>,
}

/// How far a search has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The positions visited.
    pub nodes: u64,
    /// What is proved about the score, once anything is.
    pub bounds: Option<Bounds>,
    /// The latest guess at the score.
    pub estimate: Option<Estimate>,
    /// The part of the work that is under way, if the work has parts.
    pub phase: Option<Phase>,
}

impl Control {
    /// A handle that is not cancelled.
    pub fn new() -> Self {
        Self::default()
    }

    /// Stops every search that has this handle, now and later.
    pub fn cancel(&self) {
        self.0.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.cancelled.load(Relaxed)
    }

    /// How far the latest search with this handle has come.
    pub fn progress(&self) -> Progress {
        Progress { nodes: self.0.nodes.load(Relaxed), ..*lock(&self.0.progress) }
    }
}

/// Steps of work between two looks at the clock, in most games and in a slow one.
const POLL_INTERVAL: u64 = 4096;
const SLOW_POLL_INTERVAL: u64 = 16;
/// The same in the last moments of a search that is held back.
const CLOSE_POLL: (Duration, u64) = (Duration::from_secs(1), 64);

/// The steps of work that the solver does between two looks at the clock, in the game that follows
/// `state`. It is a power of two, and follows from [`Game::move_cost`].
pub fn poll_interval<G: Game>(game: &G, state: &G::State) -> u64 {
    (POLL_INTERVAL >> game.move_cost(state).max(1).ilog2()).max(1)
}

/// How long a turn lasts.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Allowance {
    Nodes(u64),
    /// This part of the time that is left, or no limit if there is no deadline.
    Share(f64),
}

impl Allowance {
    pub(crate) const UNLIMITED: Self = Self::Nodes(u64::MAX);
}

/// A moment by the clock, and one by the count of nodes. The first to come counts.
#[derive(Clone, Copy, Debug, Default)]
struct End {
    time: Option<Instant>,
    nodes: Option<u64>,
}

impl End {
    fn has_come(self, nodes: u64) -> bool {
        self.nodes.is_some_and(|end| nodes >= end)
            || self.time.is_some_and(|end| Instant::now() >= end)
    }

    /// The moment when this `share` of the way to it has gone, from now and from so many `nodes`.
    fn after_share(self, share: f64, nodes: u64) -> Self {
        let now = Instant::now();
        Self {
            time: self.time.map(|end| now + end.saturating_duration_since(now).mul_f64(share)),
            nodes: self.nodes.map(|end| nodes + (end.saturating_sub(nodes) as f64 * share) as u64),
        }
    }

    fn or_earlier(self, other: Self) -> Self {
        Self {
            time: self.time.into_iter().chain(other.time).min(),
            nodes: self.nodes.into_iter().chain(other.nodes).min(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Ends {
    search: End,
    turn: End,
    /// The true end of a search that is held back.
    released: Option<End>,
}

/// One search's node count and reasons to stop.
#[derive(Debug, Default)]
pub(crate) struct Watch {
    control: Control,
    nodes: AtomicU64,
    ends: Mutex<Ends>,
    /// When it began, if it has a deadline.
    began: Option<Instant>,
    /// The steps between two checks, if they are not the usual number.
    interval: Option<u64>,
}

impl Watch {
    pub(crate) fn start(control: &Control, deadline: Option<Instant>) -> Self {
        control.0.nodes.store(0, Relaxed);
        *lock(&control.0.progress) = Progress::default();
        let ends = Ends { search: End { time: deadline, nodes: None }, ..Ends::default() };
        let began = deadline.map(|_| Instant::now());
        Self { control: control.clone(), ends: Mutex::new(ends), began, ..Self::default() }
    }

    /// The same watch, checked often enough for the game that follows `state`.
    pub(crate) fn paced<G: Game>(self, game: &G, state: &G::State) -> Self {
        Self { interval: Some(poll_interval(game, state)), ..self }
    }

    /// Makes the time run out at so many nodes, or by the clock alone.
    pub(crate) fn set_budget(&self, nodes: Option<u64>) {
        lock(&self.ends).search.nodes = nodes;
    }

    /// Lets the time run out early, by this `share` of what is left, until [`release`](Self::release).
    pub(crate) fn hold_back(&self, share: f64) {
        let ends = &mut *lock(&self.ends);
        ends.released = Some(ends.search);
        ends.search = ends.search.after_share(1.0 - share, self.nodes());
    }

    pub(crate) fn release(&self) {
        let ends = &mut *lock(&self.ends);
        ends.search = ends.released.take().unwrap_or(ends.search);
    }

    pub(crate) fn deadline(&self) -> Option<Instant> {
        lock(&self.ends).search.time
    }

    pub(crate) fn is_timed(&self) -> bool {
        let End { time, nodes } = lock(&self.ends).search;
        time.is_some() || nodes.is_some()
    }

    /// The part of the time that has gone.
    pub(crate) fn share_used(&self) -> f32 {
        let End { time, nodes } = lock(&self.ends).search;
        let by_clock = (self.began.zip(time)).map(|(began, end)| {
            began.elapsed().div_duration_f32(end.saturating_duration_since(began))
        });
        nodes.map(|end| self.nodes() as f32 / end as f32).or(by_clock).unwrap_or(0.0)
    }

    /// Runs `job`, or gives `None` if it is not done within the `allowance`. Turns may be nested.
    pub(crate) fn turn<T>(
        &self,
        allowance: Allowance,
        job: impl FnOnce() -> Result<T, Error>,
    ) -> Result<Option<T>, Error> {
        let outer = self.begin_turn(allowance);
        let result = job();
        lock(&self.ends).turn = outer;
        match result {
            Err(Error::TurnOver) => self.check().map(|()| None),
            result => result.map(Some),
        }
    }

    /// Returns the end of the turn around this one.
    fn begin_turn(&self, allowance: Allowance) -> End {
        let (ends, nodes) = (&mut *lock(&self.ends), self.nodes());
        let end = match allowance {
            Allowance::Nodes(more) => End { time: None, nodes: nodes.checked_add(more) },
            Allowance::Share(share) => ends.search.after_share(share, nodes),
        };
        let outer = ends.turn;
        ends.turn = end.or_earlier(outer);
        outer
    }

    pub(crate) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub(crate) fn count(&self, nodes: u64) {
        self.nodes.fetch_add(nodes, Relaxed);
        self.show(0);
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let (Ends { search, turn, .. }, nodes) = (*lock(&self.ends), self.nodes());
        if self.control.is_cancelled() {
            Err(Error::Cancelled)
        } else if search.has_come(nodes) {
            Err(Error::Deadline)
        } else if turn.has_come(nodes) {
            Err(Error::TurnOver)
        } else {
            Ok(())
        }
    }

    pub(crate) fn report(&self, change: impl FnOnce(&mut Progress)) {
        change(&mut lock(&self.control.0.progress));
    }

    /// Shows a phase until the result is dropped. Phases may be nested.
    pub(crate) fn phase(&self, name: &'static str, measure: Measure) -> Showing<'_> {
        let phase = Phase { name, done: 0, measure };
        Showing { watch: self, outer: lock(&self.control.0.progress).phase.replace(phase) }
    }

    /// Adds to what is done of the phase. It takes a lock, so it is not for each node.
    pub(crate) fn advance(&self, more: u64) {
        self.report(|progress| progress.phase.iter_mut().for_each(|phase| phase.done += more));
    }

    /// Changes what [`Measure::Moves`] has for a `ply`, if the phase is measured so.
    #[cold]
    pub(crate) fn show_moves(&self, ply: u32, change: &dyn Fn((u32, u32)) -> (u32, u32)) {
        self.report(|progress| {
            if let Some(Phase { measure: Measure::Moves(plies), .. }) = &mut progress.phase {
                plies[ply as usize] = change(plies[ply as usize]);
            }
        });
    }

    pub(crate) fn is_game_slow(&self) -> bool {
        self.poll_interval() <= SLOW_POLL_INTERVAL
    }

    pub(crate) fn poll_interval(&self) -> u64 {
        self.interval.unwrap_or(POLL_INTERVAL)
    }

    /// The interval for a search whose nodes may be slow, as they order all their moves. It is short
    /// where lateness would come out of the time that is held back.
    pub(crate) fn nodes_to_next_poll(&self) -> u64 {
        let Ends { search, released, .. } = *lock(&self.ends);
        let is_close =
            released.and(search.time).is_some_and(|end| end < Instant::now() + CLOSE_POLL.0);
        self.poll_interval().min(if is_close { CLOSE_POLL.1 } else { u64::MAX })
    }

    pub(crate) fn meter(&self) -> Meter<'_> {
        Meter { watch: self, uncounted: 0, steps_left: self.poll_interval() }
    }
}

impl Interrupt for Watch {
    fn check(&self) -> Result<(), Error> {
        self.check()
    }

    fn show(&self, uncounted: u64) {
        self.control.0.nodes.fetch_max(self.nodes() + uncounted, Relaxed);
    }
}

/// A [`Phase`] that lasts as long as this does.
#[must_use]
pub(crate) struct Showing<'a> {
    watch: &'a Watch,
    outer: Option<Phase>,
}

impl Drop for Showing<'_> {
    fn drop(&mut self) {
        self.watch.report(|progress| progress.phase = self.outer);
    }
}

/// Counts a single thread's work, and checks its [`Watch`] now and then.
pub(crate) struct Meter<'a> {
    watch: &'a Watch,
    uncounted: u64,
    steps_left: u64,
}

impl Meter<'_> {
    /// A position was visited.
    #[inline]
    pub(crate) fn node(&mut self) -> Result<(), Error> {
        self.uncounted += 1;
        self.step()
    }

    /// Some other small piece of work was done.
    #[inline]
    pub(crate) fn step(&mut self) -> Result<(), Error> {
        self.steps_left -= 1;
        if self.steps_left > 0 {
            return Ok(());
        }
        self.steps_left = self.watch.poll_interval();
        self.watch.count(std::mem::take(&mut self.uncounted));
        self.watch.check()
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.watch.count(self.uncounted);
    }
}
