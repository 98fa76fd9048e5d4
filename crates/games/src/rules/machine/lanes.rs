//! Sorts the routes of a rule into lanes, whose moves are all found at once.
//!
//! The routes of a lane differ only by a shift of the cells' numbers, as do all steps to the right
//! on a grid. So any board will do, and a regular one needs few lanes. A piece that slides or hops
//! has one lane for all its routes, and is followed along them.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::bits::{Bits, Position, Sieve, Status};
use super::checks::Check;
use crate::rules::tables::{Action, Cell, Form, Rule, Tables, Test, What};

#[derive(Debug)]
#[repr(C)]
pub(super) struct Lane<B: Bits> {
    /// Its moves with the target left at 0.
    pub(super) stem: u64,
    /// The cell that names each of its routes: where a step ends, or where a shape begins.
    pub(super) anchors: B,
    target: Sieve<B>,
    /// What a second cell must hold, and the shift that takes that cell to the anchor.
    other: Sieve<B>,
    shift: i16,
    /// Whether some of the hands that `hands` masks must hold a piece, or none may.
    needs_hand: bool,
    /// Whether [`stamp`](Self::stamp) is all that its moves do.
    pub(super) is_stamp: bool,
    /// Whether [`targets`](Self::targets) are exactly its moves.
    pub(super) is_plain: bool,
    hands: u64,
    /// The cells that a move empties and those that it fills, as if its anchor were cell 0.
    clears: B,
    puts: B::Planes,
    spends: u64,
    /// From the anchor to each cell that names a move.
    pub(super) offsets: Vec<i16>,
    pub(super) detail: Arc<Detail<B>>,
}

/// What the lanes of one rule share.
#[derive(Debug)]
pub(super) struct Detail<B: Bits> {
    pub(super) rule: Rule,
    pub(super) when: Vec<Check<B>>,
    /// For each cell, the rest of the routes that begin there.
    pub(super) rays: Vec<Vec<Vec<Cell>>>,
    /// The lanes of the second part.
    pub(super) then: Range<u16>,
    /// The lanes of earlier rules that may give the same moves.
    pub(super) rivals: Vec<Range<u16>>,
    /// Whether its moves' names must say which piece is placed.
    pub(super) names_piece: bool,
    /// The bits that each turn of a chain takes.
    pub(super) turn_bits: u32,
}

impl<B: Bits> Lane<B> {
    #[inline(always)]
    pub(super) fn is_in_hand(&self, status: Status) -> bool {
        (status.0 & self.hands != 0) == self.needs_hand
    }

    /// The anchors of the routes whose first two cells hold what they must.
    #[inline(always)]
    pub(super) fn targets(&self, position: &Position<B>) -> B {
        let other = self.other.pick(position).shifted(self.shift);
        let targets = self.anchors & self.target.pick(position) & other;
        if self.is_in_hand(position.status) { targets } else { B::NONE }
    }

    #[inline(always)]
    pub(super) fn stamp(&self, position: &Position<B>, anchor: Cell) -> Position<B> {
        let (mut next, kept) = (*position, !self.clears.shifted(anchor.into()));
        for (plane, put) in next.planes.as_mut().iter_mut().zip(self.puts.as_ref()) {
            *plane = *plane & kept | put.shifted(anchor.into());
        }
        next.status.0 -= self.spends;
        next
    }

    #[inline(always)]
    pub(super) fn rule(&self) -> &Rule {
        &self.detail.rule
    }

    /// Whether its pieces are followed one by one.
    #[inline(always)]
    pub(super) fn is_followed(&self) -> bool {
        is_followed(self.rule().action)
    }

    /// Whether its moves say where the piece comes from.
    #[inline(always)]
    pub(super) fn has_origins(&self) -> bool {
        matches!(self.rule().action, Action::Slide(_) | Action::Hop(_))
    }

    /// Where the piece comes from, in a lane that tells.
    #[inline(always)]
    pub(super) fn origin(&self, anchor: Cell) -> Cell {
        (i16::from(anchor) + self.offsets[0]) as Cell
    }

    fn new(detail: &Arc<Detail<B>>, tables: &Tables, mut offsets: Vec<i16>, anchors: B) -> Self {
        let rule = &detail.rule;
        let piece = What::of(rule.piece);
        let (target, other, offset) = match (rule.action, offsets.get(1)) {
            (Action::Step, _) => (rule.onto, piece, offsets[0]),
            (Action::Exit, _) => (piece, piece, 0),
            (Action::Drop, Some(&below)) => (rule.onto, What::OCCUPIED, below),
            (_, second) => (rule.onto, rule.onto, second.copied().unwrap_or(0)),
        };
        if rule.action == Action::Drop {
            offsets.truncate(1);
        }
        let at = |offset: i16| B::bit(0).shifted(offset);
        let clears = offsets.iter().fold(B::NONE, |all, &offset| all | at(offset));
        let mut puts = Position::<B>::default();
        if let Some(kind) = rule.piece.filter(|_| rule.action != Action::Exit) {
            puts.put(kind, if rule.action.adds() { clears } else { at(0) });
        }
        rule.leaves.iter().for_each(|&kind| puts.put(kind, at(offsets[0])));
        let spends = spends(rule, tables);
        let awaited = rule.when.iter().find(|test| spends == 0 && is_empty_hand(test));
        let is_conditional = !detail.when.is_empty()
            || [rule.beside, rule.not_beside, rule.from_beside] != [None; 3]
            || matches!(rule.action, Action::Place(Some(_)));
        Self {
            stem: 0,
            anchors,
            target: Sieve::new(target),
            other: Sieve::new(other),
            shift: -offset,
            needs_hand: spends != 0,
            hands: 0xFF * awaited.map_or(spends, |test| test.of.kinds().map(Status::one).sum()),
            is_stamp: match rule.action {
                Action::Place(enclosure) => enclosure.is_none_or(|it| !it.captures),
                Action::Sweep | Action::Slide(_) | Action::Hop(_) => false,
                _ => rule.promotion.is_none(),
            },
            is_plain: !(is_conditional || is_followed(rule.action) || offsets.len() > 2)
                && rule.then.is_empty()
                && detail.rivals.is_empty(),
            clears,
            puts: puts.planes,
            spends,
            offsets,
            detail: detail.clone(),
        }
    }

    /// Lane 0, whose one move does nothing.
    pub(super) fn pass(tables: &Tables) -> Self {
        let rule = Rule::new(Action::Remove, Vec::new(), What::EMPTY.or(What::OCCUPIED));
        let detail = Arc::new(Detail::new(&rule, tables));
        Self { clears: B::NONE, ..Self::new(&detail, tables, vec![0], B::bit(0)) }
    }
}

fn is_followed(action: Action) -> bool {
    matches!(action, Action::Slide(_) | Action::Shoot(_) | Action::Hop(_))
}

fn is_empty_hand(test: &Test) -> bool {
    matches!(&test.form, Form::Count { within, most: 0, with_hand: true, .. } if *within == [0])
}

/// What a move by `rule` takes from the [`Status`].
fn spends(rule: &Rule, tables: &Tables) -> u64 {
    let counted =
        rule.piece.filter(|&it| rule.action.adds() && tables.hands[usize::from(it)].is_some());
    counted.map_or(0, Status::one)
}

impl<B: Bits> Detail<B> {
    fn new(rule: &Rule, tables: &Tables) -> Self {
        let mut rays = Vec::new();
        if is_followed(rule.action) || rule.action == Action::Sweep {
            rays.resize(tables.cells(), Vec::new());
            rule.routes.iter().for_each(|it| rays[usize::from(it[0])].push(it[1..].to_vec()));
        }
        // The lanes themselves look at an empty hand, unless they need a piece from it.
        let awaited =
            rule.when.iter().position(|it| spends(rule, tables) == 0 && is_empty_hand(it));
        let when = rule.when.iter().enumerate().filter(|&(at, _)| Some(at) != awaited);
        Self {
            when: when.map(|(_, test)| Check::new(test)).collect(),
            rule: rule.clone(),
            turn_bits: if rays.iter().all(|it| it.len() <= 4) { 2 } else { 3 },
            rays,
            then: 0..0,
            rivals: Vec::new(),
            names_piece: false,
        }
    }
}

/// Adds the lanes of `rules`, and gives those of each.
pub(super) fn add<B: Bits>(
    lanes: &mut Vec<Lane<B>>,
    rules: &[Rule],
    tables: &Tables,
) -> Vec<Range<u16>> {
    let sequels: Vec<_> = rules.iter().map(|rule| span(&add(lanes, &rule.then, tables))).collect();
    let placed = What::of(rules.iter().filter(|it| it.action.adds()).filter_map(|it| it.piece));
    let mut ranges: Vec<Range<u16>> = Vec::new();
    for (rule, then) in rules.iter().zip(sequels) {
        let rivals = rules.iter().zip(&ranges).filter(|(earlier, _)| earlier.may_coincide(rule));
        let detail = Arc::new(Detail {
            then,
            rivals: rivals.map(|(_, range)| range.clone()).collect(),
            names_piece: rule.action.adds() && placed.kinds().count() > 1,
            ..Detail::new(rule, tables)
        });
        let mut groups = BTreeMap::<Vec<i16>, B>::new();
        for route in &rule.routes {
            let is_alone = is_followed(rule.action) || rule.action == Action::Sweep;
            let cells = if is_alone { &route[..1] } else { route };
            let anchor = cells[usize::from(rule.action == Action::Step)];
            let offsets = cells.iter().map(|&cell| i16::from(cell) - i16::from(anchor)).collect();
            let anchors = groups.entry(offsets).or_default();
            *anchors = *anchors | B::bit(anchor);
        }
        let start = lanes.len() as u16;
        for (offsets, anchors) in groups {
            let stem = (lanes.len() as u64) << 16;
            lanes.push(Lane { stem, ..Lane::new(&detail, tables, offsets, anchors) });
        }
        ranges.push(start..lanes.len() as u16);
    }
    ranges
}

/// All of some ranges that follow each other.
pub(super) fn span(ranges: &[Range<u16>]) -> Range<u16> {
    ranges.first().zip(ranges.last()).map_or(0..0, |(first, last)| first.start..last.end)
}
