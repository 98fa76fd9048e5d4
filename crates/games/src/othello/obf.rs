//! Reads OBF, the format of Othello test suites.
//!
//! A line is a board, the side to move, and perhaps scores: `<squares> X; G8:+18; H1:+12;`, or
//! bare as in `; +18;`. A `%` or `#` starts a comment.
//!
//! ```
//! use bestmove_games::othello::{Rules, obf};
//!
//! let file = "% the 4x4 start\n-----OX--XO----- X; b1:-10;\n";
//! let record = obf::Reader::new(file.as_bytes(), Rules::Standard).next().unwrap()?;
//! assert_eq!((record.line, record.game.rows(), record.score), (2, 4, Some(-10)));
//! # Ok::<(), obf::ReadError>(())
//! ```

mod lines;
#[cfg(test)]
mod tests;

use std::io::{self, Read};

use bestmove_solver_core::{Notation, NotationError, Score};
use lines::Lines;

use super::{Move, Othello, Position, Rules};

/// The score of an entry that only pads the line, as in `--:-127`.
const FILLER: Score = -127;

/// A position from a file, and what the file says of it. Scores are for the player to move.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Record {
    /// Where it stands in the file, counted from 1.
    pub line: usize,
    /// The game on a board of its size.
    pub game: Othello,
    /// The position.
    pub position: Position,
    /// The position's score: the bare one, or else the best of the moves'.
    pub score: Option<Score>,
    /// The legal moves that the file gives a score for, in the file's order.
    pub move_scores: Vec<(Move, Score)>,
}

/// Why a file gave no record.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// One line is at fault. Reading goes on after it, unless the cause says otherwise.
    #[error("line {line}: {cause}")]
    #[non_exhaustive]
    Line {
        /// Its number, counted from 1.
        line: usize,
        /// What is wrong with it.
        cause: NotationError,
    },
    /// The source failed. No record follows.
    #[error(transparent)]
    Io(#[from] io::Error),
}

/// The records of a file, read one at a time in memory that does not grow with it.
///
/// The text is UTF-8, or UTF-16 with a byte order mark, with any kind of line ending. A line may
/// hold 16,384 bytes before its comment.
#[derive(Debug)]
pub struct Reader<R> {
    lines: Lines<R>,
    rules: Rules,
    sized: Option<Othello>,
}

impl<R: Read> Reader<R> {
    /// Reads positions under `rules`. Each board is square, or has `/` between its rows.
    pub fn new(source: R, rules: Rules) -> Self {
        Self { lines: Lines::new(source), rules, sized: None }
    }

    /// Reads positions of `game`, and refuses boards of another size.
    pub fn for_game(source: R, game: Othello) -> Self {
        Self { sized: Some(game), ..Self::new(source, game.rules()) }
    }

    fn game_of(&self, board: &str) -> Result<Othello, NotationError> {
        if let Some(game) = self.sized {
            return Ok(game);
        }
        let (rows, columns) = Othello::size_of(board)?;
        Othello::new(self.rules, rows, columns).map_err(NotationError::new)
    }

    fn parse(&self, line: usize, text: &str) -> Result<Record, NotationError> {
        let (board, entries) = text.split_once(';').unwrap_or((text, ""));
        let game = self.game_of(board)?;
        let position = game.parse_position(board)?;
        let mut record = Record { line, game, position, score: None, move_scores: Vec::new() };
        for entry in entries.split(';').map(str::trim).filter(|entry| !entry.is_empty()) {
            let in_entry = |cause| NotationError::new(format_args!("'{entry}': {cause}"));
            record.note(entry).map_err(in_entry)?;
        }
        let best_listed = record.move_scores.iter().map(|&(_, score)| score).max();
        Ok(Record { score: record.score.or(best_listed), ..record })
    }
}

impl Record {
    /// Takes in `G8:+18` or `+18`.
    fn note(&mut self, entry: &str) -> Result<(), NotationError> {
        let entry: String = entry.split_whitespace().collect();
        let (name, score) = entry.split_once(':').unwrap_or(("", &entry));
        let score = score.parse().map_err(|_| {
            NotationError::new("write a move and its score, as in G8:+18; or a score, as in +18;")
        })?;
        match name {
            _ if score == FILLER => {}
            "" if self.score.is_some_and(|earlier| earlier != score) => {
                return Err(NotationError::new("the position already has another score"));
            }
            "" => self.score = Some(score),
            _ => self.move_scores.push((self.game.parse_move(&self.position, name)?, score)),
        }
        Ok(())
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.lines.next()?.and_then(|(line, text)| {
            self.parse(line, &text).map_err(|cause| ReadError::Line { line, cause })
        }))
    }
}
