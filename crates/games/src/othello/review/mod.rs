//! What each move of a game gave away, and which move decided it.
//!
//! ```
//! use bestmove_games::othello::records;
//! use bestmove_games::othello::review::Reviewer;
//! use bestmove_games::othello::{Rules, Side};
//!
//! let record = records::parse("-----OX--XO----- X a2 a1 c4 d2 d1 d4", Rules::Standard)?;
//! let mut solver = record.game.solver();
//! let review = Reviewer::new().review(&mut solver, &record.start, &record.moves, |_| {})?;
//! assert_eq!((review.moves[0].best_score, review.moves[0].is_exact), (-10, true));
//! assert_eq!(review.losses(Side::X).estimated, 0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod reviewer;
#[cfg(test)]
mod tests;

use bestmove_solver_core::Score;
use bestmove_solver_core::review::{self, Basis, Judgement};
pub use reviewer::{Reviewer, margin, reach};

use super::{Move, Position, Side};

/// A game, move by move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Review {
    /// The moves in the order of play, passes too. A review goes backwards, so one that was
    /// cancelled lacks the first moves.
    pub moves: Vec<ReviewedMove>,
    /// Whether every move is there.
    pub is_complete: bool,
}

/// One move beside the best. Scores are final disc differences, for the player who moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReviewedMove {
    /// How many moves came before it, passes too.
    pub ply: usize,
    /// Its number from 1, as players count: a pass has none.
    pub number: Option<usize>,
    /// The position before it.
    pub position: Position,
    /// The move.
    pub played: Move,
    /// The score after it.
    pub played_score: Score,
    /// The best move. It is the one played, if none is better.
    pub best: Move,
    /// The score after that, never below `played_score`.
    pub best_score: Score,
    /// Whether both scores are proved. If not, they are rounded estimates, and so is `best`.
    pub is_exact: bool,
}

/// The discs that one player gave away.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Losses {
    /// By the moves whose scores are proved.
    pub exact: Score,
    /// By the others.
    pub estimated: Score,
}

impl ReviewedMove {
    /// Who made it.
    pub fn side(&self) -> Side {
        self.position.to_move()
    }

    /// The discs that it gave away.
    pub fn loss(&self) -> Score {
        self.best_score - self.played_score
    }
}

impl Review {
    /// What the moves of `side` gave away.
    pub fn losses(&self, side: Side) -> Losses {
        let sum = |is_exact: bool| {
            let own = self.moves.iter().filter(|it| it.side() == side && it.is_exact == is_exact);
            own.map(ReviewedMove::loss).sum()
        };
        Losses { exact: sum(true), estimated: sum(false) }
    }

    /// The last move that threw away a win or a draw, after which the outcome never changed.
    ///
    /// Estimates also drift between moves. Where a proved outcome slipped away like that, it is the
    /// loser's costliest estimated move since last standing level. It is `None` if no move is to
    /// blame, or if a cancelled review did not come to it.
    pub fn deciding_move(&self) -> Option<&ReviewedMove> {
        let judgement = |(ply, it): (usize, &ReviewedMove)| Judgement {
            ply,
            is_by_first: it.side() == self.moves[0].side(),
            played: it.played,
            played_score: it.played_score,
            best: it.best,
            best_score: it.best_score,
            was_lost: it.best_score < -3,
            basis: if it.is_exact { Basis::Proof } else { Basis::Estimate },
            estimate: None,
        };
        let moves = self.moves.iter().enumerate().map(judgement).collect();
        let review = review::Review { moves, is_complete: self.is_complete };
        review.deciding_move().map(|it| &self.moves[it.ply])
    }
}
