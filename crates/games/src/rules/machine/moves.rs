//! Lists the moves of a position, a batch at a time, with no list in memory.

use std::ops::Range;
use std::slice;

use super::Machine;
use super::bits::{Bits, Move, Part, Position};
use super::lanes::Lane;
use crate::rules::tables::{Action, Cell, What};

/// Moves that differ only in their last target.
#[derive(Clone, Copy)]
struct Batch<B> {
    stem: u64,
    targets: B,
}

impl<B: Bits> Batch<B> {
    fn new(last: Part, more: u32, targets: B) -> Self {
        Self { stem: Move::new(Part { to: 0, ..last }, more).0, targets }
    }
}

/// How far the listing has come, where the lanes are not all plain.
#[derive(Clone, Copy)]
struct Cursor<B> {
    /// The first part that is being carried on, or else just the next lane and origin to look at.
    head: Part,
    is_under_way: bool,
    /// The other targets of the head's lane and origin.
    rest: B,
    end: u16,
}

pub(super) struct Moves<'a, 'p, B: Bits> {
    machine: &'a Machine<B>,
    position: &'p Position<B>,
    batch: Batch<B>,
    plain: slice::Iter<'a, Lane<B>>,
    cursor: Option<Cursor<B>>,
}

impl<B: Bits> Iterator for Moves<'_, '_, B> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        while !self.batch.targets.any() {
            if let Some(lane) = self.plain.next() {
                self.batch = Batch { stem: lane.stem, targets: lane.targets(self.position) };
            } else {
                let (batch, cursor) =
                    self.machine.advance(self.position, self.cursor.take()?, self.batch.stem)?;
                (self.batch, self.cursor) = (batch, Some(cursor));
            }
        }
        let to = self.batch.targets.lowest();
        self.batch.targets = self.batch.targets.without_lowest();
        Some(Move(self.batch.stem | u64::from(to)))
    }
}

impl<B: Bits> Cursor<B> {
    #[inline(always)]
    fn over(lanes: Range<u16>) -> Self {
        let head = Part { lane: lanes.start, from: 0, to: 0 };
        Self { head, is_under_way: false, rest: B::NONE, end: lanes.end }
    }
}

impl<B: Bits> Machine<B> {
    #[inline(always)]
    pub(super) fn moves<'p>(&self, position: &'p Position<B>) -> Moves<'_, 'p, B> {
        let (plan, batch) =
            (&self.plans[position.status.side()], Batch { stem: 0, targets: B::NONE });
        let (plain, cursor) = match plan.is_plain {
            _ if position.status.has_ended() => (&[][..], None),
            true => (self.plain_lanes(position.status.side()), None),
            false => (&[][..], Some(Cursor::over(self.open_lanes(position)))),
        };
        Moves { machine: self, position, batch, plain: plain.iter(), cursor }
    }

    /// The lanes of the compulsory moves if there are any, or the others, or that of the pass.
    #[inline(never)]
    fn open_lanes(&self, position: &Position<B>) -> Range<u16> {
        let has_move = |position: &Position<B>, lanes: &Range<u16>| {
            !lanes.is_empty() && self.advance(position, Cursor::over(lanes.clone()), 0).is_some()
        };
        let side = position.status.side();
        let (plan, others) = (&self.plans[side], &self.plans[side.opponent()]);
        if has_move(position, &plan.compulsory) {
            return plan.compulsory.clone();
        }
        let is_pass = plan.passes && !has_move(position, &plan.optional) && {
            let passed = Position { status: position.status.passed(), ..*position };
            !others.passes
                || has_move(&passed, &others.compulsory)
                || has_move(&passed, &others.optional)
        };
        if is_pass { 0..1 } else { plan.optional.clone() }
    }

    /// The batch after the one with the stem `last`.
    #[inline(never)]
    fn advance(
        &self,
        position: &Position<B>,
        mut at: Cursor<B>,
        last: u64,
    ) -> Option<(Batch<B>, Cursor<B>)> {
        let mut last = Some(Move(last));
        loop {
            if at.is_under_way {
                if let Some(batch) = self.sequel(position, at.head, last) {
                    return Some((batch, at));
                }
                at.head.from += u8::from(!at.rest.any());
            }
            if !at.rest.any() {
                (at.head, at.rest) = self.find(position, at.head, at.end, 0)?;
                let rule = self.lane(at.head).rule();
                if rule.then.is_empty() && !rule.action.has_path() {
                    let head = Part { from: at.head.from + 1, ..at.head };
                    let next = Cursor { head, is_under_way: false, rest: B::NONE, ..at };
                    return Some((Batch::new(at.head, 0, at.rest), next));
                }
            }
            (at.head.to, at.rest) = (at.rest.lowest(), at.rest.without_lowest());
            (at.is_under_way, last) = (true, None);
        }
    }

    /// The next batch of the moves that begin with `first`: that after the `last`, if there was one.
    fn sequel(&self, position: &Position<B>, first: Part, last: Option<Move>) -> Option<Batch<B>> {
        let detail = &self.lane(first).detail;
        if detail.rule.action.has_path() {
            let path = self.next_path(position, first, last.map(Move::more))?;
            return Some(Batch::new(first, path, B::bit(first.to)));
        }
        let start = match last {
            None if detail.rule.may_stop => return Some(Batch::new(first, 0, B::bit(first.to))),
            Some(mv) if mv.more() != 0 => Part { from: mv.last().from + 1, ..mv.last() },
            _ => Part { lane: detail.then.start, from: 0, to: 0 },
        };
        if start.lane + 1 == detail.then.end && start.from > 0 && !self.lane(start).has_origins() {
            return None;
        }
        let between = self.apply(position, first, 0);
        let (second, targets) = self.find(&between, start, detail.then.end, first.to)?;
        Some(Batch::new(second, first.packed(), targets))
    }

    /// The first lane and origin from `start` on that have targets, and those. A shot is fired
    /// from `here`.
    #[inline(always)]
    fn find(&self, position: &Position<B>, start: Part, end: u16, here: Cell) -> Option<(Part, B)> {
        for index in start.lane..end {
            let lane = &self.lanes[usize::from(index)];
            let origins = if lane.has_origins() {
                position.holding(What::of(lane.rule().piece))
            } else {
                B::bit(0)
            };
            let least = if index == start.lane { start.from } else { 0 };
            for from in origins.cells().filter(|&from| from >= least) {
                let origin = if lane.has_origins() { from } else { here };
                let targets = match lane.is_plain {
                    true => lane.targets(position),
                    false => self.unrivalled(lane, position, origin),
                };
                if targets.any() {
                    return Some((Part { lane: index, from, to: 0 }, targets));
                }
            }
        }
        None
    }

    /// The targets of a lane, without the moves that an earlier rule gives too.
    fn unrivalled(&self, lane: &Lane<B>, position: &Position<B>, from: Cell) -> B {
        let mut targets = self.targets(lane, position, from);
        for rival in lane.detail.rivals.iter().cloned().flatten() {
            let rival = &self.lanes[usize::from(rival)];
            if lane.is_followed() || rival.is_followed() {
                targets = targets.keep(|to| {
                    let from = if lane.is_followed() { from } else { lane.origin(to) };
                    let has_route = rival.is_followed() || rival.origin(to) == from;
                    !(has_route && self.targets(rival, position, from).has(to))
                });
            } else if rival.offsets == lane.offsets {
                targets = targets & !self.targets(rival, position, from);
            }
        }
        targets
    }

    /// The targets of a lane under all conditions of its rule: those `from` one cell, if its
    /// pieces are followed.
    fn targets(&self, lane: &Lane<B>, position: &Position<B>, from: Cell) -> B {
        let (rule, when) = (lane.rule(), &lane.detail.when);
        let mut targets = match rule.action {
            _ if !lane.is_followed() => lane.targets(position),
            _ if !lane.is_in_hand(position.status) => B::NONE,
            _ => self.follow(&lane.detail, position, from),
        };
        if !targets.any() || !(when.is_empty() || self.all_hold(when, position, position)) {
            return B::NONE;
        }
        for &offset in lane.offsets.iter().skip(2) {
            targets = targets & position.holding(rule.onto).shifted(-offset);
        }
        if let Action::Place(Some(enclosure)) = rule.action {
            targets = targets & self.breathing(position, enclosure);
        }
        let is_beside = |cell: Cell, cells: B| {
            (B::of(self.rules.tables.neighbours[usize::from(cell)]) & cells).any()
        };
        let origin = |to| if lane.is_followed() { from } else { lane.origin(to) };
        // A piece that moves is not its own neighbour.
        let beside = |targets: B, what: What| {
            let cells = position.holding(what);
            if rule.action.moves() {
                return targets.keep(|to| is_beside(to, cells & !B::bit(origin(to))));
            }
            let around = self.around(cells);
            targets & lane.offsets.iter().fold(B::NONE, |all, &it| all | around.shifted(-it))
        };
        if let Some(what) = rule.beside {
            targets = beside(targets, what);
        }
        if let Some(what) = rule.not_beside {
            targets = targets & !beside(targets, what);
        }
        if let Some(what) = rule.from_beside {
            targets = targets.keep(|to| is_beside(origin(to), position.holding(what)));
        }
        targets
    }
}
