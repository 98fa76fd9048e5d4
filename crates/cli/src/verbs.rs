//! The shape of a game's command, and the verbs that every game has.

use clap::{Args, Subcommand};

use crate::game::{CliGame, GameArgs};
use crate::perft::{self, PerftOptions};
use crate::play::{self, PlayOptions};
use crate::solve::SolveOptions;
use crate::status::Status;

/// A set of verbs. A game with verbs of its own flattens [`CommonVerb`] into its set.
pub(crate) trait Verb: Subcommand {
    fn run(self) -> anyhow::Result<Status>;
}

/// `bestmove <game> [verb] [position] [options]`. With no verb it solves the position.
#[derive(Debug, Args)]
#[command(args_conflicts_with_subcommands = true, after_help = A::HELP)]
#[command(subcommand_help_heading = "Verbs", subcommand_value_name = "VERB")]
pub(crate) struct GameCommand<A: GameArgs, V: Verb = CommonVerb<A>> {
    #[command(subcommand)]
    verb: Option<V>,
    #[command(flatten)]
    args: A,
    #[command(flatten)]
    options: SolveOptions,
}

impl<A: GameArgs, V: Verb> GameCommand<A, V> {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        match self.verb {
            Some(verb) => verb.run(),
            None => self.args.solve(&self.options),
        }
    }
}

#[derive(Debug, Subcommand)]
pub(crate) enum CommonVerb<A: GameArgs> {
    /// Play against the computer
    #[command(after_help = examples::<A>("play", &["", "--computer-first --games 3"]))]
    Play {
        #[command(flatten)]
        args: A,
        #[command(flatten)]
        options: PlayOptions<A::Game>,
    },
    /// Count the move sequences of exactly so many plies
    #[command(after_help = examples::<A>("perft", &["--depth 3", "--depth 4 --json"]))]
    Perft {
        #[command(flatten)]
        args: A,
        #[command(flatten)]
        options: PerftOptions,
    },
}

impl<A: GameArgs> Verb for CommonVerb<A> {
    fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Play { args, options } => play::run(&args.setup()?, &options),
            Self::Perft { args, options } => perft::run(&args.setup()?, &options),
        }
    }
}

fn examples<A: GameArgs>(verb: &str, endings: &[&str]) -> String {
    let example = |ending: &&str| {
        let words = ["\n  bestmove", A::Game::NAME, verb, A::SAMPLE, ending];
        words.into_iter().filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    };
    format!("Examples:{}", endings.iter().map(example).collect::<String>())
}
