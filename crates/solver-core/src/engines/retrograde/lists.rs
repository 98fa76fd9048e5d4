//! The moves of the positions that are not settled yet, in one array of words.
//!
//! Each position has a [`Head`], and then an [`Edge`] for each move to an unfinished position. Where
//! there is no room for those, its state is *kept*, and the moves are played again when needed.

use std::collections::BTreeSet;

use super::values::Code;
use crate::limits::{Budget, Meter};
use crate::model::{Error, Score};

/// So many positions are a run, within which a byte tells them apart.
pub(super) const RUN: usize = 1 << u8::BITS;
/// What all lists together may take: this much for each position, or else the least room.
const ROOM_PER_POSITION: usize = 32;
const LEAST_ROOM: usize = 128 << 20;

/// Gives the edges of the kept position of this index.
pub(super) type Replayer<'a> =
    &'a (dyn Fn(usize, &mut Vec<u32>, &mut Meter<'_>) -> Result<(), Error> + Sync);

/// A move to an unfinished position: its number, whether the same player moves again, and a 1.
#[derive(Clone, Copy)]
pub(super) struct Edge(pub(super) u32);

impl Edge {
    /// It stands where an edge was, until the lists are [squeezed](Lists::squeeze).
    pub(super) const GONE: u32 = u32::MAX;

    #[inline]
    pub(super) fn new(to: u32, moves_again: bool) -> Self {
        Self(to << 2 | u32::from(moves_again) << 1 | 1)
    }

    #[inline]
    pub(super) fn to(self) -> usize {
        (self.0 >> 2) as usize
    }

    #[inline]
    pub(super) fn moves_again(self) -> bool {
        self.0 & 2 != 0
    }

    /// The value of the move, given that of the position which it leads to.
    #[inline]
    pub(super) fn before(self, code: Code) -> Code {
        (code - code.signum()) * ((self.0 & 2) as Code - 1)
    }
}

/// From the top: the score of the exit, the place in the run, whether the state is kept, and a 0.
/// A kept position has one edge, which leads to the index of its state.
#[derive(Clone, Copy)]
pub(super) struct Head(pub(super) u32);

impl Head {
    const NO_EXIT: i16 = i16::MIN;

    #[inline]
    pub(super) fn new(number: u32, exit: Option<Score>, is_kept: bool) -> Self {
        let exit = exit.map_or(Self::NO_EXIT, |score| score as i16) as u16;
        Self(u32::from(exit) << 16 | (number % RUN as u32) << 8 | u32::from(is_kept) << 1)
    }

    /// The best score of a move that ends the game. No other such move can matter.
    #[inline]
    pub(super) fn exit(self) -> Option<Score> {
        Some((self.0 >> 16) as i16).filter(|&exit| exit != Self::NO_EXIT).map(Score::from)
    }

    #[inline]
    pub(super) fn number(self, run: usize) -> usize {
        run * RUN + usize::from((self.0 >> 8) as u8)
    }

    #[inline]
    pub(super) fn is_kept(self) -> bool {
        self.0 & 2 != 0
    }
}

/// For `chunk_by`, to cut the words of a run into positions.
#[inline]
pub(super) fn is_same_position(_: &u32, next: &u32) -> bool {
    next & 1 == 1
}

pub(super) struct Lists {
    words: Vec<u32>,
    /// Where each run ends.
    ends: Vec<usize>,
    least_room: usize,
    pub(super) stakes: BTreeSet<Score>,
    /// The positions here, and at least their moves to unsettled ones, listed or not.
    pub(super) positions: usize,
    pub(super) edges: usize,
}

impl Lists {
    pub(super) fn new(budget: Budget) -> Self {
        let least_room = LEAST_ROOM.min(budget.left() / 8);
        let (words, ends, stakes) = Default::default();
        Self { words, ends, least_room, stakes, positions: 0, edges: 0 }
    }

    /// The bytes that a graph of so many `positions` may still spend on its moves.
    #[inline]
    pub(super) fn room(&self, positions: usize) -> usize {
        let all = self.least_room.max(positions.saturating_mul(ROOM_PER_POSITION));
        all.saturating_sub(size_of_val(&self.words[..]))
    }

    /// Adds the next position, with the `edges` that are stored and the `count` of its real ones.
    #[inline]
    pub(super) fn push(
        &mut self,
        head: Head,
        (edges, count): (&[u32], usize),
        budget: &mut Budget,
    ) -> Result<(), Error> {
        if self.words.capacity() - self.words.len() <= edges.len() {
            // The steps are small, as unused places count against the budget.
            let more = self.words.capacity() - self.words.len() + edges.len() + 64;
            let more = more + self.words.len() / 32;
            budget.reserve(&mut self.words, more)?;
        }
        self.words.push(head.0);
        self.words.extend_from_slice(edges);
        if self.positions.is_multiple_of(RUN) {
            budget.push(&mut self.ends, 0)?;
        }
        self.ends[self.positions / RUN] = self.words.len();
        self.stakes.extend(head.exit().map(Score::abs).filter(|&stake| stake > 0));
        (self.positions, self.edges) = (self.positions + 1, self.edges + count);
        Ok(())
    }

    /// The runs that have any words, each with its number.
    pub(super) fn runs(&mut self) -> Vec<(usize, &mut [u32])> {
        let (mut rest, mut start, mut runs) = (&mut self.words[..], 0, Vec::new());
        for (run, &end) in self.ends.iter().enumerate() {
            let words = rest.split_off_mut(..end - std::mem::replace(&mut start, end));
            runs.extend(words.filter(|words| !words.is_empty()).map(|words| (run, words)));
        }
        runs
    }

    /// Drops the positions that are settled and the edges that are gone, and frees their memory.
    pub(super) fn squeeze(&mut self, is_settled: impl Fn(usize) -> bool, budget: &mut Budget) {
        let (mut start, mut len, mut is_wanted) = (0, 0, false);
        self.positions = 0;
        for (run, end) in self.ends.iter_mut().enumerate() {
            for at in std::mem::replace(&mut start, *end)..*end {
                let word = self.words[at];
                if word & 1 == 0 {
                    is_wanted = !is_settled(Head(word).number(run));
                    self.positions += usize::from(is_wanted);
                }
                self.words[len] = word;
                len += usize::from(is_wanted & (word != Edge::GONE));
            }
            *end = len;
        }
        self.words.truncate(len);
        budget.shrink(&mut self.words);
    }

    pub(super) fn free(self, budget: &mut Budget) {
        budget.free(self.words);
        budget.free(self.ends);
    }
}
