//! Walks a best line, for every engine.

use std::hash::BuildHasher;

use bestmove_hashtable::Map;
use foldhash::quality::FixedState;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::limits::{Query, Ties};
use crate::model::{Error, Game};

pub(crate) struct Line<M> {
    pub(crate) best_move: Option<M>,
    pub(crate) moves: Vec<M>,
    pub(crate) complete: bool,
}

type Choice<'a, G> =
    dyn FnMut(&<G as Game>::State, &[<G as Game>::Move]) -> Result<<G as Game>::Move, Error> + 'a;

/// Plays the moves that `choose` picks, until the game ends, repeats or meets the query's limit.
/// `choose` gets the `candidates` of a position, in the order in which ties are settled. With none, the
/// line is cut off there.
pub(crate) fn follow<G: Game>(
    game: &G,
    root: &G::State,
    query: &Query,
    may_repeat: bool,
    candidates: &dyn Fn(&G::State) -> Vec<G::Move>,
    choose: &mut Choice<'_, G>,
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
