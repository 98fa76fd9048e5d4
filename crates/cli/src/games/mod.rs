//! What the command line adds to a built-in game: examples, more ways to give a position, and verbs
//! of its own. A game needs none of this.

mod morris;
mod othello;
mod tictactoe;

use bestmove_analysis::Listing;
use bestmove_games::morris::Morris;
use bestmove_games::nim::Nim;
use bestmove_games::othello::Othello;
use bestmove_games::takeaway::Takeaway;
use bestmove_games::tictactoe::TicTacToe;

use crate::args::position::PositionArgs;
use crate::verbs::{COMMON, Verb};

pub(crate) struct Extras {
    pub(crate) position: PositionArgs,
    own_verbs: &'static [Verb],
    /// For the end of its `--help`, after the game's rules.
    pub(crate) notes: &'static str,
    /// What follows the game's name in each example of solving.
    pub(crate) examples: &'static [&'static str],
    /// Arguments that name a position, for the examples of the verbs that all games share.
    pub(crate) sample: &'static str,
}

const TAKEAWAY_EXAMPLES: &[&str] =
    &["21", "30 --take 1,3,4 --last-wins --all", "1000000000000000000 --take 1,3,4"];
const NIM_EXAMPLES: &[&str] = &["3 4 5", "1 3 5 7 --misere --all", "1000000 2000000 3000000"];

impl Extras {
    const NONE: Self = Self {
        position: PositionArgs::USUAL,
        own_verbs: &[],
        notes: "",
        examples: &[],
        sample: "",
    };

    pub(crate) fn of(listing: &Listing) -> Self {
        let sample = listing.required_position.map_or("", |(_, example)| example);
        let usual = Self { sample, ..Self::NONE };
        match listing {
            it if it.is::<Takeaway>() => Self { examples: TAKEAWAY_EXAMPLES, ..usual },
            it if it.is::<Nim>() => Self { examples: NIM_EXAMPLES, ..usual },
            it if it.is::<TicTacToe>() => tictactoe::EXTRAS,
            it if it.is::<Othello>() => othello::EXTRAS,
            it if it.is::<Morris>() => morris::EXTRAS,
            _ => usual,
        }
    }

    pub(crate) fn verbs(&self) -> impl Iterator<Item = &'static Verb> {
        COMMON.iter().chain(self.own_verbs)
    }
}
