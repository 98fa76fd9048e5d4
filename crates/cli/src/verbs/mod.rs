//! The verbs that every game has. None of them knows a game's types.

mod batch;
mod choice;
mod cluster;
mod desk;
mod perft;
mod play;
mod prove;
mod puzzles;
mod review;
mod side_by_side;
mod solve;
mod table;
mod tree;

use bestmove_analysis::files::Entry;
use bestmove_analysis::{Listing, Registry};
use clap::{ArgMatches, Command, FromArgMatches};
pub(crate) use prove::CheckArgs;
pub(crate) use solve::VERB as SOLVE;

use crate::args::position::{Extent, Input, PositionArgs};
use crate::system::status::Status;
use crate::text::entry::show_notes;

pub(crate) const COMMON: &[Verb] = &[
    play::VERB,
    perft::VERB,
    review::VERB,
    puzzles::VERB,
    tree::VERB,
    table::VERB,
    prove::VERB,
    cluster::VERB,
];

/// Where a game has this option, `review` and `puzzles` give it a meaning of their own.
const EMPTIES: &str = "empties";

/// What follows a game's name.
pub(crate) struct Verb {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    /// For a verb that takes the game's position: what follows that in each of its examples.
    pub(crate) examples: Option<&'static [&'static str]>,
    pub(crate) arguments: fn(Command, &Listing) -> Command,
    pub(crate) run: fn(&Call<'_>) -> anyhow::Result<Status>,
}

impl Verb {
    /// A verb of one game, which has the arguments `A` and no others.
    pub(crate) const fn own<A: clap::Args>(
        name: &'static str,
        about: &'static str,
        run: fn(&Call<'_>) -> anyhow::Result<Status>,
    ) -> Self {
        Self { name, about, examples: None, arguments: |command, _| A::augment_args(command), run }
    }
}

/// A verb as the user typed it.
pub(crate) struct Call<'a> {
    pub(crate) registry: &'a Registry,
    pub(crate) listing: &'a Listing,
    pub(crate) matches: &'a ArgMatches,
    pub(crate) position: PositionArgs,
}

impl Call<'_> {
    pub(crate) fn args<A: FromArgMatches>(&self) -> anyhow::Result<A> {
        Ok(A::from_arg_matches(self.matches)?)
    }

    fn empties(&self) -> Option<u32> {
        self.matches.try_get_one(EMPTIES).ok().flatten().copied()
    }

    fn input(&self, extent: Extent) -> anyhow::Result<Input> {
        (self.position.input)(self.matches, self.listing, extent)
    }

    /// The position, for a verb that takes just one.
    fn entry(&self) -> anyhow::Result<Entry> {
        let entry = match self.input(Extent::ToPosition)? {
            Input::One(entry) => entry,
            Input::Many(mut entries) => entries.only("this verb")?,
        };
        show_notes(&entry);
        Ok(entry)
    }
}
