//! The command line.

mod arrange;
pub(crate) mod options;
pub(crate) mod values;

use std::ffi::OsString;

pub(crate) use arrange::BARE;
use clap::{CommandFactory, FromArgMatches, Parser};

use crate::games::{morris, nim, othello, takeaway, tictactoe};
use crate::links;
use crate::status::Status;
use crate::verbs::GameCommand;

const EXAMPLES: &str = "\
Examples:
  bestmove nim 3 4 5
  bestmove takeaway play 21
  bestmove othello --size 4x6
  bestmove tictactoe X.O/.X./... --all
  bestmove morris --rules achi --json

Exit status: 0 for an answer, 2 for bad input, 1 for any other failure, 130 after Ctrl-C.";

/// Solves two-player games exactly
#[derive(Debug, Parser)]
#[command(name = "bestmove", version, propagate_version = true, after_help = EXAMPLES)]
#[command(max_term_width = 100)]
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
    /// Make links named takeaway, nim and othello, which act as those commands
    Links(links::LinksArgs),
}

impl Command {
    pub(crate) fn run(self) -> anyhow::Result<Status> {
        match self {
            Self::Takeaway(command) => command.run(),
            Self::Nim(command) => command.run(),
            Self::Othello(command) => command.run(),
            Self::Tictactoe(command) => command.run(),
            Self::Morris(command) => command.run(),
            Self::Links(args) => links::run(&args),
        }
    }
}

/// Reads the process's arguments. Help and usage errors end the process here.
pub(crate) fn parse(words: Vec<OsString>) -> Command {
    let grammar = Command::command();
    let words = arrange::for_clap(&grammar, links::expand(words));
    let matches = grammar.get_matches_from(words);
    Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}
