//! Perfect players, for a referee.
//!
//! The solver is slow to compile. With these, a front end needs no copy of it.

use std::fmt;

use bestmove_analysis::Resources;
use bestmove_solver_core::play::{Decision, Erratic, Expert, Player, PlayerError, Round};
use bestmove_solver_core::query::Answer;
use bestmove_solver_core::{Error, Game, Outcome, Query, Solver};

use super::{Morris, MorrisEvaluator, MorrisHints, Move, Side};

/// Looking for traps takes a proof for each reply to each move, which costs too much early in the
/// placing phase of a game with captures.
const MOST_IN_HAND_FOR_TRAPS: usize = 8;

type MorrisExpert = Expert<Morris, MorrisHints, MorrisEvaluator>;

fn solver(game: &Morris, resources: Resources) -> Solver<Morris, MorrisHints, MorrisEvaluator> {
    game.clone().solver().threads(resources.threads).memory(resources.budget.bytes())
}

/// Players who share one solver.
pub struct Experts {
    /// What White gets with perfect play.
    pub outcome: Outcome,
    expert: MorrisExpert,
}

impl Experts {
    /// Solves the whole game first, so that no move is ever a guess.
    pub fn new(game: &Morris, resources: Resources, query: &Query) -> Result<Self, Error> {
        let expert = Expert::new(solver(game, resources), 0);
        match expert.analyse(&game.start(), query)? {
            Answer::Proved(solution) => Ok(Self { outcome: solution.outcome, expert }),
            Answer::Guessed(guess) => Err(guess.shortfall.into()),
        }
    }

    /// One who plays perfectly, but for moves at random at any `error_rate`.
    pub fn opponent(
        &self,
        seed: u64,
        query: Query,
        error_rate: Option<f64>,
    ) -> Box<dyn Player<Morris>> {
        let perfect = self.expert.colleague(seed.wrapping_add(1)).query(query);
        match error_rate {
            Some(rate) => Box::new(Erratic::new(perfect, rate, seed)),
            None => Box::new(perfect),
        }
    }

    /// One who plays perfectly, and of drawing moves prefers those that leave most losing replies.
    pub fn trapper(&self, seed: u64, query: Query) -> Box<dyn Player<Morris>> {
        let early = self.expert.colleague(seed.wrapping_add(2)).query(query.clone());
        Box::new(Trapper { early, late: self.expert.colleague(seed).query(query).set_traps(true) })
    }
}

impl fmt::Debug for Experts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Experts").field("outcome", &self.outcome).finish_non_exhaustive()
    }
}

struct Trapper {
    early: MorrisExpert,
    late: MorrisExpert,
}

impl Player<Morris> for Trapper {
    fn decide(&mut self, round: &Round<'_, Morris>) -> Result<Decision<Move>, PlayerError> {
        let in_hand = round.state().in_hand(Side::White) + round.state().in_hand(Side::Black);
        let is_early = round.game().has_captures() && in_hand > MOST_IN_HAND_FOR_TRAPS;
        if is_early { &mut self.early } else { &mut self.late }.decide(round)
    }
}
