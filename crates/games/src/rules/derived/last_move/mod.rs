//! Games that end only when a player has no move.

use bestmove_solver_core::hints::Leaf;
use bestmove_solver_core::{Bounds, Error, Game, Score, Side};

use crate::rules::machine::{Bits, Position, RulesGame};
use crate::rules::tables::{Action, What};

/// With so few moves for both players together, a search without tables is quicker.
const FEW_MOVES: u32 = 14;
/// That search gives up after so many positions.
const LEAF_NODES: u64 = 256;

#[derive(Debug)]
pub(super) struct LastMove<B: Bits> {
    game: RulesGame<B>,
}

impl<B: Bits> LastMove<B> {
    pub(super) fn of(game: &RulesGame<B>) -> Option<Self> {
        let tables = &game.0.rules.tables;
        let only_fills = game.0.is_plain()
            && tables.turns.iter().all(|it| it.ends.is_empty())
            && tables.rules().all(|it| it.action == Action::Place(None) && it.onto == What::EMPTY);
        only_fills.then(|| Self { game: game.clone() })
    }

    /// The position without what can no longer matter.
    #[inline(always)]
    pub(super) fn simplified(&self, position: &Position<B>) -> Position<B> {
        *position
    }

    #[inline(always)]
    pub(super) fn bounds(&self, _: &Position<B>, _: Score) -> Bounds {
        Bounds::ANY
    }

    #[inline(always)]
    pub(super) fn priority(&self, _: &Position<B>, _: &Position<B>) -> i32 {
        0
    }

    #[inline]
    pub(super) fn solve_leaf(
        &self,
        position: &Position<B>,
        (): &mut Scratch,
        leaf: &mut Leaf<'_>,
    ) -> Result<Option<Score>, Error> {
        let moves = Side::BOTH.into_iter().map(|side| self.game.0.mobility(position, side));
        if moves.sum::<u32>() > FEW_MOVES {
            return Ok(None);
        }
        let mut left = LEAF_NODES;
        let bound = search(&self.game, position, leaf.target(), &mut left);
        leaf.count_nodes(LEAF_NODES - left);
        Ok(bound)
    }
}

/// What each thread keeps between leaves.
pub(super) type Scratch = ();

/// A bound that settles whether the value reaches `target`, unless the nodes `left` run out.
fn search<B: Bits>(
    game: &RulesGame<B>,
    position: &Position<B>,
    target: Score,
    left: &mut u64,
) -> Option<Score> {
    *left = left.checked_sub(1)?;
    let mut best = None;
    for mv in game.moves(position) {
        best = best.max(Some(-search(game, game.play(position, mv).state(), 1 - target, left)?));
        if best >= Some(target) {
            break;
        }
    }
    Some(best.unwrap_or_else(|| game.final_score(position)))
}
