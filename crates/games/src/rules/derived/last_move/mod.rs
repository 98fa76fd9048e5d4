//! Games that end only when a player has no move.
//!
//! The tables tell to which [`Family`] such a game belongs, if any. A key may leave out only what
//! changes no move, as it serves for distances too. Counts and sums know just the winner, so they
//! are in the bounds and the leaf solver.

mod areas;
mod effort;
mod frames;
mod liberties;
mod mirror;
mod nimbers;
mod partisan;
mod shapes;
mod stones;
mod sums;
mod territory;
mod tiles;
mod values;

use std::fmt::Debug;

use bestmove_solver_core::hints::Leaf;
use bestmove_solver_core::{Bounds, Error, Score};
use effort::Effort;
use liberties::Breathing;
use stones::{Capturing, Shunning};
use territory::Shooting;

use crate::rules::machine::{Bits, Position, RulesGame};
use crate::rules::tables::{Action, Kind, Rule, Tables, Verdict};

/// The games whose moves are of one sort, and what is known about them.
trait Family<B: Bits>: Debug + Send + Sync {
    /// The position without what can no longer matter.
    fn simplified(&self, position: &Position<B>) -> Position<B> {
        *position
    }

    /// Whether the player to move wins, if that takes no search.
    fn verdict(&self, _: &Position<B>) -> Option<bool> {
        None
    }

    /// The lower this is, the sooner a move to the position is tried.
    fn promise(&self, _: &Position<B>) -> i32 {
        0
    }

    /// The share of the memory that its leaf solver takes.
    fn leaf_share(&self) -> f64 {
        0.75
    }

    /// Whether the player to move wins, if the position is small enough for a leaf solver.
    fn solve(
        &self,
        _: &Position<B>,
        _: &mut Scratch<B>,
        _: &Effort<'_>,
    ) -> Option<Result<bool, Error>> {
        None
    }
}

#[derive(Debug)]
pub(super) struct LastMove<B: Bits>(Box<dyn Family<B>>);

/// What each thread keeps between leaves.
#[derive(Debug, Default)]
pub(in crate::rules) struct Scratch<B> {
    liberties: effort::Table<liberties::Board<B>, bool>,
    nimbers: nimbers::Nimbers<B>,
    partisan: partisan::Wins<B>,
    sums: sums::Sums<B>,
    territories: territory::Territories<B>,
}

impl<B: Bits> LastMove<B> {
    pub(super) fn of(game: &RulesGame<B>) -> Option<Self> {
        let rules = &game.0.rules;
        let all_end_so = |blocked| {
            rules
                .tables
                .turns
                .iter()
                .all(|it| it.ends.is_empty() && !it.passes && it.blocked == blocked)
        };
        if !all_end_so(Verdict::Loses) {
            return all_end_so(Verdict::Wins).then(|| tiles::family(rules, true))?.map(Self);
        }
        let family = tiles::family(rules, false)
            .or_else(|| Some(Box::new(Capturing::of(rules)?)))
            .or_else(|| Some(Box::new(Shunning::of(rules)?)))
            .or_else(|| Some(Box::new(Breathing::of(rules)?)))
            .or_else(|| Some(Box::new(Shooting::of(&rules.tables)?)));
        family.map(Self)
    }

    /// The position without what can no longer matter.
    #[inline(always)]
    pub(super) fn simplified(&self, position: &Position<B>) -> Position<B> {
        self.0.simplified(position)
    }

    #[inline(always)]
    pub(super) fn bounds(&self, position: &Position<B>, _: Score) -> Bounds {
        self.0.verdict(position).map(score).map_or(Bounds::ANY, |it| Bounds::new(it, it))
    }

    #[inline(always)]
    pub(super) fn priority(&self, _: &Position<B>, next: &Position<B>) -> i32 {
        -self.0.promise(next)
    }

    pub(super) fn leaf_share(&self) -> f64 {
        self.0.leaf_share()
    }

    #[inline]
    pub(super) fn solve_leaf(
        &self,
        position: &Position<B>,
        scratch: &mut Scratch<B>,
        leaf: &mut Leaf<'_>,
    ) -> Result<Option<Score>, Error> {
        let effort = Effort::new(leaf);
        let (wins, nodes) = (self.0.solve(position, scratch, &effort), effort.nodes.get());
        leaf.count_nodes(nodes);
        Ok(wins.transpose()?.map(score))
    }
}

/// The promise of a position whose winner may be known.
fn ranked(judgement: Result<bool, i32>) -> i32 {
    judgement.map_or_else(|promise| promise, |wins| i32::MAX * score(wins))
}

fn score(wins: bool) -> Score {
    if wins { 1 } else { -1 }
}

/// Whether a rule is just this action with a piece that never runs out, whatever it goes onto.
fn is_bare(rule: &Rule, action: Action, tables: &Tables) -> bool {
    let plain = Rule::new(action, rule.routes.clone(), rule.onto);
    *rule == Rule { piece: rule.piece, to: rule.to, ..plain }
        && rule.routes.iter().flatten().all(|&cell| rule.to >> cell & 1 == 1)
        && rule.piece.is_some_and(|it| !action.adds() || tables.hands[usize::from(it)].is_none())
}

/// The cells of the mover's kind of piece, and those of the other's.
#[inline(always)]
fn pieces<B: Bits>(position: &Position<B>, kinds: [Kind; 2]) -> [B; 2] {
    let mover = position.status.side().index();
    [mover, 1 - mover].map(|side| position.planes.as_ref()[usize::from(kinds[side])])
}
