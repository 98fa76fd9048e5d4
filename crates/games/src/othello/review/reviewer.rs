//! The searches behind a review.

use std::time::{Duration, Instant};

use bestmove_solver_core::{
    Answer, Control, Error, Estimate, Evaluator, Game, Hints, Query, Score, Shortfall, Solver, Ties,
};

use super::{Review, ReviewedMove};
use crate::othello::{Move, Othello, Position, Rules};

/// The depth of estimates, and the empties from which scores are proved. Free rules have far more
/// moves.
const STANDARD_REACH: (u32, u32) = (16, 22);
const FREE_REACH: (u32, u32) = (4, 14);

/// How hard to look at each move of a game.
#[derive(Clone, Debug, Default)]
pub struct Reviewer {
    exact_from: Option<u32>,
    depth: Option<u32>,
    time: Option<Duration>,
    total_time: Option<Duration>,
    control: Control,
}

/// What a search says of a position, for the player to move.
#[derive(Clone, Copy)]
struct Finding {
    best: Option<Move>,
    score: Score,
    /// How far an estimate looked; `None` for a proof.
    depth: Option<u32>,
}

impl Reviewer {
    /// Proves scores from 22 empties on, and looks 16 plies ahead before that. Under free rules
    /// it is 14 and 4.
    pub fn new() -> Self {
        Self::default()
    }

    /// Proves the scores of the positions with at most so many empty squares.
    pub fn exact_from(mut self, empties: u32) -> Self {
        self.exact_from = Some(empties);
        self
    }

    /// Sets how far the estimates look.
    pub fn depth(mut self, plies: u32) -> Self {
        self.depth = Some(plies);
        self
    }

    /// Stops each search after so long, of which a move takes one or two. A proof that is cut
    /// short leaves an estimate.
    pub fn time(mut self, time: Duration) -> Self {
        self.time = Some(time);
        self
    }

    /// Shares this time out, so that every move is reviewed by its end, if less deeply.
    pub fn total_time(mut self, time: Duration) -> Self {
        self.total_time = Some(time);
        self
    }

    /// Lets `control` cancel the review, which then returns the moves that it has.
    pub fn control(mut self, control: &Control) -> Self {
        self.control = control.clone();
        self
    }

    /// Reviews `moves`, played from `start`, and shows each to `on_move` as it is done. It goes
    /// from the last to the first, so that each search finds the next one's work in the tables.
    ///
    /// # Panics
    ///
    /// If a move is not legal. Passes must be among them.
    pub fn review<H: Hints<Othello>, E: Evaluator<Othello>>(
        &self,
        solver: &mut Solver<Othello, H, E>,
        start: &Position,
        moves: &[Move],
        mut on_move: impl FnMut(&ReviewedMove),
    ) -> Result<Review, Error> {
        let (game, started) = (*solver.game(), Instant::now());
        let (depth, exact_from) =
            if game.rules() == Rules::Free { FREE_REACH } else { STANDARD_REACH };
        let (depth, exact_from) =
            (self.depth.unwrap_or(depth), self.exact_from.unwrap_or(exact_from));
        let positions = positions(&game, start, moves);
        let mut reviewed = Vec::new();
        let mut proved_next = None;
        for (ply, &played) in moves.iter().enumerate().rev() {
            let (position, next) = (positions[ply], positions[ply + 1]);
            let mut search = |position: &Position, depth: Option<u32>| {
                let time = self.time_for(depth.is_none(), ply + 1, started.elapsed());
                self.search(solver, position, depth, time)
            };
            let horizon = Some(depth).filter(|_| game.empties(&position) > exact_from);
            let Some(found) = search(&position, horizon)? else { break };
            let after = match (found.depth, proved_next) {
                _ if found.best == Some(played) => Some(Finding { score: -found.score, ..found }),
                (None, Some(proved)) => Some(proved),
                // Estimates compare only if they look to the same ply.
                (Some(..=1), _) => Some(glance(solver, &position, played)?),
                (depth, _) => search(&next, depth.map(|depth| depth - 1))?,
            };
            let Some(after) = after else { break };
            let (best_score, played_score) = match found.depth {
                None => (found.score, found.score.min(-after.score)),
                Some(_) => (found.score.max(-after.score), -after.score),
            };
            let placed = moves[..=ply].iter().filter(|&&mv| mv != Move::Pass);
            let verdict = ReviewedMove {
                ply,
                number: (played != Move::Pass).then(|| placed.count()),
                position,
                played,
                played_score,
                best: found.best.filter(|_| best_score > played_score).unwrap_or(played),
                best_score,
                is_exact: found.depth.or(after.depth).is_none(),
            };
            on_move(&verdict);
            reviewed.push(verdict);
            proved_next = found.depth.is_none().then_some(found);
        }
        reviewed.reverse();
        Ok(Review { is_complete: reviewed.len() == moves.len(), moves: reviewed })
    }

    /// A proof may take a quarter of the time that is left, and the estimates share it evenly.
    fn time_for(&self, is_proof: bool, moves_left: usize, spent: Duration) -> Option<Duration> {
        let shares = if is_proof { 4 } else { moves_left as u32 + 1 };
        let share = self.total_time.map(|total| total.saturating_sub(spent) / shares);
        share.into_iter().chain(self.time).min()
    }

    /// `None` once the review is cancelled.
    fn search<H: Hints<Othello>, E: Evaluator<Othello>>(
        &self,
        solver: &mut Solver<Othello, H, E>,
        position: &Position,
        depth: Option<u32>,
        time: Option<Duration>,
    ) -> Result<Option<Finding>, Error> {
        let query = Query::new().line_limit(0).ties(Ties::Any).control(&self.control);
        let query = depth.into_iter().fold(query, Query::depth);
        let answer = solver.analyse(position, &time.into_iter().fold(query, Query::time))?;
        let best = answer.best_move();
        Ok(match answer {
            _ if self.control.is_cancelled() => None,
            Answer::Proved(it) => it.score.map(|score| Finding { best, score, depth: None }),
            Answer::Guessed(it) if it.shortfall == Shortfall::Memory => return Err(Error::Memory),
            Answer::Guessed(it) => {
                Some(Finding { best, score: rounded(it.estimate), depth: Some(it.depth) })
            }
        })
    }
}

fn rounded(estimate: Option<Estimate>) -> Score {
    estimate.unwrap_or_default().points().round() as Score
}

/// The position after `played`, as a search of one ply from `position` sees it.
fn glance<H: Hints<Othello>, E: Evaluator<Othello>>(
    solver: &mut Solver<Othello, H, E>,
    position: &Position,
    played: Move,
) -> Result<Finding, Error> {
    let score = match solver.analyse(position, &Query::new().depth(1).all_moves(true))? {
        Answer::Proved(it) => it.moves.iter().find(|it| it.mv == played).and_then(|it| it.score),
        Answer::Guessed(it) => {
            it.moves.iter().find(|it| it.mv == played).map(|it| rounded(it.estimate))
        }
    };
    Ok(Finding { best: None, score: -score.unwrap_or(0), depth: Some(0) })
}

fn positions(game: &Othello, start: &Position, moves: &[Move]) -> Vec<Position> {
    let mut positions = vec![*start];
    for (ply, &mv) in moves.iter().enumerate() {
        assert!(game.is_legal(&positions[ply], mv), "{mv} is not legal at ply {ply}");
        positions.push(game.play(&positions[ply], mv).into_state());
    }
    positions
}
