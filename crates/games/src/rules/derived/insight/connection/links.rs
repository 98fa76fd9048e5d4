//! Virtual connections, by Anshelevich's H-search (2002).
//!
//! Two *nodes* (empty cells, groups or regions) have a *link* if the player can join them though
//! the other moves first, and a *half link* if it takes the first move. Its *carrier* is the empty
//! cells that this needs. Neighbours have a link with no carrier. Two links that share only a node
//! make a link if that is a group, and a half link if it is an empty cell. Half links whose carriers
//! have no cell in common make a link, since one move cannot spoil them all.

use smallvec::SmallVec;

use super::super::View;
use crate::rules::machine::{Bits, Machine};

/// So many carriers are kept for two nodes, the smallest first. More would only find a few more wins.
const MOST_LINKS: usize = 4;
const MOST_HALVES: usize = 8;
/// So many half links are put together at most.
const MOST_UNITED: u32 = 4;

#[derive(Clone, Default)]
struct Pair<B> {
    links: SmallVec<[B; MOST_LINKS]>,
    halves: SmallVec<[B; MOST_HALVES]>,
}

pub(super) struct Links<B> {
    /// Each node's cell if it is an empty one. The regions come first, and then the groups.
    cells: Vec<B>,
    regions: usize,
    pairs: Vec<Pair<B>>,
    /// For each node, the others to which it has a link, and its carrier.
    ends: Vec<Vec<(u8, B)>>,
    /// The links that are yet to be followed up, by the size of their carriers.
    waiting: Vec<Vec<(u8, u8, B)>>,
    smallest: usize,
}

fn covers<B: Bits>(carriers: &[B], cells: B) -> bool {
    carriers.iter().fold(false, |found, &carrier| found | !(carrier & !cells).any())
}

impl<B: Bits> Links<B> {
    /// Those of the player whose view it is.
    pub(super) fn of(machine: &Machine<B>, view: View<B>, regions: &[B]) -> Self {
        let groups = machine.groups(view.own, view.own);
        let nodes: Vec<_> = groups.chain(view.empty.cells().map(B::bit)).collect();
        let count = regions.len() + nodes.len();
        let cells = regions.iter().map(|_| B::NONE).chain(nodes.iter().map(|&it| it & view.empty));
        let mut links = Self {
            cells: cells.collect(),
            regions: regions.len(),
            pairs: vec![Pair::default(); count * (count - 1) / 2],
            ends: vec![Vec::new(); count],
            waiting: vec![Vec::new(); view.empty.count() as usize + 1],
            smallest: 0,
        };
        for (at, &node) in nodes.iter().enumerate() {
            let around = machine.around(node);
            let touched = regions.iter().map(|&region| region & node);
            let touched = touched.chain(nodes[..at].iter().map(|&other| other & around));
            for (other, _) in touched.enumerate().filter(|it| it.1.any()) {
                links.propose((regions.len() + at) as u8, other as u8, B::NONE);
            }
        }
        while let Some(list) = links.waiting.get_mut(links.smallest) {
            match list.pop() {
                Some((one, other, carrier)) => links.add(one, other, carrier),
                None => links.smallest += 1,
            }
        }
        links
    }

    #[inline(always)]
    fn index(one: u8, other: u8) -> usize {
        let (low, high) = (usize::from(one.min(other)), usize::from(one.max(other)));
        high * (high - 1) / 2 + low
    }

    #[inline(always)]
    fn propose(&mut self, one: u8, other: u8, carrier: B) {
        let links = &self.pairs[Self::index(one, other)].links;
        if links.len() < MOST_LINKS && !covers(links, carrier) {
            let size = carrier.count() as usize;
            self.waiting[size].push((one, other, carrier));
            self.smallest = self.smallest.min(size);
        }
    }

    fn add(&mut self, one: u8, other: u8, carrier: B) {
        let links = &mut self.pairs[Self::index(one, other)].links;
        if links.len() == MOST_LINKS || covers(links, carrier) {
            return;
        }
        links.push(carrier);
        for (end, middle) in [(one, other), (other, one)] {
            if usize::from(middle) < self.regions {
                continue;
            }
            let (key, taken) =
                (self.cells[usize::from(middle)], carrier | self.cells[usize::from(end)]);
            for at in 0..self.ends[usize::from(middle)].len() {
                let (far, beyond) = self.ends[usize::from(middle)][at];
                if far == end || (beyond & taken | self.cells[usize::from(far)] & carrier).any() {
                    continue;
                }
                match key.any() {
                    true => self.add_half(end, far, carrier | beyond | key),
                    false => self.propose(end, far, carrier | beyond),
                }
            }
            self.ends[usize::from(middle)].push((end, carrier));
        }
    }

    #[inline(always)]
    fn add_half(&mut self, one: u8, other: u8, carrier: B) {
        let Pair { links, halves } = &mut self.pairs[Self::index(one, other)];
        if covers(links, carrier) || covers(halves, carrier) {
            return;
        }
        let common = halves.iter().fold(carrier, |all, &it| all & it);
        let narrows = halves.iter().fold(!B::NONE, |all, &it| all & it) != common;
        let mut united = SmallVec::<[B; 8]>::new();
        if !common.any() && links.len() < MOST_LINKS {
            unite(halves, (carrier, carrier), MOST_UNITED - 1, &mut united);
        }
        halves.retain(|it| (carrier & !*it).any());
        if halves.len() < MOST_HALVES || narrows {
            halves.push(carrier);
        }
        united.into_iter().for_each(|carrier| self.propose(one, other, carrier));
    }

    /// The cells that all ways to join the regions with the first move have in common, if there is
    /// one. They are none where the player need not even move first.
    pub(super) fn zone(&self) -> Option<B> {
        let mut zone = None;
        let mut found = |carrier: B| zone = Some(zone.unwrap_or(carrier) & carrier);
        if self.regions == 2 {
            let Pair { links, halves } = &self.pairs[0];
            links.iter().for_each(|_| found(B::NONE));
            halves.iter().for_each(|&carrier| found(carrier));
        } else {
            for hub in self.regions..self.cells.len() {
                self.branch(hub as u8, 0, self.cells[hub], self.cells[hub].any(), &mut found);
            }
        }
        zone
    }

    /// Joins a `hub` to the regions from `region` on, apart from the cells that are `used`.
    fn branch(&self, hub: u8, region: u8, used: B, has_moved: bool, found: &mut dyn FnMut(B)) {
        if usize::from(region) == self.regions {
            return found(if has_moved { used } else { B::NONE });
        }
        let Pair { links, halves } = &self.pairs[Self::index(hub, region)];
        let halves = halves.iter().filter(|_| !has_moved).map(|&it| (it, true));
        for (carrier, has_moved) in links.iter().map(|&it| (it, has_moved)).chain(halves) {
            if !(carrier & used).any() {
                self.branch(hub, region + 1, used | carrier, has_moved, found);
            }
        }
    }
}

/// Adds up to `most` more of the `halves` to some that have these cells in common, and these in all.
fn unite<B: Bits>(halves: &[B], (common, all): (B, B), most: u32, links: &mut SmallVec<[B; 8]>) {
    for (at, &half) in halves.iter().enumerate() {
        if !(common & half).any() {
            links.push(all | half);
        } else if most > 1 && common & half != common {
            unite(&halves[at + 1..], (common & half, all | half), most - 1, links);
        }
    }
}
