//! When a proof stops to learn, for how long, and whether the guide is put to work.

use std::sync::Mutex;

use super::{Guide, Network, Pace};
use crate::limits::lock;

/// The least steps of work before the first round. Most games take a tenth of a second for them.
pub(in super::super) const FIRST_ROUND: u64 = 1 << 20;
/// A better order gains the less, the fewer moves there are. So with fewer steps than these for
/// each node, the first round comes later in proportion.
const WIDE: u64 = 48;
/// The guides take one in so many bytes of the memory at most.
const MEMORY_SHARE: usize = 16;
/// The steps for games in the first round, as a part of the least before it.
const FIRST_GAMES: f32 = 0.3;
/// Those of a later round as a part of the proof's, and the factor by which the proof grows before.
const PAYING_GAMES: f32 = 0.1;
const PAYING_GROWTH: u64 = 2;
/// The same while the guide is not at work.
const IDLE_GAMES: f32 = 0.015;
const IDLE_GROWTH: u64 = 4;
/// A guide is put to work if it is quicker in its trial by so many doublings. That is not much, since
/// it gains more once it learns from its own proof.
const PAYING_GAIN: f32 = 0.3;

/// What one round has to work with.
pub(super) struct Round {
    pub(super) guide: Box<Guide>,
    /// That of the proof so far.
    pub(super) pace: Pace,
    /// The steps for games.
    pub(super) games: u64,
}

/// What the threads share of learning, and keep from one pass to the next.
#[derive(Default)]
pub(in super::super) struct Coach(Mutex<Notes>);

#[derive(Default)]
struct Notes {
    /// That of all threads for the present root, without the rounds.
    pace: Pace,
    /// The work at which the next round is due, if this root has had one.
    next_round: Option<u64>,
    /// The game has no features, or there is no memory for a guide.
    has_retired: bool,
    /// The guide as the last round left it, and the copies of it that no thread is using.
    latest: Option<Box<Guide>>,
    #[expect(clippy::vec_box, reason = "a worker holds its guide in a box")]
    spare: Vec<Box<Guide>>,
    bytes: usize,
}

impl Coach {
    /// The most that the guides may come to take.
    pub(in super::super) fn bytes(&self) -> usize {
        lock(&self.0).bytes
    }

    /// Many small jobs do not add up to a long one. What was learned stays in use.
    pub(in super::super) fn start_root(&self) {
        let notes = &mut *lock(&self.0);
        (notes.pace, notes.next_round) = (Pace::default(), None);
    }

    pub(in super::super) fn count(&self, pace: &Pace) {
        lock(&self.0).pace.add(pace);
    }

    pub(super) fn pace(&self) -> Pace {
        lock(&self.0).pace
    }

    pub(in super::super) fn lend(&self) -> Option<Box<Guide>> {
        let notes = &mut *lock(&self.0);
        notes.spare.pop().or_else(|| notes.latest.clone())
    }

    pub(in super::super) fn take_back(&self, guide: Option<Box<Guide>>) {
        let notes = &mut *lock(&self.0);
        let rounds = notes.latest.as_ref().map(|latest| latest.rounds);
        notes.spare.extend(guide.filter(|guide| Some(guide.rounds) == rounds));
    }

    /// Whether a round is due. If so, the caller is to hold it or to [`retire`](Self::retire).
    pub(super) fn claim_round(&self, least_steps: u64, steps_a_node: u64) -> bool {
        let notes = &mut *lock(&self.0);
        let first = least_steps.saturating_mul(WIDE) / steps_a_node.clamp(1, WIDE);
        let is_due = !notes.has_retired && notes.pace.work >= notes.next_round.unwrap_or(first);
        if is_due {
            notes.next_round = Some(u64::MAX);
        }
        is_due
    }

    pub(super) fn retire(&self) {
        lock(&self.0).has_retired = true;
    }

    /// Plans a round for a thread's `own` guide. The first guide is made within the `spare` bytes of
    /// the `memory`, and if those are too few, there is no round.
    pub(super) fn begin_round(
        &self,
        own: Option<Box<Guide>>,
        (least_steps, threads): (u64, usize),
        (memory, spare): (usize, usize),
    ) -> Option<Round> {
        let notes = &mut *lock(&self.0);
        let (guide, games) = match own.or_else(|| notes.latest.clone()) {
            Some(guide) => {
                let share = if guide.ranks { PAYING_GAMES } else { IDLE_GAMES };
                // One thread plays them, and the others may be waiting for it.
                (guide, notes.pace.work as f32 * share / threads as f32)
            }
            None => {
                let network = Network::within(spare.min(memory / MEMORY_SHARE) / (threads + 1));
                notes.has_retired = network.is_none();
                let network = network?;
                notes.bytes = network.bytes() * (threads + 1);
                (Box::new(Guide::new(network)), least_steps as f32 * FIRST_GAMES)
            }
        };
        Some(Round { guide, pace: notes.pace, games: games as u64 })
    }

    /// Makes `guide` the one for all threads. It ranks moves if its `gain` is large enough.
    pub(super) fn end_round(&self, mut guide: Box<Guide>, gain: f32) -> Box<Guide> {
        let notes = &mut *lock(&self.0);
        guide.ranks = gain >= PAYING_GAIN;
        guide.rounds = notes.latest.as_ref().map_or(0, |latest| latest.rounds) + 1;
        let growth = if guide.ranks { PAYING_GROWTH } else { IDLE_GROWTH };
        notes.next_round = Some(notes.pace.work.saturating_mul(growth));
        (notes.latest, notes.spare) = (Some(guide.clone()), Vec::new());
        guide
    }
}
