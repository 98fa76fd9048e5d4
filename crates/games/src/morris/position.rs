use std::fmt;
use std::str::FromStr;

use bestmove_solver_core::NotationError;

use super::points::{Point, Points};

/// One of the two players. It displays as `white` or `black`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player who starts.
    White,
    /// The player who replies.
    Black,
}

impl Side {
    pub(super) const BOTH: [Self; 2] = [Self::White, Self::Black];

    /// The other player.
    #[inline]
    pub fn opponent(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::White => "white",
            Self::Black => "black",
        })
    }
}

impl FromStr for Side {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        match text.trim().to_ascii_lowercase().as_str() {
            "white" | "w" => Ok(Self::White),
            "black" | "b" => Ok(Self::Black),
            _ => Err(NotationError::new(format_args!("the turn is white or black, not {text:?}"))),
        }
    }
}

/// The pieces on the board and in hand, and whose turn it is. It has a meaning only under the
/// rules that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) pieces: [Points; 2],
    pub(super) hands: [u8; 2],
    pub(super) turn: Side,
}

impl Position {
    /// Whose turn it is, or would be if the game went on.
    pub fn to_move(&self) -> Side {
        self.turn
    }

    /// How many pieces `side` has yet to place.
    #[inline]
    pub fn in_hand(&self, side: Side) -> usize {
        self.hands[side as usize].into()
    }

    #[inline]
    pub(super) fn pieces_of(&self, side: Side) -> Points {
        self.pieces[side as usize]
    }

    /// On the board and in hand.
    #[inline]
    pub(super) fn pieces_left(&self, side: Side) -> usize {
        self.pieces_of(side).len() + self.in_hand(side)
    }

    #[inline]
    pub(super) fn mover_and_other(&self) -> (Points, Points) {
        (self.pieces_of(self.turn), self.pieces_of(self.turn.opponent()))
    }

    pub(super) fn owner(&self, point: Point) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.pieces_of(side).contains(point))
    }
}

/// Placing a piece or moving one, with its capture, or else passing. It has a meaning only under
/// the rules that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(super) action: Action,
    pub(super) capture: Option<Point>,
}

impl Move {
    #[inline]
    pub(super) fn quiet(action: Action) -> Self {
        Self { action, capture: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Action {
    Place(Point),
    Shift { from: Point, to: Point },
    Pass,
}
