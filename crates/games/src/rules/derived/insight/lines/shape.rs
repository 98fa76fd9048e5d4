//! The winning sets that differ only by a shift, which are all looked at together.

use std::collections::BTreeMap;

use crate::rules::machine::Bits;
use crate::rules::tables::{Cell, Cells, members};

#[derive(Debug)]
pub(super) struct Shape<B, const N: usize> {
    /// The lowest cell of each set.
    anchors: B,
    /// From the anchor to each cell.
    offsets: [i16; N],
    /// The set, as if its anchor were cell 0.
    cells: B,
}

impl<B: Bits, const N: usize> Shape<B, N> {
    /// Each of the `sets` has `N` cells.
    pub(super) fn all(sets: &[Cells]) -> Vec<Self> {
        let mut anchors = BTreeMap::<Cells, Cells>::new();
        for set in sets {
            *anchors.entry(set >> set.trailing_zeros()).or_default() |= set & set.wrapping_neg();
        }
        let shape = |(cells, anchors)| {
            let mut offsets = members(cells).map(i16::from);
            let offsets = std::array::from_fn(|_| offsets.next().unwrap_or(0));
            Self { anchors: B::of(anchors), offsets, cells: B::of(cells) }
        };
        anchors.into_iter().map(shape).collect()
    }

    #[inline(always)]
    pub(super) fn at(&self, anchor: Cell) -> B {
        self.cells.shifted(anchor.into())
    }

    /// For each of a set's cells, the anchors of the sets in which that one is among the `cells`.
    #[inline(always)]
    fn holding(&self, cells: B) -> [B; N] {
        std::array::from_fn(|at| if at == 0 { cells } else { cells.shifted(-self.offsets[at]) })
    }

    /// The anchors of the sets that lie within these cells.
    #[inline(always)]
    pub(super) fn within(&self, cells: B) -> B {
        self.holding(cells).into_iter().fold(self.anchors, |all, held| all & held)
    }

    /// All cells of the sets with these anchors.
    #[inline(always)]
    pub(super) fn spread(&self, anchors: B) -> B {
        self.offsets[1..].iter().fold(anchors, |all, &offset| all | anchors.shifted(offset))
    }

    /// The cells that each make a whole set with these.
    #[inline(always)]
    pub(super) fn completing(&self, cells: B) -> B {
        let held = self.holding(cells);
        let mut before = [self.anchors; N];
        for at in 1..N {
            before[at] = before[at - 1] & held[at - 1];
        }
        let (mut found, mut after) = (B::NONE, !B::NONE);
        for at in (1..N).rev() {
            found = found | (before[at] & after).shifted(self.offsets[at]);
            after = after & held[at];
        }
        found | self.anchors & after
    }

    /// The anchors of the sets that lack at most two of their cells.
    #[inline(always)]
    pub(super) fn lacking_two(&self, cells: B) -> B {
        let [mut none, mut one, mut two] = [self.anchors; 3];
        for held in self.holding(cells) {
            (none, one, two) = (none & held, one & held | none, two & held | one);
        }
        two
    }
}
