use std::fmt::Debug;
use std::panic::RefUnwindSafe;

use super::{Bounds, Error, Estimate, Game, Key, Next, Score};

/// Knowledge of a game that makes solving it faster. Right hints never change a value.
///
/// Every method has a default, and says what it must promise. For the common hints there is no need
/// to implement this trait: see [`HintSet`](super::HintSet).
///
/// [`Conformance`](crate::conformance::Conformance) tests those promises.
///
/// ```
/// use bestmove_solver_core::hints::Hints;
/// use bestmove_solver_core::{Bounds, Solver};
#[doc = include_str!("../matches.txt")]
///
/// struct MatchHints;
///
/// impl Hints<Matches> for MatchHints {
///     type Key = u64;
///     type Context = ();
///
///     fn key(&self, _: &Matches, left: &u32) -> Option<u64> {
///         Some(u64::from(*left))
///     }
///     fn score_range(&self, _: &Matches) -> Bounds {
///         Bounds::OUTCOMES
///     }
/// }
///
/// let solution = Solver::new(Matches).hints(MatchHints).threads(2).solve(&50)?;
/// assert_eq!(solution.best_move, Some(2));
/// # Ok::<(), bestmove_solver_core::Error>(())
/// ```
pub trait Hints<G: Game>: Sync {
    /// The type of [`key`](Self::key). Use `u64` if there is none.
    type Key: Key;
    /// Scratch space that each thread keeps for [`solve_leaf`](Self::solve_leaf), or `()`.
    type Context: Default + Send;

    /// Whether there are no hints after all, so that the solver should work as if it had none.
    fn is_empty(&self) -> bool {
        false
    }

    /// A compact name for a position. The tables store it in place of the whole state.
    /// A game with keys may give `None` where a position is too cheap to be worth storing.
    ///
    /// It is no hash: two positions may share a key only if they are the same game for the player
    /// to move, as mirror images are.
    #[doc(alias("transposition table", "zobrist", "canonical"))]
    fn key(&self, _game: &G, _state: &G::State) -> Option<Self::Key> {
        None
    }

    /// The key for [`Solver::likeness`](crate::Solver::likeness), which no search waits for. Give
    /// it where [`key`](Self::key) saves time by leaving some mirror images apart.
    fn thorough_key(&self, game: &G, state: &G::State) -> Option<Self::Key> {
        self.key(game, state)
    }

    /// A position that stands for `state` in the tables, and the mover's lead: how many points more
    /// `state` is worth. Apart from that lead, the two must be the same game for the player to move.
    ///
    /// It may pick one of several mirror images, or set the points won so far to 0. A lead other than
    /// 0 is only right where play cannot go on for ever. [`key`](Self::key) is asked about the result.
    #[doc(alias("symmetry", "normal form"))]
    fn canonical(&self, _game: &G, _state: &G::State) -> Option<(G::State, Score)> {
        None
    }

    /// A range that holds every final score, for either player. It may be too wide.
    fn score_range(&self, _game: &G) -> Bounds {
        Bounds::ANY
    }

    /// A number that divides every score, so that the search aims between them. A wrong one only
    /// costs time.
    fn score_step(&self, _game: &G) -> Score {
        1
    }

    /// A range that holds the position's value. It may be too wide. The search is asking whether
    /// the value reaches `target`, so work that cannot settle that may be skipped.
    fn bounds(&self, _game: &G, _state: &G::State, _target: Score) -> Bounds {
        Bounds::ANY
    }

    /// The most plies that the game can still last. Forced passes need not be counted, as long
    /// as they cannot go on for ever.
    fn plies_left(&self, _game: &G, _state: &G::State) -> Option<u32> {
        None
    }

    /// Whether all play from `state` comes to an end. Any move that keeps a win then brings it
    /// nearer, which the solver must otherwise find out.
    fn play_ends(&self, game: &G, state: &G::State) -> bool {
        self.plies_left(game, state).is_some()
    }

    /// A test that passes the moves which a proof must try, such as the replies to a threat.
    ///
    /// It must pass at least one move with the best score, which need not be the quickest.
    #[doc(alias("forced moves", "dominated moves", "mustplay"))]
    #[inline(always)]
    fn worth_trying(&self, _game: &G, _state: &G::State) -> impl Fn(G::Move) -> bool {
        |_| true
    }

    /// How early to try a move: the highest goes first. Any answer is safe.
    #[doc(alias = "move ordering")]
    fn priority(&self, _game: &G, candidate: &Candidate<'_, G>) -> i32 {
        candidate.lead.map_or(0, |lead| lead.0)
    }

    /// Whether a search to the end of the game takes its order from [`priorities`](Self::priorities),
    /// and not from [`priority`](Self::priority) and the evaluator's look-ahead.
    fn ranks_together(&self, _game: &G) -> bool {
        false
    }

    /// Ranks all moves of a position at once, so that work can be spent on those that contend. The
    /// search is asking whether the value reaches `target`. Any answer is safe.
    ///
    /// It adds to `priorities` one for each of the positions `after` the moves, and returns how many
    /// positions it has looked at. It cannot be interrupted, so it should take under a millisecond.
    fn priorities<'a>(
        &self,
        _game: &G,
        (_state, _target): (&G::State, Score),
        _after: impl Iterator<Item = &'a Next<G::State>>,
        _context: &mut Self::Context,
        _priorities: &mut Vec<i32>,
    ) -> u64
    where
        G::State: 'a,
    {
        0
    }

    /// Whether a search without an evaluator should learn in which order to try moves of equal
    /// priority. If not, they go in the game's order, which saves time where that is good already.
    #[doc(alias("history heuristic", "killer moves"))]
    fn learns_ordering(&self, _game: &G) -> bool {
        true
    }

    /// Adds to `features` a number for each thing that is true of the position, such as "my stone
    /// on c3" or "the opponent has 4 moves". Any answer is safe.
    ///
    /// When a proof without an evaluator turns out to be long, the solver learns from these which
    /// moves win with little work, and tries those first. It does best with a few dozen features,
    /// as the player to move sees them. Number them from 0 to 65,000, or some will be confused.
    #[doc(alias("learning", "neural network", "patterns"))]
    fn features(&self, _game: &G, _state: &G::State, _features: &mut Vec<u32>) {}

    /// Solves a position near the end by the game's own means, or returns `None` to leave it to
    /// the search.
    ///
    /// The exact value is always a right answer. So is a bound that settles [`Leaf::target`]: a
    /// lower bound at or above the target, or an upper bound below it.
    fn solve_leaf(
        &self,
        _game: &G,
        _state: &G::State,
        _context: &mut Self::Context,
        _leaf: &mut Leaf<'_>,
    ) -> Result<Option<Score>, Error> {
        Ok(None)
    }

    /// The share of the solver's memory, from 0 to 1, that is set aside for the tables of
    /// [`solve_leaf`](Self::solve_leaf). [`Leaf::memory`] gives each thread's part.
    fn leaf_share(&self, _game: &G) -> f64 {
        0.0
    }

    /// Calls `work`, which holds the search's inner loop. Calling it from a `#[target_feature]`
    /// function compiles that loop for the feature, so that vector code inlines into it.
    #[inline(always)]
    fn accelerate<R>(&self, _game: &G, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// No knowledge beyond the rules.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoHints;

impl<G: Game> Hints<G> for NoHints {
    type Key = u64;
    type Context = ();

    fn is_empty(&self) -> bool {
        true
    }
}

/// A move that [`Hints::priority`] is asked to rank.
#[derive(Debug)]
#[non_exhaustive]
pub struct Candidate<'a, G: Game> {
    /// The position before the move.
    pub state: &'a G::State,
    /// The move.
    pub mv: G::Move,
    /// The position after it.
    pub next: &'a Next<G::State>,
    /// By how much the evaluator expects the move to beat the score that the search needs.
    pub lead: Option<Estimate>,
}

/// The question put to [`Hints::solve_leaf`], and its link to the search.
#[derive(Debug)]
pub struct Leaf<'a> {
    pub(crate) target: Score,
    pub(crate) nodes: u64,
    pub(crate) memory: usize,
    pub(crate) watch: &'a dyn Interrupt,
}

/// A search's reasons to stop, as a [`Leaf`] sees them.
pub(crate) trait Interrupt: Debug + Sync + RefUnwindSafe {
    fn check(&self) -> Result<(), Error>;
    /// Shows so many nodes more than have been counted.
    fn show(&self, uncounted: u64);
}

impl Leaf<'_> {
    /// The search needs to know whether the value is at least this.
    #[inline]
    pub fn target(&self) -> Score {
        self.target
    }

    /// The bytes that this thread's context may take: see [`Hints::leaf_share`].
    #[inline]
    pub fn memory(&self) -> usize {
        self.memory
    }

    /// Adds positions that the leaf solver visited to the search's count.
    #[inline]
    pub fn count_nodes(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    /// Fails once the search is cancelled or out of time. A leaf solver that can run for more
    /// than a few milliseconds should call it, and pass the error on.
    pub fn check(&self) -> Result<(), Error> {
        self.watch.check()
    }

    /// The same, for a leaf solver that can run for seconds. Until it counts its nodes, the
    /// search's progress shows that it has come so far.
    pub fn check_after(&self, nodes: u64) -> Result<(), Error> {
        self.watch.show(nodes);
        self.check()
    }
}
