//! Walks a best line, for every engine.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use bestmove_hashtable::Map;
use foldhash::quality::FixedState;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::limits::{Query, Ties};
use crate::model::{Error, Game};

/// The moves that are tried in each search for a loop: about half a millisecond.
const LOOP_EFFORT: usize = 1 << 14;
/// Play that can go on for longer than this may well go on for ever.
const LONG_GAME: usize = 1000;

pub(crate) struct Line<M> {
    pub(crate) best_move: Option<M>,
    pub(crate) moves: Vec<M>,
    pub(crate) complete: bool,
}

/// Plays the moves that `choose` picks, until the game ends, repeats or meets the query's limit.
/// `choose` gets the legal moves in the order in which ties are settled.
pub(crate) fn follow<G: Game>(
    game: &G,
    root: &G::State,
    query: &Query,
    may_repeat: bool,
    choose: impl FnMut(&G::State, &[G::Move]) -> Result<G::Move, Error>,
) -> Result<Line<G::Move>, Error> {
    follow_among(game, root, query, may_repeat, |state| game.moves(state).collect(), choose)
}

/// As [`follow`], where `choose` gets only the `candidates` of a position. With none, the line is cut
/// off there.
pub(crate) fn follow_among<G: Game>(
    game: &G,
    root: &G::State,
    query: &Query,
    may_repeat: bool,
    candidates: impl Fn(&G::State) -> Vec<G::Move>,
    mut choose: impl FnMut(&G::State, &[G::Move]) -> Result<G::Move, Error>,
) -> Result<Line<G::Move>, Error> {
    let mut shuffler = match query.ties {
        Ties::Random(seed) => Some(ChaCha8Rng::seed_from_u64(seed)),
        Ties::First | Ties::Any => None,
    };
    let limit = query.line_limit.unwrap_or(usize::MAX);
    let mut line = Line { best_move: None, moves: Vec::new(), complete: false };
    // Positions may be large, so only their hashes are kept. A match is checked by a replay.
    let mut hashes = Map::new();
    let mut state = root.clone();
    loop {
        line.complete = game.is_over(&state);
        let repeats = may_repeat
            && limit > 0
            && hashes.insert(FixedState::default().hash_one(&state), ()).is_some()
            && passes_through(game, root, &line.moves, &state);
        if line.complete || repeats || (line.moves.len() == limit && line.best_move.is_some()) {
            return Ok(line);
        }
        let mut legal = candidates(&state);
        if legal.is_empty() && line.best_move.is_some() {
            return Ok(line);
        }
        if let Some(shuffler) = &mut shuffler {
            legal.shuffle(shuffler);
        }
        let mv = choose(&state, &legal)?;
        line.best_move.get_or_insert(mv);
        if limit == 0 {
            return Ok(line);
        }
        line.moves.push(mv);
        state = game.play(&state, mv).into_state();
    }
}

/// Whether one of the `moves` from `root` is made in `state`.
fn passes_through<G: Game>(game: &G, root: &G::State, moves: &[G::Move], state: &G::State) -> bool {
    let mut earlier = root.clone();
    moves.iter().any(|&mv| {
        let next = game.play(&earlier, mv).into_state();
        std::mem::replace(&mut earlier, next) == *state
    })
}

/// Whether play may come back to `state` after `mv`. The nearest positions are tried, and if there
/// are more, any sign of a loop counts.
pub(crate) fn may_return<G: Game>(game: &G, state: &G::State, mv: G::Move) -> bool {
    let first = game.play(state, mv).into_state();
    let effort = LOOP_EFFORT / (1 + game.heap_bytes(state) / 1024);
    let (mut seen, mut tried) = (Map::new(), 0);
    let mut open = VecDeque::from([first.clone()]);
    while let Some(from) = open.pop_front() {
        if from == *state {
            return true;
        }
        for mv in game.moves(&from).take(effort - tried) {
            tried += 1;
            let next = game.play(&from, mv).into_state();
            if seen.insert(next.clone(), ()).is_none() {
                open.push_back(next);
            }
        }
    }
    tried == effort && seems_endless(game, first, effort)
}

/// Whether a short depth-first walk meets a loop, or a very long game.
fn seems_endless<G: Game>(game: &G, root: G::State, effort: usize) -> bool {
    let (mut is_on_path, mut tried, mut depth) = (Map::new(), 0, 0);
    // A position that comes with `true` is being left.
    let mut open = vec![(root, false)];
    while let Some((state, is_left)) = open.pop() {
        match is_on_path.get(&state) {
            Some(_) if is_left => depth -= 1,
            Some(true) => return true,
            Some(false) => continue,
            None if depth == LONG_GAME => return true,
            None => {
                depth += 1;
                open.push((state.clone(), true));
                for mv in game.moves(&state).take(effort - tried) {
                    tried += 1;
                    open.push((game.play(&state, mv).into_state(), false));
                }
            }
        }
        is_on_path.insert(state, !is_left);
    }
    false
}
