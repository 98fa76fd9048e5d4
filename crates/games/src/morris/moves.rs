//! The legal moves of a position.

use super::points::{Point, Points};
use super::position::Action;
use super::{Morris, Move, Position};

/// Goes through the pieces that may move, the points that each may go to, and the pieces that it
/// may take there.
pub(super) struct Moves<'a> {
    game: &'a Morris,
    position: Position,
    open: Points,
    movable: Points,
    /// `None` for a piece from the hand.
    from: Option<Point>,
    targets: Points,
    action: Action,
    victims: Points,
    must_pass: bool,
}

impl<'a> Moves<'a> {
    #[inline]
    pub(super) fn new(game: &'a Morris, position: &Position) -> Self {
        let none = Points::default();
        let is_lost = game.has_lost(position, position.turn);
        let open = if is_lost { none } else { game.open_points(position) };
        let (targets, movable) = match position.in_hand(position.turn) {
            0 => (none, position.pieces_of(position.turn)),
            _ => (open, none),
        };
        let must_pass = game.blocked_passes && !is_lost && !game.is_full_board_draw(position);
        Self {
            game,
            position: *position,
            open,
            movable,
            from: None,
            targets,
            action: Action::Pass,
            victims: none,
            must_pass,
        }
    }
}

impl Iterator for Moves<'_> {
    type Item = Move;

    #[inline(always)]
    fn next(&mut self) -> Option<Move> {
        if self.victims.is_empty() {
            let to = loop {
                if let Some(to) = self.targets.pop() {
                    break to;
                }
                let Some(from) = self.movable.pop() else {
                    return std::mem::take(&mut self.must_pass)
                        .then_some(Move::quiet(Action::Pass));
                };
                self.from = Some(from);
                self.targets = self.game.reach(&self.position, from).among(self.open);
            };
            self.must_pass = false;
            self.action = self.from.map_or(Action::Place(to), |from| Action::Shift { from, to });
            self.victims = self.game.victims(&self.position, self.action);
        }
        Some(Move { action: self.action, capture: self.victims.pop() })
    }
}
