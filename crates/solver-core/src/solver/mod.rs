//! Chooses an engine for each query, and keeps its tables from one to the next.

mod audit;
#[cfg(feature = "database")]
mod database;
mod deduction;
mod depth;
mod engines;
mod guessing;
mod likeness;
mod plan;
mod progress;
mod proof;
mod race;
mod shortage;

use std::fmt;
use std::sync::Arc;

use audit::{Audit, BEFORE_SEARCH};
use engines::Tables;
pub use likeness::Likeness;
use plan::{Lineup, Task};
use race::Turns;
pub use shortage::Shortage;

use crate::engines::alphabeta::Resources;
use crate::engines::theory::Theory;
use crate::engines::{retrograde, solution};
use crate::limits::{DEFAULT_MEMORY, Query, TreeSearch, cores, useful_threads};
use crate::model::{
    Answer, Bounds, Error, Evaluator, Game, Guess, Hints, Method, NoEvaluator, NoHints, Shortfall,
    Solution, Tally, Value, checked_score,
};
use crate::tablebase::Probe;

/// Solves a game from its start, with the value of every first move.
///
/// That is the most that can be asked, and it has 1 GiB. A [`Solver`] takes more memory, and a
/// [`Query`] that asks for less.
///
/// ```
/// use bestmove_solver_core::{Outcome, solve};
#[doc = include_str!("../matches.txt")]
///
/// let solution = solve(Matches)?;
/// let outcomes: Vec<_> = solution.moves.iter().map(|it| (it.mv, it.outcome)).collect();
/// assert_eq!(outcomes, [(1, Outcome::Win), (2, Outcome::Loss)]);
/// # Ok::<(), bestmove_solver_core::Error>(())
/// ```
pub fn solve<G: Game>(game: G) -> Result<Solution<G::Move>, Error> {
    let start = game.start();
    Solver::new(game).solve_with(&start, &Query::new().all_moves(true))
}

/// The engine that a [`Solver`] uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Alpha-beta and the memo, which take turns where it is not clear which is the quicker. If they
    /// meet a loop, retrograde analysis takes over.
    #[default]
    Auto,
    /// Negamax that remembers every position. It gives distances, and fails on a loop.
    Memo,
    /// Pruned search on all threads, in bounded memory. It fails on a loop.
    AlphaBeta,
    /// Backwards over all reachable positions. It gives distances, and solves games with loops.
    Retrograde,
}

/// Solves positions of one game, and keeps its tables from one to the next.
///
/// Tables start small and grow with the job, so a small job stays small under any budget.
///
/// ```
/// use bestmove_solver_core::{Outcome, Solver};
#[doc = include_str!("../matches.txt")]
///
/// let mut solver = Solver::new(Matches).memory(64 << 20);
/// assert_eq!(solver.solve(&3000)?.outcome, Outcome::Loss);
///
/// // This position was solved on the way.
/// let solution = solver.solve(&2000)?;
/// assert_eq!((solution.best_move, solution.nodes), (Some(2), 0));
/// # Ok::<(), bestmove_solver_core::Error>(())
/// ```
pub struct Solver<G: Game, H: Hints<G> = NoHints, E = NoEvaluator> {
    game: G,
    hints: H,
    /// `None` if the hints are trusted.
    audit: Option<Audit<G, H>>,
    evaluator: Option<E>,
    tablebase: Option<Arc<dyn Probe<G>>>,
    theory: Option<Box<dyn Theory<G>>>,
    settings: Settings,
    tables: Tables<G, H>,
}

#[derive(Clone, Copy, Debug)]
struct Settings {
    strategy: Strategy,
    resources: Resources,
    shortage: Option<Shortage>,
}

impl<G: Game> Solver<G> {
    /// A solver that knows only the rules, with one thread and a budget of 1 GiB.
    pub fn new(game: G) -> Self {
        let resources = Resources::new(DEFAULT_MEMORY);
        let settings = Settings { strategy: Strategy::Auto, resources, shortage: None };
        Self {
            game,
            hints: NoHints,
            audit: None,
            evaluator: None,
            tablebase: None,
            theory: None,
            settings,
            tables: Tables::Empty,
        }
    }
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Solver<G, H, E> {
    /// Uses `hints` to go faster.
    ///
    /// The solver checks them briefly as [`Conformance`](crate::conformance::Conformance) does, from
    /// the positions that it is asked about: for a few milliseconds at first, and then for at most 2%
    /// of its time. If it finds a fault, the query fails with [`Error::Hint`].
    pub fn hints<N: Hints<G>>(self, hints: N) -> Solver<G, N, E> {
        let audit = (!hints.is_empty()).then(Audit::new);
        Solver { audit, ..self.trusted_hints(hints) }
    }

    /// As [`hints`](Self::hints), without the check. It is for hints that have tests of their own.
    pub fn trusted_hints<N: Hints<G>>(self, hints: N) -> Solver<G, N, E> {
        Solver {
            game: self.game,
            hints,
            audit: None,
            evaluator: self.evaluator,
            tablebase: self.tablebase,
            theory: self.theory,
            settings: self.settings,
            tables: Tables::Empty,
        }
    }

    /// Uses `evaluator` to order moves, and to guess where no proof is in reach.
    pub fn evaluator<N: Evaluator<G>>(self, evaluator: N) -> Solver<G, H, N> {
        let evaluator = Some(evaluator);
        Solver {
            game: self.game,
            hints: self.hints,
            audit: self.audit,
            evaluator,
            tablebase: self.tablebase,
            theory: self.theory,
            settings: self.settings,
            tables: Tables::Empty,
        }
    }

    /// Whether the hints promise that all play from `state` ends, so that no position can repeat.
    pub fn play_ends(&self, state: &G::State) -> bool {
        self.hints.play_ends(&self.game, state)
    }

    /// Chooses the engine.
    pub fn strategy(mut self, strategy: Strategy) -> Self {
        self.settings.strategy = strategy;
        self.tables = Tables::Empty;
        self
    }

    /// Lets alpha-beta and retrograde analysis put so many threads on one position. With 0 they
    /// take one for each core. They start at most two for each core, or 8 if that is more.
    pub fn threads(mut self, threads: usize) -> Self {
        self.settings.resources.threads =
            if threads == 0 { cores() } else { useful_threads(threads) };
        self
    }

    /// Sets the budget for tables. Within it alpha-beta forgets and slows down; the other engines
    /// stop with [`Error::Memory`].
    pub fn memory(mut self, bytes: usize) -> Self {
        self.settings.resources.memory = bytes;
        self.tables = Tables::Empty;
        self
    }

    /// Shares out even the smallest subtrees, so that tiny games exercise the threads.
    #[cfg(test)]
    pub(crate) fn sharing_everything(mut self) -> Self {
        self.settings.resources.share_after_nodes = 0;
        self
    }

    /// Begins to learn after so few steps of work, so that small games exercise it.
    #[cfg(test)]
    pub(crate) fn learning_after(mut self, steps: u64) -> Self {
        self.settings.resources.learn_after_steps = steps;
        self
    }

    /// The game that it solves.
    pub fn game(&self) -> &G {
        &self.game
    }

    pub(crate) fn into_parts(self) -> (G, H, Option<E>) {
        (self.game, self.hints, self.evaluator)
    }

    /// Proves the score of `state`, and finds the best line.
    pub fn solve(&mut self, state: &G::State) -> Result<Solution<G::Move>, Error> {
        self.solve_with(state, &Query::new())
    }

    /// Proves what `query` asks. Meeting one of its limits first is an error.
    pub fn solve_with(
        &mut self,
        state: &G::State,
        query: &Query,
    ) -> Result<Solution<G::Move>, Error> {
        match self.analyse(state, &query.clone().tree_search(TreeSearch::Never))? {
            Answer::Proved(solution) => Ok(solution),
            Answer::Guessed(guess) => Err(guess.shortfall.into()),
        }
    }

    /// Proves what `query` asks, or gives the best guess when it meets a limit. Without an
    /// evaluator, that comes from [Monte Carlo tree search](crate::query::TreeSearch).
    pub fn analyse(&mut self, state: &G::State, query: &Query) -> Result<Answer<G::Move>, Error> {
        let watch = query.start_watch(&self.game, state);
        if self.game.is_over(state) {
            let value = Value::at_end(checked_score(&self.game, state)?);
            let how = (Method::Search, &watch);
            return solution::read(&self.game, state, query, how, &|_| Ok(Some(value)))
                .map(Answer::Proved);
        }
        self.audit(state, (&watch, BEFORE_SEARCH))?;
        let task = Task::new(state, query, &watch);
        let listed = self.make_room_for_moves(&task);
        let briefly = query.clone().all_moves(query.all_moves && listed.is_ok());
        if query.tree_search == TreeSearch::Alone {
            return self.guess_alone(&Task::new(state, &briefly, &watch)).map(Answer::Guessed);
        }
        self.keep_time_for_guessing(&task);
        let solution = listed
            .and_then(|()| self.search_or_deduce(&task, |solver| solver.answer(&task), |it| it));
        watch.release();
        let solution = solution.and_then(|solution| self.resisting(&task, solution));
        let answer = solution.map(Answer::Proved).or_else(|error| {
            self.guess(&task, &briefly, Shortfall::of(error)?).map(Answer::Guessed)
        });
        let is_short =
            matches!(answer, Ok(Answer::Guessed(Guess { shortfall: Shortfall::Memory, .. })));
        self.note_shortage(is_short, &watch);
        self.audit_after(state, &watch).and(answer)
    }

    /// Proves the score only as far as it lies in `window`, which is quicker the narrower that is.
    ///
    /// The bounds hold one score, or else they show it to be at or beyond an end of the window.
    /// Of the query, only the time and the control apply.
    ///
    /// ```
    /// use bestmove_solver_core::{Bounds, Query, Solver};
    #[doc = include_str!("../matches.txt")]
    ///
    /// let bounds = Solver::new(Matches).solve_within(&10, Bounds::new(0, 1), &Query::new())?;
    /// assert!(bounds.lower >= 1, "the mover wins");
    /// # Ok::<(), bestmove_solver_core::Error>(())
    /// ```
    pub fn solve_within(
        &mut self,
        state: &G::State,
        window: Bounds,
        query: &Query,
    ) -> Result<Bounds, Error> {
        let watch = query.start_watch(&self.game, state);
        let no_line = Query::new().line_limit(0);
        let read =
            |solution: Solution<_>| solution.score.map_or(Bounds::ANY, |it| Bounds::new(it, it));
        self.audit(state, (&watch, BEFORE_SEARCH))?;
        let task = Task::new(state, &no_line, &watch);
        // Even a window of one score asks on which side of it the score lies.
        let window = Bounds { lower: window.lower.min(window.upper.saturating_sub(1)), ..window };
        let search = |solver: &mut Self| {
            solver.prepare_tablebase(state, &watch)?;
            let (lineup, mut bounds) = (solver.plan(&task).lineup, Bounds::ANY);
            let turns = if lineup == Lineup::Level { Turns::One } else { Turns::None };
            let mut race = solver.start_race(lineup, &watch);
            let rivals = solver.race(&task, &mut race, turns, &mut |search| {
                search.bounds(state, window).map(|found| bounds = found)
            })?;
            Ok(rivals.map_or(bounds, read))
        };
        let bounds = self.search_or_deduce(&task, |it| it.with_engine(&task, search, read), read);
        self.note_shortage(matches!(bounds, Err(Error::Memory)), &watch);
        self.audit_after(state, &watch).and(bounds)
    }

    /// Counts the positions that can arise from `state` by their outcome for the player to move,
    /// with `state` and the finished games included, and no symmetry folded.
    ///
    /// It always works by retrograde analysis. Of the query, only the time and the control apply.
    pub fn census(&mut self, state: &G::State, query: &Query) -> Result<Tally, Error> {
        let watch = query.start_watch(&self.game, state);
        // Retrograde analysis numbers its positions in 31 bits.
        if crate::limits::outnumbers(&self.game, state, 1 << 31, &watch)? {
            return Err(Error::OutOfReach);
        }
        let tally = self
            .with_graph(&watch, |rules, kept, means| retrograde::census(rules, kept, state, means));
        self.note_shortage(matches!(tally, Err(Error::Memory)), &watch);
        tally
    }
}

impl<G: Game, H: Hints<G>, E> fmt::Debug for Solver<G, H, E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("settings", &self.settings).finish_non_exhaustive()
    }
}
