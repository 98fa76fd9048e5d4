//! What the lanes show of a position at a glance, without a move being made.

use bestmove_solver_core::Side;

use super::bits::{Bits, Position};
use super::checks::Check;
use super::lanes::Lane;
use super::{Ending, Machine};
use crate::rules::tables::{Action, End, Form, Test, Turn, Verdict};

/// A way to win with one move: an end, and the lanes whose pieces can complete it.
///
/// It is sound because no earlier end has another result, the lanes are plain, and what they do
/// only adds to the pieces that the end asks for. A piece that steps counts only for reaching a region.
#[derive(Debug)]
pub(super) struct Chance {
    end: usize,
    lanes: Vec<u16>,
}

pub(super) fn chances<B: Bits>(turn: &Turn, ends: &[Ending<B>], lanes: &[Lane<B>]) -> Vec<Chance> {
    let chance = |(end, End { test, .. }): (usize, &End)| {
        let completes = |lane: &&Lane<B>| {
            let (rule, is_region) = (lane.rule(), matches!(ends[end].check, Check::Any(..)));
            let lands = rule.action.adds() || (rule.action == Action::Step && is_region);
            lands && lane.is_stamp && rule.piece.is_some_and(|kind| test.of.has(kind))
        };
        Chance {
            end,
            lanes: lanes.iter().filter(completes).map(|it| (it.stem >> 16) as u16).collect(),
        }
    };
    let wins = turn.ends.iter().take_while(|end| end.verdict == Verdict::Wins).enumerate();
    wins.filter(|(_, end)| end.when.is_empty())
        .map(chance)
        .filter(|it| !it.lanes.is_empty())
        .collect()
}

impl<B: Bits> Machine<B> {
    /// Whether the player to move is seen to win with one move, in a game that goes on.
    #[inline(always)]
    pub(in crate::rules) fn wins_at_once(&self, position: &Position<B>) -> bool {
        let plan = &self.plans[position.status.side()];
        plan.chances.iter().any(|Chance { end, lanes }| {
            let wanted = self.completing(&plan.ends[*end].check, position);
            let reaches =
                |&lane: &u16| (wanted & self.lanes[usize::from(lane)].targets(position)).any();
            wanted.any() && lanes.iter().any(reaches)
        })
    }

    /// Cells on which one more piece would meet `check`.
    #[inline(always)]
    fn completing(&self, check: &Check<B>, position: &Position<B>) -> B {
        match check {
            Check::Any(_, cells) => *cells,
            Check::Patterns(sieve, patterns) => {
                let cells = sieve.pick(position);
                patterns.iter().fold(B::NONE, |all, pattern| all | pattern.lacking(cells))
            }
            Check::Other(Test { of, form: Form::Connect(regions) }) => {
                let cells = position.holding(*of) & self.board;
                let reach = |region: B| region | self.around(self.flood(region & cells, cells));
                regions.iter().fold(self.board, |all, &it| {
                    if all.any() { all & reach(B::of(it)) } else { all }
                })
            }
            Check::Other(_) => B::NONE,
        }
    }

    /// Whether both players' lanes are all plain.
    pub(in crate::rules) fn is_plain(&self) -> bool {
        self.plans.iter().all(|plan| plan.is_plain)
    }

    /// How many moves `side` would have, if its lanes are plain.
    #[inline(always)]
    pub(in crate::rules) fn mobility(&self, position: &Position<B>, side: Side) -> u32 {
        self.plain_lanes(side).iter().map(|lane| lane.targets(position).count()).sum()
    }
}
