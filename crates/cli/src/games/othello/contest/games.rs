//! Plays the games of a match, several at once.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use anyhow::anyhow;
use bestmove_analysis::system::on_threads;
use bestmove_analysis::words::count;
use bestmove_analysis::{Budget, Limits, Resources};
use bestmove_games::othello::{Move, Othello, Position};
use bestmove_solver_core::play::{Ending, Match, MatchError, Player, RandomPlayer, Seat, Tally};
use bestmove_solver_core::query::Control;
use bestmove_solver_core::{Game, Outcome, Query};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::nboard::NboardPlayer;
use super::peer::Peer;
use super::players::{Contestant, Protocol, Searcher, Visitor};
use super::stopwatch::{Thinking, Timed};
use crate::system::progress;
use crate::system::status::bad_input;

/// An opening has one random ply for so many squares: 8 plies on 8x8.
const SQUARES_PER_OPENING_PLY: usize = 8;

/// All that decides the games. A game depends on its number, and not on the thread that plays it.
pub(super) struct Contest<'a> {
    pub(super) game: Othello,
    pub(super) contestants: [&'a Contestant; 2],
    pub(super) limits: Limits,
    pub(super) nboard_depth: u32,
    /// How long an outside program may take over an answer.
    pub(super) timeout: Duration,
    pub(super) budget_each: Budget,
    pub(super) seed: u64,
    pub(super) control: &'a Control,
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
            let mut peers = [self.peer(0)?, self.peer(1)?];
            loop {
                let number = begun.fetch_add(1, Relaxed);
                if number >= games || self.control.is_cancelled() || has_failed.load(Relaxed) {
                    return Ok(());
                }
                match self.play(number, &mut peers) {
                    Ok((outcome, thinking)) => results().add(outcome, thinking),
                    Err(_) if self.control.is_cancelled() => {}
                    Err(error) => return Err(error),
                }
            }
        };
        let work = || play_on().inspect_err(|_| has_failed.store(true, Relaxed));
        let describe = || format!("{} of {}", results().tally.total(), count(games, "game"));
        let endings = progress::show(describe, || on_threads(workers, work));
        (*results(), endings.into_iter().collect())
    }

    /// A thread keeps one process for all its games.
    fn peer(&self, index: usize) -> anyhow::Result<Option<Peer>> {
        let contestant @ Contestant::Program(_, words) = self.contestants[index] else {
            return Ok(None);
        };
        let peer = Peer::start(words, self.timeout, self.control);
        peer.map(Some).map_err(|why| bad_input(contestant, format_args!("cannot start it: {why}")))
    }

    /// The result for A, who moves first in the even games.
    fn play(
        &self,
        number: u64,
        [peer_a, peer_b]: &mut [Option<Peer>; 2],
    ) -> anyhow::Result<(Outcome, [Thinking; 2])> {
        let mut generator = ChaCha8Rng::seed_from_u64(self.seed);
        generator.set_stream(number / 2);
        let (opening, start) = self.opening(&mut generator);
        let [mut a, mut b] = [(0, peer_a), (1, peer_b)].map(|(index, peer)| {
            let process = peer.as_ref().map(Peer::process);
            let player =
                self.player(self.contestants[index], peer.as_mut(), &opening, generator.random());
            Timed { player, process, thinking: Thinking::default() }
        });
        let mut runner = Match::new(&self.game);
        let (seat_of_a, finish) = match number.is_multiple_of(2) {
            true => (Seat::First, runner.play(&start, &mut a, &mut b)),
            false => (Seat::Second, runner.play(&start, &mut b, &mut a)),
        };
        let finish = finish.map_err(|error| {
            let MatchError::Player(seat, cause) = error else { return error.into() };
            let moves = opening.iter().chain(runner.round().plies().iter().map(|ply| &ply.mv));
            let moves: String =
                moves.filter(|&&mv| mv != Move::Pass).map(Move::to_string).collect();
            let culprit = self.contestants[usize::from(seat != seat_of_a)];
            anyhow!("game {}: {culprit} {cause}; the moves were {moves}", number + 1)
        })?;
        let by_resigning =
            if finish.ending() == Ending::Quit(seat_of_a) { Outcome::Loss } else { Outcome::Win };
        Ok((finish.outcome(seat_of_a).unwrap_or(by_resigning), [a.thinking, b.thinking]))
    }

    fn opening(&self, generator: &mut ChaCha8Rng) -> (Vec<Move>, Position) {
        let game = &self.game;
        let (mut moves, mut position) = (Vec::new(), game.start());
        for _ in 0..game.rows() * game.columns() / SQUARES_PER_OPENING_PLY {
            let chosen = generator.random_range(0..game.moves(&position).count().max(1));
            let Some(mv) = game.moves(&position).nth(chosen) else { continue };
            moves.push(mv);
            position = game.play(&position, mv).into_state();
        }
        (moves, position)
    }

    fn player<'a>(
        &self,
        contestant: &Contestant,
        peer: Option<&'a mut Peer>,
        opening: &'a [Move],
        seed: u64,
    ) -> Box<dyn Player<Othello> + 'a> {
        match (contestant, peer) {
            (Contestant::Program(Protocol::Nboard, _), Some(peer)) => {
                Box::new(NboardPlayer { peer, depth: self.nboard_depth })
            }
            (_, Some(peer)) => Box::new(Visitor::new(peer, opening, self.limits.time)),
            (&Contestant::Searching(evaluation), _) => {
                let engine =
                    self.game.engine_with(evaluation).within(Resources::new(1, self.budget_each));
                let query = self.limits.apply(Query::new()).line_limit(0).control(self.control);
                Box::new(Searcher { engine, query, tie_seeds: ChaCha8Rng::seed_from_u64(seed) })
            }
            _ => Box::new(RandomPlayer::new(seed)),
        }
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
