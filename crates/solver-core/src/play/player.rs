use super::{Finish, Round, Seat};
use crate::model::Game;

/// Why a player cannot go on: a failed search, a broken pipe, an engine that died.
pub type PlayerError = Box<dyn std::error::Error + Send + Sync>;

/// One side of a [`Match`](crate::play::Match): a program, a person, or an outside engine.
///
/// Only [`decide`](Self::decide) is required. The other methods tell both players, the first
/// before the second, of all that happens. An error from any of them stops the game.
pub trait Player<G: Game> {
    /// What to do in [`Round::state`], where it is this player's turn and the game is not over.
    fn decide(&mut self, round: &Round<'_, G>) -> Result<Decision<G::Move>, PlayerError>;

    /// A game begins, with this player in `seat`.
    fn started(&mut self, _round: &Round<'_, G>, _seat: Seat) -> Result<(), PlayerError> {
        Ok(())
    }

    /// One of the players has moved. The move is the last of [`Round::plies`].
    fn moved(&mut self, _round: &Round<'_, G>, _seat: Seat) -> Result<(), PlayerError> {
        Ok(())
    }

    /// The game has ended, or a player has quit.
    fn ended(
        &mut self,
        _round: &Round<'_, G>,
        _seat: Seat,
        _finish: &Finish,
    ) -> Result<(), PlayerError> {
        Ok(())
    }
}

/// What a player does with a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision<M> {
    /// Makes a legal move.
    Play(M),
    /// Leaves the game without a result.
    Quit,
}
