//! Refuses, within seconds, a job that this machine could never finish.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use bestmove_solver_core::query::{Answer, Control, TreeSearch, has_more_positions};
use bestmove_solver_core::{Game, Query};
use rand::SeedableRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand_chacha::ChaCha8Rng;

use crate::error::Error;
use crate::limits::Budget;
use crate::playable::{AnySolver, Playable};
use crate::words::digits;

/// A search that must follow 10^20 lines takes thousands of years.
const HOPELESS_DIGITS: f64 = 20.0;
/// One that must follow 10^10 takes longer than a player would wait.
const TEDIOUS_DIGITS: f64 = 10.0;
/// The time in which a theorem or a short forced win can show itself.
const TRIAL: Duration = Duration::from_secs(2);
/// So many random games measure a search, each cut off at so many plies and moves a position.
const GAMES: usize = 15;
const MOST_PLIES: usize = 400;
const MOST_MOVES: usize = 1000;
/// No table that keeps every position takes less for each.
const LEAST_POSITION_BYTES: usize = 8;
/// Random play looks for a loop for so many plies in all, each among so many first moves.
const SCOUTED_PLIES: usize = 5000;
const SCOUTED_MOVES: usize = 100;
/// It makes fewer plies where their positions would own more than this.
const SCOUTED_BYTES: usize = 1 << 20;

/// The moment by which a job that has no estimate to give must be done, if there is one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deadline(Option<Instant>);

impl Deadline {
    pub(crate) fn after(time: Option<Duration>) -> Self {
        Self(time.and_then(|time| Instant::now().checked_add(time)))
    }

    /// Fails if it has passed, or the job is cancelled.
    pub(crate) fn check(self, control: &Control) -> Result<(), Error> {
        if control.is_cancelled() {
            Err(bestmove_solver_core::Error::Cancelled.into())
        } else if self.0.is_some_and(|end| Instant::now() >= end) {
            Err(Self::missed())
        } else {
            Ok(())
        }
    }

    /// The time that is left.
    pub(crate) fn left(self) -> Option<Duration> {
        self.0.map(|end| end.saturating_duration_since(Instant::now()))
    }

    /// `query`, with the time that is left, all of it for the proof.
    pub(crate) fn apply(self, query: Query) -> Query {
        self.left().into_iter().fold(query.tree_search(TreeSearch::Never), Query::time)
    }

    pub(crate) fn missed() -> Error {
        Error::OutOfTime("out of time before the job was done; allow more with --time".to_owned())
    }
}

/// Refuses a job that takes so many bytes for `each` position that can follow `root`, if all the
/// memory that the machine can spare is plainly too little.
pub(crate) fn require_room<G: Game>(
    game: &G,
    root: &G::State,
    each: usize,
    budget: Budget,
    query: &Query,
) -> Result<(), Error> {
    let most = budget.spare() / each as u64;
    match has_more_positions(game, root, most, query) {
        Ok(false) => Ok(()),
        Ok(true) => Err(Error::OutOfMemory(format!(
            "out of reach: more than {} positions can follow, which this machine cannot hold; \
             start later in the game, or take a smaller one",
            digits(most)
        ))),
        Err(bestmove_solver_core::Error::Deadline) => Err(Deadline::missed()),
        Err(error) => Err(error.into()),
    }
}

/// The error for a job that outgrew its `budget` while it kept every position that can follow
/// `root`. It advises more memory, unless the machine plainly has too little.
pub fn outgrown<G: Game>(game: &G, root: &G::State, budget: Budget) -> Error {
    let refusal = require_room(game, root, LEAST_POSITION_BYTES, budget, &Query::new()).err();
    refusal.unwrap_or_else(|| budget.exceeded())
}

/// Refuses to prove `root` if every way to that is closed: a search has too many lines to follow,
/// no table could hold the positions, and a short trial finds nothing. A job with a deadline may
/// try until then, and a game with a database knows best what that reaches.
pub(crate) fn require_provable<G: Playable>(
    solver: &mut dyn AnySolver<G>,
    (game, root): (&G, &G::State),
    (budget, deadline): (Budget, Deadline),
    control: &Control,
) -> Result<(), Error> {
    if deadline.0.is_some()
        || game.storage().is_some()
        || digits_of_lines(game, root) < HOPELESS_DIGITS
    {
        return Ok(());
    }
    let query = Query::new().line_limit(0).outcome_only(true).control(control);
    let is_hopeless = match solver
        .analyse(root, &Deadline::after(Some(TRIAL)).apply(query.clone()))?
    {
        Answer::Guessed(_) => {
            has_more_positions(game, root, budget.spare() / LEAST_POSITION_BYTES as u64, &query)?
        }
        _ => false,
    };
    match is_hopeless {
        false => Ok(()),
        true => Err(Error::Failed(
            "out of reach: a proof would have to follow some 10^20 lines of play or more; start \
             later in the game, or give --time to try for so long"
                .to_owned(),
        )),
    }
}

/// Whether a player would wait in vain for a proof of `root`: the game says so, or it is too long for
/// a search and too large for a table. A game that is too slow to count is taken to be large.
pub(crate) fn is_not_worth_waiting_for<G: Playable>(
    game: &G,
    root: &G::State,
    budget: Budget,
    control: &Control,
) -> bool {
    let digits = || digits_of_lines(game, root) + (game.move_cost(root) as f64).log10();
    let most = (budget.bytes() / LEAST_POSITION_BYTES) as u64;
    let query = Query::new().time(TRIAL).control(control);
    game.default_time(root).is_some()
        || ((random_play_loops(game, root) || digits() >= TEDIOUS_DIGITS)
            && has_more_positions(game, root, most, &query).unwrap_or(true))
}

/// The decimal digits in the number of lines that a search must follow: one move of one player,
/// and all of the other's. It is the median over random games, where one that is cut off counts
/// for nothing, as it may be going round in a circle.
fn digits_of_lines<G: Game>(game: &G, root: &G::State) -> f64 {
    let mut generator = ChaCha8Rng::seed_from_u64(0);
    let mut digits = [0.0; GAMES].map(|_| {
        let (mut state, mut digits) = (root.clone(), [0.0_f64; 2]);
        for _ in 0..MOST_PLIES {
            let moves: Vec<_> = game.moves(&state).take(MOST_MOVES).collect();
            let Some(&mv) = moves.choose(&mut generator) else { return digits[0].min(digits[1]) };
            digits[0] += (moves.len() as f64).log10();
            let next = game.play(&state, mv);
            if matches!(next, bestmove_solver_core::Next::Opponent(_)) {
                digits.reverse();
            }
            state = next.into_state();
        }
        0.0
    });
    *digits.select_nth_unstable_by(GAMES / 2, f64::total_cmp).1
}

/// Most games that loop show it at once.
pub(crate) fn random_play_loops<G: Game>(game: &G, root: &G::State) -> bool {
    let (mut generator, mut state) = (ChaCha8Rng::seed_from_u64(0), root.clone());
    let mut path = HashSet::new();
    for _ in 0..SCOUTED_PLIES.min(SCOUTED_BYTES / game.heap_bytes(root).max(1)) {
        if !path.insert(state.clone()) {
            return true;
        }
        let chosen = game.moves(&state).take(SCOUTED_MOVES).choose(&mut generator);
        state = match chosen {
            Some(mv) => game.play(&state, mv).into_state(),
            None => {
                path.clear();
                root.clone()
            }
        };
    }
    false
}

#[cfg(test)]
mod tests {
    use bestmove_games::othello::{Othello, Rules};

    use super::*;

    #[test]
    fn the_start_of_othello_is_hopeless_on_8x8_and_far_from_it_on_6x6() {
        let digits = |size| {
            let game = Othello::new(Rules::Standard, size, size).unwrap();
            digits_of_lines(&game, &game.start())
        };
        assert!(digits(8) > HOPELESS_DIGITS + 2.0, "{}", digits(8));
        assert!(digits(6) < HOPELESS_DIGITS - 5.0, "{}", digits(6));
    }
}
