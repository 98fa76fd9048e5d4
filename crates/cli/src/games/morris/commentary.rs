//! A refereed game on the terminal: showing its moves, and reading the opponent's.

use std::cell::RefCell;

use bestmove_analysis::Playable;
use bestmove_analysis::words::count;
use bestmove_games::morris::{Morris, Move};
use bestmove_solver_core::play::{
    Decision, Ending, Finish, MatchError, Player, PlayerError, Round, Seat,
};
use bestmove_solver_core::{Notation, Outcome};

use crate::system::dialogue::Dialogue;
use crate::system::output::printable;
use crate::text::picture::decorate;

/// Carries an error through the match runner with its kind intact, which decides the exit status.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
struct Failure(anyhow::Error);

pub(super) fn player_error(error: MatchError) -> anyhow::Error {
    match error {
        MatchError::Player(_, error) => match error.downcast::<Failure>() {
            Ok(failure) => failure.0,
            Err(other) => anyhow::Error::from_boxed(other),
        },
        other => other.into(),
    }
}

/// Our player, with every move of the game shown as it is made.
pub(super) struct Commentary<'a> {
    player: &'a mut dyn Player<Morris>,
    dialogue: &'a RefCell<Dialogue>,
}

impl<'a> Commentary<'a> {
    pub(super) fn new(player: &'a mut dyn Player<Morris>, dialogue: &'a RefCell<Dialogue>) -> Self {
        Self { player, dialogue }
    }

    fn say(&self, text: String) -> Result<(), PlayerError> {
        Ok(self.dialogue.borrow().say(text).map_err(Failure)?)
    }

    fn show_board(&self, round: &Round<'_, Morris>) -> Result<(), PlayerError> {
        self.say(format!(
            "{}\n",
            decorate(&round.game().draw(round.state()), Morris::facts().pieces)
        ))
    }
}

impl Player<Morris> for Commentary<'_> {
    fn decide(&mut self, round: &Round<'_, Morris>) -> Result<Decision<Move>, PlayerError> {
        self.player.decide(round)
    }

    fn started(&mut self, round: &Round<'_, Morris>, _: Seat) -> Result<(), PlayerError> {
        self.show_board(round)
    }

    fn moved(&mut self, round: &Round<'_, Morris>, seat: Seat) -> Result<(), PlayerError> {
        let Some(ply) = round.plies().last() else { return Ok(()) };
        let (number, side) = (round.plies().len(), round.state().to_move().opponent());
        let who = if ply.seat == seat { "our player" } else { "opponent" };
        self.say(format!("{number}. {side} ({who}): {}", round.game().format_move(ply.mv)))?;
        self.show_board(round)
    }

    fn ended(
        &mut self,
        round: &Round<'_, Morris>,
        seat: Seat,
        finish: &Finish,
    ) -> Result<(), PlayerError> {
        let verdict = match finish.outcome(seat) {
            Some(Outcome::Win) => "Our player wins",
            Some(Outcome::Loss) => "The opponent wins",
            Some(Outcome::Draw) if finish.ending() == Ending::Repetition => "A draw by repetition",
            Some(Outcome::Draw) => "A draw at the limit",
            None => "The game is left unfinished",
        };
        self.say(format!("{verdict} after {}.\n", count(round.plies().len() as u64, "ply")))
    }
}

/// The opponent whose moves come from standard input.
pub(super) struct Typist<'a>(pub(super) &'a RefCell<Dialogue>);

impl Player<Morris> for Typist<'_> {
    fn decide(&mut self, round: &Round<'_, Morris>) -> Result<Decision<Move>, PlayerError> {
        let mut dialogue = self.0.borrow_mut();
        let prompt = format!("Your move as {}> ", round.state().to_move());
        while let Some(answer) = dialogue.ask(&prompt).map_err(Failure)? {
            match round.game().parse_move(round.state(), &answer) {
                Ok(mv) => return Ok(Decision::Play(mv)),
                Err(_) if answer.eq_ignore_ascii_case("quit") => break,
                Err(_) if answer.is_empty() => {}
                Err(objection) => {
                    let message = format!("Illegal move '{answer}': {objection}.");
                    dialogue.say(printable(&message)).map_err(Failure)?;
                }
            }
        }
        Ok(Decision::Quit)
    }
}
