//! Flat Monte Carlo: the plainest opponent, and a yardstick for better ones.

use rand::seq::{IndexedRandom, SliceRandom};

use super::{Purpose, generator};
use crate::limits::Query;
use crate::model::{Error, Game};

/// A move is one of the first so many, and a playout that lasts so many plies is a draw.
const MOST_MOVES: usize = 4096;
const MOST_PLIES: usize = 400;

/// The move that wins most in so many `playouts` for each move, all played at random. A draw counts
/// half. It is `None` if the game is over.
///
/// Of the query, only the seed of the ties and the control apply.
///
/// ```
/// use bestmove_solver_core::Query;
/// use bestmove_solver_core::play::flat_monte_carlo;
#[doc = include_str!("../matches.txt")]
///
/// assert_eq!(flat_monte_carlo(&Matches, &2, 30, &Query::new())?, Some(2));
/// # Ok::<(), bestmove_solver_core::Error>(())
/// ```
pub fn flat_monte_carlo<G: Game>(
    game: &G,
    root: &G::State,
    playouts: u64,
    query: &Query,
) -> Result<Option<G::Move>, Error> {
    let generator = &mut generator(query.seed(), Purpose::Moves);
    let (mut legal, mut listed) =
        (game.moves(root).take(MOST_MOVES).collect::<Vec<_>>(), Vec::new());
    legal.shuffle(generator);
    let mut best = None;
    for mv in legal {
        let (first, mut lead) = (game.play(root, mv), 0i64);
        for _ in 0..playouts {
            if query.control.is_cancelled() {
                return Err(Error::Cancelled);
            }
            let (mut state, mut sign) = (first.state().clone(), first.sign());
            for _ in 0..MOST_PLIES {
                listed.clear();
                listed.extend(game.moves(&state).take(MOST_MOVES));
                let Some(&mv) = listed.choose(generator) else {
                    lead += i64::from(sign * game.final_score(&state).signum());
                    break;
                };
                let next = game.play(&state, mv);
                (sign, state) = (sign * next.sign(), next.into_state());
            }
        }
        if best.is_none_or(|(most, _)| lead > most) {
            best = Some((lead, mv));
        }
    }
    Ok(best.map(|(_, mv)| mv))
}
