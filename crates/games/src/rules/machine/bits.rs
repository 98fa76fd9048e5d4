//! Positions and moves as machine words, in two widths.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use bestmove_solver_core::hints::Key;
use bestmove_solver_core::{Score, Side};

use crate::rules::tables::{Cell, Cells, Kind, MOST_KINDS, What};

/// A set of cells. `u64` is the fast path, for up to three kinds of piece, and `u128` holds any game.
pub(in crate::rules) trait Bits:
    Copy
    + Debug
    + Default
    + Eq
    + Hash
    + Send
    + Sync
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Into<Cells>
    + 'static
{
    /// A set for each kind of piece.
    type Planes: AsRef<[Self]> + AsMut<[Self]> + Copy + Debug + Default + Eq + Hash + Send + Sync;
    type Key: Key + AsMut<[u64]> + Default;

    const NONE: Self;
    const CELLS: usize;
    const KINDS: usize;
    const KEY_WORDS: usize;

    fn of(cells: Cells) -> Self;
    fn bit(cell: Cell) -> Self;
    /// Adds so much to the number of each cell, round the end of the word.
    fn shifted(self, by: i16) -> Self;
    fn lowest(self) -> Cell;
    fn without_lowest(self) -> Self;
    fn count(self) -> u32;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    #[inline(always)]
    fn has_several(self) -> bool {
        self.without_lowest().any()
    }

    #[inline(always)]
    fn has(self, cell: Cell) -> bool {
        (self & Self::bit(cell)).any()
    }

    #[inline(always)]
    fn cells(mut self) -> impl Iterator<Item = Cell> {
        std::iter::from_fn(move || {
            let cell = self.any().then(|| self.lowest())?;
            self = self.without_lowest();
            Some(cell)
        })
    }

    /// Those of its cells that pass `test`.
    #[inline(always)]
    fn keep(self, test: impl Fn(Cell) -> bool) -> Self {
        self.cells().filter(|&cell| test(cell)).fold(Self::NONE, |all, cell| all | Self::bit(cell))
    }
}

macro_rules! bits {
    ($word:ty, $kinds:expr, $key_words:expr) => {
        impl Bits for $word {
            type Planes = [Self; $kinds];
            type Key = [u64; $key_words];

            const NONE: Self = 0;
            const CELLS: usize = Self::BITS as usize;
            const KINDS: usize = $kinds;
            const KEY_WORDS: usize = $key_words;

            #[inline(always)]
            fn of(cells: Cells) -> Self {
                cells as Self
            }
            #[inline(always)]
            fn bit(cell: Cell) -> Self {
                Self::wrapping_shl(1, cell.into())
            }
            #[inline(always)]
            fn shifted(self, by: i16) -> Self {
                self.rotate_left(by as u32)
            }
            #[inline(always)]
            fn lowest(self) -> Cell {
                self.trailing_zeros() as Cell
            }
            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }
        }
    };
}

bits!(u64, 3, 2);
bits!(u128, MOST_KINDS, 6);

/// A position of a game from a rules file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::rules) struct Position<B: Bits> {
    pub(in crate::rules) planes: B::Planes,
    pub(in crate::rules) status: Status,
}

impl<B: Bits> Position<B> {
    /// The cells that hold `what`. The empty ones go on beyond the board.
    #[inline(always)]
    pub(in crate::rules) fn holding(&self, what: What) -> B {
        let (mut chosen, mut occupied) = (B::NONE, B::NONE);
        for (kind, &plane) in (0..).zip(self.planes.as_ref()) {
            chosen = chosen | if what.has(kind) { plane } else { B::NONE };
            occupied = occupied | plane;
        }
        if what.has_empty() { chosen | !occupied } else { chosen }
    }

    #[inline(always)]
    pub(in crate::rules) fn clear(&mut self, cells: B) {
        self.planes.as_mut().iter_mut().for_each(|plane| *plane = *plane & !cells);
    }

    #[inline(always)]
    pub(in crate::rules) fn put(&mut self, kind: Kind, cells: B) {
        let plane = &mut self.planes.as_mut()[usize::from(kind)];
        *plane = *plane | cells;
    }

    pub(in crate::rules) fn kind_on(&self, cell: Cell) -> Option<Kind> {
        self.planes.as_ref().iter().position(|plane| plane.has(cell)).map(|kind| kind as Kind)
    }

    /// The same position in the other width.
    pub(in crate::rules) fn resized<C: Bits>(&self) -> Position<C> {
        let mut other = Position::<C> { status: self.status, ..Position::default() };
        for (plane, &own) in other.planes.as_mut().iter_mut().zip(self.planes.as_ref()) {
            *plane = C::of(own.into());
        }
        other
    }
}

/// All of a position but its board: a bit for the side to move, two for an end that was met, and
/// from the second byte on the pieces of each kind in hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(in crate::rules) struct Status(pub(in crate::rules) u64);

impl Status {
    /// The number of values that the side and the end have together.
    pub(in crate::rules) const TURNS: u64 = 8;
    const END: u64 = 0b110;

    /// One piece of this kind in hand.
    #[inline(always)]
    pub(in crate::rules) fn one(kind: Kind) -> u64 {
        0x100 << (8 * kind)
    }

    #[inline(always)]
    pub(in crate::rules) fn side(self) -> Side {
        Side::of(self.0 as usize)
    }

    #[inline(always)]
    pub(in crate::rules) fn hand(self, kind: Kind) -> u8 {
        (self.0 >> 8 >> (8 * kind)) as u8
    }

    #[inline(always)]
    pub(in crate::rules) fn has_ended(self) -> bool {
        self.0 & Self::END != 0
    }

    /// The score of the side to move, if an end was met.
    #[inline(always)]
    pub(in crate::rules) fn score(self) -> Option<Score> {
        self.has_ended().then_some((self.0 >> 1 & 3) as Score - 2)
    }

    #[inline(always)]
    pub(in crate::rules) fn with_score(self, score: Option<Score>) -> Self {
        Self(self.0 & !Self::END | score.map_or(0, |score| 2 * (score + 2) as u64))
    }

    /// The same with the other side to move.
    #[inline(always)]
    pub(in crate::rules) fn passed(self) -> Self {
        Self(self.0 ^ 1)
    }
}

/// Picks the cells that hold something, without a branch.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::rules) struct Sieve<B: Bits> {
    masks: B::Planes,
    flip: B,
}

impl<B: Bits> Sieve<B> {
    pub(in crate::rules) fn new(what: What) -> Self {
        let all_if = |is_so: bool| if is_so { !B::NONE } else { B::NONE };
        let mut sieve = Self { flip: all_if(what.has_empty()), ..Self::default() };
        for (kind, mask) in (0..).zip(sieve.masks.as_mut()) {
            *mask = all_if(what.has(kind) != what.has_empty());
        }
        sieve
    }

    /// As [`Position::holding`].
    #[inline(always)]
    pub(in crate::rules) fn pick(&self, position: &Position<B>) -> B {
        let pairs = position.planes.as_ref().iter().zip(self.masks.as_ref());
        pairs.fold(self.flip, |all, (&plane, &mask)| all ^ (plane & mask))
    }
}

/// A move, or one of its two parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Part {
    pub(super) lane: u16,
    /// It is 0 where the lane tells the origin.
    pub(super) from: Cell,
    pub(super) to: Cell,
}

impl Part {
    #[inline(always)]
    pub(super) fn packed(self) -> u32 {
        u32::from(self.lane) << 16 | u32::from(self.from) << 8 | u32::from(self.to)
    }

    #[inline(always)]
    pub(super) fn unpacked(word: u32) -> Self {
        Self { lane: (word >> 16) as u16, from: (word >> 8) as Cell, to: word as Cell }
    }
}

/// A move of a game from a rules file: its last [`Part`], and above that the part before it, or
/// the turns of a chain, or 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::rules) struct Move(pub(super) u64);

impl Move {
    /// The one move of lane 0.
    pub(in crate::rules) const PASS: Self = Self(0);

    #[inline(always)]
    pub(super) fn new(last: Part, more: u32) -> Self {
        Self(u64::from(more) << 32 | u64::from(last.packed()))
    }

    /// The cell that names its last part: where a step ends, or where a shape begins.
    #[inline(always)]
    pub(in crate::rules) fn target(self) -> Cell {
        self.0 as Cell
    }

    #[inline(always)]
    pub(super) fn last(self) -> Part {
        Part::unpacked(self.0 as u32)
    }

    #[inline(always)]
    pub(super) fn more(self) -> u32 {
        (self.0 >> 32) as u32
    }
}
