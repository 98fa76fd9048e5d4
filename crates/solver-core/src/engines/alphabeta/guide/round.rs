//! A round of learning: games, and then a trial of whether the guide pays.
//!
//! In the trial the guide begins the same proof, and its pace is held against that of the proof so
//! far. Small proofs of other positions would cost less, but say little about a large one. All this
//! happens in a search of its own, so a proof that the guide does not help goes on undisturbed.

use super::super::entry::Question;
use super::super::worker::{Halt, Job, Worker};
use super::super::{AlphaBeta, Knowledge, Resources, Search};
use super::Guide;
use super::coach::Round;
use super::self_play::Record;
use crate::limits::{Measure, lock};
use crate::model::{Error, Evaluator, Game, Hints};

/// A game that lists no features in so many plies from the start has none.
const PROBED_PLIES: usize = 16;
/// A trial's steps as a part of the games'.
const TRIAL_SHARE: f32 = 1.0;
/// The most memory for a round's tables, with those of its leaf solver.
const ROUND_BYTES: usize = 64 << 20;
/// The gain of a guide that needs no further trial.
const PROVEN: f32 = f32::INFINITY;

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Worker<'_, G, H, E> {
    /// Holds a round if one is due. If the order of moves changes, the pass is to begin again.
    #[cold]
    pub(in super::super) fn learn_if_due(&mut self) -> Result<(), Error> {
        let shared = self.shared;
        let (coach, tables, resources) = (shared.coach, shared.tables, shared.knowledge.resources);
        let Some(topic) = shared.topic else { return Ok(()) };
        if !coach.claim_round(resources.learn_after_steps, self.work() / self.nodes.max(1)) {
            return Ok(());
        }
        if !self.has_features() {
            coach.retire();
            return Ok(());
        }
        let Some(round) = coach.begin_round(
            self.guide.take(),
            (resources.learn_after_steps, resources.threads),
            (tables.memory, tables.memory.saturating_sub(tables.bytes())),
        ) else {
            return Ok(());
        };
        let _learning = shared.watch.phase("learning", Measure::Nodes);
        let was_ranking = round.guide.ranks;
        let (guide, gain) = self.hold(round, topic);
        let guide = coach
            .end_round(guide, if was_ranking { PROVEN } else { *gain.as_ref().unwrap_or(&0.0) });
        if self.guide.insert(guide).ranks {
            shared.team.stop();
        }
        match gain {
            // The proof itself may never come that way.
            Ok(_) | Err(Error::Loop | Error::Depth | Error::Memory) => Ok(()),
            Err(error) => Err(error),
        }
    }

    fn has_features(&self) -> bool {
        let (game, mut state, mut features) = (self.game, self.game.start(), Vec::new());
        for _ in 0..PROBED_PLIES {
            self.hints.features(game, &state, &mut features);
            let Some(mv) = game.moves(&state).next().filter(|_| features.is_empty()) else { break };
            state = game.play(&state, mv).into_state();
        }
        !features.is_empty()
    }

    /// Gives the guide back, with the doublings by which it was quicker in its trial.
    fn hold(
        &self,
        Round { guide, pace, games }: Round,
        (state, question): (&G::State, Question),
    ) -> (Box<Guide>, Result<f32, Error>) {
        let (is_proven, mut record) = (guide.ranks, Record::new(pace.work));
        let (mut guide, mut played, mut gain) = (Some(guide), 0, PROVEN);
        let result = self.aside(|search| {
            search.run_with(&mut guide, &mut |worker| {
                while played < games {
                    let before = worker.work();
                    worker.play_against_itself((state.clone(), question), &mut record)?;
                    played += worker.work() - before;
                }
                (worker.guide().ranks, worker.guide().overhead) = (true, 0);
                Ok(())
            })?;
            if is_proven {
                return Ok(());
            }
            search.kept.coach.start_root();
            let mut left = (games as f32 * TRIAL_SHARE) as u64;
            let mut is_finished = false;
            search.run_with(&mut guide, &mut |worker| {
                worker.limit_work(left);
                is_finished = worker.search_root(state, question, None).is_ok();
                left = left.saturating_sub(worker.work());
                if is_finished || left == 0 { Ok(()) } else { Err(Halt) }
            })?;
            if !is_finished {
                let mut own = search.kept.coach.pace();
                own.work += guide.as_ref().map_or(0, |guide| guide.overhead_steps());
                gain = own.gain_over(&pace);
            }
            Ok(())
        });
        (guide.expect("each pass gives it back"), result.map(|()| gain))
    }

    /// Lends `job` a search on this thread alone, with empty tables and a copy of the history.
    fn aside(
        &self,
        job: impl FnOnce(&mut Search<'_, G, H, E>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let (shared, tables) = (self.shared, self.shared.tables);
        let spare = tables.memory.saturating_sub(tables.bytes() + shared.coach.bytes());
        let half = spare.min(ROUND_BYTES) / 2;
        let mut kept = AlphaBeta::new(self.game, self.hints, half)?;
        lock(&kept.belongings).push((H::Context::default(), self.history.clone()));
        let resources = Resources { threads: 1, leaf_memory: half, ..shared.knowledge.resources };
        let knowledge = Knowledge { resources, ..shared.knowledge };
        job(&mut Search { kept: &mut kept, knowledge, watch: shared.watch })
    }
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Search<'_, G, H, E> {
    /// A pass whose worker borrows `guide`.
    fn run_with(
        &mut self,
        guide: &mut Option<Box<Guide>>,
        job: &mut Job<'_, G, H, E>,
    ) -> Result<(), Error> {
        self.run(None, &mut |worker| {
            worker.guide = guide.take();
            let result = job(worker);
            *guide = worker.guide.take();
            result
        })
    }
}
