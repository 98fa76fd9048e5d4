//! Columns that fill from the bottom.

use crate::rules::machine::Bits;
use crate::rules::tables::{Action, Tables, What, members};

/// By default there is none, and a piece may go anywhere.
#[derive(Debug, Default)]
pub(super) struct Gravity<B> {
    /// The cells that rest on another, and what that adds to a cell's number.
    upper: B,
    rise: i16,
    /// The top cell of each column, and every second one below it.
    pub(super) even_rows: B,
}

impl<B: Bits> Gravity<B> {
    /// It applies if both players only drop a piece, into any column of a regular board.
    pub(super) fn of(tables: &Tables) -> Option<Self> {
        let [[rule], [other]] = tables.turns.each_ref().map(|turn| &turn.moves[..]) else {
            return None;
        };
        let drops = [rule, other].iter().all(|it| {
            let cells = it.routes.iter().map(|route| route[0]);
            (it.action, it.onto) == (Action::Drop, What::EMPTY)
                && tables.is_unconditional(it)
                && cells.eq(members(tables.board()))
        });
        let stacked = || rule.routes.iter().filter(|route| route.len() == 2);
        let mut rises = stacked().map(|route| i16::from(route[0]) - i16::from(route[1]));
        let rise = rises.next().filter(|&first| rises.all(|it| it == first))?;
        let upper = stacked().fold(B::NONE, |all, route| all | B::bit(route[0]));
        let mut gravity = Self { upper, rise, even_rows: B::NONE };
        let mut row = B::of(tables.board()) & !gravity.beneath(upper);
        while row.any() {
            gravity.even_rows = gravity.even_rows | row;
            row = gravity.beneath(gravity.beneath(row));
        }
        (drops && rule.routes == other.routes).then_some(gravity)
    }

    #[inline(always)]
    pub(super) fn pulls(&self) -> bool {
        self.upper.any()
    }

    #[inline(always)]
    pub(super) fn above(&self, cells: B) -> B {
        cells.shifted(self.rise) & self.upper
    }

    #[inline(always)]
    pub(super) fn beneath(&self, cells: B) -> B {
        (cells & self.upper).shifted(-self.rise)
    }

    #[inline(always)]
    pub(super) fn playable(&self, empty: B) -> B {
        empty & !self.above(empty)
    }

    /// These cells, and all that are higher in their columns.
    #[inline(always)]
    pub(super) fn upwards(&self, cells: B) -> B {
        repeated(cells, |row| self.above(row))
    }

    /// These cells, and all that are lower.
    #[inline(always)]
    pub(super) fn downwards(&self, cells: B) -> B {
        repeated(cells, |row| self.beneath(row))
    }
}

#[inline(always)]
fn repeated<B: Bits>(mut row: B, step: impl Fn(B) -> B) -> B {
    let mut all = B::NONE;
    while row.any() {
        (all, row) = (all | row, step(row));
    }
    all
}
