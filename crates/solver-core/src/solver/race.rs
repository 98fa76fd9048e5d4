//! Alpha-beta and the memo, taking turns on one position.
//!
//! Neither is the better on every game. The memo visits each position once and knows every distance,
//! which wins where a game is small, or long and narrow. Alpha-beta wins where it is wide. Both keep
//! what they have found when their turn ends, and each round is twice as long as the last.

use super::plan::{Lineup, Task};
use super::{Solver, Tables};
use crate::engines::alphabeta::Search;
use crate::engines::memo::Memo;
use crate::engines::retrograde;
use crate::limits::{Allowance, Crew, Watch};
use crate::model::{Error, Evaluator, Game, Hints, Solution};

/// The looks at the clock in a first turn. In most games that is 8,192 nodes, or a few milliseconds.
const FIRST_TURN: u64 = 2;
/// The favourite's turns are so many times as long.
const ODDS: u64 = 8;
/// The same in a slow game, where new positions are the whole cost, and the memo visits nothing else.
const SLOW_GAME_ODDS: u64 = 64;
/// On a longer path the memo needs far less for each ply.
const LONG_PATH: u32 = 1000;
/// The most memory for a single turn, and the most that the memo keeps while it has no more.
const SINGLE_TURN_BYTES: usize = 32 << 20;
const IDLE_BYTES: usize = 1 << 20;

/// What alpha-beta does in each of its turns.
type Turn<'a, G, H, E> = dyn FnMut(&mut Search<'_, G, H, E>) -> Result<(), Error> + 'a;

/// How many turns alpha-beta's rival gets.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Turns {
    None,
    One,
    All,
}

enum Rival<G: Game, H: Hints<G>> {
    Memo(Memo<G, H>),
    /// It takes the place of a memo that has met a loop.
    Retrograde,
    OutOfMemory,
}

pub(super) struct Race<G: Game, H: Hints<G>> {
    lineup: Lineup,
    rival: Rival<G, H>,
    /// The nodes of the rival's turn.
    round: u64,
}

impl<G: Game, H: Hints<G>> Race<G, H> {
    /// The nodes of alpha-beta's turn.
    fn allowance(&self, watch: &Watch) -> Allowance {
        Allowance::Nodes(match self.lineup {
            Lineup::Long => self.round / ODDS,
            _ if watch.is_game_slow() => self.round.saturating_mul(SLOW_GAME_ODDS),
            Lineup::Level => self.round,
            _ => self.round.saturating_mul(ODDS),
        })
    }

    fn most_plies(&self) -> u32 {
        match self.lineup {
            Lineup::Alone { most_plies } => most_plies,
            Lineup::Level | Lineup::Hinted => LONG_PATH,
            Lineup::Evaluated | Lineup::Long => u32::MAX,
        }
    }

    fn retire_rival(&mut self) -> Tables<G, H> {
        match std::mem::replace(&mut self.rival, Rival::OutOfMemory) {
            Rival::Memo(memo) => Tables::Memo(memo),
            _ => Tables::Empty,
        }
    }
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Solver<G, H, E> {
    pub(super) fn start_race(&mut self, lineup: Lineup, watch: &Watch) -> Race<G, H> {
        self.tables.start_root();
        let memo = match &mut self.tables {
            Tables::Memo(memo) if lineup == Lineup::Level => std::mem::take(memo),
            _ => Memo::default(),
        };
        Race { lineup, rival: Rival::Memo(memo), round: FIRST_TURN * watch.poll_interval() }
    }

    /// Calls `search` until it succeeds. If the rival finishes first, this gives its solution.
    pub(super) fn race(
        &mut self,
        task: &Task<'_, G>,
        race: &mut Race<G, H>,
        mut turns: Turns,
        search: &mut Turn<'_, G, H, E>,
    ) -> Result<Option<Solution<G::Move>>, Error> {
        let has_rival = !matches!(race.lineup, Lineup::Alone { .. });
        loop {
            if has_rival
                && turns != Turns::None
                && let Some(solution) = self.rival_turn(task, race, turns)?
            {
                return Ok(Some(solution));
            }
            let (allowance, taken) = match (&mut race.rival, has_rival && turns == Turns::All) {
                (Rival::Memo(memo), true) => {
                    let taken = memo.bytes();
                    (race.allowance(task.watch), taken)
                }
                (Rival::Retrograde, true) => (race.allowance(task.watch), 0),
                (Rival::Memo(memo), false) if memo.bytes() > IDLE_BYTES => {
                    *memo = Memo::default();
                    (Allowance::UNLIMITED, 0)
                }
                _ => (Allowance::UNLIMITED, 0),
            };
            let attempt = task.watch.turn(allowance, || {
                search(&mut self.alpha_beta(task.watch)?.confined(taken, race.most_plies()))
            });
            match attempt {
                Ok(Some(())) => return Ok(None),
                Ok(None) => race.round = race.round.saturating_mul(2),
                Err(Error::Depth) if race.lineup == Lineup::Hinted => {
                    (race.lineup, turns) = (Lineup::Long, Turns::All);
                }
                Err(Error::Depth | Error::Memory) if has_rival => {
                    self.tables = race.retire_rival();
                    return self.by_memo(task).map(Some);
                }
                Err(error) => return Err(error),
            }
        }
    }

    /// Gives the rival its turn, in the memory that alpha-beta has left.
    fn rival_turn(
        &mut self,
        task @ &Task { state, query, watch, .. }: &Task<'_, G>,
        race: &mut Race<G, H>,
        turns: Turns,
    ) -> Result<Option<Solution<G::Move>>, Error> {
        let (rules, turn) = ((&self.game, &self.hints), Allowance::Nodes(race.round));
        let most = if turns == Turns::One { SINGLE_TURN_BYTES } else { usize::MAX };
        let memory = self.spare_memory().min(most);
        let attempt = match &mut race.rival {
            Rival::Memo(memo) => {
                match watch.turn(turn, || memo.fill(rules, state, memory, watch)) {
                    Ok(Some(())) => memo.solution(rules, (state, query), (memory, watch)).map(Some),
                    unfinished => unfinished.map(|_| None),
                }
            }
            Rival::Retrograde => watch.turn(turn, || {
                let crew = Crew { threads: self.settings.resources.threads, watch };
                retrograde::solution(rules, &mut None, (state, query), (memory, crew))
            }),
            Rival::OutOfMemory => Ok(None),
        };
        match attempt {
            // Without hints, a game that loops is left to retrograde analysis altogether.
            Err(Error::Loop) if race.lineup != Lineup::Level => {
                race.rival = Rival::Retrograde;
                return self.rival_turn(task, race, turns);
            }
            Err(Error::Memory) => {
                race.rival = Rival::OutOfMemory;
                return Ok(None);
            }
            Ok(Some(_)) if race.lineup == Lineup::Level => self.tables = race.retire_rival(),
            _ => {}
        }
        attempt
    }
}
