//! Some games at random, which are the same on every run and for any order of the moves.

use super::whole::WholeGame;
use crate::model::{Error, Game, checked_score};

const MOST_GAMES: u64 = 256;
const MOST_PLIES: u64 = 200;

/// The last step of SplitMix64. Stored files depend on it.
fn mix(number: u64) -> u64 {
    let number = (number ^ number >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let number = (number ^ number >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    number ^ number >> 31
}

impl<G: Game> WholeGame<G> {
    /// Plays so many `moves` from the root, and shows `visit` each position that it goes through.
    /// Gives a checksum of where each move leads, whose turn it is there, and how games end.
    pub(super) fn sample(
        &self,
        mut moves: u64,
        visit: &mut dyn FnMut(&G::State) -> Result<(), Error>,
    ) -> Result<u64, Error> {
        let game = self.game();
        let mark = |state: &G::State| match game.is_over(state) {
            true => Ok((checked_score(game, state)? as u64, false)),
            false => Ok::<_, Error>((crc32fast::hash(&self.name(state)?).into(), true)),
        };
        let mut signature = mark(&self.root)?.0;
        for round in 0..MOST_GAMES {
            let mut state = self.root.clone();
            for salt in (1..=MOST_PLIES).map(|ply| mix(round * MOST_PLIES + ply)) {
                let (mut chosen, mut sum) = (None::<(u64, G::State)>, 0_u64);
                for mv in game.moves(&state) {
                    let Some(left) = moves.checked_sub(1) else { return Ok(signature) };
                    moves = left;
                    let next = game.play(&state, mv);
                    let (mark, goes_on) = mark(next.state())?;
                    let lot = mix(salt
                        ^ mark << 2
                        ^ u64::from(goes_on) << 1
                        ^ u64::from(next.sign() > 0));
                    sum = sum.wrapping_add(lot);
                    if goes_on && chosen.as_ref().is_none_or(|(least, _)| lot < *least) {
                        chosen = Some((lot, next.into_state()));
                    }
                }
                signature = signature.wrapping_add(sum);
                visit(&state)?;
                let Some((_, next)) = chosen else { break };
                state = next;
            }
        }
        Ok(signature)
    }
}
