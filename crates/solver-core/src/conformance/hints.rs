use bestmove_hashtable::Map;

use super::{Breach, Check, Promise, Spot, Truth};
use crate::limits::Watch;
use crate::model::{Bounds, Game, Hints, Leaf, MAX_SCORE, Score};

pub(super) struct HintsCheck<'a, G: Game, H: Hints<G>> {
    hints: &'a H,
    context: H::Context,
    /// The positions seen under each key.
    holders: Map<H::Key, Vec<Holder>>,
}

struct Holder {
    id: usize,
    moves: usize,
    truth: Truth,
}

impl<G: Game, H: Hints<G>> Check<G> for HintsCheck<'_, G, H> {
    fn inspect(&mut self, game: &G, spot: &Spot<'_, G>) -> Result<(), Breach> {
        let range = self.hints.score_range(game);
        holds_value("`score_range`", range, spot.truth)?;
        self.check_key(game, spot)?;
        for target in targets(spot.truth.bounds, range) {
            let bounds = self.hints.bounds(game, spot.state, target);
            holds_value(format_args!("`bounds` for the target {target}"), bounds, spot.truth)?;
            if spot.truth.bounds.score().is_some() {
                self.check_leaf(game, spot, target)?;
            }
        }
        Ok(())
    }
}

impl<'a, G: Game, H: Hints<G>> HintsCheck<'a, G, H> {
    pub(super) fn new(hints: &'a H) -> Self {
        Self { hints, context: H::Context::default(), holders: Map::new() }
    }

    fn check_key(&mut self, game: &G, spot: &Spot<'_, G>) -> Result<(), Breach> {
        let Some(key) = self.hints.key(game, spot.state) else { return Ok(()) };
        let new = Holder { id: spot.id, moves: spot.moves.len(), truth: spot.truth };
        let holders = self.holders.entry(key).or_default();
        for old in holders.iter() {
            if let Some(difference) = new.difference(old) {
                let cause = format_args!("these positions share a key, but {difference}");
                return Err(Promise::Key.broken(cause).twin(old.id));
            }
        }
        if holders.iter().all(|old| old.truth != new.truth) {
            holders.push(new);
        }
        Ok(())
    }

    fn check_leaf(&mut self, game: &G, spot: &Spot<'_, G>, target: Score) -> Result<(), Breach> {
        let mut leaf = Leaf { target, nodes: 0, watch: &Watch::default() };
        let claim = match self.hints.solve_leaf(game, spot.state, &mut self.context, &mut leaf) {
            Ok(None) => return Ok(()),
            Ok(Some(score)) if score >= target => Bounds { lower: score, ..Bounds::ANY },
            Ok(Some(score)) => Bounds { upper: score, ..Bounds::ANY },
            Err(error) => {
                return Err(Promise::Value.broken(format_args!("`solve_leaf` failed: {error}")));
            }
        };
        holds_value(format_args!("`solve_leaf` for the target {target}"), claim, spot.truth)
    }
}

impl Holder {
    fn difference(&self, other: &Self) -> Option<String> {
        if !self.truth.allows(other.truth.bounds) {
            return Some(format!("their values are {} and {}", self.truth, other.truth));
        }
        match self.truth.plies.zip(other.truth.plies) {
            Some((one, other)) if one != other => {
                Some(format!("they end in {one} and in {other} plies"))
            }
            _ => (self.moves != other.moves)
                .then(|| format!("they have {} and {} moves", self.moves, other.moves)),
        }
    }
}

/// The questions most likely to draw a wrong answer: those next to the value, and who wins.
fn targets(value: Bounds, range: Bounds) -> Vec<Score> {
    let Bounds { lower, upper } = value;
    let mut targets = vec![lower - 1, lower, upper + 1, upper + 2, 0, 1];
    // The search never asks what the range already answers.
    let asked = range.lower.max(-MAX_SCORE) + 1..=range.upper.min(MAX_SCORE);
    targets.retain(|target| asked.contains(target));
    targets.sort_unstable();
    targets.dedup();
    targets
}

fn holds_value(hint: impl std::fmt::Display, claim: Bounds, truth: Truth) -> Result<(), Breach> {
    let said = Truth { bounds: claim, plies: None };
    let cause = format_args!("{hint} says that the value is {said}, but it is {truth}");
    Promise::Value.require(truth.allows(claim), cause)
}
