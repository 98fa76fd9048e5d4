//! When a proof stops to learn, for how long, and what the trials so far have shown.

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::super::Knowledge;
use super::{Guide, Network, Scope};
use crate::limits::lock;
use crate::model::{Game, Hints};

/// The steps of work after which a proof first stops. Most games take a tenth of a second for them.
pub(in super::super) const FIRST_ROUND: u64 = 1 << 20;
/// The guides of all threads take one in so many bytes of the memory at most.
const MEMORY_SHARE: usize = 16;
/// A game that lists no features in so many plies from the start has none.
const PROBED_PLIES: usize = 16;
/// The steps for games in the first round, as a part of the proof's.
const FIRST_GAMES: f32 = 0.3;
/// The same in later rounds, and the factor by which the proof grows between two.
const PAYING_GAMES: f32 = 0.1;
const PAYING_GROWTH: u64 = 2;
/// The same while the guide does not pay.
const IDLE_GAMES: f32 = 0.02;
const IDLE_GROWTH: u64 = 4;
/// The part of the earlier trials' evidence that a new one keeps.
const MEMORY_OF_TRIALS: f32 = 0.5;
/// Trials are small, and a guide gains more the larger a proof is. So it is given up only if it
/// loses them by so many doublings.
const BENEFIT_OF_DOUBT: f32 = 0.1;

/// What is kept of learning from one pass to the next.
#[derive(Default)]
pub(in super::super) struct Coach {
    /// The steps of all threads for the present root, without those of the rounds.
    work: AtomicU64,
    /// The work at which the next round is due, if this root has had one.
    next_round: u64,
    /// The game has no features, or there is no memory for a guide.
    has_retired: AtomicBool,
    /// One for each thread that is not at work.
    #[expect(clippy::vec_box, reason = "a worker holds its guide in a box")]
    guides: Mutex<Vec<Box<Guide>>>,
    bytes: usize,
    /// For each [`Scope`], the sum of the logarithms of its work in the trials, and their number.
    evidence: ([f32; 3], f32),
}

/// What one round is to do.
#[derive(Clone, Copy)]
pub(super) struct Round {
    /// The proof's steps so far.
    pub(super) work: u64,
    /// The steps for games.
    pub(super) games: u64,
}

impl Coach {
    pub(in super::super) fn bytes(&self) -> usize {
        self.bytes
    }

    /// Many small jobs do not add up to a long one. What was learned stays in use.
    pub(in super::super) fn start_root(&mut self) {
        (*self.work.get_mut(), self.next_round) = (0, 0);
    }

    pub(in super::super) fn count(&self, work: u64) {
        self.work.fetch_add(work, Relaxed);
    }

    pub(in super::super) fn lend(&self) -> Option<Box<Guide>> {
        lock(&self.guides).pop()
    }

    pub(in super::super) fn take_back(&self, guide: Option<Box<Guide>>) {
        lock(&self.guides).extend(guide);
    }

    pub(in super::super) fn is_due<G: Game, H: Hints<G>, E>(
        &self,
        Knowledge { game, hints, resources, .. }: Knowledge<'_, G, H, E>,
    ) -> bool {
        let due = self.next_round.max(resources.learn_after_steps);
        if self.work.load(Relaxed) < due || self.has_retired.load(Relaxed) {
            return false;
        }
        let (mut state, mut features) = (game.start(), Vec::new());
        for _ in 0..PROBED_PLIES {
            hints.features(game, &state, &mut features);
            let Some(mv) = game.moves(&state).next().filter(|_| features.is_empty()) else { break };
            state = game.play(&state, mv).into_state();
        }
        self.has_retired.fetch_or(features.is_empty(), Relaxed);
        !features.is_empty()
    }

    /// Leaves just one guide. The first is made within the `spare` bytes of the `memory`, and if
    /// those are too few, there is no round.
    pub(super) fn begin_round(
        &mut self,
        threads: usize,
        memory: usize,
        spare: usize,
    ) -> Option<Round> {
        let (mut guides, work) = (lock(&self.guides), self.work.load(Relaxed));
        guides.truncate(1);
        let share = match guides.first() {
            Some(guide) if guide.scope == Scope::Nowhere => IDLE_GAMES,
            Some(_) => PAYING_GAMES,
            None => {
                let network = Network::within(spare.min(memory / MEMORY_SHARE) / threads);
                self.has_retired.store(network.is_none(), Relaxed);
                let network = network?;
                self.bytes = network.bytes() * threads;
                guides.push(Box::new(Guide::new(network)));
                return Some(Round { work, games: (work as f32 * FIRST_GAMES) as u64 });
            }
        };
        // The other threads wait meanwhile.
        Some(Round { work, games: (work as f32 * share) as u64 / threads as u64 })
    }

    /// Takes in, for each position of a trial, the logarithm of each [`Scope`]'s work. Then it gives
    /// each thread a guide, with the best scope.
    pub(super) fn end_round(&mut self, round: Round, trial: &[[f32; 3]]) {
        let (sums, count) = &mut self.evidence;
        *sums = Scope::ALL.map(|scope| {
            let new: f32 = trial.iter().map(|sizes| sizes[scope as usize]).sum();
            sums[scope as usize] * MEMORY_OF_TRIALS + new
        });
        *count = *count * MEMORY_OF_TRIALS + trial.len() as f32;
        let [nowhere, large, everywhere] = *sums;
        let (scope, growth) = match large.min(everywhere) - nowhere {
            loss if loss > BENEFIT_OF_DOUBT * *count => (Scope::Nowhere, IDLE_GROWTH),
            _ if large <= everywhere => (Scope::Large, PAYING_GROWTH),
            _ => (Scope::Everywhere, PAYING_GROWTH),
        };
        (*self.work.get_mut(), self.next_round) =
            (round.work, round.work.saturating_mul(growth) + 1);
        let mut guides = lock(&self.guides);
        let Some(mut guide) = guides.pop() else { return };
        (guide.scope, guide.is_on_trial) = (scope, false);
        *guides = vec![guide.clone(); self.bytes / guide.network.bytes()];
    }
}
