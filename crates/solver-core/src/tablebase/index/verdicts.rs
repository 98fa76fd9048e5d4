//! Verdicts in arrays: one byte each, and a second only in tables that need it.
//!
//! The low byte is 0 for a draw, and else 1 + plies % 254. Where turns alternate, an odd distance
//! is a win and an even one a loss. The high byte is 2 * (plies / 254), plus 1 to reverse that.

use std::ops::Range;

use super::{Census, Indexed, Slot, Verdict};
use crate::model::{Error, checked_score};

const LOW_PLIES: u32 = 254;

const fn decode(low: u8, high: u8) -> Verdict {
    if low == 0 {
        return Verdict::DRAW;
    }
    let plies = low as u32 - 1 + LOW_PLIES * (high as u32 / 2);
    Verdict::new(if (plies + high as u32) % 2 == 1 { 1 } else { -1 }, plies)
}

static OF_LOW_BYTE: [Verdict; 256] = {
    let mut verdicts = [Verdict::DRAW; 256];
    let mut low = 0;
    while low < verdicts.len() {
        verdicts[low] = decode(low as u8, 0);
        low += 1;
    }
    verdicts
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Verdicts {
    pub(crate) low: Vec<u8>,
    /// Empty if it would be all 0.
    pub(crate) high: Vec<u8>,
}

/// A subspace that was just solved.
pub(crate) struct Tabulation {
    pub(crate) table: Verdicts,
    pub(crate) census: Census,
}

impl Verdicts {
    /// The low and the high byte.
    #[inline]
    pub(crate) fn encode(verdict: Verdict) -> (u8, u8) {
        let Some(plies) = verdict.plies() else { return (0, 0) };
        let is_reversed = (plies % 2 == 1) != (verdict > Verdict::DRAW);
        ((1 + plies % LOW_PLIES) as u8, (2 * (plies / LOW_PLIES)) as u8 + u8::from(is_reversed))
    }

    pub(crate) fn bytes(&self) -> usize {
        self.low.len() + self.high.len()
    }

    pub(crate) fn cells(&self) -> Cells<'_> {
        Cells { low: &self.low, high: &self.high }
    }
}

#[cfg(test)]
impl FromIterator<Verdict> for Verdicts {
    fn from_iter<I: IntoIterator<Item = Verdict>>(verdicts: I) -> Self {
        let (low, high): (Vec<u8>, Vec<u8>) = verdicts.into_iter().map(Self::encode).unzip();
        let needs_high = high.iter().any(|&byte| byte != 0);
        Self { low, high: if needs_high { high } else { Vec::new() } }
    }
}

/// The verdicts of a run of slots.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cells<'a> {
    pub(crate) low: &'a [u8],
    pub(crate) high: &'a [u8],
}

impl Cells<'_> {
    /// The verdict at `place`, counted from the start of the run. It panics past the end.
    #[inline]
    pub fn get(&self, place: usize) -> Verdict {
        let low = self.low[place];
        self.high.get(place).map_or(OF_LOW_BYTE[usize::from(low)], |&high| decode(low, high))
    }

    pub(crate) fn slice(&self, range: Range<usize>) -> Self {
        Self { low: &self.low[range.clone()], high: self.high.get(range).unwrap_or_default() }
    }
}

/// The solved subspaces that a group leads to.
#[derive(Debug)]
pub struct Solved<'a>(pub(crate) Vec<Option<Cells<'a>>>);

impl<'a> Solved<'a> {
    /// The verdicts of `slots` in `subspace`. It panics if the group does not lead there.
    #[inline]
    pub fn cells(&self, subspace: usize, slots: Range<usize>) -> Cells<'a> {
        self.0[subspace].expect("`Subspace::leads_to` names every subspace in reach").slice(slots)
    }

    #[inline]
    pub(crate) fn verdict(&self, slot: Slot) -> Result<Verdict, Error> {
        let cells = self.0.get(slot.subspace).copied().flatten();
        let cells = cells.filter(|cells| slot.index < cells.low.len() as u64);
        let fault = || Error::Hint("a move leads to a slot that `subspaces` does not list".into());
        Ok(cells.ok_or_else(fault)?.get(slot.index as usize))
    }
}

impl Verdict {
    /// The verdict of a finished game.
    pub(crate) fn at_end<G: Indexed>(game: &G, state: &G::State) -> Result<Self, Error> {
        checked_score(game, state).map(|score| Self::new(score, 0))
    }

    /// The best that the moves of `state` offer, given what `in_slot` says of each slot.
    pub(crate) fn of_moves<G: Indexed>(
        game: &G,
        state: &G::State,
        mut in_slot: impl FnMut(Slot) -> Result<Self, Error>,
    ) -> Result<Self, Error> {
        let mut best = None;
        for mv in game.moves(state) {
            let next = game.play(state, mv);
            let verdict = match game.rank(next.state()) {
                Some(slot) => in_slot(slot)?,
                None if game.is_over(next.state()) => Self::at_end(game, next.state())?,
                None => return Err(Error::Hint("a move leaves the numbered positions".into())),
            };
            best = best.max(Some(verdict.before_move(next.sign())));
        }
        best.map_or_else(|| Self::at_end(game, state), Ok)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_verdict_comes_back_from_its_bytes() {
        let decided = (0..=Verdict::MOST_PLIES).flat_map(|n| [1, -1].map(|s| Verdict::new(s, n)));
        let verdicts: Vec<_> = decided.chain([Verdict::DRAW]).collect();
        let table: Verdicts = verdicts.iter().copied().collect();
        assert!((0..verdicts.len()).map(|place| table.cells().get(place)).eq(verdicts));

        let alternating: Verdicts = [Verdict::LOST, Verdict::new(1, 253)].into_iter().collect();
        assert_eq!(alternating, Verdicts { low: vec![1, 254], high: Vec::new() });
    }
}
