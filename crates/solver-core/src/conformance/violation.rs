use std::fmt;

use super::survey::Routes;

/// A promise that a game, or one of its optional parts, makes to the solver.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Promise {
    /// The methods of [`Game`](crate::Game) are repeatable, and agree with each other.
    Rules,
    /// Positions that share a [key](crate::hints::Hints::key) or a
    /// [canonical](crate::hints::Hints::canonical) position are the same game.
    Key,
    /// No hint changes a value.
    Value,
    /// [`Notation`](crate::Notation) reads back what it writes.
    Notation,
    /// The ranks of an indexed game round-trip, and lie in the subspaces that it lists.
    Rank,
    /// The un-moves of an indexed game mirror its moves.
    Unmove,
    /// Play lasts no longer than [`plies_left`](crate::hints::Hints::plies_left) says.
    Length,
    /// The rows of an indexed game give the verdicts that its moves give.
    Rows,
    /// The check solves some position, so that there is a value to hold the hints against.
    Coverage,
}

/// A broken promise, and the way to the position that shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Violation<M> {
    /// What was promised.
    pub promise: Promise,
    /// What went wrong, in words.
    pub cause: String,
    /// The moves from the start to the position.
    pub moves: Vec<M>,
    /// The moves to a second position, where it takes two to show the fault.
    pub twin: Option<Vec<M>>,
}

impl<M: fmt::Debug> fmt::Display for Violation<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |moves: &[M]| match moves {
            [] => "at the start".to_owned(),
            _ => format!("after {moves:?}"),
        };
        f.write_str(&place(&self.moves))?;
        if let Some(twin) = &self.twin {
            write!(f, " and {}", place(twin))?;
        }
        write!(f, ": {}", self.cause)
    }
}

impl<M: fmt::Debug> std::error::Error for Violation<M> {}

/// A [`Violation`] as a check sees it, without the moves.
pub(super) struct Breach {
    promise: Promise,
    cause: String,
    /// The two positions that show it, where one is not enough.
    twins: Option<[usize; 2]>,
}

impl Promise {
    pub(super) fn broken(self, cause: impl fmt::Display) -> Breach {
        Breach { promise: self, cause: cause.to_string(), twins: None }
    }

    pub(super) fn require(self, holds: bool, cause: fmt::Arguments<'_>) -> Result<(), Breach> {
        if holds { Ok(()) } else { Err(self.broken(cause)) }
    }
}

impl Breach {
    /// The same breach, shown by two positions.
    pub(super) fn between(self, twins: [usize; 2]) -> Self {
        Self { twins: Some(twins), ..self }
    }

    pub(super) fn at<M: Copy>(self, id: usize, routes: &Routes<M>) -> Violation<M> {
        let Self { promise, cause, twins } = self;
        let moves = routes.to(twins.map_or(id, |[id, _]| id));
        Violation { promise, cause, moves, twin: twins.map(|[_, twin]| routes.to(twin)) }
    }
}

/// A move by its place among the legal moves, from 0. It prints as `move #1` for the first.
///
/// A solver cannot print a game's own moves. So where its check of the hints fails, the
/// [`Error::Hint`](crate::Error::Hint) holds a [`Violation`] of these, which begins at the position
/// that it was asked about.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct MoveIndex(pub usize);

impl fmt::Debug for MoveIndex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "move #{}", self.0 + 1)
    }
}
