//! The `bestmove` command.
//!
//! `args` reads the command line, and a module of `games` turns it into a game and a position.
//! From there all is generic over `game::CliGame`: `solve` makes a `report`, which prints as text
//! or JSON.

mod args;
mod chart;
mod game;
mod games;
mod links;
mod manual;
mod perft;
mod play;
mod report;
mod serve;
mod solve;
mod status;
mod system;
mod verbs;
mod words;

use std::process::ExitCode;

fn main() -> ExitCode {
    let command = args::parse(std::env::args_os().collect());
    status::conclude(command.run())
}
