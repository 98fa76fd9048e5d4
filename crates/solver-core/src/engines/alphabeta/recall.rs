//! The search's use of the transposition tables.

use super::children::Child;
use super::entry::{Finding, Question, Reach, TtEntry};
use super::transposition::{Identity, TranspositionTable};
use super::worker::Worker;
use crate::model::{Evaluator, Fine, Game, Hints, Score};

pub(super) enum Recalled {
    Answer(Fine),
    /// The move to try first.
    Move(Option<u32>),
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Worker<'_, G, H, E> {
    #[inline(always)]
    pub(super) fn identify(&self, state: &G::State) -> Option<Identity<G::State, H::Key>> {
        self.shared.tables.identify((self.game, self.hints), state)
    }

    #[inline(always)]
    pub(super) fn recall(
        &self,
        state: &G::State,
        identity: &Identity<G::State, H::Key>,
        question: Question,
    ) -> Recalled {
        let (tables, reach) = (self.shared.tables, question.reach);
        let mut first = None;
        if reach.depth == Reach::END
            && let Some(entry) = tables.proofs.get(identity, state)
        {
            if let Some(value) = entry.settles(question) {
                return Recalled::Answer(value);
            }
            first = entry.best();
        }
        // To a proof, a guess is only good for its move. Guesses end where forecasts do.
        let wants_guess =
            reach != Reach::PROOF || (first.is_none() && self.forecast(state, reach).is_some());
        if wants_guess
            && let Some(entry) = tables.guesses.get(identity, state)
            && !(entry.reach.depth != Reach::END && self.ranks_together(reach))
        {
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
        (state, identity): (&G::State, &Identity<G::State, H::Key>),
        question: Question,
        finding: Finding,
        nodes: u64,
    ) {
        let forgets_horizons = self.ranks_together(question.reach);
        let added = &mut self.added[usize::from(question.reach != Reach::PROOF)];
        let table = self.shared.tables.of(question.reach);
        table.update((self.game, identity, state), (nodes, added), |old| {
            let old = old.map(|bits| TtEntry::unpack(bits).shifted(identity.lead));
            let old = old.filter(|old| old.reach.depth == Reach::END || !forgets_horizons);
            TtEntry::learn(old, question, finding).shifted(-identity.lead).pack()
        });
    }

    /// Enhanced transposition cutoffs (ETC): drops the children whose answer is in the table, and
    /// returns the best of those answers.
    #[inline(always)]
    pub(super) fn transposition_cutoffs(
        &mut self,
        state: &G::State,
        question: Question,
        children: &mut Vec<Child<G>>,
    ) -> Finding {
        let left = self.hints.plies_left(self.game, state);
        let mut best = Finding::NOTHING;
        let table = self.shared.tables.of(self.simplify(children[0].next.state(), question.reach));
        self.drop_known(
            children,
            table,
            #[inline(always)]
            |worker, Child { next, index, .. }, bits, lead| {
                let entry = TtEntry::unpack(bits).shifted(lead);
                let answer = entry.settles(worker.ask_child(next, question, left));
                if let Some(value) = answer {
                    best = best.or_better(Finding { value: value * next.sign(), best: *index });
                }
                answer.is_some()
            },
        );
        best
    }

    /// Looks all children up together, and drops those whose entry and lead `settle` them.
    #[inline(always)]
    pub(super) fn drop_known(
        &mut self,
        children: &mut Vec<Child<G>>,
        table: &TranspositionTable<G, H::Key>,
        mut settle: impl FnMut(&Self, &Child<G>, u64, Score) -> bool,
    ) {
        self.identities.clear();
        for child in children.iter() {
            let Some(identity) = self.identify(child.next.state()) else { return };
            table.prefetch(&identity, false);
            self.identities.push(identity);
        }
        self.identities.iter().for_each(|identity| table.prefetch_further(identity));
        let mut kept = 0;
        for (at, identity) in self.identities.iter().enumerate() {
            let child = &mut children[at];
            child.lead = identity.lead;
            if let Some(bits) = table.bits(identity, child.next.state())
                && settle(self, child, bits, identity.lead)
            {
                continue;
            }
            children.swap(kept, at);
            kept += 1;
        }
        children.truncate(kept);
    }
}
