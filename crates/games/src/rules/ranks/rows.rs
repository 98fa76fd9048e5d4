//! The moving phase a row at a time, where each side steps with one kind, and whoever cannot move
//! has lost.

use bestmove_solver_core::tablebase::{Address, Indexed, Row, Rows, Solved, Verdict};
use bestmove_solver_core::{Game, Side};

use super::{Part, Ranked, planes};
use crate::rules::machine::{Bits, Position, Status};
use crate::rules::tables;

/// A source's counter is a byte.
const MOST_MOVES: usize = 254;

impl<B: Bits> Ranked<B> {
    /// Whether `group` is such a phase.
    pub(super) fn has_rows(&self, group: &[usize]) -> bool {
        let machine = &self.game.0;
        let only_losses =
            Side::BOTH.into_iter().map(|it| &machine.rules.tables.turns[it]).all(|turn| {
                let wins = |end: &tables::End| end.verdict == tables::Verdict::Wins;
                turn.blocked == tables::Verdict::Loses && turn.ends.iter().all(wins)
            });
        let steps_with = |status, kind: usize, pieces: usize| {
            machine.usable(status).all(|usable| usable == (kind as u8, true))
                && machine.usable(status).count() * pieces <= MOST_MOVES
        };
        let has_rows = |Part { status, order, arrangements, has_loops }: &Part| {
            let [own, others, rest] = arrangements.pieces();
            (*has_loops && own > 0 && others > 0 && rest == 0)
                && steps_with(*status, order[0], own)
                && steps_with(status.passed(), order[1], others)
        };
        only_losses && group.iter().all(|&subspace| has_rows(&self.parts[subspace]))
    }

    /// The board in a column, with this `status`.
    #[inline(always)]
    fn board(&self, row: Row, column: u32, status: Status) -> Position<B> {
        let Part { order, arrangements, .. } = &self.parts[row.subspace];
        let [own, others] = arrangements.in_row(row.number, column);
        let mut position = Position::<B> { status, ..Position::default() };
        for (kind, plane) in position.planes.as_mut().iter_mut().enumerate() {
            let set =
                if kind == order[0] { own } else { 0 } | if kind == order[1] { others } else { 0 };
            *plane = B::of(set.into());
        }
        position
    }
}

impl<B: Bits> Rows for &Ranked<B> {
    fn width(&self, subspace: usize) -> usize {
        self.parts[subspace].arrangements.width() as usize
    }

    fn partner(&self, subspace: usize) -> usize {
        self.subspaces[subspace].leads_to[0]
    }

    fn open(&self, row: Row, _: &Solved<'_>, moves: &mut [u8], _: &mut [Verdict]) {
        let status = self.parts[row.subspace].status.passed();
        for (column, moves) in (0..).zip(moves) {
            let source = self.board(row, column, status);
            let goes_on = self.game.0.judge(&source, &source).is_none();
            *moves = if goes_on { self.game.moves(&source).count() as u8 } else { 0 };
        }
    }

    fn columns(&self, _: Row, tokens: &[u32], columns: &mut Vec<u32>) {
        columns.extend_from_slice(tokens);
    }

    fn unmove(&self, row: Row, tokens: &[u32], sources: &mut Vec<u32>) {
        let Part { status, order, arrangements, .. } = &self.parts[row.subspace];
        for &column in tokens {
            for source in self.game.0.steps_back(self.board(row, column, *status)) {
                let [first, second, third] = planes(&source);
                let others = if order[1] == 0 {
                    first
                } else if order[1] == 1 {
                    second
                } else {
                    third
                };
                sources.extend(arrangements.column(row.number, others));
            }
        }
    }

    fn locate(&self, row: Row, sources: &[u32], addresses: &mut Vec<Address>) {
        let status = self.parts[row.subspace].status.passed();
        let partner = &self.parts[self.partner(row.subspace)].arrangements;
        for slot in sources.iter().filter_map(|&it| self.rank(&self.board(row, it, status))) {
            let (row, token) =
                ((slot.index / partner.width()) as u32, (slot.index % partner.width()) as u32);
            let first = addresses.len();
            addresses.push(Address { row, token });
            for copy in partner.mirrored(row, token).map(|token| Address { row, token }) {
                addresses.extend((!addresses[first..].contains(&copy)).then_some(copy));
            }
        }
    }

    fn spare_columns(&self, row: Row) -> Vec<u32> {
        let arrangements = &self.parts[row.subspace].arrangements;
        let is_spare =
            |&column: &u32| arrangements.mirrored(row.number, column).any(|it| it < column);
        (0..arrangements.width() as u32).filter(is_spare).collect()
    }
}
