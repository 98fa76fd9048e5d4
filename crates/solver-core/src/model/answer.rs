use std::fmt;

use super::{Bounds, Error, Estimate, Outcome, Score};

/// A position's proved value, from the view of the player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution<M> {
    /// Who wins with perfect play.
    pub outcome: Outcome,
    /// The final score. Only a query for the outcome alone may leave it unknown.
    pub score: Option<Score>,
    /// Plies to the end when both keep to the score, the winner hurries and the loser delays.
    /// `None` for a draw, from a theory, and where [`Query::distance`](crate::Query::distance) says so.
    #[doc(alias("distance to mate", "dtm"))]
    pub plies: Option<u64>,
    /// A move that keeps the value; `None` if the game is over.
    pub best_move: Option<M>,
    /// Whether the best move is proved to bring a win nearer, and not just to keep it. This is
    /// false only for a win without its distance, in a large game that showed no sign of a loop but
    /// is not known to end. [`Query::distance`](crate::Query::distance) insists on that proof.
    pub is_progress_proved: bool,
    /// Best play for both sides, from the best move on.
    #[doc(alias("principal variation", "pv"))]
    pub line: Vec<M>,
    /// Whether the line ends the game. If not, it repeats a position or met the query's limit.
    pub line_complete: bool,
    /// The value of each legal move, in the game's order, if the query asked for them.
    pub moves: Vec<MoveValue<M>>,
    /// How the value was found.
    pub method: Method,
    /// The positions visited.
    pub nodes: u64,
}

/// The proved value of a move, for the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveValue<M> {
    /// The move.
    pub mv: M,
    /// Who wins after it.
    pub outcome: Outcome,
    /// As [`Solution::score`].
    pub score: Option<Score>,
    /// As [`Solution::plies`], counting this move too.
    pub plies: Option<u64>,
}

/// How a value was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Method {
    /// Forwards from the position, by the memo or by alpha-beta.
    Search,
    /// Backwards from the finished games.
    Retrograde,
    /// Read from a database of solved positions.
    Database,
    /// From Sprague-Grundy values.
    Grundy,
    /// From a theorem about the game.
    Theorem,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Search => "search",
            Self::Retrograde => "retrograde",
            Self::Database => "database",
            Self::Grundy => "grundy",
            Self::Theorem => "theorem",
        })
    }
}

/// What an unfinished search knows. Of all this, only `bounds` is proved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(alias("iterative deepening", "heuristic result"))]
pub struct Guess<M> {
    /// The likely score; `None` if the search has no opinion.
    pub estimate: Option<Estimate>,
    /// The range in which the score is proved to lie.
    pub bounds: Bounds,
    /// The move that looked best.
    pub best_move: M,
    /// The expected play, from that move on, as far as it is known.
    pub line: Vec<M>,
    /// A guess for each legal move, in the game's order, if the query asked for them.
    pub moves: Vec<MoveGuess<M>>,
    /// How many plies ahead the guess looked.
    pub depth: u32,
    /// The games that Monte Carlo tree search played out. If there are any, an estimate is their
    /// mean score.
    pub playouts: u64,
    /// Why there is no proof.
    pub shortfall: Shortfall,
    /// The positions visited.
    pub nodes: u64,
}

/// The likely score of a move, for the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveGuess<M> {
    /// The move.
    pub mv: M,
    /// As [`Guess::estimate`].
    pub estimate: Option<Estimate>,
}

/// The limit that stopped a search short of a proof.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shortfall {
    /// It was cancelled.
    Cancelled,
    /// The time ran out, or the playouts of a tree search that works alone.
    Deadline,
    /// The depth limit hides the end of the game.
    Depth,
    /// The memory budget ran out.
    Memory,
    /// The database that a proof needs is not built.
    Unsolved,
}

impl Shortfall {
    /// The limit behind `error`, or the error itself if it is a real failure.
    pub(crate) fn of(error: Error) -> Result<Self, Error> {
        match error {
            Error::Cancelled => Ok(Self::Cancelled),
            Error::Deadline => Ok(Self::Deadline),
            Error::Depth => Ok(Self::Depth),
            Error::Memory => Ok(Self::Memory),
            Error::Unsolved => Ok(Self::Unsolved),
            failure => Err(failure),
        }
    }
}

impl From<Shortfall> for Error {
    fn from(shortfall: Shortfall) -> Self {
        match shortfall {
            Shortfall::Cancelled => Self::Cancelled,
            Shortfall::Deadline => Self::Deadline,
            Shortfall::Depth => Self::Depth,
            Shortfall::Memory => Self::Memory,
            Shortfall::Unsolved => Self::Unsolved,
        }
    }
}

/// A proof, or the best guess where a limit came first.
///
/// ```
/// use bestmove_solver_core::query::{Answer, Shortfall};
/// use bestmove_solver_core::{Query, Solver};
#[doc = include_str!("../matches.txt")]
///
/// match Solver::new(Matches).analyse(&100, &Query::new().depth(5))? {
///     Answer::Proved(solution) => unreachable!("five plies cannot prove a {}", solution.outcome),
///     Answer::Guessed(guess) => assert_eq!(guess.shortfall, Shortfall::Depth),
/// }
/// # Ok::<(), bestmove_solver_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Answer<M> {
    /// All that the query asked for is proved.
    Proved(Solution<M>),
    /// A limit stopped the search.
    Guessed(Guess<M>),
}

impl<M: Copy> Answer<M> {
    /// The move to play; `None` if the game is over.
    pub fn best_move(&self) -> Option<M> {
        match self {
            Self::Proved(solution) => solution.best_move,
            Self::Guessed(guess) => Some(guess.best_move),
        }
    }

    /// The same answer, with each move under another name.
    pub(crate) fn map_moves<N>(self, name: &mut dyn FnMut(M) -> N) -> Answer<N> {
        let (mut line, mut values, mut guesses) = (Vec::new(), Vec::new(), Vec::new());
        match self {
            Self::Proved(it) => {
                line.extend(it.line.into_iter().map(&mut *name));
                for MoveValue { mv, outcome, score, plies } in it.moves {
                    values.push(MoveValue { mv: name(mv), outcome, score, plies });
                }
                let Solution { outcome, score, plies, line_complete, method, nodes, .. } = it;
                let (best_move, moves) = (it.best_move.map(name), values);
                Answer::Proved(Solution {
                    outcome,
                    score,
                    plies,
                    best_move,
                    is_progress_proved: it.is_progress_proved,
                    line,
                    line_complete,
                    moves,
                    method,
                    nodes,
                })
            }
            Self::Guessed(it) => {
                line.extend(it.line.into_iter().map(&mut *name));
                for MoveGuess { mv, estimate } in it.moves {
                    guesses.push(MoveGuess { mv: name(mv), estimate });
                }
                let Guess { estimate, bounds, depth, playouts, shortfall, nodes, .. } = it;
                let (best_move, moves) = (name(it.best_move), guesses);
                Answer::Guessed(Guess {
                    estimate,
                    bounds,
                    best_move,
                    line,
                    moves,
                    depth,
                    playouts,
                    shortfall,
                    nodes,
                })
            }
        }
    }
}
