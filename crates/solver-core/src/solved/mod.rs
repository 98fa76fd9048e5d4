//! A game with every position solved: to look up, go through, count, save and open.
//!
//! It needs the cargo feature `database`, and a key or a notation.
//!
//! ```
//! use bestmove_solver_core::hints::HintSet;
//! use bestmove_solver_core::solved::WholeGame;
//! use bestmove_solver_core::{Outcome, Query, Solver};
#![doc = include_str!("../matches.txt")]
//! # let folder = tempfile::tempdir().unwrap();
//!
//! let whole = || {
//!     let solver = Solver::new(Matches).hints(HintSet::new().key(|_, &left| Some(u64::from(left))));
//!     WholeGame::new(solver)
//! };
//! whole().solve(&Query::new())?.save(&folder)?;
//!
//! let solved = whole().open(&folder)?;
//! assert_eq!(solved.value(&9)?.map(|it| (it.outcome, it.plies)), Some((Outcome::Loss, Some(6))));
//! assert_eq!(solved.positions().count(), 11);
//! assert_eq!(solved.counts(&Query::new())?.longest_win(), 7);
//! # Ok::<(), bestmove_solver_core::Error>(())
//! ```

mod build;
mod journal;
mod naming;
mod sample;
mod walk;
mod whole;

use std::cell::Cell;
use std::fmt;

use naming::namesakes;
pub use walk::Orbits;
use walk::Walk;
pub use whole::{StoredRules, WholeGame};

use crate::engines::solution;
use crate::limits::{Crew, Query};
use crate::model::{Error, Game, Method, Outcome, Score, Solution, Value, checked_score};
use crate::tablebase::{Catalogue, Counts, Ranked};

const FILE: &str = "game.bmdb";

/// What a position is worth to the player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PositionValue {
    /// Who wins.
    pub outcome: Outcome,
    /// The final score.
    pub score: Score,
    /// Plies to the end when the winner hurries and the loser delays; `None` for a draw.
    pub plies: Option<u64>,
}

/// The values of all positions that can follow a root. A [`WholeGame`] makes or opens one.
#[doc(alias("strong solution", "tablebase"))]
pub struct SolvedGame<G: Game> {
    whole: WholeGame<G>,
    catalogue: Catalogue,
    stored: u64,
    counts: Option<Counts>,
}

fn unheld() -> Error {
    Error::Hint(
        "a key folds two positions but not those that follow them, so some have no value".into(),
    )
}

impl<G: Game> SolvedGame<G> {
    fn new(whole: WholeGame<G>, catalogue: Catalogue) -> Result<Self, Error> {
        let mut solved = Self { stored: catalogue.names, whole, catalogue, counts: None };
        solved.stored += solved.ranked().map_or(Ok(0), |it| it.require(solved.root()))?;
        Ok(solved)
    }

    /// The game that it holds.
    pub fn game(&self) -> &G {
        self.whole.game()
    }

    /// The position from which the others follow.
    pub fn root(&self) -> &G::State {
        &self.whole.root
    }

    /// How many values it stores. Positions that share a key or a rank have one between them, and
    /// a finished one needs none.
    pub fn stored(&self) -> u64 {
        self.stored
    }

    /// The value of a position, if it holds that or the game is over.
    pub fn value(&self, state: &G::State) -> Result<Option<PositionValue>, Error> {
        let public = |it: Value| PositionValue {
            outcome: it.outcome(),
            score: it.score,
            plies: it.distance(),
        };
        Ok(self.held(state)?.map(public))
    }

    /// Answers as a [`Solver`](crate::Solver) would, with [`Method::Database`]. It gives `None` for
    /// a position that it lacks, and for a query with a depth, which is to see no further than that.
    pub fn solve(
        &self,
        state: &G::State,
        query: &Query,
    ) -> Result<Option<Solution<G::Move>>, Error> {
        if query.depth.is_some() || !self.check(state)? {
            return Ok(None);
        }
        // It takes no time, so no limit need cut it short.
        let (watch, has_missed) = (query.start_watch(self.game(), state), Cell::new(false));
        let table = |state: &G::State| {
            watch.count(1);
            self.held(state).inspect(|value| has_missed.set(has_missed.get() || value.is_none()))
        };
        let read = solution::read(self.game(), state, query, (Method::Database, &watch), &table);
        if has_missed.get() { Ok(None) } else { read.map(Some) }
    }

    /// Each position that can follow the root, with its value: the nearest first, finished ones
    /// included, and nothing folded. It keeps those that it has passed, within the solver's memory.
    pub fn positions(&self) -> impl Iterator<Item = Result<(G::State, PositionValue), Error>> {
        let (memory, watch) = (self.whole.memory / 2, Default::default());
        let means = (memory, Crew { threads: 1, watch: &watch });
        // If that fails, so do the look-ups that matter.
        let _ = self.ranked().map(|ranked| ranked.load(self.root(), means));
        let mut walk = Some(Walk::new(self.game(), self.root(), memory));
        std::iter::from_fn(move || {
            let state = walk.as_mut()?.next_position().transpose()?;
            let valued = |state| Ok((self.value(&state)?.ok_or_else(unheld)?, state));
            let next = state.and_then(valued).map(|(value, state)| (state, value));
            Some(next.inspect_err(|_| walk = None))
        })
    }

    /// Counts those [`positions`](Self::positions). A small game was counted when it was solved. Of
    /// the query, only the time and the control apply.
    pub fn counts(&self, query: &Query) -> Result<Counts, Error> {
        self.counts_from(self.root(), query)
    }

    /// The same for the positions that can follow `state`, which it must hold.
    pub fn counts_from(&self, state: &G::State, query: &Query) -> Result<Counts, Error> {
        if let Some(counts) = self.known_counts()?.filter(|_| state == self.root()) {
            return Ok(counts);
        }
        let (watch, mut missed) = (query.start_watch(self.game(), state), Vec::new());
        let means = (self.whole.memory, Crew { threads: self.whole.threads, watch: &watch });
        let counts = self.count(state, means, &mut missed)?;
        if missed.is_empty() { Ok(counts) } else { Err(unheld()) }
    }

    fn known_counts(&self) -> Result<Option<Counts>, Error> {
        Ok(self.counts.clone().or(self.catalogue.counts()?))
    }

    fn ranked(&self) -> Option<&dyn Ranked<G::State>> {
        self.whole.ranked.as_deref().filter(|_| self.whole.origin.is_ranked)
    }

    fn held(&self, state: &G::State) -> Result<Option<Value>, Error> {
        let whole = &self.whole;
        match self.ranked() {
            _ if self.game().is_over(state) => {
                checked_score(self.game(), state).map(Value::at_end).map(Some)
            }
            Some(ranked) => ranked.value(state),
            None => whole
                .namer
                .name(&whole.spelling, state)
                .map_or(Ok(None), |it| self.catalogue.value(&it)),
        }
    }

    /// Whether it holds `state` and all its moves. If so, its value must be the best of theirs.
    fn check(&self, state: &G::State) -> Result<bool, Error> {
        let Some(value) = self.held(state)? else { return Ok(false) };
        let mut best = None::<Value>;
        for next in self.game().moves(state).map(|mv| self.game().play(state, mv)) {
            let Some(after) = self.held(next.state())? else { return Ok(false) };
            let before = after.before_move(next.sign());
            best = Some(best.map_or(before, |best| best.max(before)));
        }
        if best.is_none_or(|best| best.rank() == value.rank()) {
            Ok(true)
        } else {
            Err(self.catalogue.at_odds().unwrap_or_else(namesakes))
        }
    }
}

impl<G: Game> fmt::Debug for SolvedGame<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SolvedGame").field("stored", &self.stored).finish_non_exhaustive()
    }
}
