use crate::limits::{Budget, Query};
use crate::model::{Error, Game};

/// The most that the moves waiting on the path may take.
const PATH_BYTES: usize = 1 << 30;

/// Counts the move sequences of exactly `depth` plies from `state`, to test a move generator.
///
/// Of the query, only the time and the control apply. It takes at most 1 GiB.
///
/// ```
/// use bestmove_solver_core::conformance::perft;
/// use bestmove_solver_core::Query;
#[doc = include_str!("../matches.txt")]
///
/// assert_eq!(perft(&Matches, &10, 3, &Query::new())?, 8);
/// # Ok::<(), bestmove_solver_core::Error>(())
/// ```
pub fn perft<G: Game>(game: &G, state: &G::State, depth: u32, query: &Query) -> Result<u64, Error> {
    perft_within(game, state, depth, query, PATH_BYTES)
}

/// As [`perft`], with `memory` bytes for the positions that wait their turn. If they need more, it
/// stops with [`Error::Memory`].
pub fn perft_within<G: Game>(
    game: &G,
    state: &G::State,
    depth: u32,
    query: &Query,
    memory: usize,
) -> Result<u64, Error> {
    if depth == 0 {
        return Ok(1);
    }
    let watch = query.start_watch(game, state);
    let mut meter = watch.meter();
    let mut budget = Budget::new(memory);
    let mut waiting = vec![(state.clone(), depth)];
    budget.take(game.heap_bytes(state))?;
    let mut sequences = 0;
    while let Some((state, depth)) = waiting.pop() {
        budget.give_back(game.heap_bytes(&state));
        for mv in game.moves(&state) {
            meter.node()?;
            if depth == 1 {
                sequences += 1;
            } else {
                let next = game.play(&state, mv).into_state();
                budget.take(game.heap_bytes(&next))?;
                budget.push(&mut waiting, (next, depth - 1))?;
            }
        }
    }
    Ok(sequences)
}
