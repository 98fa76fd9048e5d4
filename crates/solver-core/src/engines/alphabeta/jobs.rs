//! The steps of a search one at a time, for a coordinator that plans them.

use super::Search;
use super::entry::{INFINITE, Question, Reach, TtEntry};
use super::mtdf::Subject;
use super::probcut::CAUTION_SIGMAS;
use super::prospect::{Known, Prospect, target_after};
use super::sorting::sort_descending;
use crate::limits::{Query, Ties};
use crate::model::{
    Bounds, Candidate, Error, Estimate, Evaluator, Fine, Game, Hints, MAX_SCORE, Outcome, POINT,
    Score, contradiction,
};

const SELECTIVE: Reach = Reach { depth: Reach::END, caution: CAUTION_SIGMAS.len() as u8 - 1 };

/// The side of `target` on which a value lies, and no more.
fn side_of(target: Score, is_reached: bool) -> Bounds {
    if is_reached { Bounds::new(target, MAX_SCORE) } else { Bounds::new(-MAX_SCORE, target - 1) }
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Search<'_, G, H, E> {
    /// Finds whether the value is likely to reach `target`. With no forecasts, it proves it.
    pub(crate) fn guess_at(&mut self, state: &G::State, target: Score) -> Result<Known, Error> {
        if !self.has_forecast(state) {
            return self.prove_at(state, target);
        }
        let question = self.selective_question(target);
        let value = self.ask(state, question)?;
        Ok(Known { proved: Bounds::ANY, likely: self.likely(question, value, target) })
    }

    /// Proves whether the value reaches `target`.
    pub(crate) fn prove_at(&mut self, state: &G::State, target: Score) -> Result<Known, Error> {
        // This costs next to nothing if the guess was made here, and its moves guide the proof.
        if self.has_forecast(state) {
            self.ask(state, self.selective_question(target))?;
        }
        let score = self.ask(state, Question::proof(target, 0))? / POINT;
        let is_reached = score >= target;
        Ok(Known::proved(side_of(score + Score::from(!is_reached), is_reached)))
    }

    /// The best line of a position whose `value` is a score, or else an outcome.
    pub(crate) fn line_within(
        &mut self,
        state: &G::State,
        value: Bounds,
    ) -> Result<Vec<G::Move>, Error> {
        self.watch.check()?;
        let subject = Subject { proved: value, ..self.subject(state.clone()) };
        let outcome = value.outcome().ok_or_else(contradiction)?;
        let line = self.proved_line(&subject, outcome, &Query::new().ties(Ties::Any))?;
        if line.complete || outcome == Outcome::Draw { Ok(line.moves) } else { Err(Error::Loop) }
    }

    /// The prospects of a root, after as much of the usual deepening as the budget allows.
    pub(crate) fn first_look(&mut self, state: &G::State) -> Result<Vec<Prospect<G::Move>>, Error> {
        let (game, hints) = (self.knowledge.game, self.knowledge.hints);
        let mut root = self.root(state, false);
        let left = hints.plies_left(game, state).unwrap_or(0);
        match self.deepen(&mut root, 1..=left / 3, false) {
            Ok(()) | Err(Error::Deadline) => {}
            Err(error) => return Err(error),
        }
        let value = root.subject.estimate.unwrap_or(0);
        let mut prospects = self.prospects(state, value / POINT)?;
        // The deeper look overrules the glance at each move.
        for (rank, prospect) in prospects.iter_mut().enumerate() {
            let sign = game.play(state, prospect.mv).sign();
            let glance = if rank == 0 { value } else { sign * prospect.estimate.0 };
            prospect.estimate = Estimate(sign * glance.min(value));
        }
        Ok(prospects)
    }

    /// What the tables hold on each move, in the order in which a search for `target` tries them.
    /// This takes little time, so it is done whatever is left of the budget.
    pub(crate) fn prospects(
        &mut self,
        state: &G::State,
        target: Score,
    ) -> Result<Vec<Prospect<G::Move>>, Error> {
        self.watch.set_budget(None);
        let (game, hints) = (self.knowledge.game, self.knowledge.hints);
        let left = hints.plies_left(game, state).unwrap_or(Reach::END.into());
        let depth = self.knowledge.evaluator.and_then(|it| it.ordering_depth(game, state, left));
        let depth = depth.map(|depth| depth.min(left.saturating_sub(1)));
        let (first, threshold) =
            (self.cached_move(state), self.selective_question(target).threshold);
        let mut ranked = Vec::new();
        for (index, mv) in (0..).zip(game.moves(state)) {
            let next = game.play(state, mv);
            let estimate = self.pass(|worker| {
                worker.look_ahead(next.state(), depth.unwrap_or(0), -INFINITE, INFINITE)
            })?;
            let lead = depth.map(|_| Estimate(next.sign() * estimate - threshold));
            let priority = hints.priority(game, &Candidate { state, mv, next: &next, lead });
            let known = self.cached_value(next.state(), target_after(next.sign(), target));
            let prospect = Prospect { mv, estimate: Estimate(estimate), known };
            let rank = if Some(index) == first { i32::MAX } else { priority.min(i32::MAX - 1) };
            ranked.push((rank, prospect));
        }
        sort_descending(&mut ranked, |&(rank, _)| rank);
        Ok(ranked.into_iter().map(|(_, prospect)| prospect).collect())
    }

    fn ask(&mut self, state: &G::State, question: Question) -> Result<Fine, Error> {
        self.watch.check()?;
        let first = self.cached_move(state);
        Ok(self
            .pass_on((state, question), |worker| worker.search_root(state, question, first))?
            .value)
    }

    pub(super) fn has_forecast(&self, state: &G::State) -> bool {
        let (game, hints) = (self.knowledge.game, self.knowledge.hints);
        let both = self.knowledge.evaluator.zip(hints.plies_left(game, state));
        both.is_some_and(|(evaluator, left)| evaluator.forecast(game, state, left).is_some())
    }

    /// The threshold lies midway between two scores. A negative one is raised by the least amount,
    /// so that a job asks exactly what its parent's search asked, and finds its table entries.
    fn selective_question(&self, target: Score) -> Question {
        let grid = self.score_grid();
        let midway = (target * POINT - 1).div_euclid(grid) * grid + grid / 2;
        let threshold = (midway + Fine::from(midway < 0)).clamp(1 - INFINITE, INFINITE);
        Question { threshold, reach: SELECTIVE, ply: 0 }
    }

    /// The range that a selective search's answer stands for.
    fn likely(&self, question: Question, value: Fine, target: Score) -> Bounds {
        let (grid, is_reached) = (self.score_grid(), value >= question.threshold);
        let nearest = (value + grid / 2 - Fine::from(!is_reached)).div_euclid(grid) * grid / POINT;
        let bound = if is_reached { nearest.max(target) } else { target.min(nearest + 1) };
        side_of(bound.clamp(1 - MAX_SCORE, MAX_SCORE), is_reached)
    }

    /// The position's entries among the proofs and among the guesses.
    fn entries(&self, state: &G::State) -> [Option<TtEntry>; 2] {
        let tables = &self.kept.tables;
        let identity = tables.identify((self.knowledge.game, self.knowledge.hints), state);
        [&tables.proofs, &tables.guesses].map(|table| table.get(identity.as_ref()?, state))
    }

    fn cached_move(&self, state: &G::State) -> Option<u32> {
        self.entries(state).into_iter().find_map(|entry| entry?.best())
    }

    fn cached_value(&self, state: &G::State, target: Score) -> Known {
        let [proof, guess] = self.entries(state);
        let question = self.selective_question(target);
        let guess = guess.and_then(|entry| entry.settles(question));
        Known {
            proved: proof.map_or(Bounds::ANY, |it| Bounds::new(it.lower / POINT, it.upper / POINT)),
            likely: guess.map_or(Bounds::ANY, |value| self.likely(question, value, target)),
        }
    }
}
