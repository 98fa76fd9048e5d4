//! Counts move sequences on several threads.

use std::ops::RangeInclusive;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use bestmove_solver_core::conformance::perft_within;
use bestmove_solver_core::query::{Control, useful_threads};
use bestmove_solver_core::{Error, Game, Query};

use crate::limits::Resources;
use crate::system::on_threads;

/// A shallower count is over before threads would pay. With a deeper one, or with more moves, each
/// thread's waiting positions could take much memory.
const SHARED_DEPTHS: RangeInclusive<u32> = 3..=64;
const MOST_SHARED_MOVES: usize = 1000;

/// Each thread takes the next first move that no other has taken, and an equal share of the memory.
pub(crate) fn count<G: Game>(
    game: &G,
    state: &G::State,
    depth: u32,
    resources: Resources,
    control: &Control,
) -> Result<u64, Error> {
    let (query, memory) = (Query::new().control(control), resources.budget.bytes());
    if !SHARED_DEPTHS.contains(&depth) || game.moves(state).nth(MOST_SHARED_MOVES).is_some() {
        return perft_within(game, state, depth, &query, memory);
    }
    let moves: Vec<_> = game.moves(state).collect();
    let threads = useful_threads(resources.threads).min(moves.len());
    let count = |state: &G::State| perft_within(game, state, depth - 1, &query, memory / threads);
    let taken = AtomicUsize::new(0);
    let share = || {
        std::iter::from_fn(|| moves.get(taken.fetch_add(1, Relaxed)))
            .map(|&mv| count(game.play(state, mv).state()))
            .sum::<Result<u64, Error>>()
    };
    on_threads(threads, share).into_iter().sum()
}
