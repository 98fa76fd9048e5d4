use bestmove_solver_core::{Bounds, Game, Hints, Next, Score, Solver, Strategy};

use super::error::Place;
use super::grid::Grid;
use super::points::{Point, Points};
use super::position::Action;
use super::{Move, Position, RulesError, Side};

/// A morris game: a board, and the rules of play on it.
#[derive(Clone, Debug)]
pub struct Morris {
    pub(super) names: Vec<String>,
    pub(super) points: Points,
    pub(super) neighbours: Vec<Points>,
    pub(super) lines: Vec<Points>,
    pub(super) pieces: u8,
    pub(super) blocked_passes: bool,
    pub(super) barred_first: Points,
    pub(super) fly_at: usize,
    /// Where the rules set the number of pieces, which is what makes a game large.
    pub(super) pieces_place: Place,
}

impl Morris {
    /// A solver that gives values and distances, by retrograde analysis.
    pub fn solver(self) -> Solver<Self, MorrisHints> {
        Solver::new(self).hints(MorrisHints).strategy(Strategy::Retrograde)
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

    #[inline]
    pub(super) fn has_line(&self, position: &Position, side: Side) -> bool {
        self.lines.iter().any(|&line| position.pieces_of(side).covers(line))
    }

    /// The points that the next move may end on, if a piece can get there.
    #[inline]
    pub(super) fn open_points(&self, position: &Position) -> Points {
        let empty = self.points.minus(position.pieces[0]).minus(position.pieces[1]);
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
        let none = Points::default();
        let is_lost = self.has_line(position, position.turn.opponent());
        let open = if is_lost { none } else { self.open_points(position) };
        let (placings, movable) = match position.in_hand(position.turn) {
            0 => (none, position.pieces_of(position.turn)),
            _ => (open, none),
        };
        let shifts = move |from| {
            self.reach(position, from).among(open).iter().map(move |to| Action::Shift { from, to })
        };
        let actions = placings.iter().map(Action::Place).chain(movable.iter().flat_map(shifts));
        let passes = self.blocked_passes && !is_lost && actions.clone().next().is_none();
        actions.chain(passes.then_some(Action::Pass)).map(Move)
    }

    #[inline]
    fn play(&self, position: &Position, Move(action): Move) -> Next<Position> {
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
        Next::Opponent(next)
    }

    /// The mover faces a line or is blocked, and loses either way.
    fn final_score(&self, _: &Position) -> Score {
        -1
    }
}

/// What the solver of [`Morris::solver`] knows: that games are just won, lost or drawn.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct MorrisHints;

impl Hints<Morris> for MorrisHints {
    type Key = u64;
    type Context = ();

    fn score_range(&self, _: &Morris) -> Bounds {
        Bounds::OUTCOMES
    }
}
