//! Follows one piece along its routes: slides, shots, hops and chains of hops.

use super::Machine;
use super::bits::{Bits, Part, Position};
use super::lanes::Detail;
use crate::rules::tables::{Action, Cell, Hop, Stride, What};

/// The turns of a chain that ends with its first hop. Each further hop adds some bits below.
const NO_TURNS: u32 = 1;

/// A piece that is hopping, and the board as it has left it.
#[derive(Clone, Copy)]
struct Hopper<B> {
    at: Cell,
    empty: B,
    hurdles: B,
}

impl<B: Bits> Hopper<B> {
    fn new(detail: &Detail<B>, hop: Hop, position: &Position<B>, from: Cell) -> Self {
        let left = if detail.rule.leaves.is_none() { B::bit(from) } else { B::NONE };
        let (empty, hurdles) = (position.holding(What::EMPTY), position.holding(hop.over));
        Self { at: from, empty: empty | left, hurdles: hurdles & !B::bit(from) }
    }

    fn can_hop(&self, cells: &[Cell]) -> bool {
        self.hurdles.has(cells[0]) && self.empty.has(cells[1])
    }

    fn capture(&mut self, cells: &[Cell]) {
        let prey = B::bit(cells[0]);
        (self.empty, self.hurdles) = (self.empty | prey, self.hurdles ^ prey);
        self.at = cells[1];
    }
}

impl<B: Bits> Detail<B> {
    #[inline(always)]
    pub(super) fn rays(&self, from: Cell) -> &[Vec<Cell>] {
        &self.rays[usize::from(from)]
    }

    /// The hurdle and the landing of each hop of a move: those in a straight line to its `first`
    /// target, and then those of its `turns`.
    pub(super) fn hops(&self, first: Part, turns: u32) -> impl Iterator<Item = &[Cell]> {
        let straight = self
            .rays(first.from)
            .iter()
            .find_map(|ray| Some(&ray[..=ray.iter().position(|&cell| cell == first.to)?]));
        let (bits, mut at) = (self.turn_bits, first.to);
        let turned = (0..turns.max(NO_TURNS).ilog2() / bits).rev().map(move |index| {
            let ray = &self.rays(at)[(turns >> (index * bits)) as usize % (1 << bits)];
            at = ray[1];
            &ray[..]
        });
        straight.unwrap_or_default().chunks_exact(2).chain(turned)
    }
}

impl<B: Bits> Machine<B> {
    /// Where a piece can get `from` a cell. In a chain with a path that is its first landing.
    pub(super) fn follow(&self, detail: &Detail<B>, position: &Position<B>, from: Cell) -> B {
        B::of(detail.rule.to)
            & match detail.rule.action {
                Action::Slide(stride) | Action::Shoot(stride) => {
                    slides(detail, stride, position, from)
                }
                Action::Hop(hop) => hops(detail, hop, position, from),
                _ => unreachable!("no other piece is followed"),
            }
    }

    /// The turns of the next chain that begins with `first`: that after the `last`, if there was one.
    pub(super) fn next_path(
        &self,
        position: &Position<B>,
        first: Part,
        last: Option<u32>,
    ) -> Option<u32> {
        let detail = &*self.lane(first).detail;
        let (Action::Hop(hop), bits) = (detail.rule.action, detail.turn_bits) else { return None };
        // The first way on from the end of `turns`, leaving out so many.
        let longer = |turns: u32, skipped: usize| {
            let mut hopper = Hopper::new(detail, hop, position, first.from);
            detail.hops(first, turns).for_each(|cells| hopper.capture(cells));
            let mut ways = (0..).zip(detail.rays(hopper.at)).skip(skipped);
            let (turn, _) = ways.find(|(_, ray)| hopper.can_hop(ray))?;
            (turns.leading_zeros() >= bits).then_some(turns << bits | turn)
        };
        let mut turns = last.unwrap_or(NO_TURNS);
        let mut skipped = 0;
        while last.is_some() {
            if let Some(next) = longer(turns, skipped) {
                turns = next;
                break;
            } else if turns == NO_TURNS {
                return None;
            }
            (skipped, turns) = (turns as usize % (1 << bits) + 1, turns >> bits);
        }
        while hop.is_full
            && let Some(next) = longer(turns, 0)
        {
            turns = next;
        }
        Some(turns)
    }
}

fn slides<B: Bits>(detail: &Detail<B>, stride: Stride, position: &Position<B>, from: Cell) -> B {
    let (empty, onto) = (position.holding(What::EMPTY), position.holding(detail.rule.onto));
    let mut targets = B::NONE;
    for ray in detail.rays(from) {
        let mut reached = B::NONE;
        for (distance, &cell) in (1..).zip(ray) {
            let cell = B::bit(cell);
            if distance >= stride.least && (cell & (onto | empty)).any() {
                reached = if stride.is_full { cell } else { reached | cell };
            }
            if !(cell & empty).any() {
                break;
            }
        }
        targets = targets | reached;
    }
    targets & onto
}

fn hops<B: Bits>(detail: &Detail<B>, hop: Hop, position: &Position<B>, from: Cell) -> B {
    let hopper = Hopper::new(detail, hop, position, from);
    let landings = |from: Cell| {
        detail.rays(from).iter().fold(B::NONE, |all, ray| {
            let hops = ray.chunks_exact(2).take_while(|cells| hopper.can_hop(cells));
            all | hops.fold(B::NONE, |it, cells| {
                B::bit(cells[1]) | if hop.is_full { B::NONE } else { it }
            })
        })
    };
    let mut reached = landings(from);
    let mut fresh = if hop.turns && !hop.captures { reached } else { B::NONE };
    while fresh.any() {
        fresh = fresh.cells().fold(B::NONE, |all, cell| all | landings(cell)) & !reached;
        reached = reached | fresh;
    }
    reached & !B::bit(from)
}
