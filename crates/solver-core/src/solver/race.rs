//! Alpha-beta and the memo, taking turns on one position.
//!
//! Neither is the better on every game. The memo visits each position once and knows every distance,
//! which wins where a game is small, or long and narrow. Alpha-beta wins where it is wide. Both keep
//! what they have found when their turn ends, and each round is twice as long as the last.

use super::{EngineState, Solver, Strategy};
use crate::engines::alphabeta::Search;
use crate::engines::memo::Memo;
use crate::limits::{Query, Watch};
use crate::model::{Error, Evaluator, Game, Hints, Solution};

/// The looks at the clock in a first turn. In most games that is 8,192 nodes, or a few milliseconds.
const FIRST_TURN: u64 = 2;
/// With hints, alpha-beta is the favourite, and its turns are so many times as long.
const HINTED_ODDS: u64 = 8;
/// The same in a slow game, where new positions are the whole cost, and the memo visits nothing else.
const SLOW_GAME_ODDS: u64 = 64;
/// On a longer path the memo needs far less for each ply. With the rules alone it then takes over,
/// and with hints it becomes the favourite.
const LONG_PATH: u32 = 1000;
/// The memory for each node of a race that is only worth so many.
const NODE_BYTES: u64 = 1 << 10;

/// A position, what is asked of it, and the limits.
pub(super) type Task<'a, G> = (&'a <G as Game>::State, &'a Query, &'a Watch);

/// What alpha-beta does in each of its turns.
type Turn<'a, G, H, E, T> = dyn FnMut(Search<'_, G, H, E>) -> Result<T, Error> + 'a;

pub(super) enum Winner<T, M> {
    AlphaBeta(T),
    /// The memo, or in its place retrograde analysis.
    Exhaustive(Solution<M>),
}

/// The memo's side of a race.
pub(super) struct Race<G: Game, H: Hints<G>> {
    /// `None` once it has run out of memory.
    memo: Option<Memo<G, H>>,
    has_met_loop: bool,
    has_met_long_path: bool,
    /// How many more turns it gets.
    pub(super) turns: u32,
    /// The nodes after which the race is given up, as if the time had run out.
    pub(super) effort: Option<u64>,
    turn_nodes: u64,
    is_resumed: bool,
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Solver<G, H, E> {
    pub(super) fn start_race(&mut self, turns: u32, watch: &Watch) -> Race<G, H> {
        let memo = match &mut self.tables {
            EngineState::Memo(memo) if turns > 0 => std::mem::take(memo),
            _ => Memo::default(),
        };
        Race {
            memo: Some(memo),
            has_met_loop: false,
            has_met_long_path: false,
            turns,
            effort: None,
            turn_nodes: FIRST_TURN * watch.poll_interval(),
            is_resumed: false,
        }
    }

    /// Whether the solver may use another engine than alpha-beta.
    pub(super) fn may_race(&self) -> bool {
        self.settings.strategy == Strategy::Auto && self.tablebase.is_none()
    }

    /// Calls `search` until it succeeds, unless the memo finishes first.
    pub(super) fn race<T>(
        &mut self,
        task @ (state, query, watch): Task<'_, G>,
        race: &mut Race<G, H>,
        search: &mut Turn<'_, G, H, E, T>,
    ) -> Result<Winner<T, G::Move>, Error> {
        let end = race.effort.map_or(u64::MAX, |effort| watch.nodes().saturating_add(effort));
        let is_hinted = self.settings.has_knowledge;
        let odds = match (watch.is_game_slow(), is_hinted) {
            (true, _) => SLOW_GAME_ODDS,
            (false, true) => HINTED_ODDS,
            (false, false) => 1,
        };
        loop {
            if self.may_race() && race.turns > 0 {
                race.turns -= 1;
                if let Some(solution) = self.exhaustive_turn(task, race)? {
                    return Ok(Winner::Exhaustive(solution));
                }
            }
            let is_alone = !self.may_race() || race.turns == 0 || race.memo.is_none();
            if is_alone
                && let Some(memo) = &mut race.memo
                && memo.bytes() > 1 << 20
            {
                *memo = Memo::default();
            }
            let turn = if race.has_met_long_path {
                race.turn_nodes / HINTED_ODDS
            } else {
                race.turn_nodes.saturating_mul(odds)
            };
            let stop = if is_alone { end } else { end.min(watch.nodes().saturating_add(turn)) };
            let minds_length =
                self.may_race() && self.evaluator.is_none() && !race.has_met_long_path;
            let most_plies = if minds_length { LONG_PATH } else { u32::MAX };
            let taken = race.memo.as_ref().filter(|_| !is_alone).map_or(0, Memo::bytes);
            let attempt = watch.until(stop, || {
                let engine = self.alpha_beta_resumed(watch)?.confined(taken, most_plies);
                let is_resumed = std::mem::replace(&mut race.is_resumed, true);
                search(if is_resumed { engine } else { engine.anew() })
            });
            match attempt {
                Ok(Some(found)) => return Ok(Winner::AlphaBeta(found)),
                Ok(None) if stop == end => return Err(Error::Deadline),
                Ok(None) => race.turn_nodes = race.turn_nodes.saturating_mul(2),
                Err(Error::Memory) if minds_length && is_hinted => {
                    (race.has_met_long_path, race.turns) = (true, u32::MAX);
                }
                Err(Error::Memory) if self.may_race() && race.effort.is_none() => {
                    self.tables = race.memo.take().map_or(EngineState::Empty, EngineState::Memo);
                    return self
                        .tabulate(Strategy::Memo, state, query, watch)
                        .map(Winner::Exhaustive);
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Gives the memo its turn, in the memory that alpha-beta has left.
    fn exhaustive_turn(
        &mut self,
        (state, query, watch): Task<'_, G>,
        race: &mut Race<G, H>,
    ) -> Result<Option<Solution<G::Move>>, Error> {
        let Some(mut memo) = race.memo.take() else { return Ok(None) };
        let taken = if let EngineState::AlphaBeta(kept) = &self.tables { kept.bytes() } else { 0 };
        let worth = race.effort.and_then(|it| usize::try_from(it.saturating_mul(NODE_BYTES)).ok());
        let memory =
            self.settings.resources.memory.saturating_sub(taken).min(worth.unwrap_or(usize::MAX));
        let stop = || watch.nodes().saturating_add(race.turn_nodes);
        let mut filled = Err(Error::Loop);
        if !race.has_met_loop {
            filled =
                watch.until(stop(), || memo.fill((&self.game, &self.hints), state, memory, watch));
        }
        let (attempt, tables) = match filled {
            Ok(Some(())) => self.aside(EngineState::Memo(memo), memory, |solver| {
                solver.tabulate(Strategy::Memo, state, query, watch).map(Some)
            }),
            // Without hints, a game that loops is left to retrograde analysis altogether.
            Err(Error::Loop) if self.settings.has_knowledge => {
                (race.memo, race.has_met_loop) = (Some(Memo::default()), true);
                self.aside(EngineState::Empty, memory, |solver| {
                    watch.until(stop(), || {
                        solver.tabulate(Strategy::Retrograde, state, query, watch)
                    })
                })
            }
            unfinished => {
                race.memo = Some(memo);
                (unfinished.map(|_| None), EngineState::Empty)
            }
        };
        match attempt {
            Ok(Some(_)) if !self.settings.has_knowledge => self.tables = tables,
            Err(Error::Memory) => return Ok(race.memo.take().and(None)),
            _ => {}
        }
        attempt
    }

    /// Runs `job` on other tables and another budget, and gives those tables back.
    fn aside<T>(
        &mut self,
        tables: EngineState<G, H>,
        memory: usize,
        job: impl FnOnce(&mut Self) -> T,
    ) -> (T, EngineState<G, H>) {
        let own_tables = std::mem::replace(&mut self.tables, tables);
        let own_memory = std::mem::replace(&mut self.settings.resources.memory, memory);
        let result = job(self);
        self.settings.resources.memory = own_memory;
        (result, std::mem::replace(&mut self.tables, own_tables))
    }
}
