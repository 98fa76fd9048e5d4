//! Positions that are given piece by piece.

use bestmove_solver_core::NotationError;

use super::points::{self, Points};
use super::{Morris, Position, Side};

/// A position as a user describes it, for [`Morris::set_up`]. The default is the start.
///
/// ```
/// use bestmove_games::morris::{Morris, Setup, Side};
///
/// let mut setup = Setup::default();
/// (setup.white, setup.black) = ("a1,b2", "c3");
/// let position = Morris::preset("nodiag")?.set_up(&setup)?;
/// assert_eq!((position.to_move(), position.in_hand(Side::Black)), (Side::Black, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Setup<'a> {
    /// White's points, with commas or spaces between them.
    pub white: &'a str,
    /// Black's points, likewise.
    pub black: &'a str,
    /// The pieces yet to place, as `W,B`. By default, all that are not on the board, or none
    /// where lines capture and the board is not empty.
    pub hand: Option<&'a str>,
    /// Who moves. By default White, unless Black has lost or White has fewer pieces in hand.
    pub turn: Option<Side>,
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(|c: char| c == ',' || c.is_whitespace()).filter(|item| !matches!(*item, "" | "-"))
}

impl Morris {
    /// The position that `setup` describes. It need not be reachable from the start, but it must
    /// keep to the number of pieces, and only the player to move may have lost.
    pub fn set_up(&self, setup: &Setup<'_>) -> Result<Position, NotationError> {
        self.arrange(setup).map_err(NotationError::new)
    }

    fn arrange(&self, setup: &Setup<'_>) -> Result<Position, String> {
        let pieces = [self.read_points(setup.white)?, self.read_points(setup.black)?];
        if let Some(shared) = pieces[0].among(pieces[1]).iter().next() {
            return Err(format!("{} holds both a white and a black piece", self.name(shared)));
        }
        let hands = match setup.hand {
            Some(text) => read_hands(text)?,
            None if self.captures && pieces != [Points::default(); 2] => [0, 0],
            None => pieces.map(|placed| self.pieces.saturating_sub(placed.len() as u8)),
        };
        let mut position = Position { pieces, hands, turn: Side::White };
        for side in Side::BOTH {
            let (placed, in_hand) = (position.pieces_of(side).len(), position.in_hand(side));
            if placed + in_hand > self.pieces.into() {
                return Err(format!(
                    "{side} has {placed} on the board and {in_hand} in hand, but these rules give \
                     each player {} pieces",
                    self.pieces
                ));
            }
        }
        let [black_won, white_won] = Side::BOTH.map(|side| self.has_lost(&position, side));
        if white_won && black_won {
            return Err(if self.captures {
                "both players have fewer than 3 pieces; give the hands if some are yet to place"
            } else {
                "both players have a line, but the first line ends the game"
            }
            .into());
        }
        let black_is_next = white_won || (!black_won && hands[0] < hands[1]);
        let turn = setup.turn.unwrap_or(if black_is_next { Side::Black } else { Side::White });
        position.turn = turn;
        if self.has_lost(&position, turn.opponent()) {
            let cause = if self.captures {
                format!("{} has fewer than 3 pieces", turn.opponent())
            } else {
                format!("{turn} has a line")
            };
            return Err(format!("{cause}, so it cannot be {turn}'s turn"));
        }
        Ok(position)
    }

    fn read_points(&self, list: &str) -> Result<Points, String> {
        items(list).try_fold(Points::default(), |set, name| {
            let point = points::lookup(&self.names, name)?;
            if set.contains(point) {
                return Err(format!("{name} is listed twice"));
            }
            Ok(set.with(point))
        })
    }
}

fn read_hands(text: &str) -> Result<[u8; 2], String> {
    let counts: Option<Vec<u8>> = items(text).map(|count| count.parse().ok()).collect();
    counts.and_then(|counts| counts.try_into().ok()).ok_or_else(|| {
        format!("the hand is the pieces that white and black have left, such as 1,2, not {text:?}")
    })
}
