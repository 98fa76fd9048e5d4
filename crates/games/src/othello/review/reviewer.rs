//! The solver's review, in Othello's own terms.

use std::time::Duration;

use bestmove_solver_core::hints::{Evaluator, Hints};
use bestmove_solver_core::query::Control;
use bestmove_solver_core::review::{self, Basis, Judgement};
use bestmove_solver_core::{Error, Game, Solver};

use super::{Review, ReviewedMove};
use crate::othello::{Move, Othello, Position, Rules, forecast};

/// The depth of a review's estimates, and the empties from which it proves. Free rules have far
/// more moves.
#[doc(hidden)]
pub fn reach(game: &Othello) -> (u32, u32) {
    if game.rules() == Rules::Free { (4, 14) } else { (16, 22) }
}

/// The least difference between two moves, in discs, that a search of `depth` plies can tell.
/// Only the trained evaluations' errors have been measured.
#[doc(hidden)]
pub fn margin(game: &Othello, position: &Position, depth: u32) -> f32 {
    match (game.network, game.model) {
        (Some(_), _) => forecast::network_error(game.empties(position), depth),
        (None, Some(_)) => forecast::patterns_error(depth),
        (None, None) => 0.0,
    }
}

/// How hard to look at each move of a game.
#[derive(Clone, Debug, Default)]
pub struct Reviewer {
    exact_from: Option<u32>,
    depth: Option<u32>,
    time: Option<Duration>,
    total_time: Option<Duration>,
    control: Control,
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
        let game = *solver.game();
        let (depth, exact_from) = reach(&game);
        let exact_from = self.exact_from.unwrap_or(exact_from);
        let positions = positions(&game, start, moves);
        let image = |it: &Position| game.geometry.canonical(it.mover, it.other);
        let reviewer = review::Reviewer {
            outcomes_only: false,
            must_prove: &|position| game.empties(position) <= exact_from,
            is_in_reach: &|_| false,
            are_mirrored: &|one, other| image(one) == image(other),
            margin: &|position, depth| margin(&game, position, depth),
            estimates: (self.depth.or(Some(depth)), self.time),
            proof_time: self.time,
            spare_time: Duration::ZERO,
            deciding_time: Duration::ZERO,
            total_time: self.total_time,
            repetitions: None,
            control: &self.control,
        };
        let describe = |it: &Judgement<Move>| ReviewedMove {
            ply: it.ply,
            number: (it.played != Move::Pass)
                .then(|| moves[..=it.ply].iter().filter(|&&mv| mv != Move::Pass).count()),
            position: positions[it.ply],
            played: it.played,
            played_score: it.played_score,
            best: it.best,
            best_score: it.best_score,
            is_exact: it.basis == Basis::Proof,
        };
        let found = reviewer.review(solver, start, moves, &mut |it| on_move(&describe(it)))?;
        Ok(Review {
            moves: found.moves.iter().map(describe).collect(),
            is_complete: found.is_complete,
        })
    }
}

fn positions(game: &Othello, start: &Position, moves: &[Move]) -> Vec<Position> {
    let mut positions = vec![*start];
    for (ply, &mv) in moves.iter().enumerate() {
        assert!(game.is_legal(&positions[ply], mv), "{mv} is not legal at ply {ply}");
        positions.push(game.play(&positions[ply], mv).into_state());
    }
    positions
}
