//! A key without dead pieces.
//!
//! A piece that is in no line which its owner could still fill only takes up its cell, so the key
//! forgets whose it is. Both players have the same rules, so it also forgets who is to move.

use super::super::View;
use super::Lines;
use crate::rules::derived::symmetries;
use crate::rules::machine::Bits;
use crate::rules::reader::Rules;
use crate::rules::tables::Cell;

/// A position with more than a quarter of its cells taken hardly ever meets its mirror image.
const FOLDED_SHARE: usize = 4;
const LEAST_FOLDED: usize = 9;
/// The most pieces, times the images, that are worth moving for one key.
const MOST_MOVED: usize = 1024;

#[derive(Debug)]
pub(super) struct Images {
    /// For each symmetry but the identity, what each cell becomes.
    cells: Vec<Vec<Cell>>,
    /// Positions with more pieces are not folded.
    most_pieces: u32,
}

impl Images {
    pub(super) fn of(rules: &Rules) -> Self {
        let all = symmetries(&rules.layout, &rules.tables).into_iter().filter(|it| !it.swaps);
        let cells: Vec<_> = all.map(|it| it.cells).filter(|it| !it.is_sorted()).collect();
        let most = (rules.tables.cells() / FOLDED_SHARE).max(LEAST_FOLDED);
        Self { most_pieces: most.min(MOST_MOVED / cells.len().max(1)) as u32, cells }
    }
}

impl<B: Bits, const N: usize> Lines<B, N> {
    #[inline(always)]
    pub(super) fn key_of(&self, View { own, other, empty }: View<B>) -> B::Key {
        let live = |pieces: B| {
            let lines = self.shapes.iter().map(|it| it.spread(it.within(pieces | empty)));
            pieces & lines.fold(B::NONE, |all, cells| all | cells)
        };
        let filled = self.pieces.board & !empty;
        let mut planes = [filled & !live(other), filled & !live(own)].map(Into::<u128>::into);
        if (own | other).count() <= self.images.most_pieces {
            let image = |cells: &Vec<Cell>| {
                let moved = |all: B, cell: Cell| all | B::bit(cells[usize::from(cell)]);
                planes.map(|plane| B::of(plane).cells().fold(B::NONE, moved).into())
            };
            planes = self.images.cells.iter().map(image).fold(planes, Ord::min);
        }
        let mut key = B::Key::default();
        let words = [planes[0], planes[1], planes[0] >> 64, planes[1] >> 64];
        key.as_mut().iter_mut().zip(words).for_each(|(word, bits)| *word = bits as u64);
        key
    }
}
