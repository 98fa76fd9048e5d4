//! What holds for a whole family of games, such as all that are won by a line.
//!
//! Each family is told by the tables alone, and its file says why its claims are true.

mod connection;
mod first_capture;
mod lines;
mod race;

use std::fmt::Debug;

use bestmove_solver_core::hints::Leaf;
use bestmove_solver_core::{Bounds, Error, Score, Side};

use crate::rules::machine::{Bits, Position, RulesGame};
use crate::rules::tables::{Kind, Tables, What};

const WIN: Bounds = Bounds { lower: 1, upper: 1 };
const LOSS: Bounds = Bounds { lower: -1, upper: -1 };

/// The [`Hints`](bestmove_solver_core::hints::Hints) of one family, for games that have not ended.
pub(in crate::rules) trait Insight<B: Bits>: Debug + Send + Sync {
    fn key(&self, _: &Position<B>) -> Option<B::Key> {
        None
    }

    fn bounds(&self, position: &Position<B>, target: Score) -> Bounds;

    /// Whether a closer look shows a win. Unlike the bounds, it is asked only before a search.
    fn finds_win(&self, _: &Position<B>, _: &mut Leaf<'_>) -> Result<bool, Error> {
        Ok(false)
    }

    /// Cells of which one is the target of a best move.
    fn must_play(&self, _: &Position<B>) -> B {
        !B::NONE
    }

    fn priority(&self, _before: &Position<B>, _after: &Position<B>) -> i32 {
        0
    }

    /// About the binary logarithm of how many times larger a game it brings into reach.
    fn bits_saved(&self) -> f64;

    fn learns_ordering(&self) -> bool {
        true
    }
}

pub(in crate::rules) fn of<B: Bits>(game: &RulesGame<B>) -> Option<Box<dyn Insight<B>>> {
    let pieces = Pieces::of(&game.0.rules.tables)?;
    let families = [lines::of, connection::of, race::of, first_capture::of];
    families.into_iter().find_map(|family| family(game, pieces))
}

/// A board on which each player has one kind of piece, with no hand, and nobody passes.
#[derive(Clone, Copy, Debug)]
struct Pieces<B> {
    kinds: [Kind; 2],
    board: B,
}

/// A position as one player sees it.
#[derive(Clone, Copy, Debug)]
struct View<B> {
    own: B,
    other: B,
    empty: B,
}

impl<B: Bits> Pieces<B> {
    fn of(tables: &Tables) -> Option<Self> {
        let kind = |side: Side| {
            let turn = &tables.turns[side];
            let kind = turn.moves.first()?.piece?;
            let is_alone = turn.moves.iter().all(|rule| rule.piece == Some(kind));
            let is_plain = !turn.passes && turn.ends.iter().all(|end| end.when.is_empty());
            (is_alone && is_plain && tables.hands[usize::from(kind)].is_none()).then_some(kind)
        };
        let kinds = [kind(Side::First)?, kind(Side::Second)?];
        (kinds[0] != kinds[1]).then(|| Self { kinds, board: B::of(tables.board()) })
    }

    fn what(&self, side: Side) -> What {
        What::of([self.kinds[side]])
    }

    /// The view of the player to move.
    #[inline(always)]
    fn view(&self, position: &Position<B>) -> View<B> {
        let (planes, side) = (position.planes.as_ref(), position.status.side());
        let plane = |side: Side| planes[usize::from(self.kinds[side])];
        let empty = planes.iter().fold(self.board, |all, &plane| all & !plane);
        View { own: plane(side), other: plane(side.opponent()), empty }
    }
}

impl<B: Bits> View<B> {
    #[inline(always)]
    fn turned(self) -> Self {
        Self { own: self.other, other: self.own, ..self }
    }

    /// The other player's view, once this one has filled a cell.
    #[inline(always)]
    fn after(self, cell: B) -> Self {
        Self { own: self.other, other: self.own | cell, empty: self.empty & !cell }
    }
}
