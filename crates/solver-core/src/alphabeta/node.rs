//! One position of the search: the ways to answer a question without trying any move.

use super::record::{Finding, Question, Reach};
use super::worker::{Halt, Worker};
use crate::score::{Fine, POINT};
use crate::{Error, Evaluator, Forecast, Game, Hints, Leaf, MAX_SCORE, Score};

/// From this ply on, the stack is extended as needed and the path is checked for loops.
pub(super) const DEEP: u32 = 96;
/// About what one ply takes of the stack and the path.
const DEEP_PLY_BYTES: usize = 1 << 10;
const STACK_RESERVE: usize = 256 << 10;
const STACK_SEGMENT: usize = 4 << 20;

/// Searches this shallow cost less than the cache would save.
const UNCACHED_DEPTH: u8 = 2;

/// For each level of caution, the standard deviations by which a forecast must clear the threshold.
pub(super) const CAUTION_SIGMAS: [f32; 2] = [1.2, 1.9];

enum Recalled {
    Answer(Fine),
    /// The move to try first.
    Move(Option<u32>),
}

/// The least score that reaches `threshold`.
#[inline]
fn target(threshold: Fine) -> Score {
    (threshold + POINT - 1).div_euclid(POINT)
}

impl<G: Game, H: Hints<G>, E: Evaluator<G>> Worker<'_, G, H, E> {
    pub(super) fn search(&mut self, state: &G::State, question: Question) -> Result<Fine, Halt> {
        if question.ply >= DEEP {
            return self.search_deep(state, question);
        }
        self.search_accelerated(state, question)
    }

    fn search_accelerated(&mut self, state: &G::State, question: Question) -> Result<Fine, Halt> {
        let (game, hints) = (self.game, self.hints);
        hints.accelerate(
            game,
            #[inline(always)]
            || self.visit(state, question),
        )
    }

    /// Endless play must pass any depth, so loops need only be looked for down here.
    #[cold]
    fn search_deep(&mut self, state: &G::State, question: Question) -> Result<Fine, Halt> {
        let unbounded = question.reach.depth == Reach::END;
        if unbounded && self.deep_path.insert(state.clone(), ()).is_some() {
            return Err(self.fail(Error::Loop));
        }
        let bytes = DEEP_PLY_BYTES + 4 * (size_of::<G::State>() + self.game.heap_bytes(state));
        self.deep_bytes += bytes;
        let result = if self.deep_bytes > self.shared.knowledge.resources.path_memory() {
            Err(self.fail(Error::Memory))
        } else {
            stacker::maybe_grow(STACK_RESERVE, STACK_SEGMENT, || {
                self.search_accelerated(state, question)
            })
        };
        self.deep_bytes -= bytes;
        if unbounded {
            self.deep_path.remove(state);
        }
        result
    }

    #[inline(always)]
    fn visit(&mut self, state: &G::State, question: Question) -> Result<Fine, Halt> {
        self.poll()?;
        let question = Question { reach: self.simplify(state, question.reach), ..question };
        let Question { threshold, reach, .. } = question;
        if reach.depth <= UNCACHED_DEPTH {
            return self.look_ahead(state, reach.depth.into(), threshold - 1, threshold);
        }
        let nodes_before = self.nodes;
        self.nodes += 1;
        if let Some(store) = self.shared.knowledge.store
            && reach == Reach::PROOF
            && let Some(score) = store.score(state).map_err(|error| self.fail(error))?
        {
            return Ok(score * POINT);
        }
        let key = self.hints.key(self.game, state);
        if let Some(key) = key {
            self.shared.tables.of(reach).prefetch(key);
        }
        if reach.depth == Reach::END
            && let Some(value) = self.bound(state, threshold)
        {
            return Ok(value);
        }
        let mut first = None;
        if let Some(key) = key {
            match self.recall(state, key, question) {
                Recalled::Answer(value) => return Ok(value),
                Recalled::Move(best) => first = best,
            }
        }
        let shortcut = match reach {
            Reach::PROOF => self.solve_leaf(state, threshold)?,
            _ => self.foretell(state, question)?,
        };
        let finding = match shortcut {
            Some(value) => Finding { value, best: Finding::NO_MOVE },
            None => self.try_moves(state, question, first)?,
        };
        self.remember(key, question, finding, self.nodes - nodes_before);
        Ok(finding.value)
    }

    /// Answers by trying the moves, whatever is cached, so that a "yes" comes with its move.
    pub(super) fn search_root(
        &mut self,
        state: &G::State,
        question: Question,
        first: Option<u32>,
    ) -> Result<Finding, Halt> {
        if question.reach.depth == 0 {
            return Ok(Finding { value: self.search(state, question)?, best: Finding::NO_MOVE });
        }
        let question = Question { reach: self.simplify(state, question.reach), ..question };
        let nodes_before = self.nodes;
        self.nodes += 1;
        let key = self.hints.key(self.game, state);
        let cached = || self.shared.tables.of(question.reach).get(key?)?.best();
        let finding = self.try_moves(state, question, first.or_else(cached))?;
        self.remember(key, question, finding, self.nodes - nodes_before);
        Ok(finding)
    }

    /// A search that can neither stop short nor skip a line is a proof, and is run as one.
    #[inline(always)]
    pub(super) fn simplify(&self, state: &G::State, reach: Reach) -> Reach {
        if reach == Reach::PROOF {
            return reach;
        }
        match self.hints.plies_left(self.game, state) {
            Some(left) if left <= reach.depth.into() => {
                if self.forecast(state, reach).is_some() {
                    Reach { depth: Reach::END, ..reach }
                } else {
                    Reach::PROOF
                }
            }
            _ => reach,
        }
    }

    /// The plies that a search of `reach` will look ahead.
    #[inline(always)]
    pub(super) fn plies_ahead(&self, state: &G::State, reach: Reach) -> u32 {
        self.hints.plies_left(self.game, state).unwrap_or(u32::MAX).min(reach.depth.into())
    }

    #[inline(always)]
    fn solve_leaf(&mut self, state: &G::State, threshold: Fine) -> Result<Option<Fine>, Halt> {
        let mut leaf = Leaf { target: target(threshold), nodes: 0, watch: self.shared.watch };
        match self.hints.solve_leaf(self.game, state, &mut self.context, &mut leaf) {
            Ok(None) => Ok(None),
            Ok(Some(score)) if (-MAX_SCORE..=MAX_SCORE).contains(&score) => {
                self.nodes += leaf.nodes.saturating_sub(1);
                Ok(Some(score * POINT))
            }
            Ok(Some(score)) => Err(self.fail(Error::ScoreRange(score))),
            Err(error) => Err(self.fail(error)),
        }
    }

    #[inline(always)]
    pub(super) fn bound(&self, state: &G::State, threshold: Fine) -> Option<Fine> {
        let target = target(threshold);
        let bounds = self.hints.bounds(self.game, state, target);
        if bounds.lower >= target {
            Some(bounds.lower.min(MAX_SCORE) * POINT)
        } else {
            (bounds.upper < target).then(|| bounds.upper.max(-MAX_SCORE) * POINT)
        }
    }

    #[inline(always)]
    fn recall(&self, state: &G::State, key: H::Key, question: Question) -> Recalled {
        let (tables, reach) = (self.shared.tables, question.reach);
        let mut first = None;
        if reach.depth == Reach::END
            && let Some(record) = tables.proofs.get(key)
        {
            if let Some(value) = record.settles(question) {
                return Recalled::Answer(value);
            }
            first = record.best();
        }
        // To a proof, a guess is only good for its move. Guesses end where forecasts do.
        let wants_guess =
            reach != Reach::PROOF || (first.is_none() && self.forecast(state, reach).is_some());
        if wants_guess && let Some(record) = tables.guesses.get(key) {
            if reach != Reach::PROOF
                && let Some(value) = record.settles(question)
            {
                return Recalled::Answer(value);
            }
            first = first.or(record.best());
        }
        Recalled::Move(first)
    }

    #[inline(always)]
    fn forecast(&self, state: &G::State, reach: Reach) -> Option<Forecast> {
        let depth = self.plies_ahead(state, reach);
        let forecast = self.evaluator?.forecast(self.game, state, depth)?;
        (forecast.depth < depth).then_some(forecast)
    }

    #[inline(always)]
    fn remember(&mut self, key: Option<H::Key>, question: Question, finding: Finding, nodes: u64) {
        let Some(key) = key else { return };
        let added = self.shared.tables.of(question.reach).store(key, question, finding, nodes);
        let is_proof = question.reach == Reach::PROOF;
        *if is_proof { &mut self.added_proofs } else { &mut self.added_guesses } +=
            usize::from(added);
    }

    /// ProbCut: takes a shallow search's word for it when that is far from the threshold.
    #[inline(always)]
    fn foretell(&mut self, state: &G::State, question: Question) -> Result<Option<Fine>, Halt> {
        let Question { threshold, reach, .. } = question;
        let (Some(sigmas), Some(evaluator)) =
            (CAUTION_SIGMAS.get(usize::from(reach.caution)), self.evaluator)
        else {
            return Ok(None);
        };
        let Some(forecast) = self.forecast(state, reach) else { return Ok(None) };
        let margin = (forecast.error.0.abs() as f32 * sigmas) as Fine;
        let lead = evaluator.estimate(self.game, state).0 - threshold;
        if lead.abs() < margin / 2 {
            return Ok(None);
        }
        let is_ahead = lead >= 0;
        let far = if is_ahead { threshold + margin } else { threshold - margin };
        if far.abs() > MAX_SCORE * POINT {
            return Ok(None);
        }
        let shallow = Reach { depth: forecast.depth as u8, ..reach };
        let value = self.search(state, Question { threshold: far, reach: shallow, ..question })?;
        Ok(match (is_ahead, value >= far) {
            (true, true) => Some(threshold),
            (false, false) => Some(threshold - 1),
            _ => None,
        })
    }
}
