use std::fmt;

use super::Game;

/// How a game's moves and positions are written. Parsing takes back what formatting gives.
///
/// ```
/// use bestmove_solver_core::{Game, Notation, NotationError};
#[doc = include_str!("../matches.txt")]
///
/// impl Notation for Matches {
///     fn format_move(&self, take: u32) -> String {
///         take.to_string()
///     }
///     fn parse_move(&self, left: &u32, text: &str) -> Result<u32, NotationError> {
///         let take = text.parse().ok().filter(|&take| self.is_legal(left, take));
///         take.ok_or_else(|| NotationError::new("take 1 or 2 of those left"))
///     }
///     fn format_position(&self, left: &u32) -> String {
///         left.to_string()
///     }
///     fn parse_position(&self, text: &str) -> Result<u32, NotationError> {
///         text.parse().map_err(NotationError::new)
///     }
/// }
///
/// assert_eq!(Matches.parse_line(&10, "1, 2 2"), Ok(vec![1, 2, 2]));
/// let error = Matches.parse_line(&10, "1 3").unwrap_err();
/// assert_eq!(error.to_string(), "move 2, 3: take 1 or 2 of those left");
/// ```
pub trait Notation: Game {
    /// A move, with no spaces or commas in it.
    fn format_move(&self, mv: Self::Move) -> String;

    /// The move that `text` names, if it is legal in `state`. The error says why not.
    fn parse_move(&self, state: &Self::State, text: &str) -> Result<Self::Move, NotationError>;

    /// A position, on one line.
    fn format_position(&self, state: &Self::State) -> String;

    /// The position that `text` describes.
    fn parse_position(&self, text: &str) -> Result<Self::State, NotationError>;

    /// The moves of a game from `state` on, written with spaces or commas between them.
    /// The error names the first bad move.
    fn parse_line(
        &self,
        state: &Self::State,
        text: &str,
    ) -> Result<Vec<Self::Move>, NotationError> {
        let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|w| !w.is_empty());
        let mut state = state.clone();
        let mut line = Vec::new();
        for word in words {
            let parsed = if self.is_over(&state) {
                Err(NotationError::new("the game is already over"))
            } else {
                self.parse_move(&state, word)
            };
            let mv = parsed.map_err(|error| error.in_move(line.len() + 1, word))?;
            state = self.play(&state, mv).into_state();
            line.push(mv);
        }
        Ok(line)
    }
}

/// Text that names no legal move or position. Its message is meant for the person who wrote it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct NotationError {
    cause: String,
}

impl NotationError {
    /// An error that says what is wrong, and if it can, what would be right.
    pub fn new(cause: impl fmt::Display) -> Self {
        Self { cause: cause.to_string() }
    }

    /// The same error, placed at a move of a line. `number` counts from 1.
    pub fn in_move(self, number: usize, text: &str) -> Self {
        Self::new(format_args!("move {number}, {text}: {self}"))
    }
}
