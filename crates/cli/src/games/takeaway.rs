//! `bestmove takeaway`.

use bestmove_games::takeaway::Takeaway;
use bestmove_solver_core::{Evaluator, Hints, Solver};
use clap::Args;

use super::counters;
use crate::args::options::Start;
use crate::args::values;
use crate::game::{CliGame, GameArgs, Setup};
use crate::status::bad_input;
use crate::words::count;

#[derive(Debug, Args)]
pub(crate) struct TakeawayArgs {
    #[command(flatten)]
    start: Start,
    /// The amounts that a move may take
    #[arg(long, value_name = "AMOUNTS", default_value = "1,2,3", value_delimiter = ',')]
    #[arg(value_parser = values::whole(1..=u64::MAX))]
    take: Vec<u64>,
    /// Whoever takes the last penny wins
    #[arg(long)]
    last_wins: bool,
}

impl GameArgs for TakeawayArgs {
    type Game = Takeaway;

    const HELP: &str = "\
The position is the number of pennies, and a move is the number taken. The game ends when no amount
fits, and whoever moved last loses.

Examples:
  bestmove takeaway 21
  bestmove takeaway 30 --take 1,3,4 --last-wins --all
  bestmove takeaway 1000000000000000000 --take 1,3,4";
    const SAMPLE: &str = "21";

    fn setup(&self) -> anyhow::Result<Setup<Takeaway>> {
        if self.start.given().is_none() {
            return Err(bad_input("position", "give the number of pennies, as in `takeaway 21`"));
        }
        let game = Takeaway::new(0).with_last_wins(self.last_wins).with_amounts(self.take.clone());
        let game = game.map_err(|cause| bad_input("--take", cause))?;
        Ok(Setup { state: self.start.state(&game)?, game })
    }
}

impl CliGame for Takeaway {
    const NAME: &str = "takeaway";
    const MOVE_HELP: &str = "Type the number of pennies to take.";

    fn best_solver(self) -> Solver<Self, impl Hints<Self>, impl Evaluator<Self>> {
        self.solver()
    }

    fn rules_name(&self) -> String {
        let amounts: Vec<_> = self.amounts().iter().map(u64::to_string).collect();
        let ending = if self.last_wins() { "wins" } else { "loses" };
        format!("take {}; last {ending}", amounts.join(","))
    }

    fn draw(&self, &pennies: &u64, _: &[u64]) -> String {
        format!("  {} {}", count(pennies, "penny"), counters(pennies)).trim_end().to_owned()
    }

    fn describe_move(&self, amount: u64) -> String {
        format!("take {}", count(amount, "penny"))
    }
}
