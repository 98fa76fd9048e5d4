//! `bestmove nim`.

use bestmove_games::nim::{Move, Nim, Piles};
use bestmove_solver_core::{Evaluator, Hints, Notation, Solver};
use clap::Args;

use super::counters;
use crate::args::options::Start;
use crate::game::{CliGame, GameArgs, Setup};
use crate::status::bad_input;
use crate::words::count;

#[derive(Debug, Args)]
pub(crate) struct NimArgs {
    #[command(flatten)]
    start: Start,
    /// Whoever takes the last stone loses
    #[arg(long)]
    misere: bool,
}

impl GameArgs for NimArgs {
    type Game = Nim;

    const HELP: &str = "\
The position is the piles, which count from 0. The move 0:2 takes two stones from pile 0. Whoever
takes the last stone wins.

Examples:
  bestmove nim 3 4 5
  bestmove nim 1 3 5 7 --misere --all
  bestmove nim 1000000 2000000 3000000";
    const SAMPLE: &str = "3 4 5";

    fn setup(&self) -> anyhow::Result<Setup<Nim>> {
        if self.start.given().is_none() {
            return Err(bad_input("position", "give the piles, as in `nim 3 4 5`"));
        }
        let game = Nim::new([]).with_misere(self.misere);
        Ok(Setup { state: self.start.state(&game)?, game })
    }
}

impl CliGame for Nim {
    const NAME: &str = "nim";
    const MOVE_HELP: &str = "Type a pile and the stones to take from it, such as 0:2 or 0 2.";

    fn best_solver(self) -> Solver<Self, impl Hints<Self>, impl Evaluator<Self>> {
        self.solver()
    }

    fn rules_name(&self) -> String {
        if self.is_misere() { "misere" } else { "normal" }.to_owned()
    }

    fn draw(&self, piles: &Piles, _: &[Move]) -> String {
        let sizes = piles.sizes();
        let index_width = sizes.len().saturating_sub(1).to_string().len();
        let size_width = sizes.iter().max().map_or(1, |size| size.to_string().len());
        let row = |(pile, &size): (usize, &u64)| {
            let row = format!("  pile {pile:index_width$}: {size:size_width$} {}", counters(size));
            row.trim_end().to_owned()
        };
        sizes.iter().enumerate().map(row).collect::<Vec<_>>().join("\n")
    }

    fn describe_move(&self, mv: Move) -> String {
        let (stones, name) = (count(mv.stones, "stone"), self.format_move(mv));
        format!("take {stones} from pile {} ({name})", mv.pile)
    }
}
