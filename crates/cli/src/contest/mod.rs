//! The `match` verb: two players play many games, to show which is stronger.
//!
//! A game with players of its own gives itself a verb of that name, which hands them to [`run`].

mod games;
mod players;
mod stopwatch;
mod summary;

use std::time::{Duration, Instant};

use bestmove_analysis::{Budget, Limits, Listing, Replay};
use bestmove_solver_core::query::Control;
use clap::{Args, Command};
use games::Contest;
use summary::{Summary, unevenness};

use crate::args::options::ResourceArgs;
use crate::args::position::{self, BARE};
use crate::args::values;
use crate::plugin::{Call, Verb};
use crate::system::interrupt::Interrupt;
use crate::system::output;
use crate::system::status::{Status, bad_input};

/// What the verb does, for its help.
pub const ABOUT: &str = "Play two programs against each other";

/// The verb, with the players that every game has.
pub(crate) const VERB: Verb = Verb {
    name: "match",
    about: ABOUT,
    examples: Some(&[]),
    arguments,
    run: |call| run(call, &NoGuests),
};

/// One of the two players, as the user named it.
pub trait Contestant: Sync {
    /// Its player for the games of one thread.
    fn enter<'a>(&'a self, terms: &'a Terms<'_>) -> anyhow::Result<Box<dyn Player + 'a>>;

    /// Whether it is another program, which may not keep to the time.
    fn is_outside(&self) -> bool {
        false
    }
}

/// A contestant at the board. Its errors are worded to follow its name.
pub trait Player {
    /// A game begins, from the last position of `game`.
    fn start(&mut self, _game: &dyn Replay) -> anyhow::Result<()> {
        Ok(())
    }

    /// Its move in `game`, or `None` to resign. Any chance in it follows from `seed`.
    fn choose(&mut self, game: &dyn Replay, seed: u64) -> anyhow::Result<Option<String>>;

    /// The id of its process, if it has one of its own.
    fn process(&self) -> Option<u32> {
        None
    }
}

/// What holds for both players.
#[derive(Debug)]
#[non_exhaustive]
pub struct Terms<'a> {
    /// The time and the depth that the user set.
    pub limits: Limits,
    /// The memory for each.
    pub budget: Budget,
    /// Cancels the match.
    pub control: &'a Control,
}

/// What a game adds to its matches.
pub trait Guests {
    /// How its own players are written.
    fn names(&self) -> &[&str];

    /// Its player of this `name`, if there is one, for games from `start`.
    fn named(&self, name: &str, start: &dyn Replay) -> anyhow::Result<Option<Box<dyn Contestant>>>;

    /// The moves at random that begin each game, unless the user says otherwise.
    fn opening(&self, start: &dyn Replay) -> usize;
}

struct NoGuests;

impl Guests for NoGuests {
    fn names(&self) -> &[&str] {
        &[]
    }

    fn named(&self, _: &str, _: &dyn Replay) -> anyhow::Result<Option<Box<dyn Contestant>>> {
        Ok(None)
    }

    fn opening(&self, _: &dyn Replay) -> usize {
        0
    }
}

#[derive(Debug, Args)]
#[command(next_help_heading = "Match")]
struct MatchArgs {
    /// The player whose score is given
    #[arg(index = 1)]
    a: String,
    /// Its opponent
    #[arg(index = 2)]
    b: String,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = values::whole(1..=u64::MAX / 2))]
    games: u64,
    /// How far each player looks ahead, in place of a level's own limit
    #[arg(long, value_name = "PLIES", value_parser = values::whole(1..=u32::MAX))]
    depth: Option<u32>,
    /// The time for each move, in place of a level's own limit
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds)]
    time: Option<Duration>,
    /// Begin each pair of games with so many moves at random
    #[arg(long, value_name = "PLIES", value_parser = values::whole(0..=usize::MAX))]
    opening: Option<usize>,
    /// Call a game a draw after so many moves
    #[arg(long, value_name = "PLIES", default_value_t = 1000, value_parser = values::whole(1..=usize::MAX))]
    max_plies: usize,
    /// Repeat the openings and the random choices
    #[arg(long, value_name = "N", value_parser = values::whole(0..=u64::MAX))]
    seed: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    resources: ResourceArgs,
}

/// Adds the verb's arguments and its help.
pub fn arguments(command: Command, listing: &Listing) -> Command {
    let levels: Vec<_> = listing.levels.iter().map(|it| it.name).collect();
    let game = format!("bestmove {} match", listing.name);
    let (strongest, sample) = (levels.last().unwrap_or(&"mcts"), &listing.sample);
    let help = format!(
        "The players take turns to move first. A draw scores half a win.\n\n\
         Players:\n  {}: the levels of `play`\n{}\n\n\
         Examples:\n  {game} {strongest} flat:30 --time 0.03 {sample}\n  \
         {game} mcts:1000 mcts:100 --games 200 --seed 1 {sample}",
        levels.join(", "),
        players::HELP,
    );
    let help: Vec<_> = help.lines().map(str::trim_end).collect();
    MatchArgs::augment_args(command).mut_arg(BARE, |it| it.index(3)).after_help(help.join("\n"))
}

/// Plays the match that the user asked for.
pub fn run(call: &Call<'_>, guests: &dyn Guests) -> anyhow::Result<Status> {
    let args = call.args::<MatchArgs>()?;
    let start = match position::usual_start(call.matches, call.listing)? {
        Some(start) => start,
        None => call.entry()?.replay,
    };
    let contestant = |name: &str| {
        let usual = || players::named(name, call.listing).map_err(|cause| bad_input(name, cause));
        guests.named(name, &*start)?.map_or_else(usual, |it| Ok(Some(it)))?.ok_or_else(|| {
            let levels = call.listing.levels.iter().map(|it| it.name);
            let names = levels.chain(players::NAMES).chain(guests.names().iter().copied());
            bad_input(name, format_args!("give one of {}", names.collect::<Vec<_>>().join(", ")))
        })
    };
    let (names, contestants) = ([&*args.a, &*args.b], [contestant(&args.a)?, contestant(&args.b)?]);
    let interrupt = Interrupt::catch();
    let workers = args.resources.threads().min(args.games.try_into().unwrap_or(usize::MAX));
    let contest = Contest {
        start: &*start,
        names,
        contestants: [&*contestants[0], &*contestants[1]],
        terms: Terms {
            limits: Limits::new(args.time, args.depth),
            budget: args.resources.budget().share(1, 2 * workers as u64),
            control: interrupt.control(),
        },
        opening: args.opening.unwrap_or_else(|| guests.opening(&*start)),
        max_plies: args.max_plies,
        seed: args.seed.unwrap_or_else(values::fresh_seed),
    };
    let started = Instant::now();
    let (results, ending) = contest.play_all(args.games, workers);
    let summary = Summary::new(names, results, contest.seed, started.elapsed());
    let limits = contest.terms.limits;
    if args.json { output::json(&summary) } else { output::print(summary.text(limits)) }?;
    if let Some(time) = args.time.filter(|_| contestants.iter().any(|it| it.is_outside()))
        && let Some(warning) = unevenness(names, summary.seconds_per_move, time)
    {
        output::note(warning);
    }
    ending.map(|()| interrupt.status())
}
