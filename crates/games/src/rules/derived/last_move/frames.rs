//! Brings regions that are the same game to one place, by turning and sliding them.
//!
//! The game in a region depends only on the tiles that fit into it. So a map of the cells keeps that
//! game if it takes the tiles within its domain to just those within its image. Each map is put to
//! that test.

use std::collections::{BTreeMap, BTreeSet};

use crate::rules::derived::symmetries;
use crate::rules::machine::Bits;
use crate::rules::reader::Rules;
use crate::rules::tables::{Cell, Cells, members, set_of};

/// So many images are looked up side by side.
const LANES: usize = 4;
const MOST_IMAGES: usize = 12;

/// The permutations of the cells that keep each of these sorted sets of tiles, with the identity first.
pub(super) fn turns(rules: &Rules, sets: &[&[Cells]]) -> Vec<Vec<Cell>> {
    let all: BTreeSet<_> =
        symmetries(&rules.layout, &rules.tables).into_iter().map(|it| it.cells).collect();
    let keeps = |turn: &Vec<Cell>| {
        sets.iter()
            .all(|tiles| tiles.iter().all(|&it| tiles.binary_search(&turned(turn, it)).is_ok()))
    };
    all.into_iter().filter(keeps).collect()
}

pub(super) fn turned(turn: &[Cell], cells: Cells) -> Cells {
    set_of(members(cells).filter_map(|cell| turn.get(usize::from(cell)).copied()))
}

#[derive(Debug)]
pub(super) struct Frames<B> {
    /// By group of images, byte of the board and its value: those cells in each image.
    images: Vec<Vec<[[B; LANES]; 256]>>,
    /// Each shift to lower cells, with the cells that cannot make it. The longest comes first.
    slides: Vec<(i16, B)>,
}

impl<B: Bits> Frames<B> {
    pub(super) fn new(sets: &[&[Cells]], neighbours: &[Cells], turns: &[Vec<Cell>]) -> Self {
        let turns = &turns[..turns.len().min(MOST_IMAGES)];
        let group = |turns: &[Vec<Cell>]| {
            let byte = |at: usize| {
                std::array::from_fn(|value| {
                    let cells = (value as Cells) << (8 * at);
                    std::array::from_fn(|lane| B::of(turned(&turns[lane % turns.len()], cells)))
                })
            };
            (0..neighbours.len().div_ceil(8)).map(byte).collect()
        };
        let mut domains = BTreeMap::<Cell, Cells>::new();
        for (cell, &others) in (0..).zip(neighbours) {
            for other in members(others).filter(|&it| it < cell) {
                *domains.entry(cell - other).or_default() |= 1 << cell;
            }
        }
        domains.retain(|&by, &mut from| {
            sets.iter().all(|tiles| {
                let inside =
                    |cells: Cells| tiles.iter().copied().filter(move |tile| tile & !cells == 0);
                inside(from).map(|it| it >> by).eq(inside(from >> by))
            })
        });
        Self {
            images: turns.chunks(LANES).map(group).collect(),
            slides: domains
                .iter()
                .rev()
                .map(|(&by, &from)| (-i16::from(by), B::of(!from)))
                .collect(),
        }
    }

    /// The least image of some sets of cells.
    #[inline(always)]
    pub(super) fn normal<const N: usize>(&self, sets: [B; N]) -> [B; N] {
        if sets == [B::NONE; N] {
            return sets;
        }
        let mut least = [!B::NONE; N];
        for bytes in &self.images {
            let images = sets.map(|cells| {
                let rows = bytes.iter().zip(cells.into().to_le_bytes());
                rows.fold([B::NONE; LANES], |all, (rows, byte)| {
                    std::array::from_fn(|lane| all[lane] | rows[usize::from(byte)][lane])
                })
            });
            for lane in 0..LANES {
                let mut image = images.map(|it| it[lane]);
                let mut all = image.into_iter().fold(B::NONE, |all, it| all | it);
                for &(by, stuck) in &self.slides {
                    while !(all & stuck).any() {
                        (all, image) = (all.shifted(by), image.map(|it| it.shifted(by)));
                    }
                }
                least = if image.map(B::into) < least.map(B::into) { image } else { least };
            }
        }
        least
    }
}
