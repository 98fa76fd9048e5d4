//! When one player can block all lines of the other, by the theorem of Erdős and Selfridge (1973).
//!
//! Give each set that the attacker could still fill a weight of 1/2 for each cell that it lacks,
//! multiplied. A defender who always takes the heaviest cell removes at least what the attacker's
//! reply adds. So a total below 1 at the defender's turn stays below 1, the weight of a full set.

use bestmove_solver_core::Side;

use crate::rules::machine::{Bits, Position};
use crate::rules::tables::{Action, End, Form, Tables, Verdict, What};

const FULL: u64 = 1 << 32;

/// For each player, the pieces and the sets of cells that win.
#[derive(Debug)]
pub(super) struct Blocking<B>([Vec<(What, Vec<B>)>; 2]);

impl<B: Bits> Blocking<B> {
    /// It applies if both players place anywhere, and win only by filling sets with their own pieces.
    pub(super) fn of(tables: &Tables) -> Option<Self> {
        let sets = |side: Side| {
            let turn = &tables.turns[side];
            let [others] = &tables.turns[side.opponent()].moves[..] else { return None };
            let blocker = What::of(others.piece).or(What::EMPTY);
            let of_end = |End { verdict, test, .. }: &End| match &test.form {
                Form::Pattern(pairs) if *verdict == Verdict::Wins && !test.of.meets(blocker) => {
                    Some((test.of, pairs.iter().map(|&[set, _]| B::of(set)).collect()))
                }
                _ => None,
            };
            let is_free =
                tables.only_places(turn, Action::Place(None)) && turn.blocked == Verdict::Draws;
            turn.ends.iter().map(of_end).collect::<Option<Vec<_>>>().filter(|_| is_free)
        };
        Some(Self([sets(Side::First)?, sets(Side::Second)?]))
    }

    /// Whether the `attacker` surely cannot win.
    #[inline]
    pub(super) fn stops(&self, attacker: Side, position: &Position<B>) -> bool {
        let limit = if position.status.side() == attacker { FULL / 2 } else { FULL };
        let (empty, mut total) = (position.holding(What::EMPTY), 0);
        self.0[attacker].iter().all(|(what, sets)| {
            let closed = !(position.holding(*what) | empty);
            sets.iter().filter(|&&set| !(set & closed).any()).all(|&set| {
                total += FULL >> (set & empty).count().min(32);
                total < limit
            })
        })
    }
}
