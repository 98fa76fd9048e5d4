//! What follows from a game's tables, and would otherwise be written by hand.

mod key;
mod length;
mod size;
mod symmetry;

use bestmove_solver_core::Bounds;
use bestmove_solver_core::hints::Hints;
use key::Keys;
pub(super) use key::Packing;
pub(super) use length::Length;
pub(super) use size::is_out_of_reach;
pub(super) use symmetry::symmetries;

use super::machine::{Bits, Position, RulesGame};
use super::tables::{Tables, Verdict};

#[derive(Debug)]
pub(super) struct Knowledge<B: Bits> {
    /// A position too large for any key is stored whole.
    keys: Option<Keys<B>>,
    length: Option<Length>,
    scores: Bounds,
}

impl<B: Bits> Knowledge<B> {
    pub(super) fn of(game: &RulesGame<B>) -> Self {
        let (layout, tables) = (&game.0.rules.layout, &game.0.rules.tables);
        let fits = Packing::new(tables).words <= B::KEY_WORDS;
        let keys = fits.then(|| Keys::new(tables, &symmetries(layout, tables)));
        Self { keys, length: Length::of(tables), scores: scores(tables) }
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
    type Context = ();

    #[inline(always)]
    fn key(&self, _: &RulesGame<B>, position: &Position<B>) -> Option<B::Key> {
        Some(self.keys.as_ref()?.key(position))
    }

    fn thorough_key(&self, _: &RulesGame<B>, position: &Position<B>) -> Option<B::Key> {
        Some(self.keys.as_ref()?.thorough_key(position))
    }

    fn score_range(&self, _: &RulesGame<B>) -> Bounds {
        self.scores
    }

    #[inline]
    fn plies_left(&self, _: &RulesGame<B>, position: &Position<B>) -> Option<u32> {
        Some(self.length.as_ref()?.plies_left(position))
    }
}
