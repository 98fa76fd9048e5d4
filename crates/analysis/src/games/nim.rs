pub(super) use bestmove_games::nim::Nim;
use bestmove_games::nim::{Move, Piles};
use bestmove_solver_core::{Game, Notation};

use crate::error::Error;
use crate::playable::{Board, Engine, Options, Playable, RuleOption};
use crate::words::count;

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

    fn likeness(&self, piles: &Piles) -> String {
        let mut sizes: Vec<_> = piles.sizes().iter().filter(|&&size| size > 0).collect();
        sizes.sort_unstable();
        format!("{sizes:?}")
    }

    fn rules_name(&self) -> Option<String> {
        Some(if self.is_misere() { "misere" } else { "normal" }.to_owned())
    }

    /// The smallest moves of every pile.
    fn some_moves(&self, piles: &Piles, most: usize) -> Vec<Move> {
        let share = (most / piles.sizes().len()).max(1) as u64;
        let cut = piles.sizes().iter().map(|&size| size.min(share)).collect();
        self.moves(&cut).take(most).collect()
    }
}
