//! Takeaway on the command line and on the page.

use bestmove_analysis::words::{count, items, whole};
use bestmove_analysis::{
    Board, Commentary, Engine, Error, Facts, OptionKind, Options, Playable, RuleOption, counters,
};

use super::Takeaway;

impl Playable for Takeaway {
    const NAME: &str = "takeaway";
    const TITLE: &str = "Takeaway";
    const ABOUT: &str = "Take a few pennies from one pile";
    const HELP: &str = "\
The position is the number of pennies, and a move is the number taken. The game ends when no amount
fits, and whoever moved last loses.";
    const MOVE_HELP: &str = "Type the number of pennies to take.";
    const REQUIRED_POSITION: Option<(&str, &str)> = Some(("the number of pennies", "21"));

    fn rule_options() -> Vec<RuleOption> {
        let take = RuleOption::new(OptionKind::List, "take", "The amounts that a move may take");
        let last_wins = RuleOption::flag("last_wins", "Whoever takes the last penny wins");
        vec![take.usual("1,2,3"), last_wins]
    }

    fn facts() -> Facts {
        Facts {
            examples: [
                "21",
                "30 --take 1,3,4 --last-wins --all",
                "1000000000000000000 --take 1,3,4",
            ]
            .map(Into::into)
            .into(),
            ..Facts::of::<Self>()
        }
    }

    fn with_options(options: &Options) -> Result<Self, Error> {
        let game = Self::new(0).with_last_wins(options.flag("last_wins"));
        let Some(take) = options.text("take") else { return Ok(game) };
        let amounts: Result<Vec<_>, _> = items(take).map(whole(1..=u64::MAX)).collect();
        let amounts = amounts.map_err(|cause| Error::bad_input("take", cause))?;
        game.with_amounts(amounts).map_err(|cause| Error::bad_input("take", cause))
    }

    fn engine(self) -> Engine<Self> {
        self.solver().into()
    }

    fn board(&self, &pennies: &u64, _: usize) -> Board {
        Board::heaps([pennies])
    }

    fn clicks(&self, _: &u64, _: usize, amount: u64) -> Vec<String> {
        vec![format!("0:{amount}")]
    }

    fn picture(&self, &pennies: &u64, _: usize, _: &[u64]) -> String {
        format!("{} {}", count(pennies, "penny"), counters(pennies)).trim_end().to_owned()
    }

    fn describe_move(&self, amount: u64) -> String {
        format!("take {}", count(amount, "penny"))
    }

    fn commentary(&self) -> &dyn Commentary<Self> {
        self
    }
}

impl Commentary<Self> for Takeaway {
    fn rules_name(&self) -> Option<String> {
        let amounts: Vec<_> = self.amounts().iter().map(u64::to_string).collect();
        let ending = if self.last_wins() { "wins" } else { "loses" };
        Some(format!("take {}; last {ending}", amounts.join(",")))
    }
}
