//! Plays the games of a match, several at once.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use anyhow::{anyhow, ensure};
use bestmove_analysis::Replay;
use bestmove_analysis::system::on_threads;
use bestmove_analysis::words::count;
use bestmove_solver_core::play::Tally;
use bestmove_solver_core::{Outcome, Side};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::players::RANDOM;
use super::stopwatch::Thinking;
use super::{Contestant, Player, Terms};
use crate::system::progress;

/// All that decides the games. A game depends on its number, and not on the thread that plays it.
pub(super) struct Contest<'a> {
    pub(super) start: &'a dyn Replay,
    pub(super) names: [&'a str; 2],
    pub(super) contestants: [&'a dyn Contestant; 2],
    pub(super) terms: Terms<'a>,
    /// The plies at random.
    pub(super) opening: usize,
    pub(super) max_plies: usize,
    pub(super) seed: u64,
}

/// The finished games, for A.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Results {
    pub(super) tally: Tally,
    /// Of A and B.
    pub(super) thinking: [Thinking; 2],
}

impl Contest<'_> {
    /// Plays until so many games are done, a player fails, or the match is cancelled. The games
    /// that were finished count in any case.
    pub(super) fn play_all(&self, games: u64, workers: usize) -> (Results, anyhow::Result<()>) {
        let (begun, has_failed) = (AtomicU64::new(0), AtomicBool::new(false));
        let results = Mutex::new(Results::default());
        let results = || results.lock().expect("counting does not panic");
        let play_on = || {
            let ([a, b], control) = (self.contestants, self.terms.control);
            let mut players = [a.enter(&self.terms)?, b.enter(&self.terms)?];
            loop {
                let number = begun.fetch_add(1, Relaxed);
                if number >= games || control.is_cancelled() || has_failed.load(Relaxed) {
                    return Ok(());
                }
                match self.play(number, &mut players) {
                    Ok((outcome, thinking)) => results().add(outcome, thinking),
                    Err(_) if control.is_cancelled() => {}
                    Err(error) => return Err(error),
                }
            }
        };
        let work = || play_on().inspect_err(|_| has_failed.store(true, Relaxed));
        let describe = || format!("{} of {}", results().tally.total(), count(games, "game"));
        let endings = progress::show(describe, || on_threads(workers, work));
        (*results(), endings.into_iter().collect())
    }

    /// The result for A, who moves first in the even games.
    fn play(
        &self,
        number: u64,
        players: &mut [Box<dyn Player + '_>; 2],
    ) -> anyhow::Result<(Outcome, [Thinking; 2])> {
        let (mut game, mut thinking) = (self.opening(number / 2)?, [Thinking::default(); 2]);
        let side_of_a = Side::of(game.side().index() + (number % 2) as usize);
        let blame = |index: usize, cause: anyhow::Error, game: &dyn Replay| {
            let (culprit, moves) = (self.names[index], game.record().moves.join(" "));
            anyhow!("game {}: {culprit} {cause:#}; the moves were {moves}", number + 1)
        };
        for (index, player) in players.iter_mut().enumerate() {
            player.start(&*game).map_err(|cause| blame(index, cause, &*game))?;
        }
        let mut seeds = self.generator(2 * number + 1);
        for _ in (0..self.max_plies).take_while(|_| !self.terms.control.is_cancelled()) {
            if game.finish().is_some() {
                break;
            }
            let index = usize::from(game.side() != side_of_a);
            let choice = thinking[index].time(&mut *players[index], &*game, seeds.random());
            let Some(mv) = choice.map_err(|cause| blame(index, cause, &*game))? else {
                return Ok(([Outcome::Loss, Outcome::Win][index], thinking));
            };
            if let Err(cause) = game.play(&mv) {
                return Err(blame(index, anyhow!("made the illegal move '{mv}': {cause}"), &*game));
            }
        }
        ensure!(!self.terms.control.is_cancelled(), "the match was interrupted");
        Ok((Outcome::of(game.finish().map_or(0, |it| it.score_for(side_of_a))), thinking))
    }

    /// Where both games of this `pair` begin.
    fn opening(&self, pair: u64) -> anyhow::Result<Box<dyn Replay>> {
        let (mut game, mut seeds) = (self.start.branch(), self.generator(2 * pair));
        for _ in 0..self.opening {
            let mv = game.slip(&RANDOM, seeds.random()).filter(|_| game.finish().is_none());
            let Some(mv) = mv else { break };
            game.play(&mv)?;
        }
        Ok(game)
    }

    fn generator(&self, stream: u64) -> ChaCha8Rng {
        let mut generator = ChaCha8Rng::seed_from_u64(self.seed);
        generator.set_stream(stream);
        generator
    }
}

impl Results {
    fn add(&mut self, outcome: Outcome, thinking: [Thinking; 2]) {
        self.tally.record(outcome);
        for (sum, more) in self.thinking.iter_mut().zip(thinking) {
            *sum += more;
        }
    }
}
