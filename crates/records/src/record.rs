//! What every format is read into.

use std::sync::Arc;
use std::time::Duration;

use bestmove_solver_core::{Game, Outcome, Score};

use crate::error::{Place, ReadError};

/// The records of a file, read one at a time in memory that does not grow with it.
pub type Records<'a, G> = Box<dyn Iterator<Item = Result<Record<G>, ReadError>> + Send + 'a>;

/// A game from a file. A lone position is a game with no moves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record<G: Game> {
    /// Where it starts.
    pub place: Place,
    /// Its rules. Records in a row share them, unless they differ.
    pub game: Arc<G>,
    /// The position before the first move.
    pub start: G::State,
    /// The moves, all legal, with every pass between them.
    pub moves: Vec<G::Move>,
    /// Every move with its comment, if the file gives any comments or variations. Of the moves that
    /// follow the same one, the first is the main line.
    pub tree: Vec<Node<G::Move>>,
    /// What the file says about it.
    pub heading: Heading,
    /// What the file says that perfect play gives.
    pub expected: Option<Expected<G::State, G::Move>>,
}

/// What a file says about a game, beside its moves.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Heading {
    /// The names of the player who starts a game, and of the other.
    pub players: Option<[String; 2]>,
    /// The name of the game, or of its opening.
    pub name: Option<String>,
    /// Where it was played.
    pub event: Option<String>,
    /// The result that the file gives, for the player who starts a game.
    pub outcome: Option<Outcome>,
    /// Why the game ended as it did, if not just by its moves. The outcome then outranks the board.
    pub cause: Option<Cause>,
    /// How many of the first moves were dealt, as in XOT, and chosen by nobody.
    pub dealt: usize,
    /// The comment before the first move.
    pub comment: Option<String>,
    /// What the players' clocks show after the last move.
    pub time_left: Option<[Duration; 2]>,
    /// The file names no side to move, so that was worked out from the board.
    pub is_turn_guessed: bool,
    /// What the user should be told, such as what had to be assumed.
    pub notes: Vec<String>,
}

/// What decided a game, other than its last position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// A player resigned.
    Resignation,
    /// A player ran out of time.
    Time,
    /// The komi outweighed the lead on the board.
    Komi,
    /// A player left, or did not come.
    Forfeit,
    /// The players agreed.
    Agreement,
    /// The file names another winner than the board does, and does not say why.
    Ruling,
}

impl Cause {
    /// The one that has this [`name`](Self::name).
    pub fn named(name: &str) -> Option<Self> {
        [Self::Resignation, Self::Time, Self::Komi, Self::Forfeit, Self::Agreement, Self::Ruling]
            .into_iter()
            .find(|it| it.name() == name)
    }

    /// One word for it, such as `time`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Resignation => "resignation",
            Self::Time => "time",
            Self::Komi => "komi",
            Self::Forfeit => "forfeit",
            Self::Agreement => "agreement",
            Self::Ruling => "ruling",
        }
    }
}

/// A move in a [`Record::tree`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node<Move> {
    /// The index of the move before it, which is lower than its own. `None` at the start.
    pub parent: Option<usize>,
    /// The move.
    pub mv: Move,
    /// What the file says of it.
    pub comment: Option<String>,
}

/// A file's scores for one position of a record, from the view of the player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expected<State, Move> {
    /// The position that they are for.
    pub position: State,
    /// Its score: the one given, or else the best of the moves'.
    pub score: Score,
    /// The legal moves that have a score, in the file's order.
    pub move_scores: Vec<(Move, Score)>,
}

impl<G: Game> Record<G> {
    /// A position with no moves after it, as if on the first line of a file.
    pub fn new(game: impl Into<Arc<G>>, start: G::State) -> Self {
        let (place, heading, moves, tree) =
            (Place::Line(1), Heading::default(), Vec::new(), Vec::new());
        Self { place, game: game.into(), start, moves, tree, heading, expected: None }
    }

    /// The same record with these moves, which must be legal.
    #[must_use]
    pub fn with_moves(self, moves: Vec<G::Move>) -> Self {
        Self { moves, ..self }
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> impl Iterator<Item = G::State> {
        let mut moves = self.moves.iter();
        std::iter::successors(Some(self.start.clone()), move |position| {
            Some(self.game.play(position, *moves.next()?).into_state())
        })
    }

    /// The position after the last move.
    pub fn end(&self) -> G::State {
        self.moves.iter().fold(self.start.clone(), |at, &mv| self.game.play(&at, mv).into_state())
    }
}
