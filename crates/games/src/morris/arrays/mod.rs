//! The moving phase of a game with captures, as arrays.
//!
//! A subspace has so many pieces for the player to move, and so many for the other. It has a row
//! for each set of the mover's pieces, up to symmetry, and a column for each way to put the other's
//! on the points that are left.

mod bits;
mod effort;
mod leaders;
mod motion;
mod rows;
mod symmetry;
mod symmetry_search;

use std::fmt;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use bestmove_solver_core::Game;
use bestmove_solver_core::tablebase::{Database, Indexed, Rows, Slot, Subspace};
use bits::{CHOOSE, Packing};
use leaders::Leaders;
use symmetry::Symmetries;

use super::game::FEWEST_PIECES;
use super::points::{MAX_POINTS, Points};
use super::position::Action;
use super::{Morris, Move, Position, Side};

const MOST_PIECES: usize = MAX_POINTS / 2;
/// It ends the fingerprint of such rules, and is no point of a symmetry.
const FULL_BOARD_DRAWS: u8 = u8::MAX;

pub(super) struct Index {
    symmetries: Symmetries,
    /// The pieces of the mover and of the other player, in each subspace.
    pieces: Vec<(usize, usize)>,
    /// The inverse of `pieces`.
    numbers: [[Option<u8>; MOST_PIECES + 1]; MOST_PIECES + 1],
    subspaces: Vec<Subspace>,
    /// For each number of pieces.
    leaders: [OnceLock<Leaders>; MOST_PIECES + 1],
}

impl Index {
    fn new(game: &Morris) -> Self {
        let counts = FEWEST_PIECES..=if game.captures { game.pieces.into() } else { 0 };
        let mut pieces = pairs(counts.clone(), counts);
        pieces.sort_by_key(|&(mover, other)| (mover + other, mover.min(other), mover));
        let mut numbers = [[None; _]; _];
        pieces
            .iter()
            .zip(0..)
            .for_each(|(&(mover, other), number)| numbers[mover][other] = Some(number));
        let symmetries = Symmetries::of(game);
        let rows = symmetries.count_leaders();
        let subspace = |&(mover, other): &(usize, usize)| {
            let size = rows[mover] * u64::from(CHOOSE[game.names.len() - mover][other]);
            let leads_to = [other, other - 1].into_iter().filter_map(|left| numbers[left][mover]);
            Subspace::new(format!("{mover}-{other}"), size, leads_to.map(usize::from).collect())
        };
        let subspaces = pieces.iter().map(subspace).collect();
        Self { symmetries, pieces, numbers, subspaces, leaders: Default::default() }
    }

    #[inline]
    fn subspace(&self, mover: usize, other: usize) -> Option<usize> {
        self.numbers[mover][other].map(usize::from)
    }

    fn points(&self) -> usize {
        self.symmetries.mappings[0].len()
    }

    #[inline]
    fn leaders(&self, size: usize) -> &Leaders {
        self.leaders[size].get_or_init(|| match size {
            0 => Leaders::of_size_zero(self.points()),
            _ => self.leaders(size - 1).one_larger(&self.symmetries, self.points()),
        })
    }

    #[inline]
    fn width(&self, mover: usize, other: usize) -> usize {
        CHOOSE[self.points() - mover][other] as usize
    }

    /// The mirror image of two sets that stands for them all.
    #[inline]
    pub(super) fn fold(&self, first: Points, second: Points) -> (Points, Points) {
        let (first, second) = self.symmetries.fold(first.bits(), second.bits());
        (Points::from_bits(first), Points::from_bits(second))
    }
}

impl fmt::Debug for Index {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Index").finish_non_exhaustive()
    }
}

fn pairs(firsts: RangeInclusive<usize>, seconds: RangeInclusive<usize>) -> Vec<(usize, usize)> {
    firsts.flat_map(|first| seconds.clone().map(move |second| (first, second))).collect()
}

impl Morris {
    #[inline]
    pub(super) fn index(&self) -> &Index {
        self.index.get_or_init(|| Index::new(self))
    }

    /// Whether a subspace can be solved in rows. They take a player with no move to have lost, so a
    /// drawn full board cannot.
    fn has_rows(&self, subspace: usize) -> bool {
        let (mover, other) = self.index().pieces[subspace];
        let is_drawn = self.full_board_draws && mover + other == self.names.len();
        !is_drawn && self.edge_count().max(self.lines.len()) <= motion::MOST_EDGES_OR_LINES
    }

    fn edge_count(&self) -> usize {
        self.neighbours.iter().map(|near| near.len()).sum::<usize>() / 2
    }

    /// The same game, with its database in `folder`.
    pub fn stored_in(self, folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), ..self }
    }

    /// Where its database is, if it was given a place.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The database of the moving phase: in its [`folder`](Self::folder), or else in memory.
    pub fn database(&self) -> Database<Self> {
        match self.folder() {
            Some(folder) => Database::in_folder(self.clone(), folder),
            None => Database::in_memory(self.clone()),
        }
    }

    /// How many symmetries of the board are folded, the identity included. That is all of them,
    /// unless there are more than 64.
    pub fn symmetries(&self) -> usize {
        self.index().symmetries.mappings.len()
    }

    /// For each of the [`subspaces`](Indexed::subspaces), the pieces of the player to move and
    /// those of the other. Where lines win, there are no subspaces.
    pub fn subspace_pieces(&self) -> &[(usize, usize)] {
        &self.index().pieces
    }
}

impl Indexed for Morris {
    fn subspaces(&self) -> &[Subspace] {
        &self.index().subspaces
    }

    #[inline]
    fn rank(&self, position: &Position) -> Option<Slot> {
        let subspace = self.subspace_of(position)?;
        let (index, (mover, other)) = (self.index(), position.mover_and_other());
        let sizes = (mover.len(), other.len());
        let (mover, other) = index.symmetries.fold(mover.bits(), other.bits());
        let row = index.leaders(sizes.0).number(mover) as u64;
        let column = bits::rank(Packing::new(!mover).pack(other));
        Some(Slot {
            subspace,
            index: row * index.width(sizes.0, sizes.1) as u64 + u64::from(column),
        })
    }

    #[inline]
    fn subspace_of(&self, position: &Position) -> Option<usize> {
        if position.hands != [0, 0] {
            return None;
        }
        let (mover, other) = position.mover_and_other();
        self.index().subspace(mover.len(), other.len())
    }

    #[inline]
    fn unrank(&self, slot: Slot) -> Position {
        let index = self.index();
        let (movers, others) = index.pieces[slot.subspace];
        let width = index.width(movers, others) as u64;
        let mover = index.leaders(movers).sets[(slot.index / width) as usize];
        let packed = bits::unrank((slot.index % width) as u32, others, index.points() - movers);
        let pieces = [mover, Packing::new(!mover).unpack(packed)].map(Points::from_bits);
        Position { pieces, hands: [0, 0], turn: Side::White }
    }

    fn unmoves(&self, position: &Position) -> impl Iterator<Item = Position> {
        let before = Position { turn: position.turn.opponent(), ..*position };
        let (moved, _) = before.mover_and_other();
        // A piece that stands in a line would have captured on its way there.
        let shifts = moved.minus(self.in_lines(moved)).iter().flat_map(move |to| {
            self.reach(&before, to).among(self.open_points(&before)).iter().map(move |from| {
                let mut before = before;
                before.pieces[before.turn as usize] = moved.without(to).with(from);
                before
            })
        });
        shifts.chain(self.is_legal(&before, Move::quiet(Action::Pass)).then_some(before))
    }

    /// All that decides the moving phase. The number of pieces does not, nor do the points' names.
    fn fingerprint(&self) -> Vec<u8> {
        let mut lines: Vec<_> = self.lines.iter().map(|line| line.bits()).collect();
        lines.sort_unstable();
        lines.dedup();
        let fly_at = self.fly_at.clamp(FEWEST_PIECES - 1, MOST_PIECES);
        let counts = [
            self.names.len(),
            lines.len(),
            fly_at,
            self.blocked_passes.into(),
            self.captures.into(),
        ];
        let numbers = counts.map(|count| count as u32).into_iter();
        let numbers = numbers.chain(self.neighbours.iter().map(|near| near.bits())).chain(lines);
        let mappings = self.index().symmetries.mappings.iter().flatten().copied();
        b"morris"
            .iter()
            .copied()
            .chain(numbers.flat_map(u32::to_le_bytes))
            .chain(mappings)
            .chain(self.full_board_draws.then_some(FULL_BOARD_DRAWS))
            .collect()
    }

    fn subspaces_after(&self, position: &Position) -> Vec<usize> {
        let [white, black] = Side::BOTH.map(|side| position.pieces_left(side));
        // Captures lead from there to all smaller ones.
        self.index().subspace(white, black).into_iter().collect()
    }

    fn rows(&self, group: &[usize]) -> Option<Box<dyn Rows + '_>> {
        if !group.iter().all(|&subspace| self.has_rows(subspace)) {
            return None;
        }
        Some(Box::new(rows::MorrisRows::new(self, group)?))
    }
}
