//! What follows from a game's tables, and would otherwise be written by hand.

mod blocking;
mod features;
pub(super) mod insight;
mod key;
mod last_move;
mod length;
mod size;
mod symmetry;

use std::sync::OnceLock;

use bestmove_solver_core::hints::{Candidate, Hints, Leaf};
use bestmove_solver_core::{Bounds, Error, Score};
use blocking::Blocking;
pub(super) use features::Features;
use insight::Insight;
pub(super) use key::{Keys, Packing};
use last_move::{LastMove, Scratch};
pub(super) use length::Length;
pub(super) use size::is_out_of_reach;
pub(super) use symmetry::symmetries;

use super::machine::{Bits, Move, Position, RulesGame};
use super::tables::{Tables, Verdict, What};

#[derive(Debug)]
pub(super) struct Knowledge<B: Bits> {
    /// A position too large for any key is stored whole. An answer from a database may need none.
    keys: OnceLock<Option<Keys<B>>>,
    length: Option<Length>,
    insight: Option<Box<dyn Insight<B>>>,
    blocking: Option<Blocking<B>>,
    scores: Bounds,
    /// Only a long proof asks for them.
    features: OnceLock<Features<B>>,
    /// Whether a piece may step onto another.
    has_captures: bool,
    last_move: Option<LastMove<B>>,
}

impl<B: Bits> Knowledge<B> {
    pub(super) fn of(game: &RulesGame<B>) -> Self {
        let tables = &game.0.rules.tables;
        Self {
            keys: OnceLock::new(),
            length: Length::of(tables),
            insight: insight::of(game),
            blocking: Blocking::of(tables),
            scores: scores(tables),
            features: OnceLock::new(),
            has_captures: tables.rules().any(|it| it.action.moves() && it.onto != What::EMPTY),
            last_move: LastMove::of(game),
        }
    }

    #[inline(always)]
    fn keys(&self, game: &RulesGame<B>) -> Option<&Keys<B>> {
        let new = || {
            let (layout, tables) = (&game.0.rules.layout, &game.0.rules.tables);
            let fits = Packing::new(tables).words <= B::KEY_WORDS;
            fits.then(|| Keys::new(tables, &symmetries(layout, tables)))
        };
        self.keys.get_or_init(new).as_ref()
    }
}

/// The range of the final scores.
pub(super) fn scores(tables: &Tables) -> Bounds {
    let turns = tables.turns.iter();
    let mut verdicts =
        turns.flat_map(|it| it.ends.iter().map(|end| end.verdict).chain([it.blocked]));
    if verdicts.all(|it| it == Verdict::Draws) { Bounds::new(0, 0) } else { Bounds::OUTCOMES }
}

impl<B: Bits> Hints<RulesGame<B>> for Knowledge<B> {
    type Key = B::Key;
    type Context = Scratch<B>;

    #[inline(always)]
    fn key(&self, game: &RulesGame<B>, position: &Position<B>) -> Option<B::Key> {
        if let Some(key) = self.insight.as_ref().and_then(|it| it.key(position)) {
            return Some(key).filter(|_| !position.status.has_ended());
        }
        let simplified = self.last_move.as_ref().map(|it| it.simplified(position));
        Some(self.keys(game)?.key(simplified.as_ref().unwrap_or(position)))
    }

    fn thorough_key(&self, game: &RulesGame<B>, position: &Position<B>) -> Option<B::Key> {
        Some(self.keys(game)?.thorough_key(position))
    }

    fn score_range(&self, _: &RulesGame<B>) -> Bounds {
        self.scores
    }

    #[inline(always)]
    fn bounds(&self, game: &RulesGame<B>, position: &Position<B>, target: Score) -> Bounds {
        if let Some(it) = &self.last_move {
            return it.bounds(position, target);
        }
        let side = position.status.side();
        let bounds = match &self.insight {
            _ if position.status.has_ended() => return Bounds::ANY,
            Some(it) => it.bounds(position, target),
            None if game.0.wins_at_once(position) => Bounds::new(1, 1),
            None => Bounds::OUTCOMES,
        };
        match &self.blocking {
            _ if bounds != Bounds::OUTCOMES => bounds,
            Some(it) if target > 0 && it.stops(side, position) => Bounds::new(-1, 0),
            Some(it) if target <= 0 && it.stops(side.opponent(), position) => Bounds::new(0, 1),
            _ => bounds,
        }
    }

    #[inline(always)]
    fn worth_trying(&self, _: &RulesGame<B>, position: &Position<B>) -> impl Fn(Move) -> bool {
        let cells = self.insight.as_ref().map_or(!B::NONE, |it| it.must_play(position));
        move |mv| cells.has(mv.target())
    }

    #[inline]
    fn plies_left(&self, _: &RulesGame<B>, position: &Position<B>) -> Option<u32> {
        Some(self.length.as_ref()?.plies_left(position))
    }

    #[inline]
    fn priority(&self, _: &RulesGame<B>, candidate: &Candidate<'_, RulesGame<B>>) -> i32 {
        if let Some(it) = &self.last_move {
            return it.priority(candidate.state, candidate.next.state());
        }
        if let Some(it) = &self.insight {
            return it.priority(candidate.state, candidate.next.state());
        }
        let pieces = |position: &Position<B>| position.holding(What::OCCUPIED).count();
        i32::from(self.has_captures && pieces(candidate.next.state()) < pieces(candidate.state))
    }

    fn learns_ordering(&self, _: &RulesGame<B>) -> bool {
        self.insight.as_ref().is_none_or(|it| it.learns_ordering())
    }

    #[inline]
    fn features(&self, game: &RulesGame<B>, position: &Position<B>, features: &mut Vec<u32>) {
        // An insight's own order meets far more transpositions than a learned one. That pays only
        // late in a proof, so the solver's trial cannot see it.
        if self.insight.is_none() {
            self.features.get_or_init(|| Features::of(game)).list(game, position, features);
        }
    }

    fn leaf_share(&self, _: &RulesGame<B>) -> f64 {
        self.last_move.as_ref().map_or(0.0, LastMove::leaf_share)
    }

    #[inline]
    fn solve_leaf(
        &self,
        _: &RulesGame<B>,
        position: &Position<B>,
        scratch: &mut Scratch<B>,
        leaf: &mut Leaf<'_>,
    ) -> Result<Option<Score>, Error> {
        if let Some(it) = self.insight.as_ref().filter(|_| !position.status.has_ended()) {
            return Ok(it.finds_win(position, leaf)?.then_some(1));
        }
        self.last_move.as_ref().map_or(Ok(None), |it| it.solve_leaf(position, scratch, leaf))
    }
}
