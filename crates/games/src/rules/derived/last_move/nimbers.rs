//! Solves a game in which both players have the same tiles, region by region.
//!
//! By the theorem of Sprague and Grundy each region is worth a heap of nim, its *nimber*, and the
//! mover loses just if those cancel. So the smaller regions are solved alone, and the largest is only
//! asked whether it has the nimber that they leave (Lemoine and Viennot, 2012).

use bestmove_solver_core::Error;

use super::effort::{Effort, Table};
use super::frames::Frames;
use super::shapes::Shapes;
use crate::rules::machine::Bits;

/// No nimber is above the length of play, and each must have a bit.
pub(super) const MOST_PLIES: u32 = u32::BITS - 1;

/// What one thread has found.
#[derive(Debug, Default)]
pub(super) struct Nimbers<B> {
    /// For each region, a bit for each nimber that it cannot have.
    excluded: Table<B, u32>,
    /// The questions that wait, for all positions on the path.
    waiting: Vec<Question<B>>,
}

/// Whether a region has this nimber.
#[derive(Clone, Copy, Debug)]
struct Question<B> {
    region: B,
    nimber: u32,
    cost: u32,
}

/// A guess at how hard a position is to solve.
#[inline(always)]
pub(super) fn cost<B: Bits>(tiles: &Shapes<B>, cells: B) -> u32 {
    cells.count() + tiles.count(cells)
}

pub(super) struct Search<'a, B> {
    pub(super) tiles: &'a Shapes<B>,
    pub(super) frames: &'a Frames<B>,
    pub(super) known: &'a mut Nimbers<B>,
    pub(super) effort: &'a Effort<'a>,
}

impl<B: Bits> Search<'_, B> {
    /// Whether the player to move wins.
    pub(super) fn wins(&mut self, empty: B) -> Result<bool, Error> {
        self.known.waiting.clear();
        let (region, nimber) = self.reduce(empty, 0)?;
        Ok(!if region.any() { self.has(region, nimber)? } else { nimber == 0 })
    }

    /// The largest region in its normal place, and the heap that stands for `heap` and the others.
    #[inline(always)]
    fn reduce(&mut self, empty: B, mut heap: u32) -> Result<(B, u32), Error> {
        let (mut rest, mut largest) = (self.tiles.reach(empty), B::NONE);
        while rest.any() {
            let mut region = self.tiles.region(B::bit(rest.lowest()), rest);
            rest = rest ^ region;
            if !largest.any() || region.count() > largest.count() {
                std::mem::swap(&mut region, &mut largest);
            }
            if region.any() {
                heap ^= self.nimber(region)?;
            }
        }
        Ok((self.frames.normal([largest])[0], heap))
    }

    fn nimber(&mut self, region: B) -> Result<u32, Error> {
        if let Some(excluded) = self.known.excluded.get(&region).filter(|it| it.count_zeros() == 1)
        {
            return Ok(excluded.trailing_ones());
        }
        let ([normal], mut nimber) = (self.frames.normal([region]), 0);
        while !self.has(normal, nimber)? {
            nimber += 1;
        }
        self.known.excluded.put(region, !(1 << nimber), self.effort.memory);
        Ok(nimber)
    }

    #[inline(always)]
    fn recall(&self, region: B, nimber: u32) -> Option<bool> {
        let possible = !self.known.excluded.get(&region)?;
        (possible >> nimber & 1 == 0 || possible == 1 << nimber)
            .then_some(possible >> nimber & 1 == 1)
    }

    fn has(&mut self, region: B, nimber: u32) -> Result<bool, Error> {
        if let Some(answer) = self.recall(region, nimber) {
            return Ok(answer);
        }
        self.effort.count()?;
        let start = self.known.waiting.len();
        let has = !self.has_winning_move(region, nimber)?;
        self.known.waiting.truncate(start);
        let excluded = self.known.excluded.get(&region).unwrap_or(0);
        let excluded = if has { !(1 << nimber) } else { excluded | 1 << nimber };
        self.known.excluded.put(region, excluded, self.effort.memory);
        Ok(has)
    }

    /// The same as not having the nimber: the mover wins the sum of the region and that heap.
    #[inline(always)]
    fn has_winning_move(&mut self, region: B, heap: u32) -> Result<bool, Error> {
        let (tiles, start) = (self.tiles, self.known.waiting.len());
        for tile in tiles.within(region) {
            let (region, nimber) = self.reduce(region ^ tile, heap)?;
            if region.any() {
                self.known.excluded.prefetch(&region);
                self.known.waiting.push(Question { region, nimber, cost: 0 });
            } else if nimber == 0 {
                return Ok(true);
            }
        }
        let mut end = start;
        for at in start..self.known.waiting.len() {
            let Question { region, nimber, .. } = self.known.waiting[at];
            match self.recall(region, nimber) {
                Some(true) => return Ok(true),
                Some(false) => {}
                None => {
                    let cost = cost(tiles, region);
                    self.known.waiting[end] = Question { region, nimber, cost };
                    end += 1;
                }
            }
        }
        self.known.waiting.truncate(end);
        let in_heap = |nimber| Question { region, nimber, cost: u32::MAX };
        self.known.waiting.extend((0..heap).map(in_heap));
        self.known.waiting[start..]
            .sort_unstable_by_key(|it| (it.cost, it.region.into(), it.nimber));
        for at in start..self.known.waiting.len() {
            let Question { region, nimber, .. } = self.known.waiting[at];
            if self.has(region, nimber)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
