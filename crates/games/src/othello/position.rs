use std::fmt;

/// A player. X is Black, and starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// Black.
    X,
    /// White.
    O,
}

impl Side {
    /// The other player.
    #[inline]
    pub fn opponent(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::X => "X",
            Self::O => "O",
        })
    }
}

/// A square, from `a1` at the top left to `h8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square in this row and column, both from 0 to 7.
    pub fn new(row: usize, column: usize) -> Option<Self> {
        (row < 8 && column < 8).then(|| Self::at(8 * row + column))
    }

    /// Its row, from 0 at the top.
    pub fn row(self) -> usize {
        self.index() / 8
    }

    /// Its column, from 0 at the left.
    pub fn column(self) -> usize {
        self.index() % 8
    }

    #[inline]
    pub(super) fn at(index: usize) -> Self {
        Self(index as u8)
    }

    #[inline]
    pub(super) fn index(self) -> usize {
        usize::from(self.0 % 64)
    }

    #[inline]
    pub(super) fn bit(self) -> u64 {
        1 << self.index()
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let name = [b'a' + self.column() as u8, b'1' + self.row() as u8];
        f.pad(str::from_utf8(&name).map_err(|_| fmt::Error)?)
    }
}

/// A move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// Put a disc on this square.
    Place(Square),
    /// Legal only for a player with no other move, whose opponent has one.
    Pass,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Place(square) => square.fmt(f),
            Self::Pass => f.pad("pass"),
        }
    }
}

/// The discs on the board, and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    /// The discs of the player to move. Bit `8 * row + column` is a square on every size of board.
    pub(super) mover: u64,
    pub(super) other: u64,
    pub(super) to_move: Side,
}

impl Position {
    /// Whose turn it is.
    pub fn to_move(&self) -> Side {
        self.to_move
    }

    /// Whose disc is on `square`.
    pub fn disc(&self, square: Square) -> Option<Side> {
        [Side::X, Side::O].into_iter().find(|&side| self.bits(side) & square.bit() != 0)
    }

    /// How many discs `side` has.
    pub fn discs(&self, side: Side) -> u32 {
        self.bits(side).count_ones()
    }

    /// The discs of the player to move, and of the other.
    #[inline(always)]
    pub(super) fn bitboards(&self) -> [u64; 2] {
        [self.mover, self.other]
    }

    fn bits(&self, side: Side) -> u64 {
        if side == self.to_move { self.mover } else { self.other }
    }
}

/// The legal moves of a position, row by row.
pub(super) struct Moves {
    pub(super) placements: u64,
    pub(super) must_pass: bool,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        if self.placements == 0 {
            return std::mem::take(&mut self.must_pass).then_some(Move::Pass);
        }
        let square = Square::at(self.placements.trailing_zeros() as usize);
        self.placements &= self.placements - 1;
        Some(Move::Place(square))
    }
}
