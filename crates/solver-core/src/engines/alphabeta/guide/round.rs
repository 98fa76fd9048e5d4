//! A round of learning: games, and then a trial of where the guide pays.
//!
//! The trial solves a few positions of those games once with each [`Scope`], in empty tables.

use std::collections::VecDeque;

use super::super::entry::Question;
use super::super::transposition::TranspositionTables;
use super::super::{Knowledge, Resources, Search};
use super::Scope;
use super::coach::Round;
use super::rough::log2;
use super::self_play::Record;
use crate::limits::Measure;
use crate::model::{Error, Evaluator, Game, Hints};

/// The most positions in a trial, and its steps as a part of the games'.
const TRIAL_POSITIONS: usize = 24;
const TRIAL_SHARE: f32 = 0.4;
/// An attempt is given up after so many times its fair share of those steps.
const PATIENCE: u64 = 4;
/// So small a part of that share is added to each result, so that easy positions say little.
const NOISE_FLOOR: u64 = 4;
/// The most memory for a trial's tables.
const TRIAL_BYTES: usize = 32 << 20;

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Search<'_, G, H, E> {
    /// Learns for the proof of `question` about `state`.
    #[cold]
    pub(in super::super) fn learn(
        &mut self,
        state: &G::State,
        question: Question,
    ) -> Result<(), Error> {
        let (kept, resources) = (&mut *self.kept, self.knowledge.resources);
        let memory = kept.tables.memory + kept.coach.bytes();
        let spare = memory.saturating_sub(kept.tables.bytes());
        let Some(round) = kept.coach.begin_round(resources.threads, memory, spare) else {
            return Ok(());
        };
        kept.tables.memory = memory.saturating_sub(kept.coach.bytes());

        let _learning = self.watch.phase("learning", Measure::Of(round.games));
        let knowledge =
            Knowledge { resources: Resources { threads: 1, ..resources }, ..self.knowledge };
        let mut alone = Search { kept, knowledge, watch: self.watch };
        let mut trial = Vec::new();
        let result = alone.play_and_try((state, question), round, &mut trial);
        self.kept.coach.end_round(round, &trial);
        result
    }

    fn play_and_try(
        &mut self,
        (state, question): (&G::State, Question),
        round: Round,
        trial: &mut Vec<[f32; 3]>,
    ) -> Result<(), Error> {
        let steps = (round.games as f32 * TRIAL_SHARE) as u64;
        let fair_share = (steps / (TRIAL_POSITIONS * Scope::ALL.len()) as u64).max(NOISE_FLOOR);
        let (mut record, mut samples, mut played) = (Record::new(round.work), VecDeque::new(), 0);
        self.run(None, &mut |worker| {
            while played < round.games {
                let (before, start) = (worker.work(), (state.clone(), question));
                let sample =
                    worker.play_against_itself(start, &mut record, fair_share.ilog2() as u8)?;
                if let Some(sample) =
                    sample.filter(|new| samples.iter().all(|(old, _)| *old != new.0))
                {
                    samples.truncate(TRIAL_POSITIONS - 1);
                    samples.push_front(sample);
                }
                played += worker.work() - before;
                worker.shared.watch.advance(worker.work() - before);
            }
            Ok(())
        })?;
        let mut spent = 0;
        while spent < steps
            && let Some((state, question)) = samples.pop_front()
        {
            let mut sizes = [0.0; 3];
            for scope in Scope::ALL {
                let work = self.attempt((&state, question), scope, fair_share * PATIENCE)?;
                sizes[scope as usize] = log2((work + fair_share / NOISE_FLOOR) as f32);
                spent += work;
            }
            trial.push(sizes);
        }
        Ok(())
    }

    /// The steps that a proof takes from nothing, with the guide's own, or about `most` at most.
    fn attempt(
        &mut self,
        (state, question): (&G::State, Question),
        scope: Scope,
        most: u64,
    ) -> Result<u64, Error> {
        let spare = self.kept.tables.memory.saturating_sub(self.kept.tables.bytes());
        let has_keys = self.knowledge.hints.key(self.knowledge.game, state).is_some();
        let empty = TranspositionTables::new(has_keys, spare.min(TRIAL_BYTES))?;
        let own = std::mem::replace(&mut self.kept.tables, empty);
        let (mut work, mut overhead) = (0, 0);
        let result = self.run(None, &mut |worker| {
            let guide = worker.guide();
            (guide.scope, guide.is_on_trial, guide.overhead) = (scope, true, 0);
            worker.limit_work(most.saturating_sub(work));
            let found = worker.search(state, question).map(drop);
            work += worker.work();
            overhead += worker.guide().overhead_steps();
            if worker.is_spent() { Ok(()) } else { found }
        });
        self.kept.tables = own;
        match result {
            // The proof itself may never come this way.
            Ok(()) | Err(Error::Loop | Error::Depth | Error::Memory) => Ok(work + overhead),
            Err(error) => Err(error),
        }
    }
}
