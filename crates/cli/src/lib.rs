//! The command line and the page of bestmove, for any game.
//!
//! Write a game's rules and its notation with `bestmove-solver-core`, and implement [`Playable`].
//! This is then a whole program, which solves, plays, reviews and serves it:
//!
//! ```no_run
//! # use bestmove_games::nim::Nim as Kalah;
//! fn main() -> std::process::ExitCode {
//!     bestmove::run(bestmove::Registry::default().with::<Kalah>())
//! }
//! ```
//!
//! The example `kalah` has all of it in 100 lines. A game can also have a [`Verb`] of its own, for
//! which [`system`], [`text`] and [`args`] hold what the built-in games' verbs are made of.
//!
//! Each built-in game is a cargo feature. With `default-features = false` none is compiled.

// The floors, from the ground up. Each uses only those before it.
pub mod system;

pub mod text;

pub mod args;

mod plugin;

pub mod serve;

mod verbs;

mod games;

mod program;

use std::process::ExitCode;

pub use bestmove_analysis::{
    Board, Commentary, Effort, Engine, Error, Facts, Given, Level, Limits, Listing, OptionKind,
    Options, Parser, Playable, Point, Reach, RuleOption, Storage,
};
pub use plugin::{Call, Endpoint, Registry, Verb};
pub use {anyhow, bestmove_analysis as analysis, bestmove_records as records, clap};

/// Does what the process's arguments say, with these games, and gives the exit status.
///
/// It takes over Ctrl-C, and ends the process itself after `--help` or a usage error.
pub fn run(registry: Registry) -> ExitCode {
    system::status::conclude(program::run(&registry, std::env::args_os().collect()))
}
