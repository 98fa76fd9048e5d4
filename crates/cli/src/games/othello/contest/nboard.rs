//! An NBoard program as a player.

use bestmove_analysis::Replay;
use bestmove_games::othello::{Move, Othello};
use bestmove_solver_core::{Game, Notation};

use super::peer::Peer;
use super::position_of;
use crate::contest::Player;

/// It is given the board afresh for each move, so it is never told of a pass.
pub(super) struct NboardPlayer {
    pub(super) peer: Peer,
    pub(super) game: Othello,
    pub(super) depth: u32,
}

impl Player for NboardPlayer {
    fn start(&mut self, _: &dyn Replay) -> anyhow::Result<()> {
        self.peer.tell("nboard 2");
        self.peer.tell(&format!("set depth {}", self.depth));
        // Its start-up is no part of its first move's time.
        self.peer.ask_for("ping 1", "pong")?;
        Ok(())
    }

    fn choose(&mut self, replay: &dyn Replay, _: u64) -> anyhow::Result<Option<String>> {
        let (game, position) = (&self.game, position_of(&self.game, replay)?);
        if game.is_legal(&position, Move::Pass) {
            return Ok(Some(Move::Pass.to_string()));
        }
        let (size, board) = (game.rows(), game.format_position(&position).replace('X', "*"));
        self.peer.tell(&format!("set game (;GM[Othello]TY[{size}]BO[{size} {board}];)"));
        let answer = self.peer.ask_for("go", "===")?;
        Ok(answer.split(['/', ' ']).next().map(str::to_owned))
    }

    fn process(&self) -> Option<u32> {
        Some(self.peer.process())
    }
}
