//! Dense ranks and un-moves, for a game whose pieces are placed from a hand and then step about.
//!
//! Such a game can reach most arrangements of its pieces, so a database needs no names for them.
//! The side to move and the hands say how many pieces are on the board, and so choose the subspace.

mod arrangements;
mod rows;

use std::collections::BTreeMap;
use std::sync::Arc;

use arrangements::{Arrangements, KINDS, MOST_PIECES, MOST_SETS, Mirror, Rows, binomial, image};
use bestmove_solver_core::solved::{Orbits, WholeGame};
use bestmove_solver_core::tablebase::{self, Indexed, Slot, Subspace};
use bestmove_solver_core::{Game, Next, Score, Side};

use super::derived::{Length, symmetries};
use super::machine::{Bits, Move, Position, RulesGame, Status};
use super::tables::{Form, Kind};

const MOST_SUBSPACES: usize = 200;
const MOST_MIRRORS: usize = 64;

/// A symmetry in which the players change places.
#[derive(Clone)]
struct Swap {
    /// `None` if the cells stay.
    mirror: Option<Mirror>,
    kinds: [usize; KINDS],
}

/// The positions of one subspace.
struct Part {
    status: Status,
    /// The kinds, in the order in which they are put down.
    order: [usize; KINDS],
    arrangements: Arrangements,
    /// Whether play can come back here.
    has_loops: bool,
}

pub(super) struct Ranked<B: Bits> {
    game: RulesGame<B>,
    mirrors: Arc<[Mirror]>,
    /// If there is one, only the positions with the first player to move have parts of their own.
    swap: Option<Swap>,
    parts: Vec<Part>,
    subspaces: Vec<Subspace>,
    /// For each status, from the fewest in hand: its part, where that finds its kinds, and whether
    /// the board is mirrored first.
    entrances: Vec<(Status, usize, [usize; KINDS], bool)>,
}

/// Adds the ranks of `game`, if it has any.
pub(super) fn offer<B: Bits>(
    game: &RulesGame<B>,
    whole: WholeGame<RulesGame<B>>,
) -> WholeGame<RulesGame<B>> {
    // The test is constant, so that nothing is compiled for wide words.
    if const { B::KINDS > KINDS } {
        return whole;
    }
    let Some(ranked) = Ranked::of(game) else { return whole };
    let (game, mirrors) = (game.clone(), ranked.mirrors.clone());
    whole.ranks(ranked).orbits(move |root| {
        let keeps_root = |mirror: &Mirror| planes(root).iter().all(|&it| image(it, mirror) == it);
        let orbits =
            Ranked::new(&game, mirrors.iter().copied().filter(keeps_root).collect(), None)?;
        orbits.rank(root).map(|_| Box::new(orbits) as _)
    })
}

#[inline(always)]
fn planes<B: Bits>(position: &Position<B>) -> [u64; KINDS] {
    std::array::from_fn(|kind| position.planes.as_ref()[kind].into() as u64)
}

fn after(first: &Mirror, second: &Mirror) -> Mirror {
    first.map(|cell| second[usize::from(cell)])
}

impl Swap {
    fn status(&self, status: Status) -> Status {
        let hand = |kind: usize| {
            Status::one(self.kinds[kind] as Kind) * u64::from(status.hand(kind as Kind))
        };
        Status(status.side().opponent().index() as u64 + (0..KINDS).map(hand).sum::<u64>())
    }
}

impl<B: Bits> Ranked<B> {
    pub(super) fn of(game: &RulesGame<B>) -> Option<Self> {
        let (machine, start) = (&game.0, game.start());
        let (layout, tables) = (&machine.rules.layout, &machine.rules.tables);
        // The board alone must tell whether the game has ended.
        let ends = tables.turns.iter().flat_map(|turn| &turn.ends);
        let mut tests = ends.flat_map(|end| end.when.iter().chain([&end.test]));
        if !machine.only_places_and_steps()
            || tests.any(|test| matches!(test.form, Form::Captured(_)))
            || machine.judge(&start, &start).is_some()
            || Length::of(tables).is_some()
        {
            return None;
        }
        let identity: Mirror = std::array::from_fn(|cell| cell as u8);
        let mirror =
            |cells: &[u8]| identity.map(|at| cells.get(usize::from(at)).map_or(at, |&it| it));
        let kinds = |of: &[Kind]| -> [usize; KINDS] {
            std::array::from_fn(|it| if it < tables.kinds().len() { of[it].into() } else { it })
        };
        let found = symmetries(layout, tables);
        let plain = found.iter().filter(|it| !it.swaps && kinds(&it.kinds) == [0, 1, 2]);
        let mut mirrors: Vec<_> = plain.map(|it| mirror(&it.cells)).collect();
        // Un-moves find every slot only if the symmetries are a group.
        let is_group = |all: &[Mirror]| {
            let has_product = |one| all.iter().all(|other| all.contains(&after(one, other)));
            all.len() <= MOST_MIRRORS
                && all.first() == Some(&identity)
                && all.iter().all(has_product)
        };
        if !is_group(&mirrors) {
            mirrors = vec![identity];
        }
        let totals = totals(&start);
        let swap = found.iter().filter(|it| it.swaps).find_map(|it| {
            let (mirror, kinds) = (mirror(&it.cells), kinds(&it.kinds));
            let fits = (0..KINDS)
                .all(|at| kinds[kinds[at]] == at && totals[kinds[at]] == totals[at])
                && mirrors.iter().all(|it| mirrors.contains(&after(&after(&mirror, it), &mirror)));
            fits.then(|| Swap { mirror: (mirror != identity).then_some(mirror), kinds })
        });
        Self::new(game, mirrors.into(), swap)
    }

    fn new(game: &RulesGame<B>, mirrors: Arc<[Mirror]>, swap: Option<Swap>) -> Option<Self> {
        let (machine, start) = (&game.0, game.start());
        let (cells, totals) = (machine.rules.tables.cells(), totals(&start));
        let fits = |&pieces: &usize| {
            pieces <= MOST_PIECES && (0..=pieces).all(|it| binomial(cells, it) <= MOST_SETS)
        };
        (totals.iter().all(fits) && totals.iter().sum::<usize>() <= cells).then_some(())?;
        let filed = |status: Status| match &swap {
            Some(swap) if status.side() == Side::Second => swap.status(status),
            _ => status,
        };
        let steps = |status| machine.usable(status).any(|(_, steps)| steps);
        let (mut statuses, mut rows) = (vec![start.status], BTreeMap::new());
        let (mut parts, mut subspaces, mut entrances) = (Vec::new(), Vec::new(), Vec::new());
        while let Some(&status) = statuses.get(parts.len()).filter(|_| parts.len() < MOST_SUBSPACES)
        {
            let mut leads_to = Vec::new();
            for (kind, steps) in machine.usable(status) {
                let spent = if steps { 0 } else { Status::one(kind) };
                let next = filed(Status(status.0 - spent).passed());
                statuses.extend((!statuses.contains(&next)).then_some(next));
                leads_to.extend(statuses.iter().position(|&it| it == next));
            }
            leads_to.sort_unstable();
            leads_to.dedup();
            let pieces: [_; KINDS] =
                std::array::from_fn(|it| totals[it] - usize::from(status.hand(it as Kind)));
            // The mover's kind chooses the row, so the moves of one position all lead into one.
            let is_used = |kind: usize| machine.usable(status).any(|it| usize::from(it.0) == kind);
            let mut order = [0, 1, 2];
            order.sort_by_key(|&kind| (pieces[kind] == 0, !is_used(kind)));
            let [first, second, third] = order.map(|kind| pieces[kind]);
            let new_rows = || Arc::new(Rows::new(cells, first, mirrors.clone()));
            let arrangements = Arrangements::new(
                rows.entry(first).or_insert_with(new_rows).clone(),
                [second, third],
            );
            let counts =
                pieces[..machine.rules.tables.kinds().len()].iter().map(|it| format!("-{it}"));
            let name = ["first", "second"][status.side()].to_owned() + &counts.collect::<String>();
            subspaces.push(Subspace::new(name, arrangements.count(), leads_to));
            entrances.push((status, parts.len(), order, false));
            entrances.extend(swap.as_ref().map(|swap| {
                (
                    swap.status(status),
                    parts.len(),
                    order.map(|it| swap.kinds[it]),
                    swap.mirror.is_some(),
                )
            }));
            parts.push(Part {
                status,
                order,
                arrangements,
                has_loops: steps(status) && steps(status.passed()),
            });
        }
        entrances
            .sort_by_key(|(status, ..)| (0..KINDS).map(|it| status.hand(it as Kind)).sum::<u8>());
        let is_whole = parts.len() == statuses.len();
        is_whole.then(|| Self { game: game.clone(), mirrors, swap, parts, subspaces, entrances })
    }

    #[inline(always)]
    fn entrance(&self, position: &Position<B>) -> Option<&(Status, usize, [usize; KINDS], bool)> {
        self.entrances.iter().find(|it| it.0 == position.status.with_score(None))
    }
}

/// The pieces of each kind, on the board and in hand.
fn totals<B: Bits>(start: &Position<B>) -> [usize; KINDS] {
    let in_hand = |kind: usize| usize::from(start.status.hand(kind as Kind));
    std::array::from_fn(|kind| planes(start)[kind].count() as usize + in_hand(kind))
}

impl<B: Bits> Game for Ranked<B> {
    type State = Position<B>;
    type Move = Move;

    fn start(&self) -> Position<B> {
        self.game.start()
    }

    #[inline(always)]
    fn moves(&self, position: &Position<B>) -> impl Iterator<Item = Move> {
        self.game.moves(position)
    }

    #[inline(always)]
    fn play(&self, position: &Position<B>, mv: Move) -> Next<Position<B>> {
        self.game.play(position, mv)
    }

    #[inline(always)]
    fn is_over(&self, position: &Position<B>) -> bool {
        self.game.is_over(position)
    }

    fn final_score(&self, position: &Position<B>) -> Score {
        self.game.final_score(position)
    }
}

impl<B: Bits> Indexed for Ranked<B> {
    fn subspaces(&self) -> &[Subspace] {
        &self.subspaces
    }

    #[inline(always)]
    fn rank(&self, position: &Position<B>) -> Option<Slot> {
        let (&(_, subspace, order, is_mirrored), planes) =
            (self.entrance(position)?, planes(position));
        // An index would make the position go through memory, which is slower.
        let plane = |kind: usize| {
            if kind == 0 {
                planes[0]
            } else if kind == 1 {
                planes[1]
            } else {
                planes[2]
            }
        };
        let mut sets = [plane(order[0]), plane(order[1]), plane(order[2])];
        if is_mirrored && let Some(Swap { mirror: Some(mirror), .. }) = &self.swap {
            sets = sets.map(|set| image(set, mirror));
        }
        Some(Slot { subspace, index: self.parts[subspace].arrangements.rank(sets)? })
    }

    #[inline]
    fn unrank(&self, Slot { subspace, index }: Slot) -> Position<B> {
        let Part { status, order, arrangements, .. } = &self.parts[subspace];
        let mut position = Position::<B> { status: *status, ..Position::default() };
        for (&kind, set) in order.iter().zip(arrangements.unrank(index)) {
            position.planes.as_mut()[kind] = B::of(set.into());
        }
        position.status = status.with_score(self.game.0.judge(&position, &position));
        position
    }

    #[inline]
    fn unmoves(&self, position: &Position<B>) -> impl Iterator<Item = Position<B>> {
        let has_loops = self.entrance(position).is_some_and(|it| self.parts[it.1].has_loops);
        self.game.0.steps_back(*position).take_while(move |_| has_loops)
    }

    fn is_regular(&self) -> bool {
        true
    }

    fn rows(&self, group: &[usize]) -> Option<Box<dyn tablebase::Rows + '_>> {
        self.has_rows(group).then(|| Box::new(self) as _)
    }

    fn fingerprint(&self) -> Vec<u8> {
        let rules = &self.game.0.rules;
        let text = rules.file.essence() + &rules.file.describe(&rules.settings);
        let swap = self.swap.iter().flat_map(|it| {
            it.kinds.map(|kind| kind as u8).into_iter().chain(it.mirror.into_iter().flatten())
        });
        text.bytes().chain(self.mirrors.as_flattened().iter().copied()).chain(swap).collect()
    }
}

/// With no swap, a slot is an orbit.
impl<B: Bits> Orbits<Position<B>> for Ranked<B> {
    fn count(&self) -> u64 {
        self.subspaces.iter().map(|subspace| subspace.size).sum()
    }

    fn number(&self, position: &Position<B>) -> u64 {
        let Slot { subspace, index } =
            self.rank(position).expect("all that follows a rank has one");
        self.subspaces[subspace + 1..].iter().map(|later| later.size).sum::<u64>() + index
    }

    fn size(&self, position: &Position<B>) -> u64 {
        let keeps = |mirror: &&Mirror| planes(position).iter().all(|&it| image(it, mirror) == it);
        (self.mirrors.len() / self.mirrors.iter().filter(keeps).count()) as u64
    }
}
