//! What every format is read into.

use std::time::Duration;

use bestmove_solver_core::{Game, Outcome, Score};

use crate::othello::{Move, Othello, Position};
use crate::records::{Colour, Heading, Place};

/// A game from a file. A lone position is a game with no moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// Where it starts.
    pub place: Place,
    /// The rules and the board's size.
    pub game: Othello,
    /// The position before the first move.
    pub start: Position,
    /// The moves, all legal, with every pass between them.
    pub moves: Vec<Move>,
    /// A board in rows named no side to move, so that was taken from the number of discs.
    pub is_turn_guessed: bool,
    /// The names of X and O.
    pub players: Option<[String; 2]>,
    /// The name of the game, or of its opening.
    pub name: Option<String>,
    /// Where it was played.
    pub event: Option<String>,
    /// The result that the file gives, for X. It is not checked.
    pub outcome: Option<Outcome>,
    /// What the clocks of X and O show after the last move.
    pub time_left: Option<[Duration; 2]>,
    /// What the file says that perfect play gives.
    pub expected: Option<Expected>,
    /// What the user should be told, such as that a name could not be decoded.
    pub notes: Vec<String>,
}

/// A file's scores for one position of a record, from the view of the player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Expected {
    /// The position that they are for.
    pub position: Position,
    /// Its score: the one given, or else the best of the moves'.
    pub score: Score,
    /// The legal moves that have a score, in the file's order.
    pub move_scores: Vec<(Move, Score)>,
}

impl Record {
    /// A position with no moves after it, as if on the first line of a file.
    pub fn new(game: Othello, start: Position) -> Self {
        Self::of(game, start, Vec::new())
    }

    pub(super) fn of(game: Othello, start: Position, moves: Vec<Move>) -> Self {
        Self {
            place: Place::Line(1),
            game,
            start,
            moves,
            is_turn_guessed: false,
            players: None,
            name: None,
            event: None,
            outcome: None,
            time_left: None,
            expected: None,
            notes: Vec::new(),
        }
    }

    /// The same record, with where it stands and what its file says about it.
    pub(super) fn filed(self, place: Place, mut heading: Heading) -> Self {
        let players = heading.take_players(Colour::Black);
        let outcome = heading.outcome(Colour::Black).or(self.outcome);
        let (name, event, notes) = (heading.name.or(self.name), heading.event, heading.notes);
        Self { place, players, name, event, outcome, notes, ..self }
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> impl Iterator<Item = Position> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start), move |position| {
            Some(self.game.play(position, *moves.next()?).into_state())
        })
    }

    /// The position after the last move.
    pub fn end(&self) -> Position {
        self.moves.iter().fold(self.start, |at, &mv| self.game.play(&at, mv).into_state())
    }

    /// The first position with no more than so many empty squares, if the moves go so far.
    pub fn at_empties(&self, empties: u32) -> Option<Position> {
        self.positions().find(|position| self.game.empties(position) <= empties)
    }
}
