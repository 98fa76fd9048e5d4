//! What to say where a limit comes before the proof, and the time that is kept for that.

use std::time::Duration;

use super::plan::Task;
use super::{Solver, Strategy, Tables};
use crate::engines::{mcts, retrograde};
use crate::limits::{Query, Ties, TreeSearch, Watch};
use crate::model::{Bounds, Error, Evaluator, Game, Guess, Hints, Method, Shortfall, Solution};

/// The tree search gets this part of the first second, when a proof is least likely and each
/// playout counts most, and a smaller part of the rest.
const EARLY: (Duration, f64) = (Duration::from_secs(1), 0.75);
const LATE_SHARE: f64 = 0.1;
/// The playouts that choose among moves that all lose. With a number, a seed repeats the choice.
const RESISTING_PLAYOUTS: u64 = 2000;

/// The part of so much time that is kept for the tree search.
fn share_of(time: Option<Duration>) -> f64 {
    let early = time.map_or(1.0, |time| EARLY.0.div_duration_f64(time).min(1.0));
    early * EARLY.1 + (1.0 - early) * LATE_SHARE
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Solver<G, H, E> {
    /// Whether the search for a proof leaves no guess that is worth the name.
    fn lacks_judgement(&self) -> bool {
        self.evaluator.is_none()
            || matches!(self.settings.strategy, Strategy::Memo | Strategy::Retrograde)
    }

    /// Playouts run to the end of the game, which a depth forbids.
    fn may_play_out(&self, task: &Task<'_, G>) -> bool {
        task.query.tree_search != TreeSearch::Never && self.horizon(task).is_none()
    }

    /// Ends the search for a proof early, if the tree search is to follow it.
    pub(super) fn keep_time_for_guessing(&self, task: &Task<'_, G>) {
        if self.lacks_judgement() && self.may_play_out(task) {
            task.watch.hold_back(share_of(task.query.time));
        }
    }

    /// The best guess, after the search for a proof has met this `shortfall`.
    pub(super) fn guess(
        &mut self,
        task @ &Task { state, watch, .. }: &Task<'_, G>,
        query: &Query,
        shortfall: Shortfall,
    ) -> Result<Guess<G::Move>, Error> {
        let earlier = task.guess.take();
        let has_outcome = earlier.as_ref().is_some_and(|it| it.bounds.outcome().is_some());
        let is_due = match watch.check() {
            Ok(()) => watch.is_timed() || shortfall == Shortfall::Memory,
            // The playouts up to the first look at the clock cost no more than a glance.
            Err(Error::Deadline) => !has_outcome && !watch.is_game_slow(),
            Err(_) => false,
        };
        let guess = match earlier {
            Some(guess) if !self.lacks_judgement() => guess,
            _ if is_due && self.may_play_out(task) => {
                let guess = self.play_out(state, query, watch)?;
                earlier.into_iter().fold(guess, combined)
            }
            Some(guess) => guess,
            None => retrograde::glance((&self.game, &self.hints), state, query, watch),
        };
        Ok(ended(guess, shortfall, watch))
    }

    /// Where every move loses and no distance tells them apart, a player under a time limit takes
    /// not any of them, but the one that leaves the opponent most room to go wrong.
    pub(super) fn resisting(
        &mut self,
        task @ &Task { state, query, watch, .. }: &Task<'_, G>,
        mut solution: Solution<G::Move>,
    ) -> Result<Solution<G::Move>, Error> {
        let is_hopeless = solution.score == Some(-self.hints.score_range(&self.game).top())
            && solution.score < Some(0)
            && (solution.plies, solution.method) == (None, Method::Search);
        let is_playing = matches!(query.ties, Ties::Random(_)) && watch.is_timed();
        if is_hopeless && is_playing && self.lacks_judgement() && self.may_play_out(task) {
            let playouts = query.playouts.unwrap_or(RESISTING_PLAYOUTS);
            let query = query.clone().all_moves(false).playouts(playouts);
            let best = self.play_out(state, &query, watch)?.best_move;
            if solution.best_move.replace(best) != Some(best) {
                solution.line = solution.line.first().map(|_| best).into_iter().collect();
                solution.line_complete = false;
            }
        }
        Ok(solution)
    }

    /// The answer of the tree search alone.
    pub(super) fn guess_alone(&mut self, task: &Task<'_, G>) -> Result<Guess<G::Move>, Error> {
        let guess = self.play_out(task.state, task.query, task.watch)?;
        Ok(ended(guess, Shortfall::Deadline, task.watch))
    }

    fn play_out(
        &mut self,
        state: &G::State,
        query: &Query,
        watch: &Watch,
    ) -> Result<Guess<G::Move>, Error> {
        let memory = self.memory_for_tree();
        let Self { game, hints, .. } = &*self;
        let top = hints.score_range(game).top();
        let lore = mcts::Lore {
            game,
            bounds: &|state, target| hints.bounds(game, state, target),
            score_range: Bounds::new(-top, top),
            plies_left: hints.plies_left(game, state),
        };
        mcts::guess(lore, (state, query), memory, watch)
    }

    /// What the tables leave. They are dropped if that is too little for a tree.
    fn memory_for_tree(&mut self) -> usize {
        let whole = self.settings.resources.memory;
        let spare = match &self.tables {
            Tables::Memo(memo) => whole.saturating_sub(memo.bytes()),
            Tables::Graph(_) => 0,
            _ => self.spare_memory(),
        };
        if spare >= whole / 16 {
            return spare;
        }
        self.tables = Tables::Empty;
        whole
    }
}

/// The guess with its cause and its cost.
fn ended<M>(guess: Guess<M>, shortfall: Shortfall, watch: &Watch) -> Guess<M> {
    let is_cancelled = matches!(watch.check(), Err(Error::Cancelled)) && guess.playouts > 0;
    let shortfall = if is_cancelled { Shortfall::Cancelled } else { shortfall };
    Guess { shortfall, nodes: watch.nodes(), ..guess }
}

/// The tree search's guess, with what the search for a proof had settled before it.
fn combined<M: Copy>(mut guess: Guess<M>, earlier: Guess<M>) -> Guess<M> {
    let Bounds { lower, upper } = earlier.bounds;
    if lower > guess.bounds.lower && (lower > 0 || (lower, upper) == (0, 0)) {
        (guess.best_move, guess.line) = (earlier.best_move, earlier.line);
    }
    guess.bounds = guess.bounds.within(earlier.bounds);
    guess.estimate = guess.estimate.map(|it| it.within(guess.bounds));
    let most = Bounds { upper, ..Bounds::ANY };
    guess.moves.iter_mut().for_each(|it| it.estimate = it.estimate.map(|it| it.within(most)));
    guess
}
