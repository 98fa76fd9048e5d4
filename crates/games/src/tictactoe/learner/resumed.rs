//! Players who go on with a game from its moves, so that the server need keep no game in progress.

use crate::tictactoe::{Board, Configuration, Square, TicTacToe};
use bestmove_solver_core::Next;
use bestmove_solver_core::learn::Learner;
use bestmove_solver_core::play::{Decision, Finish, Player, PlayerError, Round, Seat};

/// Makes its side's part of these moves, and then leaves.
pub(super) struct Script<'a>(pub(super) &'a [Square]);

impl Player<TicTacToe> for Script<'_> {
    fn decide(&mut self, round: &Round<'_, TicTacToe>) -> Result<Decision<Square>, PlayerError> {
        Ok(self.0.get(round.plies().len()).copied().map_or(Decision::Quit, Decision::Play))
    }
}

/// A learner who makes its side's part of these moves, and then chooses for itself.
pub(super) struct Prompted<'a, F> {
    pub(super) learner: Learner<Configuration, F>,
    pub(super) moves: &'a [Square],
}

impl<F: Fn(&Next<Board>) -> Configuration> Player<TicTacToe> for Prompted<'_, F> {
    fn decide(&mut self, round: &Round<'_, TicTacToe>) -> Result<Decision<Square>, PlayerError> {
        let Some(&square) = self.moves.get(round.plies().len()) else {
            return self.learner.decide(round);
        };
        self.learner.adopt(round, square);
        Ok(Decision::Play(square))
    }

    fn ended(
        &mut self,
        round: &Round<'_, TicTacToe>,
        seat: Seat,
        finish: &Finish,
    ) -> Result<(), PlayerError> {
        self.learner.ended(round, seat, finish)
    }
}
