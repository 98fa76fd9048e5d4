//! Conditions on a position, and the groups of neighbouring cells that they need.

use std::collections::BTreeMap;

use super::Machine;
use super::bits::{Bits, Position, Sieve};
use crate::rules::tables::{Cells, Enclosure, Form, Test, What, members};

#[derive(Debug)]
pub(super) enum Check<B: Bits> {
    /// Some of these cells hold it.
    Any(Sieve<B>, B),
    Patterns(Sieve<B>, Vec<Pattern<B>>),
    Other(Test),
}

/// The sets of cells that differ only by a shift, which are all looked for at once.
#[derive(Debug)]
pub(super) struct Pattern<B> {
    /// The lowest cell of each.
    anchors: B,
    /// The shifts that take its other cells to the anchor.
    rest: Vec<i16>,
    /// The first three of them once more, to rule most sets out without a loop.
    near: [i16; 3],
    /// Those of the cells that must hold something else.
    gaps: Vec<i16>,
}

impl<B: Bits> Pattern<B> {
    /// The cells that alone are missing from one of its sets. A set with gaps gives none.
    #[inline(always)]
    pub(super) fn lacking(&self, cells: B) -> B {
        let (mut whole, mut nearly) = (self.anchors & cells, self.anchors & !cells);
        for &shift in &self.rest {
            let held = cells.shifted(shift);
            (whole, nearly) = (whole & held, nearly & held | whole & !held);
        }
        if !nearly.any() || !self.gaps.is_empty() {
            return B::NONE;
        }
        self.rest.iter().fold(nearly, |all, &shift| all | nearly.shifted(-shift)) & !cells
    }
    #[inline(always)]
    fn is_in(&self, cells: B) -> bool {
        let and = |all: B, &shift: &i16| all & cells.shifted(shift);
        let found = self.near.iter().fold(self.anchors & cells, and);
        found.any() && {
            let found = self.rest.iter().skip(3).fold(found, and);
            self.gaps.iter().fold(found, |all, &shift| all & !cells.shifted(shift)).any()
        }
    }
}

impl<B: Bits> Check<B> {
    pub(super) fn new(test: &Test) -> Self {
        match &test.form {
            Form::Count { within, least: 1, most: u32::MAX, with_hand: false } => {
                Self::Any(Sieve::new(test.of), B::of(within.iter().fold(0, |all, it| all | it)))
            }
            Form::Pattern(pairs) => {
                let mut groups = BTreeMap::<[Vec<i16>; 2], Cells>::new();
                for pair in pairs {
                    let anchor = pair[0].trailing_zeros() as i16;
                    let shifts = |set| members(set).map(|cell| anchor - i16::from(cell)).collect();
                    *groups.entry(pair.map(shifts)).or_default() |= 1 << anchor;
                }
                let pattern = |([cells, gaps], anchors): ([Vec<i16>; 2], Cells)| Pattern {
                    anchors: B::of(anchors),
                    near: [1, 2, 3].map(|at| cells.get(at).copied().unwrap_or(0)),
                    rest: cells[1..].to_vec(),
                    gaps,
                };
                Self::Patterns(Sieve::new(test.of), groups.into_iter().map(pattern).collect())
            }
            _ => Self::Other(test.clone()),
        }
    }
}

/// For each shift that takes some cells to a neighbour, those cells.
pub(super) fn links<B: Bits>(neighbours: &[Cells]) -> Vec<(i16, B)> {
    let mut links = BTreeMap::<i16, Cells>::new();
    for (cell, &others) in (0..).zip(neighbours) {
        members(others).for_each(|it| *links.entry(i16::from(it) - cell).or_default() |= 1 << cell);
    }
    links.into_iter().map(|(shift, cells)| (shift, B::of(cells))).collect()
}

impl<B: Bits> Machine<B> {
    /// Whether `check` holds `now`, which a move has made of the position `before`.
    #[inline(always)]
    pub(super) fn holds(&self, check: &Check<B>, before: &Position<B>, now: &Position<B>) -> bool {
        match check {
            Check::Any(sieve, cells) => (sieve.pick(now) & *cells).any(),
            Check::Patterns(sieve, patterns) => {
                let cells = sieve.pick(now);
                patterns.iter().any(|pattern| pattern.is_in(cells))
            }
            Check::Other(test) => self.passes(test, before, now),
        }
    }

    #[inline(never)]
    pub(super) fn all_hold(
        &self,
        checks: &[Check<B>],
        before: &Position<B>,
        now: &Position<B>,
    ) -> bool {
        checks.iter().all(|check| self.holds(check, before, now))
    }

    #[inline(never)]
    fn passes(&self, Test { of, form }: &Test, before: &Position<B>, now: &Position<B>) -> bool {
        let cells = now.holding(*of) & self.board;
        match form {
            Form::Count { within, least, most, with_hand } => {
                let hands = of.kinds().map(|kind| u32::from(now.status.hand(kind)));
                let hand = if *with_hand { hands.sum() } else { 0 };
                within
                    .iter()
                    .any(|&it| (*least..=*most).contains(&(hand + (cells & B::of(it)).count())))
            }
            Form::Connect(regions) => {
                let touches_all = |group: B| regions.iter().all(|&it| (group & B::of(it)).any());
                touches_all(cells) && self.groups(B::of(regions[0]), cells).any(touches_all)
            }
            Form::United => self.groups(cells, cells).next() == Some(cells),
            Form::Captured(least) => {
                (before.holding(*of) & self.board).count() >= cells.count() + least
            }
            Form::Pattern(_) => unreachable!("it has a check of its own"),
        }
    }

    /// The cells beside any of these.
    #[inline(always)]
    pub(in crate::rules) fn around(&self, cells: B) -> B {
        self.links.iter().fold(B::NONE, |all, &(shift, from)| all | (cells & from).shifted(shift))
    }

    /// The cells `within` a set that are joined to the `seeds`, which are in it.
    #[inline(always)]
    pub(in crate::rules) fn flood(&self, mut seeds: B, within: B) -> B {
        loop {
            let grown = seeds | self.around(seeds) & within;
            if grown == seeds {
                return seeds;
            }
            seeds = grown;
        }
    }

    /// The groups of `cells` that have one of the `seeds`.
    #[inline(always)]
    pub(in crate::rules) fn groups(&self, seeds: B, cells: B) -> impl Iterator<Item = B> {
        let mut seeds = seeds & cells;
        std::iter::from_fn(move || {
            let group = seeds.any().then(|| self.flood(seeds ^ seeds.without_lowest(), cells))?;
            seeds = seeds & !group;
            Some(group)
        })
    }

    /// The empty cells on which a stone would have a liberty, and would enclose only if it may.
    pub(super) fn breathing(&self, position: &Position<B>, enclosure: Enclosure) -> B {
        let empty = position.holding(What::EMPTY) & self.board;
        let liberties = |seeds, what| {
            self.groups(seeds, position.holding(what)).map(|group| self.around(group) & empty)
        };
        let eyes = empty & !self.around(empty);
        let rims = if eyes.any() { self.around(eyes) } else { B::NONE };
        let spare = liberties(rims, enclosure.own).filter(|it| it.without_lowest().any());
        let safe = spare.fold(empty & !eyes, |all, it| all | it);
        let threatened =
            liberties(if enclosure.captures { rims } else { self.board }, enclosure.enemy);
        let last =
            threatened.filter(|it| !it.without_lowest().any()).fold(B::NONE, |all, it| all | it);
        if enclosure.captures { safe | last } else { safe & !last }
    }

    /// The groups of the `enemy` beside a new `stone` that have no liberty.
    pub(super) fn enclosed(&self, position: &Position<B>, stone: B, enemy: What) -> B {
        let (enemy, open) = (position.holding(enemy), self.around(position.holding(What::EMPTY)));
        let doubtful = self.groups(self.around(stone) & !open, enemy);
        doubtful.filter(|&group| !(group & open).any()).fold(B::NONE, |all, group| all | group)
    }
}
