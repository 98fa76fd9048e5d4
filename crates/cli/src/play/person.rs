//! The user, as a player.

use bestmove_solver_core::{Decision, Player, PlayerError, Round, Seat};

use super::{Failure, Interrupted, Table};
use crate::args::options::Limits;
use crate::game::CliGame;
use crate::solve::{MOST_MOVES, Request};
use crate::status::Status;
use crate::system::interrupt::Interrupt;
use crate::system::output::printable;
use crate::words::{count, wrap};

/// More legal moves than this are not listed.
const MOST_LISTED: usize = 100;

const COMMANDS: &str = "\
hint   the value of every move
undo   take back your last move, and the reply
board  show the position again
help   this text
quit   leave, as Ctrl-D does";

pub(super) struct Person<'t, G: CliGame> {
    table: &'t Table<G>,
    hint_limits: Limits,
}

impl<'t, G: CliGame> Person<'t, G> {
    pub(super) fn new(table: &'t Table<G>, hint_limits: Limits) -> Self {
        Self { table, hint_limits }
    }

    fn converse(&self, round: &Round<'_, G>) -> anyhow::Result<Decision<G::Move>> {
        let (game, state) = (round.game(), round.state());
        let side = game.side_to_move(state).map(|side| format!(" as {side}"));
        let prompt = format!("Your move{}> ", side.unwrap_or_default());
        self.show(game, state)?;
        while let Some(answer) = self.table.ask(&prompt)? {
            // A move comes first, since a rules file may give a point any name.
            let objection = match game.parse_move(state, &answer) {
                Ok(mv) => return Ok(Decision::Play(mv)),
                Err(objection) => objection,
            };
            match answer.to_lowercase().as_str() {
                "" => {}
                "quit" | "q" | "exit" => break,
                "undo" if round.can_undo() => return Ok(Decision::Undo),
                "undo" => self.table.say("You have no move to take back.")?,
                "hint" => self.hint(game, state)?,
                "board" => self.show(game, state)?,
                "help" | "?" => self.table.say(format_args!("{}\n\n{COMMANDS}", G::MOVE_HELP))?,
                _ => {
                    self.table.say(printable(&format!("Illegal move '{answer}': {objection}.")))?
                }
            }
        }
        Ok(Decision::Quit)
    }

    fn show(&self, game: &G, state: &G::State) -> anyhow::Result<()> {
        let legal: Vec<_> = game.moves(state).take(MOST_LISTED).collect();
        let more = game.moves(state).nth(MOST_LISTED).map(|_| "...".to_owned());
        let names = legal.iter().map(|&mv| game.format_move(mv)).chain(more);
        self.table.say(format_args!(
            "\n{}\n\n{}",
            game.draw(state, &legal),
            wrap("Legal moves:", names)
        ))
    }

    fn hint(&self, game: &G, state: &G::State) -> anyhow::Result<()> {
        let interrupt = Interrupt::catch();
        let request = Request {
            all_moves: game.moves(state).nth(MOST_MOVES).is_none(),
            limits: self.hint_limits,
            must_move: true,
            ..Request::default()
        };
        match self.table.analyst.borrow_mut().report(state, &request, interrupt.control()) {
            Ok(report) => self.table.say(report.move_table().unwrap_or_else(|| report.advice()))?,
            Err(error) => self.table.say(format_args!("There is no hint ({error:#})."))?,
        }
        if interrupt.status() == Status::Interrupted { Err(Interrupted.into()) } else { Ok(()) }
    }
}

impl<G: CliGame> Player<G> for Person<'_, G> {
    fn decide(&mut self, round: &Round<'_, G>) -> Result<Decision<G::Move>, PlayerError> {
        Ok(self.converse(round).map_err(Failure)?)
    }

    /// The computer's opening move makes sense only after the board.
    fn started(&mut self, round: &Round<'_, G>, seat: Seat) -> Result<(), PlayerError> {
        if seat == Seat::Second {
            let board = round.game().draw(round.state(), &[]);
            self.table.say(format_args!("\n{board}\n")).map_err(Failure)?;
        }
        Ok(())
    }

    fn took_back(&mut self, _: &Round<'_, G>, plies: usize) -> Result<(), PlayerError> {
        let moves = count(plies as u64, "move");
        Ok(self.table.say(format_args!("Took back {moves}.")).map_err(Failure)?)
    }
}
