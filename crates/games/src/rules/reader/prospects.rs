//! What could ever stand where, to find the moves and the ends that can never be.
//!
//! Every estimate here errs towards "it could", so no sound file is refused.

use crate::rules::tables::{
    Action, Cells, End, Form, Kind, Rule, Tables, Test, What, flood, members,
};

pub(super) struct Prospects<'a> {
    tables: &'a Tables,
    /// For each kind, the cells that it could reach.
    reach: Vec<Cells>,
}

impl<'a> Prospects<'a> {
    pub(super) fn of(tables: &'a Tables) -> Self {
        let mut prospects = Self { tables, reach: tables.start.clone() };
        loop {
            let before = prospects.reach.clone();
            tables.rules().for_each(|rule| prospects.follow(rule));
            if prospects.reach == before {
                return prospects;
            }
        }
    }

    fn follow(&mut self, rule: &Rule) {
        let Some(piece) = rule.piece.map(usize::from) else { return };
        let (promoted, promoting) = rule.promotion.unwrap_or_default();
        for route in &rule.routes {
            if rule.action.adds() || self.reach[piece] >> route[0] & 1 == 1 {
                let targets = rule.targets(route) & self.cells(rule.onto);
                self.reach[piece] |= targets & !promoting;
                self.reach[usize::from(promoted)] |= targets & promoting;
                rule.leaves.iter().for_each(|&kind| self.reach[usize::from(kind)] |= 1 << route[0]);
            }
        }
    }

    fn kinds(&self, what: What) -> impl Iterator<Item = Kind> + use<> {
        self.tables.kinds().filter(move |&kind| what.has(kind))
    }

    fn cells(&self, what: What) -> Cells {
        let empty = if what.has_empty() { self.tables.board() } else { 0 };
        self.kinds(what).fold(empty, |all, kind| all | self.reach[usize::from(kind)])
    }

    /// The most of `what` that there could be at once, on the board and in hand.
    fn most(&self, what: What) -> u32 {
        let most = |kind: Kind| {
            let hand = self.tables.hands[usize::from(kind)];
            let multiplies = |rule: &Rule| {
                let is_wide = matches!(rule.action, Action::Place(_))
                    && rule.routes.iter().any(|it| it.len() > 1);
                (rule.action.adds() && rule.piece == Some(kind) && (hand.is_none() || is_wide))
                    || rule.leaves == Some(kind)
                    || rule.promotion.is_some_and(|(promoted, _)| promoted == kind)
            };
            let placed = self.tables.start[usize::from(kind)].count_ones();
            if self.tables.rules().any(multiplies) {
                u32::MAX
            } else {
                placed + u32::from(hand.unwrap_or(0))
            }
        };
        self.kinds(what)
            .map(most)
            .fold(if what.has_empty() { u32::MAX } else { 0 }, u32::saturating_add)
    }

    /// Whether some rule could take one of `what` off the board.
    fn may_lose(&self, what: What) -> bool {
        self.tables.rules().any(|rule| {
            let is_its_own = rule.piece.is_some_and(|kind| what.has(kind));
            rule.onto.meets(what)
                || (is_its_own && rule.promotion.is_some())
                || match rule.action {
                    Action::Place(Some(it)) => it.captures && it.enemy.meets(what),
                    Action::Hop(hop) => hop.captures && hop.over.meets(what),
                    Action::Exit => is_its_own,
                    _ => false,
                }
        })
    }

    /// Why `test` can never hold, if it cannot.
    fn obstacle(&self, Test { of, form }: &Test) -> Option<&'static str> {
        const ABSENT: &str = "those pieces never get there";
        const FEW: &str = "there are never so many of those pieces";
        const STAYING: &str = "no move takes those pieces off the board";
        let (cells, most) = (self.cells(*of), self.most(*of));
        match form {
            Form::Pattern(sets) if sets.is_empty() => Some("it does not fit on the board"),
            Form::Pattern(sets) if sets.iter().all(|[set, _]| set & !cells != 0) => Some(ABSENT),
            Form::Pattern(sets) => {
                sets.iter().all(|[set, _]| set.count_ones() > most).then_some(FEW)
            }
            Form::Count { least, .. } if *least > most => Some(FEW),
            Form::Count { with_hand: true, .. } => None,
            Form::Count { within, least, .. }
                if within.iter().all(|it| (it & cells).count_ones() < *least) =>
            {
                Some(if within.iter().all(|it| it.count_ones() < *least) {
                    "it does not fit on the board"
                } else {
                    ABSENT
                })
            }
            Form::Count { within, most, .. } => {
                let start =
                    self.kinds(*of).map(|kind| self.tables.start[usize::from(kind)].count_ones());
                let is_above = *within == [self.tables.board()] && start.sum::<u32>() > *most;
                (is_above && !of.has_empty() && !self.may_lose(*of)).then_some(STAYING)
            }
            Form::Connect(regions) => {
                let joins = |cell: u8| {
                    let group = flood(1 << cell, cells, &self.tables.neighbours);
                    regions.iter().all(|region| region & group != 0)
                };
                (!members(regions[0] & cells).any(joins))
                    .then_some("no chain of those pieces can join them")
            }
            Form::United => (cells == 0).then_some(FEW),
            Form::Captured(_) => (cells == 0 || !self.may_lose(*of)).then_some(STAYING),
        }
    }

    /// Why `end` can never be met, if it cannot. The `earlier` ones are judged before it.
    pub(super) fn against_end(&self, end: &End, earlier: &[End]) -> Option<&'static str> {
        const MOST_COMPARED: usize = 1 << 16;
        let is_met_with = |other: &Test| match (&end.test.form, &other.form) {
            (Form::Pattern(own), Form::Pattern(others))
                if own.len() * others.len() <= MOST_COMPARED =>
            {
                let has = |[set, gap]: &[Cells; 2]| {
                    others.iter().any(|[a, b]| a & !set == 0 && b & !gap == 0)
                };
                own.iter().all(has) && end.test.of == other.of
            }
            _ => end.test == *other,
        };
        let is_forestalled =
            || earlier.iter().any(|it| it.when.is_empty() && is_met_with(&it.test));
        (std::iter::once(&end.test).chain(&end.when).find_map(|test| self.obstacle(test))).or_else(
            || {
                is_forestalled()
                    .then_some("an earlier end is always met with it, and the first counts")
            },
        )
    }

    /// Why no move can ever be made by `rule`, if none can. The `earlier` ones count before it.
    pub(super) fn against_move(&self, rule: &Rule, earlier: &[&Rule]) -> Option<&'static str> {
        let is_hidden = || earlier.iter().any(|it| it.hides(rule));
        rule.parts().find_map(|part| self.against_part(part)).or_else(|| {
            is_hidden()
                .then_some("an earlier move always begins in the same way, and the first counts")
        })
    }

    fn against_part(&self, rule: &Rule) -> Option<&'static str> {
        let mover = rule.piece.filter(|_| rule.action.moves());
        if mover.is_some_and(|kind| self.reach[usize::from(kind)] == 0) {
            return Some("its piece is never on the board");
        }
        (self.cells(rule.onto) == 0).then_some("its target is never on the board")
    }
}

impl Rule {
    /// Whether it allows each first part that a `later` rule does, and so hides that one's effects.
    fn hides(&self, later: &Self) -> bool {
        let neighbours = |it: &Self| [it.beside, it.not_beside, it.from_beside];
        let effects = |it: &Self| (it.leaves, it.promotion, it.may_stop);
        (self.then != later.then || effects(self) != effects(later))
            && self.is_compulsory == later.is_compulsory
            && (self.action, self.piece) == (later.action, later.piece)
            && self.onto.covers(later.onto)
            && later.to & !self.to == 0
            && (neighbours(self) == [None; 3] || neighbours(self) == neighbours(later))
            && self.when.iter().all(|test| later.when.contains(test))
            && later.routes.iter().all(|route| self.routes.binary_search(route).is_ok())
    }
}
