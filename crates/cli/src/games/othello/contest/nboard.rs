//! An NBoard program as a player.

use bestmove_games::othello::{Move, Othello};
use bestmove_solver_core::play::{Decision, Player, PlayerError, Round, Seat};
use bestmove_solver_core::{Game, Notation};

use super::peer::{Fault, Peer};

/// For one game. It is given the board afresh for each move, so it is never told of a pass.
pub(super) struct NboardPlayer<'a> {
    pub(super) peer: &'a mut Peer,
    pub(super) depth: u32,
}

impl Player<Othello> for NboardPlayer<'_> {
    fn started(&mut self, _: &Round<'_, Othello>, _: Seat) -> Result<(), PlayerError> {
        self.peer.tell("nboard 2");
        self.peer.tell(&format!("set depth {}", self.depth));
        // Its start-up is no part of its first move's time.
        self.peer.ask_for("ping 1", "pong")?;
        Ok(())
    }

    fn decide(&mut self, round: &Round<'_, Othello>) -> Result<Decision<Move>, PlayerError> {
        let (game, position) = (round.game(), round.state());
        if game.is_legal(position, Move::Pass) {
            return Ok(Decision::Play(Move::Pass));
        }
        let (size, board) = (game.rows(), game.format_position(position).replace('X', "*"));
        self.peer.tell(&format!("set game (;GM[Othello]TY[{size}]BO[{size} {board}];)"));
        let answer = self.peer.ask_for("go", "===")?;
        let name = answer.split(['/', ' ']).next().unwrap_or_default();
        let mv = game.parse_move(position, name);
        Ok(Decision::Play(mv.map_err(|cause| Fault::Illegal(name.to_owned(), cause.to_string()))?))
    }
}
