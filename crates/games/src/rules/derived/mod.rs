//! What follows from a game's tables, and would otherwise be written by hand.

mod blocking;
mod key;
mod length;
mod size;
mod symmetry;

use bestmove_solver_core::hints::{Candidate, Hints, Leaf};
use bestmove_solver_core::{Bounds, Error, Game, Score, Side};
use blocking::Blocking;
use key::Keys;
pub(super) use key::Packing;
pub(super) use length::Length;
pub(super) use size::is_out_of_reach;
pub(super) use symmetry::symmetries;

use super::machine::{Bits, Position, RulesGame};
use super::tables::{Action, Tables, Verdict, What};

/// With so few moves for both players together, a search without tables is quicker.
const FEW_MOVES: u32 = 14;
/// That search gives up after so many positions.
const LEAF_NODES: u64 = 256;

#[derive(Debug)]
pub(super) struct Knowledge<B: Bits> {
    /// A position too large for any key is stored whole.
    keys: Option<Keys<B>>,
    length: Option<Length>,
    blocking: Option<Blocking<B>>,
    scores: Bounds,
    /// Whether a piece may step onto another.
    has_captures: bool,
    /// Whether pieces are just added until there is no room, so that few moves mean a near end.
    only_fills: bool,
}

impl<B: Bits> Knowledge<B> {
    pub(super) fn of(game: &RulesGame<B>) -> Self {
        let (layout, tables) = (&game.0.rules.layout, &game.0.rules.tables);
        let fits = Packing::new(tables).words <= B::KEY_WORDS;
        Self {
            keys: fits.then(|| Keys::new(tables, &symmetries(layout, tables))),
            length: Length::of(tables),
            blocking: Blocking::of(tables),
            scores: scores(tables),
            has_captures: tables.rules().any(|it| it.action.moves() && it.onto != What::EMPTY),
            only_fills: game.0.is_plain()
                && tables.turns.iter().all(|it| it.ends.is_empty())
                && tables
                    .rules()
                    .all(|it| it.action == Action::Place(None) && it.onto == What::EMPTY),
        }
    }
}

/// The range of the final scores.
pub(super) fn scores(tables: &Tables) -> Bounds {
    let turns = tables.turns.iter();
    let mut verdicts =
        turns.flat_map(|it| it.ends.iter().map(|end| end.verdict).chain([it.blocked]));
    if verdicts.all(|it| it == Verdict::Draws) { Bounds::new(0, 0) } else { Bounds::OUTCOMES }
}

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

    #[inline(always)]
    fn bounds(&self, game: &RulesGame<B>, position: &Position<B>, target: Score) -> Bounds {
        let side = position.status.side();
        match &self.blocking {
            _ if position.status.has_ended() => Bounds::ANY,
            _ if game.0.wins_at_once(position) => Bounds::new(1, 1),
            Some(it) if target > 0 && it.stops(side, position) => Bounds::new(-1, 0),
            Some(it) if target <= 0 && it.stops(side.opponent(), position) => Bounds::new(0, 1),
            _ => Bounds::ANY,
        }
    }

    #[inline]
    fn plies_left(&self, _: &RulesGame<B>, position: &Position<B>) -> Option<u32> {
        Some(self.length.as_ref()?.plies_left(position))
    }

    #[inline]
    fn priority(&self, _: &RulesGame<B>, candidate: &Candidate<'_, RulesGame<B>>) -> i32 {
        let pieces = |position: &Position<B>| position.holding(What::OCCUPIED).count();
        i32::from(self.has_captures && pieces(candidate.next.state()) < pieces(candidate.state))
    }

    #[inline]
    fn solve_leaf(
        &self,
        game: &RulesGame<B>,
        position: &Position<B>,
        (): &mut (),
        leaf: &mut Leaf<'_>,
    ) -> Result<Option<Score>, Error> {
        let moves =
            || Side::BOTH.into_iter().map(|side| game.0.mobility(position, side)).sum::<u32>();
        if !self.only_fills || moves() > FEW_MOVES {
            return Ok(None);
        }
        let mut left = LEAF_NODES;
        let bound = search(game, position, leaf.target(), &mut left);
        leaf.count_nodes(LEAF_NODES - left);
        Ok(bound)
    }
}
