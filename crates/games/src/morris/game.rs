use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use bestmove_solver_core::{Game, Next, Score};

use super::arrays::Index;
use super::error::Place;
use super::grid::Grid;
use super::moves::Moves;
use super::points::{Point, Points};
use super::position::Action;
use super::{Move, Position, RulesError, Side};

/// Where lines capture, a player with fewer pieces than this has lost.
pub(super) const FEWEST_PIECES: usize = 3;

/// A morris game: a board, and the rules of play on it.
#[derive(Clone, Debug)]
pub struct Morris {
    pub(super) names: Vec<String>,
    pub(super) points: Points,
    pub(super) neighbours: Vec<Points>,
    pub(super) lines: Vec<Points>,
    /// The lines that each point is on.
    pub(super) lines_through: Vec<Vec<Points>>,
    pub(super) pieces: u8,
    pub(super) captures: bool,
    pub(super) blocked_passes: bool,
    pub(super) full_board_draws: bool,
    pub(super) barred_first: Points,
    pub(super) fly_at: usize,
    /// Where the rules set the number of pieces, which is what makes a game large.
    pub(super) pieces_place: Place,
    pub(super) folder: Option<PathBuf>,
    /// Made when it is first needed, and shared between clones.
    pub(super) index: Arc<OnceLock<Index>>,
}

impl Morris {
    /// Whether a full line captures a piece. If not, it wins the game.
    pub fn has_captures(&self) -> bool {
        self.captures
    }

    /// The same game, with the centre barred on its first move. Only a board whose points have
    /// coordinate names can have a centre.
    pub fn bar_center(mut self) -> Result<Self, RulesError> {
        let center = Grid::of(&self.names).and_then(|grid| grid.center()).ok_or_else(|| {
            let cause = "this board has no centre point to bar; list points under `barred_first`";
            Place { line: None, ..self.pieces_place.clone() }.error(cause)
        })?;
        self.barred_first = self.barred_first.with(center);
        Ok(self)
    }

    /// What to tell a user when the game's positions outgrow the solver's memory: the line of the
    /// rules file that makes it so large.
    pub fn too_large(&self) -> RulesError {
        self.pieces_place.error(format_args!(
            "{} pieces each on {} points make more positions than fit in the memory budget",
            self.pieces,
            self.names.len()
        ))
    }

    /// Whether the game has ended only because the player to move has nowhere to go.
    pub fn is_blocked(&self, position: &Position) -> bool {
        self.is_over(position) && !self.has_lost(position, position.turn)
    }

    /// Each edge once, from its earlier point.
    pub(super) fn edges(&self) -> impl Iterator<Item = [Point; 2]> {
        self.points.iter().flat_map(|from| {
            let later = self.neighbours[usize::from(from)].iter().filter(move |&to| from < to);
            later.map(move |to| [from, to])
        })
    }

    /// Whether `side` faces a line that wins, or has too few pieces left.
    #[inline]
    pub(super) fn has_lost(&self, position: &Position, side: Side) -> bool {
        if self.captures {
            position.pieces_left(side) < FEWEST_PIECES
        } else {
            !self.in_lines(position.pieces_of(side.opponent())).is_empty()
        }
    }

    /// Those of one player's pieces that stand in a full line.
    #[inline]
    pub(super) fn in_lines(&self, pieces: Points) -> Points {
        let if_full = |line: &Points| if pieces.covers(*line) { line.bits() } else { 0 };
        Points::from_bits(self.lines.iter().fold(0, |all, line| all | if_full(line)))
    }

    /// Those of one player's pieces that a capture may take.
    #[inline]
    pub(super) fn removable(&self, pieces: Points) -> Points {
        let exposed = pieces.minus(self.in_lines(pieces));
        if exposed.is_empty() { pieces } else { exposed }
    }

    /// The pieces of which `action` must capture one.
    #[inline]
    pub(super) fn victims(&self, position: &Position, action: Action) -> Points {
        let (mover, other) = position.mover_and_other();
        let (after, to) = match action {
            Action::Place(to) if self.captures => (mover.with(to), to),
            Action::Shift { from, to } if self.captures => (mover.without(from).with(to), to),
            _ => return Points::default(),
        };
        let fills_a_line =
            self.lines_through[usize::from(to)].iter().any(|&line| after.covers(line));
        if fills_a_line { self.removable(other) } else { Points::default() }
    }

    #[inline]
    pub(super) fn empty_points(&self, position: &Position) -> Points {
        self.points.minus(position.pieces[0]).minus(position.pieces[1])
    }

    #[inline]
    pub(super) fn is_full_board_draw(&self, position: &Position) -> bool {
        self.full_board_draws && self.empty_points(position).is_empty()
    }

    /// The points that the next move may end on, if a piece can get there.
    #[inline]
    pub(super) fn open_points(&self, position: &Position) -> Points {
        let empty = self.empty_points(position);
        if *position == self.start() { empty.minus(self.barred_first) } else { empty }
    }

    /// The points that the mover's piece on `from` could go to on an empty board.
    #[inline]
    pub(super) fn reach(&self, position: &Position, from: Point) -> Points {
        let flies = position.pieces_of(position.turn).len() <= self.fly_at;
        if flies { self.points } else { self.neighbours[usize::from(from)] }
    }
}

impl Game for Morris {
    type State = Position;
    type Move = Move;

    #[inline]
    fn start(&self) -> Position {
        Position { pieces: Default::default(), hands: [self.pieces; 2], turn: Side::White }
    }

    #[inline]
    fn moves(&self, position: &Position) -> impl Iterator<Item = Move> {
        Moves::new(self, position)
    }

    #[inline]
    fn play(&self, position: &Position, Move { action, capture }: Move) -> Next<Position> {
        let mut next = Position { turn: position.turn.opponent(), ..*position };
        let mover = position.turn as usize;
        match action {
            Action::Place(to) => {
                next.pieces[mover] = next.pieces[mover].with(to);
                next.hands[mover] -= 1;
            }
            Action::Shift { from, to } => {
                next.pieces[mover] = next.pieces[mover].without(from).with(to);
            }
            Action::Pass => {}
        }
        if let Some(victim) = capture {
            next.pieces[1 - mover] = next.pieces[1 - mover].without(victim);
        }
        Next::Opponent(next)
    }

    /// A mover who faces a line, lacks pieces or is blocked has lost.
    fn final_score(&self, position: &Position) -> Score {
        if self.is_full_board_draw(position) && !self.has_lost(position, position.turn) {
            0
        } else {
            -1
        }
    }

    /// No piece goes back to the hand, and none returns from a capture.
    fn may_lead_to(&self, from: &Position, to: &Position) -> bool {
        [Side::White, Side::Black].into_iter().all(|side| {
            to.in_hand(side) <= from.in_hand(side) && to.pieces_left(side) <= from.pieces_left(side)
        })
    }

    /// Each position is held against every line.
    fn move_cost(&self, _: &Position) -> usize {
        1 + self.lines.len() / 128
    }
}
