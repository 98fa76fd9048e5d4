//! What no small window shows: moves, liberties, the way still to go, and room to slide in.
//!
//! Each is counted where the tables give it a meaning, first for the player to move.

use std::collections::BTreeMap;

use bestmove_solver_core::Side;

use crate::rules::machine::{Bits, Machine, Position, RulesGame};
use crate::rules::tables::{Action, Cells, Enclosure, Form, Kind, Turn, What};

/// All of these features are below this number.
pub(super) const FEATURES: u32 = 2048;
/// Longer ways are not told apart.
const FARTHEST: u32 = 7;

#[derive(Debug)]
pub(super) struct Counts<B: Bits> {
    board: B,
    /// Whether the players' moves are quick to count, and not just the empty cells.
    has_mobility: bool,
    enclosures: Option<[Enclosure; 2]>,
    /// For each player, the pieces that are to join two regions, and those.
    connections: Option<[(What, [B; 2]); 2]>,
    /// The players' pieces that slide.
    sliders: Option<[What; 2]>,
    /// For each shift that is the first step of a slide, the cells that have it.
    steps: Vec<(i16, B)>,
    handed: Vec<Kind>,
}

/// Adds features to a list, and gives each sort a range of its own.
struct Writer<'a> {
    list: &'a mut Vec<u32>,
    start: u32,
}

impl Writer<'_> {
    /// One of so many `values`. Any higher is taken for the highest.
    #[inline(always)]
    fn one(&mut self, value: u32, values: u32) {
        self.list.push(self.start + value.min(values - 1));
        self.start += values;
    }

    /// A count of each player, together.
    #[inline(always)]
    fn pair(&mut self, [own, other]: [u32; 2], values: u32) {
        self.one(own.min(values - 1) * values + other.min(values - 1), values * values);
    }

    /// The difference of such counts.
    #[inline(always)]
    fn lead(&mut self, [own, other]: [u32; 2], values: u32) {
        self.one((values / 2 + own).saturating_sub(other), values);
    }
}

impl<B: Bits> Counts<B> {
    pub(super) fn of(game: &RulesGame<B>) -> Self {
        let tables = &game.0.rules.tables;
        fn both<T>(turns: &[Turn; 2], find: impl Fn(&Turn) -> Option<T>) -> Option<[T; 2]> {
            Some([find(&turns[0])?, find(&turns[1])?])
        }
        let enclosures = both(&tables.turns, |turn| {
            turn.moves
                .iter()
                .find_map(|it| if let Action::Place(it) = it.action { it } else { None })
        });
        let connections = both(&tables.turns, |turn| {
            turn.ends.iter().find_map(|end| match &end.test.form {
                Form::Connect(regions) => {
                    Some((end.test.of, [*regions.first()?, *regions.last()?].map(B::of)))
                }
                _ => None,
            })
        });
        let slides = |action| matches!(action, Action::Slide(_));
        let sliders = both(&tables.turns, |turn| {
            let kinds = What::of(
                turn.moves.iter().filter(|it| slides(it.action)).filter_map(|it| it.piece),
            );
            (kinds != What::NOTHING).then_some(kinds)
        });
        let mut steps = BTreeMap::<i16, Cells>::new();
        for route in tables.rules().filter(|it| slides(it.action)).flat_map(|it| &it.routes) {
            if let [from, to, ..] = route[..] {
                *steps.entry(i16::from(to) - i16::from(from)).or_default() |= 1 << from;
            }
        }
        let only_takes_cells = tables.rules().all(|it| {
            it.action.adds() && it.routes.iter().all(|route| it.targets(route).count_ones() == 1)
        });
        Self {
            board: B::of(tables.board()),
            has_mobility: game.0.is_plain() && !only_takes_cells,
            enclosures,
            connections,
            sliders,
            steps: steps.into_iter().map(|(shift, cells)| (shift, B::of(cells))).collect(),
            handed: tables.kinds().filter(|&it| tables.hands[usize::from(it)].is_some()).collect(),
        }
    }

    #[inline]
    pub(super) fn list(&self, machine: &Machine<B>, position: &Position<B>, list: &mut Vec<u32>) {
        let (mut writer, mover) = (Writer { list, start: 0 }, position.status.side());
        let sides: [Side; 2] = [mover, mover.opponent()];
        let empty = position.holding(What::EMPTY) & self.board;
        if self.has_mobility {
            let moves = [machine.mobility(position, mover), machine.mobility(position, sides[1])];
            writer.one(moves[0], 64);
            writer.one(moves[1], 64);
            writer.lead(moves, 64);
        }
        if let Some(enclosures) = &self.enclosures {
            let stones = sides.map(|side| position.holding(enclosures[side].own));
            liberties(machine, stones, empty, &mut writer);
        }
        if let Some(connections) = &self.connections {
            let gap = |(pieces, regions)| gap(machine, position.holding(pieces), empty, regions);
            writer.pair(sides.map(|side| gap(connections[side])), FARTHEST + 1);
        }
        if let Some(sliders) = &self.sliders {
            self.room(sides.map(|side| position.holding(sliders[side])), empty, &mut writer);
        }
        for &kind in &self.handed {
            writer.one(u32::from(position.status.hand(kind)).min(15) * 2 + mover as u32, 32);
        }
    }

    /// The pieces that can slide, the cells of their first steps, and who is nearer to the others.
    #[inline(always)]
    fn room(&self, pieces: [B; 2], empty: B, writer: &mut Writer<'_>) {
        let step = |cells: B| {
            self.steps
                .iter()
                .fold(B::NONE, |all, &(shift, from)| all | (cells & from).shifted(shift))
        };
        let free = step(empty);
        writer.pair(pieces.map(|it| (it & free).count()), 5);
        let mut reached = pieces.map(|it| step(it) & empty);
        writer.one(reached[0].count(), 32);
        writer.one(reached[1].count(), 32);
        let mut nearer = [reached[0] & !reached[1], reached[1] & !reached[0]];
        writer.lead(nearer.map(B::count), 32);
        for _ in 0..TERRITORY_STEPS {
            reached = reached.map(|it| it | step(it) & empty);
            nearer = [nearer[0] | reached[0] & !reached[1], nearer[1] | reached[1] & !reached[0]];
        }
        writer.lead(nearer.map(B::count), 32);
        writer.lead(reached.map(B::count), 32);
    }
}

/// Territory is followed so many steps beyond the first.
const TERRITORY_STEPS: u32 = 2;

/// Each player's groups by their liberties, the weakest of them, and the cells that are eyes.
#[inline(always)]
fn liberties<B: Bits>(machine: &Machine<B>, stones: [B; 2], empty: B, writer: &mut Writer<'_>) {
    let (mut fewest, mut eyes) = ([0; 2], [0; 2]);
    let (open, rims) = (machine.around(empty), stones.map(|it| machine.around(it)));
    for at in 0..2 {
        // With one liberty, two and so on, and last with five or more.
        let mut groups = [0; 5];
        for group in machine.groups(stones[at], stones[at]) {
            groups[(machine.around(group) & empty).count().clamp(1, 5) as usize - 1] += 1;
        }
        let digits = groups.iter().zip([3, 3, 3, 2, 2]);
        writer.one(digits.fold(0, |all, (&it, radix)| all * radix + u32::min(it, radix - 1)), 108);
        writer.one((rims[at] & empty).count(), 32);
        writer.one((empty & !rims[1 - at]).count(), 32);
        fewest[at] = groups.iter().position(|&it| it > 0).unwrap_or(4) as u32;
        eyes[at] = (empty & !open & !rims[1 - at]).count();
    }
    writer.pair(fewest, 5);
    writer.pair(eyes, 5);
}

/// The fewest `empty` cells that would join the two regions by these `pieces`.
#[inline(always)]
fn gap<B: Bits>(machine: &Machine<B>, pieces: B, empty: B, [from, to]: [B; 2]) -> u32 {
    let (mut reached, mut gap) = (machine.flood(from & pieces, pieces), 0);
    while !(reached & to).any() && gap < FARTHEST {
        reached = machine.flood(reached | (from | machine.around(reached)) & empty, pieces);
        gap += 1;
    }
    gap
}
