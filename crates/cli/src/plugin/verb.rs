use bestmove_analysis::Listing;
use bestmove_analysis::files::{Entry, Input};
use clap::{ArgMatches, Command, FromArgMatches};

use super::Registry;
use crate::args::position::{self, EMPTIES, Extent};
use crate::system::status::Status;
use crate::text::entry::show_notes;

/// What follows a game's name on the command line.
///
/// ```no_run
/// # use bestmove_games::nim::Nim;
/// use bestmove::system::{output, status::Status};
/// use bestmove::{Registry, Verb};
///
/// #[derive(clap::Args)]
/// struct NoArguments;
///
/// let count = Verb::new::<NoArguments>("count", "Count the legal moves", |call| {
///     output::print(call.entry()?.replay.view(1000).legal.len())?;
///     Ok(Status::Answered)
/// });
/// bestmove::run(Registry::default().with::<Nim>().with_verbs("nim", [count.on_position(&[""])]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Verb {
    pub(crate) name: &'static str,
    pub(crate) about: &'static str,
    /// For a verb that takes the game's position: what follows that in each of its examples.
    pub(crate) examples: Option<&'static [&'static str]>,
    pub(crate) arguments: fn(Command, &Listing) -> Command,
    pub(crate) run: fn(&Call<'_>) -> anyhow::Result<Status>,
}

impl Verb {
    /// A verb that has the arguments `A`.
    pub const fn new<A: clap::Args>(
        name: &'static str,
        about: &'static str,
        run: fn(&Call<'_>) -> anyhow::Result<Status>,
    ) -> Self {
        Self { name, about, examples: None, arguments: |command, _| A::augment_args(command), run }
    }

    /// The same verb, which also takes the game's rules and a position as the others do. Each of
    /// the `examples` in its help follows such a position.
    pub const fn on_position(self, examples: &'static [&'static str]) -> Self {
        Self { examples: Some(examples), ..self }
    }

    /// The same verb, whose arguments this function adds in place of `A`.
    pub const fn arguments(self, arguments: fn(Command, &Listing) -> Command) -> Self {
        Self { arguments, ..self }
    }
}

/// A [`Verb`] as the user typed it.
#[derive(Debug)]
pub struct Call<'a> {
    /// All games of the program.
    pub registry: &'a Registry,
    /// The verb's game.
    pub listing: &'a Listing,
    pub(crate) matches: &'a ArgMatches,
}

impl Call<'_> {
    /// The verb's own arguments.
    pub fn args<A: FromArgMatches>(&self) -> anyhow::Result<A> {
        Ok(A::from_arg_matches(self.matches)?)
    }

    /// The position, for a verb that is [`on_position`](Verb::on_position).
    pub fn entry(&self) -> anyhow::Result<Entry> {
        let entry = match self.input(Extent::ToPosition)? {
            Input::One(entry) => entry,
            Input::Many(mut entries) => entries.only("this verb")?,
        };
        show_notes(&entry);
        Ok(entry)
    }

    /// The game or the games, for such a verb that takes files of several.
    pub fn input(&self, extent: Extent) -> anyhow::Result<Input> {
        let input = self.input_to_build(extent)?;
        if let Input::One(entry) = &input {
            entry.replay.require_database()?;
        }
        Ok(input)
    }

    /// The same, where `--db` need not hold the game yet.
    pub(crate) fn input_to_build(&self, extent: Extent) -> anyhow::Result<Input> {
        let empties = self.empties().filter(|_| extent == Extent::ToPosition);
        position::input(self.matches, self.listing, empties)
    }

    pub(crate) fn empties(&self) -> Option<u32> {
        self.matches.try_get_one(EMPTIES).ok().flatten().copied()
    }
}
