//! The solver, as a player who announces its moves.

use bestmove_solver_core::{Answer, Decision, Player, PlayerError, Round};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::{Failure, Interrupted, Table};
use crate::args::options::Limits;
use crate::game::CliGame;
use crate::solve::Request;
use crate::status::Status;
use crate::system::interrupt::Interrupt;
use crate::system::style::{STRONG, UNSURE, paint};

pub(super) struct Computer<'t, G: CliGame> {
    table: &'t Table<G>,
    limits: Limits,
    tie_seeds: ChaCha8Rng,
}

impl<'t, G: CliGame> Computer<'t, G> {
    pub(super) fn new(table: &'t Table<G>, limits: Limits, seed: u64) -> Self {
        Self { table, limits, tie_seeds: ChaCha8Rng::seed_from_u64(seed) }
    }

    fn reply(&mut self, game: &G, state: &G::State) -> anyhow::Result<Decision<G::Move>> {
        let interrupt = Interrupt::catch();
        let seed = Some(self.tie_seeds.random());
        let request = Request { seed, limits: self.limits, must_move: true, ..Request::default() };
        let answer =
            self.table.analyst.borrow_mut().answer(state, &request, 0, interrupt.control())?;
        if interrupt.status() == Status::Interrupted {
            return Err(Interrupted.into());
        }
        let Some(mv) = answer.best_move() else { return Ok(Decision::Quit) };
        let doubt = match answer {
            Answer::Proved(_) => String::new(),
            Answer::Guessed(_) => paint(UNSURE, " (an estimate)"),
        };
        self.table
            .say(format_args!("Computer: {}{doubt}", paint(STRONG, game.describe_move(mv))))?;
        Ok(Decision::Play(mv))
    }
}

impl<G: CliGame> Player<G> for Computer<'_, G> {
    fn decide(&mut self, round: &Round<'_, G>) -> Result<Decision<G::Move>, PlayerError> {
        Ok(self.reply(round.game(), round.state()).map_err(Failure)?)
    }
}
