//! What a player can surely get where all tiles have two cells, after Bullock's areas (2002).
//!
//! Call a cell *open* if the opponent can cover it. We score 2 for each of our moves, and 1 for each
//! open cell that the opponent never gets. If we were the first to be stuck, the opponent would have
//! answered all our moves within the other open cells. So a high enough score shows that we win.
//!
//! We set aside tiles that do not overlap, and play only those:
//!
//! - a *safe* one has no open cell, and can wait;
//! - a *shield* has a second tile behind it, which the opponent can only reach through it;
//! - a *lone* one cannot be spoilt together with another, as a *shared* one can;
//! - an *option* is an open cell that a safe tile can take by moving over.
//!
//! What they score is the value of a small game about their numbers alone, which is in [`Areas`].

use std::collections::BTreeMap;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use crate::rules::machine::Bits;
use crate::rules::tables::Cells;

const MOST_LANES: usize = 8;

/// Tiles whose second cell is so far from the first.
#[derive(Clone, Copy, Debug)]
struct Lane<B> {
    firsts: B,
    shift: i16,
}

impl<B: Bits> Lane<B> {
    #[inline(always)]
    fn fitting(self, cells: B) -> B {
        self.firsts & cells & cells.shifted(-self.shift)
    }

    #[inline(always)]
    fn cells(self, firsts: B) -> B {
        firsts | firsts.shifted(self.shift)
    }

    /// The cells that make a tile with one of these.
    #[inline(always)]
    fn partners(self, cells: B) -> B {
        (cells & self.firsts).shifted(self.shift) | cells.shifted(-self.shift) & self.firsts
    }

    /// Those of the tiles that have one of `cells`.
    #[inline(always)]
    fn meeting(self, firsts: B, cells: B) -> B {
        firsts & (cells | cells.shifted(-self.shift))
    }

    /// As many of the tiles as can be laid together.
    #[inline(always)]
    fn apart(self, firsts: B) -> B {
        let mut chosen = firsts;
        loop {
            let next = firsts & !(firsts & !chosen.shifted(self.shift)).shifted(self.shift);
            if next == chosen {
                return chosen;
            }
            chosen = next;
        }
    }
}

/// One player's tiles.
#[derive(Debug)]
pub(super) struct Pairs<B>(Vec<Lane<B>>);

impl<B: Bits> Pairs<B> {
    pub(super) fn of(tiles: &[Cells]) -> Option<Self> {
        let mut lanes = BTreeMap::<u32, Cells>::new();
        for tile in tiles {
            let first = Some(tile.trailing_zeros()).filter(|_| tile.count_ones() == 2)?;
            *lanes.entry(tile.ilog2() - first).or_default() |= 1 << first;
        }
        let lane = |(shift, firsts)| Lane { firsts: B::of(firsts), shift: shift as i16 };
        (lanes.len() <= MOST_LANES).then(|| Self(lanes.into_iter().map(lane).collect()))
    }

    /// We surely win if this is 0 or more. A spare move adds 2.
    #[inline]
    pub(super) fn margin(&self, opponent: &Self, empty: B, is_to_move: bool) -> i32 {
        match (&self.0[..], &opponent.0[..]) {
            (&[own], &[other]) => margin(&[own], &[other], empty, is_to_move),
            (own, other) => margin(own, other, empty, is_to_move),
        }
    }
}

#[inline(always)]
fn margin<B: Bits>(own: &[Lane<B>], others: &[Lane<B>], empty: B, is_to_move: bool) -> i32 {
    let (mut open, mut forks) = (B::NONE, B::NONE);
    for other in others {
        let firsts = other.fitting(empty);
        for ends in [firsts, firsts.shifted(other.shift)] {
            (open, forks) = (open | ends, forks | open & ends);
        }
    }
    let (mut free, mut safe, mut exposed) = (empty, [B::NONE; MOST_LANES], [B::NONE; MOST_LANES]);
    for (lane, safe) in own.iter().zip(&mut safe) {
        *safe = lane.apart(lane.fitting(free & !open));
        free = free ^ lane.cells(*safe);
    }
    let mut shields = B::NONE;
    for lane in own {
        for &Lane { firsts, shift } in others {
            for (ends, step) in [(firsts, shift), (firsts.shifted(shift), -shift)] {
                let has_shield = lane.fitting(free).shifted(-step);
                let behind = lane.apart(lane.fitting(free & ends & !forks) & has_shield);
                free = free ^ lane.cells(behind | behind.shifted(step));
                shields = shields | behind;
            }
        }
    }
    for (lane, exposed) in own.iter().zip(&mut exposed) {
        *exposed = lane.apart(lane.fitting(free));
        free = free ^ lane.cells(*exposed);
    }
    let crowded = others.iter().fold(B::NONE, |all, it| all | it.partners(empty & !free));
    let spare = free & open & !crowded;
    let [mut safes, mut all, mut shared, mut halves, mut options] = [B::NONE; 5];
    for ((lane, safe), exposed) in own.iter().zip(safe).zip(exposed) {
        (safes, all) = (safes | safe, all | exposed);
        shared = shared | lane.meeting(exposed, crowded);
        halves = halves | lane.meeting(exposed, !open);
        let before = safe.shifted(-lane.shift) & lane.firsts & spare;
        let seconds = (safe & !before.shifted(lane.shift)).shifted(lane.shift);
        options = options | before | (seconds & lane.firsts).shifted(lane.shift) & spare;
    }
    let options = others.iter().fold(options, |all, it| all & !it.fitting(all));
    let lone = all & !shared;
    let sorts =
        [shields, lone & halves, lone & !halves, shared & halves, shared & !halves, options];
    let score = 2 * safes.count() + u32::from(Areas(sorts.map(B::count)).score(is_to_move));
    score as i32 - open.count() as i32 + if is_to_move { -1 } else { 1 }
}

/// How many areas there are of each sort: shields, lone tiles with one open cell and with two, shared
/// tiles likewise, and options.
#[derive(Clone, Copy)]
struct Areas([u32; 6]);

/// Each score that has been worked out, plus 1. They are the same in all games.
static SCORES: [AtomicU8; 1 << 21] = [const { AtomicU8::new(0) }; 1 << 21];

impl Areas {
    const SHIELD: usize = 0;
    const LONE_HALF: usize = 1;
    /// The sorts of which one move can hit two.
    const SHARED: [usize; 3] = [Self::SHIELD, 3, 4];
    /// What we score by playing one. A shield brings the tile behind it too.
    const GAINS: [u8; 6] = [8, 3, 4, 3, 4, 1];
    /// Areas beyond what so many bits can count are left out.
    const BITS: [u32; 6] = [4, 3, 3, 3, 5, 2];

    /// The least that we score.
    #[inline(always)]
    fn score(self, is_to_move: bool) -> u8 {
        let counts: [u32; 6] = std::array::from_fn(|it| self.0[it].min((1 << Self::BITS[it]) - 1));
        let index = (0..6).rev().fold(0, |all, it| all << Self::BITS[it] | counts[it]);
        let known = &SCORES[2 * index as usize + usize::from(is_to_move)];
        known.load(Relaxed).checked_sub(1).unwrap_or_else(|| {
            let score = Self(counts).work_out(is_to_move);
            known.store(score + 1, Relaxed);
            score
        })
    }

    #[cold]
    fn work_out(self, is_to_move: bool) -> u8 {
        let scores = (0..6).filter_map(|sort| {
            Some(match self.without(sort)? {
                rest if is_to_move => Self::GAINS[sort] + rest.score(false),
                rest => rest.score(true),
            })
        });
        if is_to_move {
            return scores.max().unwrap_or(0);
        }
        let twice = self.hits().flat_map(|(left, rest)| {
            rest.hits().chain([(0, rest)]).map(move |(more, rest)| left + more + rest.score(true))
        });
        scores.chain(twice).fold(self.score(true), Ord::min)
    }

    /// What is left when one cell is covered from outside its area. Behind a shield that closes a
    /// cell, which scores, and leaves a lone tile.
    fn hits(self) -> impl Iterator<Item = (u8, Self)> {
        Self::SHARED.into_iter().filter_map(move |sort| {
            let (mut rest, is_shield) = (self.without(sort)?, sort == Self::SHIELD);
            rest.0[Self::LONE_HALF] += u32::from(is_shield);
            Some((u8::from(is_shield), rest))
        })
    }

    fn without(mut self, sort: usize) -> Option<Self> {
        self.0[sort] = self.0[sort].checked_sub(1)?;
        Some(self)
    }
}
