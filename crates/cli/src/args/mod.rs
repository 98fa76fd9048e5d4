//! The command line.

mod arrange;
pub(crate) mod options;
mod usage;
pub(crate) mod values;

use std::ffi::OsString;

pub(crate) use arrange::BARE;
use clap::{CommandFactory, FromArgMatches, Parser};

use crate::games::{morris, nim, othello, takeaway, tictactoe};
use crate::status::Status;
use crate::verbs::GameCommand;
use crate::{links, manual, serve};

const EXAMPLES: &str = "\
Examples:
  bestmove nim 3 4 5
  bestmove takeaway play 21
  bestmove othello --size 4x6
  bestmove tictactoe X.O/.X./... --all
  bestmove morris --rules achi --json
  bestmove serve

Exit status: 0 for an answer, 2 for bad input, 1 for any other failure, 130 after Ctrl-C.";

/// Solves two-player games exactly
#[derive(Debug, Parser)]
#[command(name = "bestmove", version, propagate_version = true, after_help = EXAMPLES)]
#[command(max_term_width = 100, args_override_self = true)]
pub(crate) enum Command {
    /// Take a few pennies from one pile
    Takeaway(GameCommand<takeaway::TakeawayArgs>),
    /// Take any number of stones from one of several piles
    Nim(GameCommand<nim::NimArgs>),
    /// Flip discs, on boards up to 8x8
    Othello(GameCommand<othello::OthelloArgs, othello::OthelloVerb>),
    /// Get three in a row
    Tictactoe(GameCommand<tictactoe::TicTacToeArgs, tictactoe::TicTacToeVerb>),
    /// Place and slide pieces to make a line, on any board
    Morris(GameCommand<morris::MorrisArgs, morris::MorrisVerb>),
    /// Serve a page to play and explore every game in the browser
    Serve(serve::ServeArgs),
    /// Make links named takeaway, nim and othello, which act as those commands
    Links(links::LinksArgs),
    /// Print a script that completes these commands in a shell
    Completions(manual::CompletionsArgs),
    /// Print the man page
    Man(manual::ManArgs),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Takeaway(command) => command.run(),
            Self::Nim(command) => command.run(),
            Self::Othello(command) => command.run(),
            Self::Tictactoe(command) => command.run(),
            Self::Morris(command) => command.run(),
            Self::Serve(args) => serve::run(&args),
            Self::Links(args) => links::run(&args),
            Self::Completions(args) => args.run(),
            Self::Man(args) => args.run(),
        }
    }
}

/// Reads the process's arguments. Help and clap's usage errors end the process here.
pub(crate) fn parse(words: Vec<OsString>) -> Command {
    let (grammar, words) = (Command::command(), links::expand(words));
    let words = arrange::for_clap(&grammar, words);
    let command = grammar.try_get_matches_from(words).and_then(|it| Command::from_arg_matches(&it));
    command.unwrap_or_else(|error| usage::without_false_tip(error).exit())
}
