//! Nim on the command line and on the page.

use bestmove_analysis::words::count;
use bestmove_analysis::{Board, Commentary, Engine, Error, Facts, Options, Playable, RuleOption};
use bestmove_solver_core::{Game, Notation};

use super::{Move, Nim, Piles};

impl Playable for Nim {
    const NAME: &str = "nim";
    const TITLE: &str = "Nim";
    const ABOUT: &str = "Take any number of stones from one of several piles";
    const HELP: &str = "\
The position is the piles, which count from 0. The move 0:2 takes two stones from pile 0. Whoever
takes the last stone wins.";
    const MOVE_HELP: &str = "Type a pile and the stones to take from it, such as 0:2 or 0 2.";
    const REQUIRED_POSITION: Option<(&str, &str)> = Some(("the piles", "3 4 5"));

    fn rule_options() -> Vec<RuleOption> {
        vec![RuleOption::flag("misere", "Whoever takes the last stone loses")]
    }

    fn facts() -> Facts {
        Facts {
            examples: ["3 4 5", "1 3 5 7 --misere --all", "1000000 2000000 3000000"]
                .map(Into::into)
                .into(),
            ..Facts::of::<Self>()
        }
    }

    fn with_options(options: &Options) -> Result<Self, Error> {
        Ok(Self::new([]).with_misere(options.flag("misere")))
    }

    fn engine(self) -> Engine<Self> {
        self.solver().into()
    }

    fn board(&self, piles: &Piles, _: usize) -> Board {
        Board::heaps(piles.sizes().iter().copied())
    }

    fn describe_move(&self, mv: Move) -> String {
        let (stones, name) = (count(mv.stones, "stone"), self.format_move(mv));
        format!("take {stones} from pile {} ({name})", mv.pile)
    }

    fn commentary(&self) -> &dyn Commentary<Self> {
        self
    }
}

impl Commentary<Self> for Nim {
    fn rules_name(&self) -> Option<String> {
        Some(if self.is_misere() { "misere" } else { "normal" }.to_owned())
    }

    /// The smallest moves of every pile.
    fn some_moves(&self, piles: &Piles, most: usize) -> Option<Vec<Move>> {
        let share = (most / piles.sizes().len()).max(1) as u64;
        let cut = piles.sizes().iter().map(|&size| size.min(share)).collect();
        Some(self.moves(&cut).take(most).collect())
    }
}
