//! The tables read cell by cell, with no lanes and no shifts, to hold the machine against.

use std::collections::BTreeMap;

use bestmove_solver_core::{Score, Side};

use crate::rules::machine::{Position, Status};
use crate::rules::tables::{
    Action, Cell, Cells, Form, Hop, Kind, Rule, Tables, Test, Verdict, What, flood, members, set_of,
};

type State = Position<Cells>;

/// What tells a move from all others: its piece, its sort and its cells.
type Name = (Option<Kind>, [bool; 2], Vec<Cell>);

pub(super) struct Interpreter<'a>(pub(super) &'a Tables);

fn set(mut state: State, cell: Cell, kind: Option<Kind>) -> State {
    state.clear(1 << cell);
    kind.into_iter().for_each(|kind| state.put(kind, 1 << cell));
    state
}

fn is(state: &State, cell: Cell, what: What) -> bool {
    state.kind_on(cell).map_or(what.has_empty(), |kind| what.has(kind))
}

impl Interpreter<'_> {
    fn cells(&self, state: &State, what: What) -> Cells {
        set_of(members(self.0.board()).filter(|&cell| is(state, cell, what)))
    }

    fn around(&self, cells: Cells) -> Cells {
        members(cells).fold(0, |all, cell| all | self.0.neighbours[usize::from(cell)])
    }

    fn holds(&self, test: &Test, before: &State, now: &State) -> bool {
        let cells = self.cells(now, test.of);
        let mut groups = members(cells).map(|cell| flood(1 << cell, cells, &self.0.neighbours));
        match &test.form {
            Form::Pattern(pairs) => pairs.iter().any(|&[set, gaps]| cells & (set | gaps) == set),
            Form::Count { within, least, most, with_hand } => within.iter().any(|set| {
                let hands = test
                    .of
                    .kinds()
                    .map(|kind| u32::from(now.status.hand(kind) * u8::from(*with_hand)));
                (*least..=*most).contains(&((set & cells).count_ones() + hands.sum::<u32>()))
            }),
            Form::Connect(regions) => groups.any(|group| regions.iter().all(|it| it & group != 0)),
            Form::United => groups.any(|group| group == cells),
            Form::Captured(least) => {
                self.cells(before, test.of).count_ones() >= cells.count_ones() + least
            }
        }
    }

    /// The cells of each move along `route` and the board after it, where the piece has yet to land.
    fn ways(&self, rule: &Rule, route: &[Cell], state: State) -> Vec<(Vec<Cell>, State)> {
        let (from, fits) = (route[0], |&cell: &Cell| is(&state, cell, rule.onto));
        let lifted = if rule.action.moves() { set(state, from, rule.leaves) } else { state };
        let cover = |cells: &[Cell]| {
            cells.iter().filter(|it| fits(it)).fold(state, |all, &it| set(all, it, rule.piece))
        };
        match rule.action {
            Action::Place(_) | Action::Remove if route.iter().all(fits) => {
                vec![(route.to_vec(), cover(route))]
            }
            Action::Drop
                if fits(&from) && route[1..].iter().all(|&it| is(&state, it, What::OCCUPIED)) =>
            {
                vec![(vec![from], cover(&[from]))]
            }
            Action::Sweep if fits(&from) => vec![(vec![from], cover(route))],
            Action::Step if fits(&route[1]) => vec![(route.to_vec(), lifted)],
            Action::Exit => vec![(vec![from], lifted)],
            Action::Slide(stride) | Action::Shoot(stride) => {
                let free = route[1..].iter().take_while(|&&it| is(&state, it, What::EMPTY)).count();
                let far = free + usize::from(route.get(free + 1).is_some_and(fits));
                let distances = (stride.least.into()..=far)
                    .filter(|&it| fits(&route[it]) && (it == far || !stride.is_full));
                let cells = |to| if rule.action.moves() { vec![from, to] } else { vec![to] };
                distances.map(|it| (cells(route[it]), lifted)).collect()
            }
            Action::Hop(hop) => self.hops(rule, hop, route, (vec![from], lifted)),
            _ => Vec::new(),
        }
    }

    fn hops(
        &self,
        rule: &Rule,
        hop: Hop,
        route: &[Cell],
        (path, state): (Vec<Cell>, State),
    ) -> Vec<(Vec<Cell>, State)> {
        let &[_, over, to, ..] = route else { return Vec::new() };
        let is_circle = !hop.captures && path.contains(&to);
        if over == path[0]
            || !is(&state, over, hop.over)
            || !is(&state, to, What::EMPTY)
            || is_circle
        {
            return Vec::new();
        }
        let here = (
            [&path[..], &[to]].concat(),
            if hop.captures { set(state, over, None) } else { state },
        );
        let turns = rule.routes.iter().filter(|it| it[0] == to).map(|it| &it[..]);
        let onward: Vec<&[Cell]> = if hop.turns { turns.collect() } else { vec![&route[2..]] };
        let mut all: Vec<_> =
            onward.iter().flat_map(|it| self.hops(rule, hop, it, here.clone())).collect();
        all.extend((all.is_empty() || !hop.is_full).then_some(here));
        all
    }

    /// Finishes a move along these `cells`, if the rule's conditions allow it.
    fn landed(
        &self,
        rule: &Rule,
        cells: &[Cell],
        before: &State,
        mut state: State,
    ) -> Option<State> {
        let (from, to) = (cells[0], *cells.last()?);
        let (origin, target) =
            if rule.action.moves() { (1 << from, 1 << to) } else { (0, set_of(cells.to_vec())) };
        let touches = |cells, what| self.around(cells) & self.cells(before, what) & !origin != 0;
        let is_allowed = rule.to >> to & 1 == 1
            && rule.beside.is_none_or(|it| touches(target, it))
            && rule.not_beside.is_none_or(|it| !touches(target, it))
            && rule.from_beside.is_none_or(|it| touches(origin, it));
        if rule.action != Action::Exit {
            state = set(state, to, rule.piece_on(to));
        }
        if let Some(kind) =
            rule.piece.filter(|&it| rule.action.adds() && self.0.hands[usize::from(it)].is_some())
        {
            state.status.hand(kind).checked_sub(1)?;
            state.status.0 -= Status::one(kind);
        }
        if let Action::Place(Some(enclosure)) = rule.action {
            let captives = |state: &State, seeds: Cells, what| {
                let (cells, empty) = (self.cells(state, what), self.cells(state, What::EMPTY));
                let groups =
                    members(seeds & cells).map(|it| flood(1 << it, cells, &self.0.neighbours));
                groups.filter(|&it| self.around(it) & empty == 0).fold(0, |all, it| all | it)
            };
            let taken = captives(&state, self.around(target), enclosure.enemy);
            state.clear(taken);
            if captives(&state, target, enclosure.own) != 0 || (taken != 0 && !enclosure.captures) {
                return None;
            }
        }
        is_allowed.then_some(state)
    }

    /// The positions after the moves by `rules`, where a shot is fired from `here`.
    fn boards(&self, rules: &[&Rule], state: &State, here: Cell) -> Vec<State> {
        let mut moves = BTreeMap::<Name, Vec<State>>::new();
        for rule in rules.iter().filter(|it| it.when.iter().all(|it| self.holds(it, state, state)))
        {
            let begins = |route: &&Vec<Cell>| match rule.action {
                Action::Shoot(_) => route[0] == here,
                action => !action.moves() || state.kind_on(route[0]) == rule.piece,
            };
            for (mut cells, lifted) in
                rule.routes.iter().filter(begins).flat_map(|it| self.ways(rule, it, *state))
            {
                let Some(next) = self.landed(rule, &cells, state, lifted) else { continue };
                let to = cells[cells.len() - 1];
                let mut all = self.boards(&Vec::from_iter(&rule.then), &next, to);
                all.extend((rule.then.is_empty() || rule.may_stop).then_some(next));
                if matches!(rule.action, Action::Hop(_)) && !rule.action.has_path() {
                    cells = vec![cells[0], to];
                }
                moves
                    .entry((rule.piece, [rule.action.moves(), rule.action.has_path()], cells))
                    .or_insert(all);
            }
        }
        moves.into_values().flatten().collect()
    }

    fn without_pass(&self, state: &State, side: Side) -> Vec<State> {
        let (musts, others): (Vec<_>, Vec<_>) =
            self.0.turns[side].moves.iter().partition(|it| it.is_compulsory);
        let forced = self.boards(&musts, state, 0);
        if forced.is_empty() { self.boards(&others, state, 0) } else { forced }
    }

    /// The positions after each move, or the final score.
    pub(super) fn next(&self, state: &State) -> Result<Vec<State>, Score> {
        state.status.score().map_or(Ok(()), Err)?;
        let side = state.status.side();
        let (turn, others) = (&self.0.turns[side], &self.0.turns[side.opponent()]);
        let score = |verdict| match verdict {
            Verdict::Counts(more, fewer) => (self.cells(state, more).count_ones() as Score
                - self.cells(state, fewer).count_ones() as Score)
                .signum(),
            _ => Score::from(verdict == Verdict::Wins) - Score::from(verdict == Verdict::Loses),
        };
        let mut all = self.without_pass(state, side);
        if all.is_empty()
            && turn.passes
            && !(others.passes && self.without_pass(state, side.opponent()).is_empty())
        {
            all.push(*state);
        }
        for next in &mut all {
            let end = turn
                .ends
                .iter()
                .find(|it| it.when.iter().chain([&it.test]).all(|it| self.holds(it, state, next)));
            next.status = next.status.passed().with_score(end.map(|it| -score(it.verdict)));
        }
        if all.is_empty() { Err(score(turn.blocked)) } else { Ok(all) }
    }
}
