//! A GTP program as a player.

use std::time::Duration;

use bestmove_analysis::Replay;
use bestmove_games::othello::{Move, Othello, Position, Side};
use bestmove_solver_core::{Game, Notation};

use super::peer::{Fault, Peer};
use crate::contest::Player;

/// As Quarry does, it neither sends a pass nor asks for one, since some programs know no such move.
pub(super) struct GtpPlayer {
    peer: Peer,
    game: Othello,
    time: Option<Duration>,
    /// The program's position, and the plies that lead to it.
    known: (Position, usize),
}

fn colour(position: &Position) -> &'static str {
    if position.to_move() == Side::X { "black" } else { "white" }
}

impl GtpPlayer {
    pub(super) fn new(peer: Peer, game: Othello, time: Option<Duration>) -> Self {
        Self { peer, game, time, known: (game.start(), 0) }
    }

    /// Sends a command that a program need not know.
    fn offer(&mut self, command: &str) -> Result<(), Fault> {
        match self.peer.ask(command) {
            Ok(_) | Err(Fault::Refused(..)) => Ok(()),
            Err(fault) => Err(fault),
        }
    }

    /// Tells it the moves that it does not know yet.
    fn catch_up(&mut self, replay: &dyn Replay) -> anyhow::Result<()> {
        for name in &replay.record().moves[self.known.1..] {
            let mv = self.game.parse_move(&self.known.0, name)?;
            if let Move::Place(square) = mv {
                self.peer.ask(&format!("play {} {square}", colour(&self.known.0)))?;
            }
            self.note(mv);
        }
        Ok(())
    }

    fn note(&mut self, mv: Move) {
        self.known = (self.game.play(&self.known.0, mv).into_state(), self.known.1 + 1);
    }
}

impl Player for GtpPlayer {
    fn start(&mut self, replay: &dyn Replay) -> anyhow::Result<()> {
        self.offer("set_game Othello")?;
        self.peer.ask(&format!("boardsize {}", self.game.rows()))?;
        self.peer.ask("clear_board")?;
        if let Some(time) = self.time {
            // GTP counts whole seconds. Edax takes the main time for that of each move.
            let seconds = time.as_secs_f64().ceil();
            self.offer(&format!("time_settings {seconds} {seconds} 1"))?;
        }
        self.known = (self.game.start(), 0);
        self.catch_up(replay)
    }

    fn choose(&mut self, replay: &dyn Replay, _: u64) -> anyhow::Result<Option<String>> {
        self.catch_up(replay)?;
        let position = self.known.0;
        if self.game.is_legal(&position, Move::Pass) {
            return Ok(Some(Move::Pass.to_string()));
        }
        let vertex = self.peer.ask(&format!("genmove {}", colour(&position)))?;
        if vertex.eq_ignore_ascii_case("resign") {
            return Ok(None);
        }
        // The match names a move that is not legal.
        self.game.parse_move(&position, &vertex).into_iter().for_each(|mv| self.note(mv));
        Ok(Some(vertex))
    }

    fn process(&self) -> Option<u32> {
        Some(self.peer.process())
    }
}
