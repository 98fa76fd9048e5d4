use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Decision, Finish, Player, PlayerError, Round, Seat};
use crate::model::Game;

/// What random numbers are for. Each use has a stream of its own, so that players of different
/// kinds can share a seed and still be independent.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Moves,
    Slips,
    Ties,
    Learning,
}

pub(crate) fn generator(seed: u64, purpose: Purpose) -> ChaCha8Rng {
    let mut generator = ChaCha8Rng::seed_from_u64(seed);
    generator.set_stream(purpose as u64);
    generator
}

#[inline]
fn any_move<G: Game>(round: &Round<'_, G>, generator: &mut ChaCha8Rng) -> Decision<G::Move> {
    let moves = || round.game().moves(round.state());
    let chosen = generator.random_range(0..moves().count().max(1));
    moves().nth(chosen).map_or(Decision::Quit, Decision::Play)
}

/// A player to whom all legal moves are equally likely.
#[derive(Clone, Debug)]
pub struct RandomPlayer(ChaCha8Rng);

impl RandomPlayer {
    /// A player whose choices follow from `seed`.
    pub fn new(seed: u64) -> Self {
        Self(generator(seed, Purpose::Moves))
    }
}

impl<G: Game> Player<G> for RandomPlayer {
    #[inline]
    fn decide(&mut self, round: &Round<'_, G>) -> Result<Decision<G::Move>, PlayerError> {
        Ok(any_move(round, &mut self.0))
    }
}

/// A player who now and then moves at random, and otherwise as another would.
#[derive(Clone, Debug)]
pub struct Erratic<P> {
    player: P,
    rate: f64,
    generator: ChaCha8Rng,
}

impl<P> Erratic<P> {
    /// Replaces each decision of `player` by a random move with probability `rate`: never at 0 or
    /// below, and always at 1 or above.
    pub fn new(player: P, rate: f64, seed: u64) -> Self {
        Self { player, rate, generator: generator(seed, Purpose::Slips) }
    }
}

impl<G: Game, P: Player<G>> Player<G> for Erratic<P> {
    fn decide(&mut self, round: &Round<'_, G>) -> Result<Decision<G::Move>, PlayerError> {
        if self.generator.random::<f64>() < self.rate {
            return Ok(any_move(round, &mut self.generator));
        }
        self.player.decide(round)
    }

    fn started(&mut self, round: &Round<'_, G>, seat: Seat) -> Result<(), PlayerError> {
        self.player.started(round, seat)
    }

    fn moved(&mut self, round: &Round<'_, G>, seat: Seat) -> Result<(), PlayerError> {
        self.player.moved(round, seat)
    }

    fn ended(
        &mut self,
        round: &Round<'_, G>,
        seat: Seat,
        finish: &Finish,
    ) -> Result<(), PlayerError> {
        self.player.ended(round, seat, finish)
    }
}
