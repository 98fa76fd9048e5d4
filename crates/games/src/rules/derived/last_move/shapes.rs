//! Sets of cells that moves cover or join, all looked at together by shifts.

use std::collections::BTreeMap;

use crate::rules::machine::{Bits, Position};
use crate::rules::tables::{Cells, What, members, set_of};

/// Some tiles, each a set of cells.
#[derive(Debug)]
pub(super) struct Shapes<B>(Vec<Shape<B>>);

/// The tiles that differ only by a shift.
#[derive(Debug)]
struct Shape<B> {
    /// The lowest cell of each.
    anchors: B,
    /// The tile whose anchor is cell 0.
    cells: B,
    /// From the anchor to the last cell, and to those between.
    last: i16,
    between: Vec<i16>,
    /// How far apart the anchors of two tiles that overlap may be.
    gaps: Vec<i16>,
}

impl<B: Bits> Shape<B> {
    #[inline(always)]
    fn fitting(&self, cells: B) -> B {
        let ends = self.anchors & cells & cells.shifted(-self.last);
        self.between.iter().fold(ends, |all, &it| all & cells.shifted(-it))
    }

    #[inline(always)]
    fn meeting(&self, cells: B) -> B {
        let ends = cells | cells.shifted(-self.last);
        self.between.iter().fold(ends, |all, &it| all | cells.shifted(-it))
    }

    #[inline(always)]
    fn joining(&self, one: B, other: B) -> B {
        self.anchors & (one & other.shifted(-self.last) | other & one.shifted(-self.last))
    }

    #[inline(always)]
    fn tiles(&self, anchors: B) -> impl Iterator<Item = B> {
        anchors.cells().map(|anchor| self.cells.shifted(anchor.into()))
    }

    #[inline(always)]
    fn covered(&self, anchors: B) -> B {
        let ends = anchors | anchors.shifted(self.last);
        self.between.iter().fold(ends, |all, &it| all | anchors.shifted(it))
    }
}

impl<B: Bits> Shapes<B> {
    pub(super) fn new(tiles: &[Cells]) -> Self {
        let mut shapes = BTreeMap::<Cells, Cells>::new();
        for tile in tiles {
            *shapes.entry(tile >> tile.trailing_zeros()).or_default() |= 1 << tile.trailing_zeros();
        }
        let shape = |(cells, anchors)| {
            let mut between: Vec<i16> = members(cells).skip(1).map(i16::from).collect();
            let last = between.pop().unwrap_or(0);
            let gaps = members(cells).fold(0, |all, cell| all | cells >> cell);
            let gaps = members(gaps).skip(1).map(i16::from).collect();
            Shape { anchors: B::of(anchors), cells: B::of(cells), last, between, gaps }
        };
        Self(shapes.into_iter().map(shape).collect())
    }

    /// The tiles that fit into `cells`.
    #[inline(always)]
    pub(super) fn within(&self, cells: B) -> impl Iterator<Item = B> {
        self.0.iter().flat_map(move |shape| shape.tiles(shape.fitting(cells)))
    }

    /// How many those are.
    #[inline(always)]
    pub(super) fn count(&self, cells: B) -> u32 {
        self.0.iter().map(|shape| shape.fitting(cells).count()).sum()
    }

    /// The cells that they cover.
    #[inline(always)]
    pub(super) fn reach(&self, cells: B) -> B {
        self.0.iter().fold(B::NONE, |all, shape| all | shape.covered(shape.fitting(cells)))
    }

    /// Where all tiles are pairs: the cells that make one with any of these.
    #[inline(always)]
    pub(super) fn partners(&self, cells: B) -> B {
        self.0.iter().fold(B::NONE, |all, it| {
            all | (cells & it.anchors).shifted(it.last) | cells.shifted(-it.last) & it.anchors
        })
    }

    /// The pairs with a cell in each set.
    #[inline(always)]
    pub(super) fn joining(&self, one: B, other: B) -> impl Iterator<Item = B> {
        self.0.iter().flat_map(move |shape| shape.tiles(shape.joining(one, other)))
    }

    #[inline(always)]
    pub(super) fn count_joining(&self, one: B, other: B) -> u32 {
        self.0.iter().map(|shape| shape.joining(one, other).count()).sum()
    }

    /// Takes tiles out of `cells` until none fits, and says how many.
    #[inline(always)]
    pub(super) fn fill(&self, cells: &mut B) -> u32 {
        let mut count = 0;
        for shape in &self.0 {
            let (mut anchors, mut laid) = (shape.fitting(*cells), B::NONE);
            while anchors.any() {
                // Those that overlap no tile with a lower anchor.
                let lowest = shape.gaps.iter().fold(anchors, |all, &it| all & !anchors.shifted(it));
                (*cells, laid) = (*cells ^ shape.covered(lowest), laid | lowest);
                anchors = shape.fitting(*cells);
            }
            count += laid.count();
        }
        count
    }

    /// The regions of `cells` that have one of the `seeds`.
    #[inline(always)]
    pub(super) fn regions(&self, mut seeds: B, cells: B) -> impl Iterator<Item = B> {
        std::iter::from_fn(move || {
            let region = self.region(B::bit(seeds.cells().next()?), cells);
            seeds = seeds & !region;
            Some(region)
        })
    }

    /// The cells that a chain of tiles within `cells` joins to the `seeds`.
    #[inline(always)]
    pub(super) fn region(&self, seeds: B, cells: B) -> B {
        #[inline(always)]
        fn spread<B: Bits>(mut region: B, cells: B, grow: impl Fn(B) -> B) -> B {
            loop {
                let grown = grow(region);
                if grown == region || grown == cells {
                    return grown;
                }
                region = grown;
            }
        }
        match &self.0[..] {
            [one, other] if one.between.is_empty() && other.between.is_empty() => {
                let lanes = [one, other].map(|it| (it.fitting(cells), it.last));
                let step = |all: B, (firsts, by): (B, i16)| {
                    all | (all & firsts).shifted(by) | all.shifted(-by) & firsts
                };
                spread(seeds, cells, |region| lanes.into_iter().fold(region, step))
            }
            shapes => {
                let step =
                    |all, it: &Shape<B>| all | it.covered(it.fitting(cells) & it.meeting(all));
                spread(seeds, cells, |region| shapes.iter().fold(region, step))
            }
        }
    }
}

/// A cell that no tile can cover is *dead*: filling it changes no move, now or later.
#[inline(always)]
pub(super) fn with_dead_filled<B: Bits>(
    position: &Position<B>,
    board: B,
    shapes: &[Shapes<B>],
) -> Position<B> {
    let (empty, mut filled) = (position.holding(What::EMPTY), *position);
    filled.put(0, shapes.iter().fold(empty & board, |dead, it| dead & !it.reach(empty)));
    filled
}

pub(super) fn sorted(sets: impl Iterator<Item = Cells>) -> Vec<Cells> {
    let mut sets: Vec<_> = sets.collect();
    sets.sort_unstable();
    sets.dedup();
    sets
}

/// The pairs of neighbours, if each is also the neighbour of the other.
pub(super) fn touching(neighbours: &[Cells]) -> Option<Vec<Cells>> {
    let pairs =
        (0..).zip(neighbours).flat_map(|(cell, &near)| members(near).map(move |it| [cell, it]));
    let is_mutual =
        |[one, other]: [u8; 2]| one != other && neighbours[usize::from(other)] >> one & 1 == 1;
    pairs.clone().all(is_mutual).then(|| sorted(pairs.map(set_of)))
}
