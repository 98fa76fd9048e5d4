//! The search's use of the transposition tables.

use super::children::Child;
use super::entry::{Finding, Question, Reach};
use super::worker::Worker;
use crate::model::{Evaluator, Fine, Game, Hints};

pub(super) enum Recalled {
    Answer(Fine),
    /// The move to try first.
    Move(Option<u32>),
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Worker<'_, G, H, E> {
    #[inline(always)]
    pub(super) fn recall(&self, state: &G::State, key: H::Key, question: Question) -> Recalled {
        let (tables, reach) = (self.shared.tables, question.reach);
        let mut first = None;
        if reach.depth == Reach::END
            && let Some(entry) = tables.proofs.get(key)
        {
            if let Some(value) = entry.settles(question) {
                return Recalled::Answer(value);
            }
            first = entry.best();
        }
        // To a proof, a guess is only good for its move. Guesses end where forecasts do.
        let wants_guess =
            reach != Reach::PROOF || (first.is_none() && self.forecast(state, reach).is_some());
        if wants_guess && let Some(entry) = tables.guesses.get(key) {
            if reach != Reach::PROOF
                && let Some(value) = entry.settles(question)
            {
                return Recalled::Answer(value);
            }
            first = first.or(entry.best());
        }
        Recalled::Move(first)
    }

    #[inline(always)]
    pub(super) fn remember(
        &mut self,
        key: Option<H::Key>,
        question: Question,
        finding: Finding,
        nodes: u64,
    ) {
        let Some(key) = key else { return };
        let added = self.shared.tables.of(question.reach).store(key, question, finding, nodes);
        let is_proof = question.reach == Reach::PROOF;
        *if is_proof { &mut self.added_proofs } else { &mut self.added_guesses } +=
            usize::from(added);
    }

    /// Enhanced transposition cutoffs (ETC): drops the children whose answer is in the table, and
    /// returns the best of those answers.
    #[inline(always)]
    pub(super) fn transposition_cutoffs(
        &self,
        state: &G::State,
        question: Question,
        children: &mut Vec<Child<G>>,
    ) -> Finding {
        let (game, hints) = (self.game, self.hints);
        let left = hints.plies_left(game, state);
        let mut best = Finding::NOTHING;
        let table = self.shared.tables.of(self.simplify(children[0].next.state(), question.reach));
        for child in children.iter() {
            let Some(key) = hints.key(game, child.next.state()) else { return best };
            table.prefetch(key);
        }
        let mut kept = 0;
        for at in 0..children.len() {
            let Child { next, index, .. } = &children[at];
            if let Some(key) = hints.key(game, next.state())
                && let Some(entry) = table.get(key)
                && let Some(value) = entry.settles(self.ask_child(next, question, left))
            {
                if value * next.sign() > best.value {
                    best = Finding { value: value * next.sign(), best: *index };
                }
            } else {
                children.swap(kept, at);
                kept += 1;
            }
        }
        children.truncate(kept);
        best
    }
}
