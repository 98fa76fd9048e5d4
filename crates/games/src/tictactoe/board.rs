use std::fmt;

/// Sets of squares have one bit for each, row by row, so that an octal digit is a row.
const ALL_SQUARES: u16 = 0o777;
const LINES: [u16; 8] = [0o007, 0o070, 0o700, 0o111, 0o222, 0o444, 0o421, 0o124];

static HOLDS_LINE: [bool; 512] = {
    let mut table = [false; 512];
    let mut index = 0;
    while index < 512 * LINES.len() {
        let (squares, line) = (index / LINES.len(), LINES[index % LINES.len()]);
        table[squares] |= squares as u16 & line == line;
        index += 1;
    }
    table
};

#[inline]
pub(super) fn holds_line(squares: u16) -> bool {
    HOLDS_LINE[usize::from(squares & ALL_SQUARES)]
}

/// A player's mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// The player who starts.
    X,
    /// The player who replies.
    O,
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::X => "X",
            Self::O => "O",
        })
    }
}

/// One of the nine squares, and the move that marks it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square(pub(super) u8);

impl Square {
    /// All squares, row by row from the top left.
    pub fn all() -> impl Iterator<Item = Self> {
        Squares(ALL_SQUARES)
    }

    #[inline]
    pub(super) fn bit(self) -> u16 {
        1 << self.0
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.0 % 3), self.0 / 3 + 1)
    }
}

pub(super) struct Squares(u16);

impl Squares {
    #[inline]
    pub(super) fn contains(&self, square: Square) -> bool {
        self.0 & square.bit() != 0
    }
}

impl Iterator for Squares {
    type Item = Square;

    #[inline]
    fn next(&mut self) -> Option<Square> {
        let square = (self.0 != 0).then(|| Square(self.0.trailing_zeros() as u8))?;
        self.0 &= self.0 - 1;
        Some(square)
    }

    #[inline]
    fn count(self) -> usize {
        self.0.count_ones() as usize
    }
}

/// A position that can arise in a game. It displays as `X.O/.X./...`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    /// The squares of the player to move.
    mover: u16,
    /// The squares of the player who moved last.
    waiter: u16,
    o_to_move: bool,
}

impl Board {
    pub(super) fn from_sets(x: u16, o: u16) -> Self {
        let o_to_move = x.count_ones() > o.count_ones();
        let (mover, waiter) = if o_to_move { (o, x) } else { (x, o) };
        Self { mover, waiter, o_to_move }
    }

    /// The squares of X, and those of O.
    #[inline]
    pub(super) fn sets(&self) -> (u16, u16) {
        if self.o_to_move { (self.waiter, self.mover) } else { (self.mover, self.waiter) }
    }

    /// Whose turn it is, or would be if the game went on.
    pub fn to_move(&self) -> Mark {
        if self.o_to_move { Mark::O } else { Mark::X }
    }

    /// The mark on `square`.
    pub fn mark(&self, square: Square) -> Option<Mark> {
        let (x, o) = self.sets();
        let owner = [(x, Mark::X), (o, Mark::O)].into_iter();
        owner.filter(|(squares, _)| squares & square.bit() != 0).map(|(_, mark)| mark).next()
    }

    /// The squares of each three in a row. The last move can make two at once.
    pub fn filled_lines(&self) -> impl Iterator<Item = impl Iterator<Item = Square>> {
        LINES.into_iter().filter(|&line| self.waiter & line == line).map(Squares)
    }

    /// The board with its coordinates, in lines of plain text with no newline at the end.
    pub fn draw(&self) -> String {
        let mut text = String::from("  a b c");
        for square in Square::all() {
            if square.0 % 3 == 0 {
                text += &format!("\n{}", square.0 / 3 + 1);
            }
            text.extend([' ', self.symbol(square)]);
        }
        text
    }

    fn symbol(&self, square: Square) -> char {
        match self.mark(square) {
            Some(Mark::X) => 'X',
            Some(Mark::O) => 'O',
            None => '.',
        }
    }

    pub(super) fn marks(&self) -> u32 {
        (self.mover | self.waiter).count_ones()
    }

    #[inline]
    pub(super) fn is_lost(&self) -> bool {
        holds_line(self.waiter)
    }

    #[inline]
    pub(super) fn playable(&self) -> Squares {
        Squares(if self.is_lost() { 0 } else { ALL_SQUARES & !(self.mover | self.waiter) })
    }

    #[inline]
    pub(super) fn with(&self, square: Square) -> Self {
        Self { mover: self.waiter, waiter: self.mover | square.bit(), o_to_move: !self.o_to_move }
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Square::all().try_for_each(|square| {
            let separator = if matches!(square.0, 3 | 6) { "/" } else { "" };
            write!(f, "{separator}{}", self.symbol(square))
        })
    }
}
