//! Whether play must end, and when.
//!
//! It must if positions have a measure, never below 0, that no move raises and that every move of
//! one player lowers. Two measures are tried: the empty cells, and how far the pieces can still go.

use bestmove_solver_core::Side;

use crate::rules::machine::{Bits, Position};
use crate::rules::tables::{
    Action, Cell, Cells, Form, Kind, Rule, Tables, Turn, What, members, set_of,
};

/// What a move gains at the least, if it may lose without bound.
const UNBOUNDED: i32 = -1 << 20;

#[derive(Debug)]
pub(in crate::rules) struct Length {
    /// The measure is the sum of these: so much for each of some cells that holds something.
    terms: Vec<(What, Cells, u32)>,
    /// And of so much for each piece in hand, of the kinds that have one.
    hands: Vec<(Kind, u32)>,
    /// What each move takes off it.
    step: u32,
    /// The player whose moves do so, if the other's may not.
    pacer: Option<Side>,
}

/// A measure, as what each thing is worth.
struct Worth {
    empty: i32,
    /// By kind and cell.
    pieces: Vec<Vec<i32>>,
    in_hand: i32,
}

impl Length {
    pub(in crate::rules) fn of(tables: &Tables) -> Option<Self> {
        let lengths =
            [Worth::of_room(tables), Worth::of_travel(tables)].map(|it| it.length(tables));
        lengths.into_iter().flatten().min_by_key(|it| it.pacer.is_some())
    }

    /// The most plies that can follow, forced passes apart.
    #[inline]
    pub(in crate::rules) fn plies_left<B: Bits>(&self, position: &Position<B>) -> u32 {
        let term = |&(what, cells, worth): &(_, _, u32)| {
            worth * (position.holding(what) & B::of(cells)).count()
        };
        let hand = |&(kind, worth): &(_, u32)| worth * u32::from(position.status.hand(kind));
        let moves = (self.terms.iter().map(term).sum::<u32>()
            + self.hands.iter().map(hand).sum::<u32>())
            / self.step;
        match self.pacer {
            _ if position.status.has_ended() => 0,
            Some(pacer) => 2 * moves + u32::from(position.status.side() != pacer),
            None => moves,
        }
    }
}

impl Worth {
    fn of_room(tables: &Tables) -> Self {
        Self {
            empty: 1,
            pieces: tables.kinds().map(|_| vec![0; tables.cells()]).collect(),
            in_hand: 0,
        }
    }

    /// A piece is worth 1 and the steps that it can still take, or just 1 if it can go in circles.
    /// One that comes from nowhere is worth nothing.
    fn of_travel(tables: &Tables) -> Self {
        let of_kind = |kind: Kind| {
            let is_endless = |rule: &Rule| {
                let is_added = rule.action.adds() && tables.hands[usize::from(kind)].is_none();
                (is_added && rule.piece == Some(kind)) || rule.leaves == Some(kind)
            };
            let mut ahead = vec![0; tables.cells()];
            for rule in tables.rules().filter(|it| it.piece == Some(kind) && it.action.moves()) {
                rule.routes.iter().for_each(|it| ahead[usize::from(it[0])] |= rule.targets(it));
            }
            let (mut worth, mut done) = (vec![0; tables.cells()], 0);
            for steps in 1.. {
                let ready = members(tables.board() & !done)
                    .filter(|&it| ahead[usize::from(it)] & !done == 0);
                let ready = set_of(ready);
                members(ready).for_each(|cell| worth[usize::from(cell)] = steps);
                done |= ready;
                if ready == 0 {
                    break;
                }
            }
            match tables.rules().any(is_endless) {
                false if done == tables.board() => worth,
                is_endless => vec![i32::from(!is_endless); tables.cells()],
            }
        };
        let pieces: Vec<_> = tables.kinds().map(of_kind).collect();
        Self { empty: 0, in_hand: 1 + pieces.iter().flatten().max().unwrap_or(&0), pieces }
    }

    fn length(&self, tables: &Tables) -> Option<Length> {
        let gain = |turn: &Turn| {
            turn.moves.iter().map(|it| self.gain(it, turn, tables)).min().unwrap_or(1)
        };
        let gains = tables.turns.each_ref().map(gain);
        let pacer = match gains.into() {
            (1.., 1..) => None,
            (1.., 0) if !tables.turns[0].passes => Some(Side::First),
            (0, 1..) if !tables.turns[1].passes => Some(Side::Second),
            _ => return None,
        };
        let mut terms = vec![(What::EMPTY, tables.board(), self.empty as u32)];
        for (kind, worths) in (0..).zip(&self.pieces) {
            for bit in (0..8).map(|it| 1 << it) {
                let cells =
                    members(tables.board()).filter(|&it| worths[usize::from(it)] & bit != 0);
                terms.push((What::of([kind]), set_of(cells), bit as u32));
            }
        }
        terms.retain(|&(_, cells, worth)| cells != 0 && worth != 0);
        let handed = tables.kinds().filter(|&kind| tables.hands[usize::from(kind)].is_some());
        let hands = handed.map(|kind| (kind, self.in_hand as u32)).collect();
        Some(Length {
            terms,
            hands,
            step: gains.into_iter().filter(|&it| it > 0).min()? as u32,
            pacer,
        })
    }

    fn on(&self, kind: Option<Kind>, cell: Cell) -> i32 {
        kind.map_or(self.empty, |kind| self.pieces[usize::from(kind)][usize::from(cell)])
    }

    /// The least that `cell` is worth if it holds `what`.
    fn least(&self, what: What, cell: Cell) -> i32 {
        let kinds = what.kinds().filter(|&kind| usize::from(kind) < self.pieces.len()).map(Some);
        kinds.chain(what.has_empty().then_some(None)).map(|it| self.on(it, cell)).min().unwrap_or(1)
    }

    /// The least that a move by `rule` takes off the measure, unless it ends the game.
    fn gain(&self, rule: &Rule, turn: &Turn, tables: &Tables) -> i32 {
        let landing = |cell: Cell| self.least(rule.onto, cell) - self.on(rule.piece_on(cell), cell);
        let of_route = |route: &Vec<Cell>| {
            let (from, targets) = (route[0], members(rule.targets(route)).map(landing));
            let leaving = || self.on(rule.piece, from) - self.on(rule.leaves, from);
            match rule.action {
                Action::Place(_) | Action::Drop | Action::Remove => Some(targets.sum()),
                Action::Sweep => Some(landing(from) + targets.map(|it| it.min(0)).sum::<i32>()),
                Action::Shoot(_) => targets.min(),
                Action::Exit => Some(leaving()),
                _ => Some(leaving() + targets.min()?),
            }
        };
        let prey = |what: What| {
            let least = members(tables.board()).map(|it| self.least(what, it) - self.empty).min();
            least.filter(|&it| it >= 0).unwrap_or(UNBOUNDED)
        };
        let captures = match rule.action {
            Action::Hop(hop) if hop.captures => prey(hop.over),
            Action::Place(Some(it)) if it.captures => {
                let mut ends =
                    turn.ends.iter().filter(|end| end.when.is_empty()).map(|end| &end.test);
                let is_final =
                    ends.any(|test| test.form == Form::Captured(1) && test.of == it.enemy);
                if is_final && rule.then.is_empty() && self.empty > 0 {
                    0
                } else {
                    prey(it.enemy).min(0)
                }
            }
            _ => 0,
        };
        let is_from_hand = rule.action.adds()
            && rule.piece.is_some_and(|it| tables.hands[usize::from(it)].is_some());
        let sequels = rule.then.iter().map(|it| self.gain(it, turn, tables));
        let sequel = sequels.chain(rule.may_stop.then_some(0)).min().unwrap_or(0);
        let moved = rule.routes.iter().filter_map(of_route).min().unwrap_or(1);
        moved + captures + sequel + if is_from_hand { self.in_hand } else { 0 }
    }
}
