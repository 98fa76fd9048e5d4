//! Tells that a game is huge, without visiting much of it.

use std::hash::BuildHasher;

use foldhash::quality::FixedState;
use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::{Query, Watch};
use crate::model::{Error, Game};

/// The plies after which random games are compared.
const DEPTHS: [usize; 9] = [2, 3, 4, 6, 9, 13, 18, 25, 36];
/// A random move is one of the first so many.
const MOST_MOVES: usize = 256;
/// The moves that all random games together may look at, and those of the one long game.
const RANDOM_STEPS: u64 = 1 << 30;
const LONG_STEPS: u64 = 1 << 31;
/// A sample would hold so many pairs of equal positions on average, were the game small. The
/// chance that it holds none is then under e^-20.
const EXPECTED_PAIRS: u64 = 20;

/// Whether more than `count` unfinished positions can arise from `state`, as far as a few seconds
/// of play can show. `false` says nothing. Of the query, only the time and the control apply.
pub fn has_more_positions<G: Game>(
    game: &G,
    state: &G::State,
    count: u64,
    query: &Query,
) -> Result<bool, Error> {
    outnumbers(game, state, count, &query.start_watch(game, state))
}

pub(crate) fn outnumbers<G: Game>(
    game: &G,
    root: &G::State,
    count: u64,
    watch: &Watch,
) -> Result<bool, Error> {
    let (mut meter, cost) = (watch.meter(), game.move_cost(root).max(1) as u64);
    let (mut generator, mut moves) = (ChaCha8Rng::seed_from_u64(0), Vec::new());
    let mut steps_left = RANDOM_STEPS / cost;
    let mut draw = |depth| {
        let mut state = root.clone();
        for _ in 0..depth {
            meter.step()?;
            moves.clear();
            moves.extend(game.moves(&state).take(MOST_MOVES));
            steps_left = steps_left.saturating_sub(moves.len() as u64);
            let Some(&mv) = moves.choose(&mut generator).filter(|_| steps_left > 0) else {
                return Ok(None);
            };
            state = game.play(&state, mv).into_state();
        }
        Ok((!game.is_over(&state)).then(|| FixedState::default().hash_one(&state)))
    };
    if is_wide(count, &mut draw)? {
        return Ok(true);
    } else if count > LONG_STEPS / cost / 3 {
        return Ok(false);
    }
    // Brent's method finds any cycle among `count` positions within three times as many moves.
    let (mut state, mut mark) = (root.clone(), root.clone());
    for ply in 1..=3 * (count + 1) {
        meter.step()?;
        let Some(mv) = game.moves(&state).next() else { return Ok(ply > count + 1) };
        state = game.play(&state, mv).into_state();
        if state == mark {
            return Ok(false);
        } else if ply.is_power_of_two() {
            mark = state.clone();
        }
    }
    Ok(true)
}

/// The hash of the position after so many random plies, unless that game ends sooner.
type Draw<'a> = &'a mut dyn FnMut(usize) -> Result<Option<u64>, Error>;

/// The birthday problem: draws from `count` positions soon repeat, and sooner if some are likelier
/// than others. So a large sample with no repeat shows that there are more.
fn is_wide(count: u64, draw: Draw<'_>) -> Result<bool, Error> {
    let size = count.saturating_mul(2 * EXPECTED_PAIRS).isqrt() as usize + 2;
    let mut sample = Vec::with_capacity(size.min(1 << 20));
    for depth in DEPTHS {
        sample.clear();
        let mut ended = 0;
        while ended <= 16 + sample.len() {
            let Some(hash) = draw(depth)? else {
                ended += 1;
                continue;
            };
            sample.push(hash);
            if sample.len().is_power_of_two() || sample.len() == size {
                sample.sort_unstable();
                if sample.windows(2).any(|pair| pair[0] == pair[1]) {
                    break;
                } else if sample.len() == size {
                    return Ok(true);
                }
            }
        }
    }
    Ok(false)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Next;

    /// Each move appends a digit in this base, and the number wraps round at the modulus.
    struct Digits {
        base: u64,
        modulus: u64,
    }

    impl Game for Digits {
        type State = u64;
        type Move = u64;

        fn start(&self) -> u64 {
            0
        }

        fn moves(&self, _: &u64) -> impl Iterator<Item = u64> {
            1..=self.base
        }

        fn play(&self, state: &u64, digit: u64) -> Next<u64> {
            Next::Opponent((state * self.base + digit) % self.modulus)
        }

        fn final_score(&self, _: &u64) -> crate::model::Score {
            0
        }
    }

    #[test]
    fn a_wide_or_a_long_game_is_told_and_none_that_fits() {
        for (base, modulus) in [1, 2, 10].into_iter().flat_map(|it| [(it, 999), (it, 100_003)]) {
            let game = Digits { base, modulus };
            let has_more = |count| has_more_positions(&game, &0, count, &Query::new()).unwrap();
            assert!(!has_more(modulus), "{base} {modulus}");
            assert!(has_more(modulus / 200), "{base} {modulus}");
        }
    }

    #[test]
    fn a_census_that_no_memory_could_hold_is_refused_before_it_starts() {
        let mut solver = crate::Solver::new(Digits { base: 12, modulus: 1 << 50 });
        assert!(matches!(solver.census(&0, &Query::new()), Err(Error::OutOfReach)));
    }
}
