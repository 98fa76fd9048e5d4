use std::time::{Duration, Instant};

use super::{Control, Watch};
use crate::model::{Bounds, Game};

/// What to find out about a position, and within which limits.
///
/// The default asks for the exact score and the whole best line, however long that takes.
///
/// ```
/// use bestmove_solver_core::{Query, Solver};
#[doc = include_str!("../matches.txt")]
///
/// let query = Query::new().all_moves(true).line_limit(3).time(std::time::Duration::from_secs(60));
/// let solution = Solver::new(Matches).solve_with(&100, &query)?;
/// assert_eq!((solution.moves.len(), solution.line.len(), solution.line_complete), (2, 3, false));
/// # Ok::<(), bestmove_solver_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Query {
    pub(crate) all_moves: bool,
    pub(crate) outcome_only: bool,
    pub(crate) distance: Option<bool>,
    pub(crate) time: Option<Duration>,
    pub(crate) spare_time: bool,
    /// The time in nodes, which is the same on every machine.
    #[cfg(test)]
    pub(crate) nodes: Option<u64>,
    pub(crate) depth: Option<u32>,
    pub(crate) playouts: Option<u64>,
    pub(crate) tree_search: TreeSearch,
    pub(crate) line_limit: Option<usize>,
    pub(crate) ties: Ties,
    pub(crate) control: Control,
}

/// Which of several equally good moves a solution names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ties {
    /// The first in the order of [`Game::moves`](crate::Game::moves).
    #[default]
    First,
    /// Whichever the search proved, which saves alpha-beta some work. On one thread it is the
    /// same on every run; on several it need not be.
    Any,
    /// One drawn at random from this seed.
    Random(u64),
}

/// When Monte Carlo tree search makes the guess.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias("MCTS", "UCT"))]
pub enum TreeSearch {
    /// Where the time or the memory is too little for a proof, and no evaluator has a guess. It
    /// takes the end of the time: three quarters of the first second, and a tenth of the rest.
    #[default]
    Fallback,
    /// Not at all, so the proof has all the time.
    Never,
    /// At once, with no other search.
    Alone,
}

impl Query {
    /// The default query.
    pub fn new() -> Self {
        Self::default()
    }

    /// Also finds the value of every legal move.
    pub fn all_moves(mut self, all_moves: bool) -> Self {
        self.all_moves = all_moves;
        self
    }

    /// Asks only who wins, which alpha-beta proves sooner than the score.
    pub fn outcome_only(mut self, outcome_only: bool) -> Self {
        self.outcome_only = outcome_only;
        self
    }

    /// Insists on the plies to the end, and so on the exact score too, or declines them.
    ///
    /// Without this call, a solver that has only the rules gives them, unless the query asks for the
    /// outcome alone or runs out of time. One with hints gives them in a game that is just won or
    /// lost, if they cost no more than the value did, or a few milliseconds. Any solver may give them
    /// where they come free, or where only they keep a won game from going round in a circle.
    #[doc(alias("plies", "distance to mate"))]
    pub fn distance(mut self, distance: bool) -> Self {
        self.distance = Some(distance);
        self
    }

    /// Stops each search this long after it starts.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Lets a search end before its [`time`](Self::time) where more is unlikely to change the move,
    /// as a player would. It needs an evaluator with a forecast for a depth of 1.
    #[doc(alias("time management", "easy move"))]
    pub fn spare_time(mut self, spare_time: bool) -> Self {
        self.spare_time = spare_time;
        self
    }

    /// Looks at no position further away than this, and at least one ply ahead. A move that does
    /// not lower [`Hints::plies_left`](crate::hints::Hints::plies_left), such as a pass, is free, unless
    /// another such can follow. Where a game is just won or lost, a win within the depth is a proof.
    pub fn depth(mut self, plies: u32) -> Self {
        self.depth = Some(plies.max(1));
        self
    }

    /// Sets when Monte Carlo tree search guesses. Its chance follows from the seed of the
    /// [`ties`](Self::ties), so without a time it guesses the same on every run.
    pub fn tree_search(mut self, tree_search: TreeSearch) -> Self {
        self.tree_search = tree_search;
        self
    }

    /// Stops the tree search after so many playouts, if its time has not run out before.
    pub fn playouts(mut self, playouts: u64) -> Self {
        self.playouts = Some(playouts);
        self
    }

    /// Cuts the best line off after so many plies. The best move is named even with 0.
    pub fn line_limit(mut self, plies: usize) -> Self {
        self.line_limit = Some(plies);
        self
    }

    /// Sets how equally good moves are settled.
    pub fn ties(mut self, ties: Ties) -> Self {
        self.ties = ties;
        self
    }

    /// Lets `control` watch and cancel the search.
    pub fn control(mut self, control: &Control) -> Self {
        self.control = control.clone();
        self
    }

    /// What its random choices follow from.
    pub(crate) fn seed(&self) -> u64 {
        if let Ties::Random(seed) = self.ties { seed } else { 0 }
    }

    /// The scores that it wants told apart.
    pub(crate) fn window(&self) -> Bounds {
        if self.outcome_only { Bounds::OUTCOMES } else { Bounds::ANY }
    }

    pub(crate) fn is_content_with_outcome(&self) -> bool {
        self.outcome_only && self.distance != Some(true)
    }

    /// Starts the clock for a job on `state`.
    pub(crate) fn start_watch<G: Game>(&self, game: &G, state: &G::State) -> Watch {
        let deadline = self.time.and_then(|time| Instant::now().checked_add(time));
        let watch = Watch::start(&self.control, deadline).paced(game, state);
        #[cfg(test)]
        watch.set_budget(self.nodes);
        watch
    }
}
